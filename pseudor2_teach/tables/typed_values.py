"""Turn cells of text into numbers, booleans or labels, as the person who typed them meant."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

# In a column of numbers, any of these stands for a missing value.
NO_NUMBER = (
    r"[\W_]*|[<(\[]?(n\W?[ad]\W?|nan|null|none|nil|missing|unknown|k\.? ?a\.?)[>)\]]?|\.[a-z]|#\D.*"
)
# In a column of labels only these do, which programs write. "None" and "-" may be real answers.
NO_LABEL = ("NA", "N/A", "n/a", "NaN", "nan", "#N/A", "<NA>", "NULL", "null")
SIGNS = {"−": "-", "–": "-", "’": "'"}
UNIT = r"^[$€£¥] ?|(?<=^-)[$€£¥] ?| ?[%$€£¥]$"


def _number_pattern(decimal: str) -> str:
    point, group = re.escape(decimal), "[ ',]" if decimal == "." else "[ '.]"
    whole = rf"(\d+|[1-9]\d{{0,2}}({group}\d{{3}})+)"
    return rf"[-+]?({whole}({point}\d*)?|{point}\d+)([eE][-+]?\d+)?|[-+]?(?i:inf)"


def read_numbers(text: pd.Series, decimal: str) -> pd.Series:
    """Return the number in each cell, or NaN, given the decimal mark."""
    other = "," if decimal == "." else "."
    text = text.where(text.str.fullmatch(_number_pattern(decimal)), "nan")
    return text.str.translate(str.maketrans(decimal, ".", f" '{other}")).astype(float)


def bare_numbers(text: pd.Series) -> pd.Series:
    """Return cells without a unit that they all share, and with ordinary signs."""
    text = text.str.normalize("NFKC").str.translate(str.maketrans(SIGNS))
    text = text.str.replace(r"^\((.*)\)$", r"-\1", regex=True)  # as accountants write a negative
    units = text.str.extract(f"({UNIT})", expand=False).str.strip()
    return text.str.replace(UNIT, "", regex=True) if units.nunique(dropna=False) == 1 else text


class Cells(NamedTuple):
    """A column's distinct `values`, and the `codes` that say which of them each row holds.

    `numbers` has the values as numbers, under each decimal mark that makes sense of all of them.
    """

    codes: np.ndarray
    values: pd.Series
    numbers: dict[str, pd.Series]

    @classmethod
    def read(cls, column: pd.Series, missing: Collection[object]) -> "Cells":
        codes, distinct = pd.factorize(column, use_na_sentinel=False)
        stripped = [cell.strip() or None if isinstance(cell, str) else cell for cell in distinct]
        values = pd.Series(stripped, dtype=object)
        values = values.mask(values.isna() | values.isin(missing), None)
        return cls(codes, values, _as_numbers(values))

    @property
    def decimal_mark(self) -> str | None:
        """The one mark that this column can have, if it rules out the other."""
        return next(iter(self.numbers)) if len(self.numbers) == 1 else None

    @property
    def ambiguous_row(self) -> int | None:
        """The first row, such as 1.234, whose value depends on the decimal mark."""
        if len(self.numbers) < 2:
            return None
        differs = (self.numbers["."] - self.numbers[","]).abs().to_numpy()[self.codes] > 0
        return int(differs.argmax()) if differs.any() else None

    def typed(
        self, decimal: str, missing: Collection[object], no_label: Collection[str]
    ) -> pd.Series:
        """Return the column as numbers, booleans, dates or labels."""
        if self.numbers:
            numbers = self.numbers[self.decimal_mark or decimal]
            numbers = numbers.mask(numbers.isin([m for m in missing if not isinstance(m, str)]))
            whole = (numbers.abs() < 2**53).all() and (numbers % 1 == 0).all()
            return pd.Series(numbers.to_numpy(int if whole else float)[self.codes])
        values = self.values.mask(self.values.isin(no_label), None)
        truths = values.dropna().astype(str).str.lower().map({"true": True, "false": False})
        if truths.notna().all():
            values[truths.index] = truths
        return pd.Series(values.to_numpy()[self.codes].tolist())

    def na_may_be_a_code(self) -> bool:
        """Whether NA sits among other short codes in capitals, as North America does by EU."""
        others = set(self.values.dropna()) - {"NA"}
        codes = all(re.fullmatch("[A-Z]{2,5}", str(label)) for label in others)
        return (
            not self.numbers
            and (self.values == "NA").any()
            and codes
            and not others <= {"YES", "NO", "TRUE", "FALSE"}
        )


def _as_numbers(values: pd.Series) -> dict[str, pd.Series]:
    """Return the values as numbers, under each decimal mark that makes sense of all of them."""
    present = values.dropna()
    is_text = np.array([isinstance(value, str) for value in present], bool)
    text, stored = present[is_text], present[~is_text]  # a spreadsheet stores numbers as numbers
    if infer_dtype(stored) not in ("empty", "integer", "floating", "mixed-integer-float"):
        return {}
    first = text.head(20)
    if first.str.fullmatch(r"\d{16,}").any():  # an identifier, which a float would round
        return {}
    if first.str.fullmatch(r"-?(0|\d{4,})\.\d+|-?\d+\.(\d\d?|\d{4,})").any():
        with suppress(ValueError):  # plain decimals are the usual case, and this is much faster
            return {".": values.astype(float)}
    if not (first.str.contains(r"\d") | first.str.fullmatch(f"(?i)[-+]?inf|{NO_NUMBER}")).all():
        return {}
    bare = bare_numbers(text[~text.str.fullmatch(NO_NUMBER, case=False)])
    if bare.empty and stored.empty and not text.isin(NO_LABEL).all():
        return {}  # only words such as None and Unknown, with no number among them
    readings = {mark: read_numbers(bare, mark) for mark in ".,"}
    return {
        mark: found.reindex(values.index).fillna(stored.astype(float))
        for mark, found in readings.items()
        if found.notna().all()
    }
