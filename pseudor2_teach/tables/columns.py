"""Find a table's columns, and catch those that did not arrive as their owner meant."""

import difflib
import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from .._arguments import quoted_list

MAX_LEVELS = 500
# A number as people type it: 3,5  1 200  12%  $4.50  (7)  <0.1  1e-3
NUMBER = r"[-+−–<>~(=' ]*[$€£¥]?\s*[-+−]?[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?\s*[%$€£¥)*-]?"
UNIT = r"\s?[^\W\d]{0,6}"  # as in 72 kg
DATE = r"(\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d)([ T].*)?"
NO_VALUE = r"\W*|n\W?[ad]\W?|nan|null|missing|#.*"


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _comparable(text: str) -> str:
    """Return what is left of a label without letter case, spaces or a final full stop."""
    return "".join(unicodedata.normalize("NFKC", text).split()).casefold().rstrip(".")


def no_such_column(name: str, data: pd.DataFrame) -> ValueError:
    """Return the error for a missing column, with its likeliest cause."""
    names = [str(column) for column in data.columns]
    alike = {_comparable(column): column for column in names}
    joined = [c for c in names if re.search(r"[;\t|,]", c) and (len(names) == 1 or name in c)]
    if name in data.columns:
        return ValueError(f"Put the column's name in backticks: `{name}`.")
    if name in data.index.names:
        cause = "It is the table's index: use data.reset_index()."
    elif joined or (len(names) == 1 and name in names[0].split()[:99] and " " in names[0].strip()):
        cause = (
            f"The header arrived as one column, {(joined or names)[0][:60]!r}, so the file has "
            "another separator or a line above its header. Read it with sep=';' or sep='\\t' "
            "(and decimal=',' or skiprows= if need be)."
        )
    elif near := difflib.get_close_matches(_comparable(name), alike, n=1):
        cause = (
            f"Did you mean {alike[near[0]]!r}? Letter case and spaces count; put a name with "
            "spaces in `backticks`."
        )
    elif any(column.startswith("Unnamed:") for column in names[1:]) or len(names) == 1:
        cause = (
            f"The headers are {quoted_list(names)}, so the file probably has a title row above its "
            "real header. Read it with skiprows= or header=."
        )
    else:
        cause = f"The columns are {quoted_list(names, 20)}."
    return ValueError(f"The table has no column {name!r}. {cause}")


def read_column(data: pd.DataFrame, name: Any) -> pd.Series:
    """Return a column by position, with stray spaces gone from its text and blanks as missing."""
    if name not in data.columns:
        raise no_such_column(str(name), data)
    column = data[name]
    if column.ndim > 1:
        raise ValueError(f"The table has more than one column named {name!r}. Rename or drop one.")
    column = column.reset_index(drop=True)
    if types.is_numeric_dtype(column) or column.dtype.kind in "mM":
        return column
    categorical = isinstance(column.dtype, pd.CategoricalDtype)
    codes, labels = pd.factorize(column, sort=categorical)
    tidy = [(_tidy(v) or None) if isinstance(v, str) else v for v in labels]
    values = pd.Series(np.array([*tidy, None], dtype=object)[codes])
    if categorical:
        order = [label for label in dict.fromkeys(tidy) if label is not None]
        return values.astype(pd.CategoricalDtype(order, ordered=column.cat.ordered))
    return values


def with_plain_dtype(column: pd.Series) -> pd.Series:
    """Return a column that has no missing values in a dtype that formulas can compute with."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.cat.remove_unused_categories()
    kind = types.infer_dtype(column)
    if kind == "boolean":
        return column.astype(bool)
    if kind == "integer":  # small integer types would overflow in I(x ** 2)
        return column.astype(np.int64)
    if kind in ("floating", "mixed-integer-float", "decimal"):
        return column.astype(float)
    return column


def finite_numbers(column: pd.Series, name: str) -> np.ndarray:
    """Return a column that must be numeric, as finite floats."""
    if not types.is_numeric_dtype(column):
        raise _read_as_text(name, pd.Series(column.unique()).astype(str), "")
    values = column.to_numpy(float)
    if bad := np.count_nonzero(~np.isfinite(values)):
        raise ValueError(
            f"{name!r} is infinite or undefined in {bad:,} of the rows. Correct or drop them; "
            "look for a division by zero, or the log of zero or less."
        )
    return values


def holds_dates(column: pd.Series) -> bool:
    """Whether a column holds dates or durations. `pd.read_csv` leaves dates as text."""
    as_text = column.dtype != "category" and all(re.fullmatch(DATE, str(v)) for v in column.head(9))
    return column.dtype.kind in "mM" or as_text


def _read_as_text(name: str, labels: pd.Series, alternative: str) -> ValueError:
    odd = labels[pd.to_numeric(labels, errors="coerce").isna()]
    return ValueError(
        f"{name!r} should be numeric but was read as text, with values such as "
        f"{quoted_list((odd if len(odd) else labels).tolist(), 3)}. Read the file with "
        f"decimal=',', thousands= or na_values=, or convert the column with pd.to_numeric."
        + alternative
    )


def refuse_numbers_as_text(values: pd.Series, name: str, *, declared: bool = False) -> None:
    """Refuse text that is mostly numbers. `declared` says that the user asked for a factor."""
    counts = values.value_counts()[:5000]
    counts = counts[counts > 0]
    if not any(isinstance(label, str) for label in counts.index):
        return
    text, many = pd.Series([str(label) for label in counts.index], dtype=object), len(counts) > 20
    numeric = text.str.fullmatch(NUMBER + (UNIT if many else "")).to_numpy(bool)
    real = ~text.str.fullmatch(NO_VALUE, case=False).to_numpy(bool)
    mostly = 2 * numeric.sum() >= real.sum() or 2 * counts[numeric].sum() > counts.sum()
    # Codes such as "01" and "02" may be declared a factor; "3,5" and "12%" are measurements.
    measured = many and not text[numeric].str.isdigit().all()
    if numeric.any() and mostly and (measured or not declared):
        raise _read_as_text(name, text, "" if many else f" For categories, write C({name}).")


def refuse_near_duplicates(labels: Any, name: str) -> None:
    """Refuse distinct labels that were probably meant to be one."""
    text = pd.Series([str(label) for label in labels], dtype=object)
    if len(alike := text[text.map(_comparable).duplicated(keep=False)]):
        raise ValueError(
            f"{name!r} has labels that differ only in letter case, spaces or a full stop: "
            f"{quoted_list(sorted(alike, key=_comparable))}. Merge them, as with .str.lower(), or "
            "rename them if they are different categories."
        )


def checked_factor(values: pd.Series, name: str, n: float, *, declared: bool) -> pd.Categorical:
    """Return a categorical predictor of `n` observations, unless it is numbers or an identifier."""
    refuse_numbers_as_text(values, name, declared=declared)
    labels = np.asarray(values.unique(), dtype=object)
    if len(labels) > MAX_LEVELS or len(labels) > max(n / 2, 8):
        raise ValueError(
            f"{name!r} has {len(labels):,} different values in {n:,.0f} observations, like an "
            f"identifier or a measurement. A factor may have at most {MAX_LEVELS} levels, and one "
            "for every two observations. Leave it out, group its levels or make it numeric."
        )
    refuse_near_duplicates(labels, name)
    if not declared and (marks := sorted({".", "?"}.intersection(labels))):
        raise ValueError(
            f"{name!r} has the label {marks[0]!r}, which usually marks a missing value. Read the "
            f"file with na_values={marks[0]!r}, or write C({name}) to keep it as a category."
        )
    if isinstance(values.dtype, pd.CategoricalDtype):
        return values.cat.remove_unused_categories().array
    in_order = sorted(labels, key=lambda v: (1, v.casefold()) if isinstance(v, str) else (0, v))
    return pd.Categorical(values, categories=in_order)
