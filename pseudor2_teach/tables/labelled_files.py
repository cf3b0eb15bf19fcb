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
# On a measurement, a label like these marks a code such as 99 that is no measurement at all.
NON_ANSWER = re.compile(
    r"missing|refus|declin|do ?n.?t know|unknown|not (known|asked|answered|applic|stated|ascert)"
    r"|no (answer|response)|inappl|^(n/?a|dk|iap)$|keine angabe|wei(ß|ss) nicht",
    re.IGNORECASE,
)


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
    names = pd.Series(labels, dtype=object).sort_index()
    codes = codes.mask(codes.isin(names.index[names.isin(missing)]))
    if codes.dropna().isin(names.index).all():
        return codes.map(names).astype(pd.CategoricalDtype(names.unique()))
    return codes.mask(codes.isin([c for c, name in labels.items() if NON_ANSWER.search(name)]))
