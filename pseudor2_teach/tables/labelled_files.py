"""Read SPSS, Stata and SAS files, whose values may carry labels."""

import re
from collections.abc import Collection
from pathlib import Path

import pandas as pd

READERS = {
    ".sav": "read_sav",
    ".zsav": "read_sav",
    ".por": "read_por",
    ".dta": "read_dta",
    ".sas7bdat": "read_sas7bdat",
    ".xpt": "read_xport",
}
# A code with such a label is no answer at all.
NO_ANSWER = re.compile(
    r"missing|refus|declin|prefer not|skip|not (asked|answered|applic|stated|ascert)"
    r"|no (answer|response)|inappl|^(n/?a|iap)$|keine angabe",
    re.IGNORECASE,
)
# This is an answer among categories, but no value on a scale.
DOES_NOT_KNOW = re.compile(r"do ?n.?t know|unknown|not known|^dk$|wei(ß|ss) nicht", re.IGNORECASE)


def read_labelled(path: Path, missing: Collection[object]) -> pd.DataFrame:
    """Return the file's table, with the values that it declares missing as NaN."""
    import pyreadstat

    read = getattr(pyreadstat, READERS[path.suffix.lower()])
    try:
        table, details = read(str(path))
    except pyreadstat.ReadstatError as error:
        raise ValueError(f"{path.name} is not a readable {path.suffix} file ({error}).") from None
    table = table.mask(table.isin([*missing, ""]))
    for name, labels in details.variable_value_labels.items():
        table[name] = _with_labels(table[name], labels, missing)
    return table


def _with_labels(
    codes: pd.Series, labels: dict[float, str], missing: Collection[object]
) -> pd.Series:
    """Return categories if every answer has a label, and otherwise the measurements."""
    if pd.api.types.is_numeric_dtype(codes):  # Stata also labels its missing values, .a to .z
        labels = {code: name for code, name in labels.items() if not isinstance(code, str)}
    absent = [code for code, name in labels.items() if name in missing or NO_ANSWER.search(name)]
    codes = codes.mask(codes.isin(absent))
    names = pd.Series(labels, dtype=object).drop(absent).sort_index()
    if codes.dropna().isin(names.index).all():
        return codes.map(names).astype(pd.CategoricalDtype(names.unique()))
    return codes.mask(codes.isin([c for c, name in labels.items() if DOES_NOT_KNOW.search(name)]))
