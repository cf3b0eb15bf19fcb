"""Evaluate a fitted formula on rows that the model has not seen."""

from __future__ import annotations

import re
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd
import patsy

from .._arguments import quoted_list
from .column_checks import finite_numbers
from .columns import as_pandas, read_column, with_plain_dtype
from .formula import Columns, ModelFormula


@dataclass(frozen=True, eq=False)
class FittedFormula:
    """What it takes to rebuild a formula as it was fitted. Unlike patsy's objects, it pickles.

    `table` holds the rows that it was fitted to, and `header` the columns of the user's table.
    `variables` and `modules` hold whatever else it names, as that was at the time.
    """

    text: str
    offset: str | None
    reserved: list[str]
    header: pd.DataFrame
    table: Columns
    variables: dict[str, Any]
    modules: dict[str, str]

    @classmethod
    def of(cls, formula: ModelFormula, table: Columns) -> FittedFormula:
        text, data, scope, offset, reserved = formula.arguments
        names = set(re.findall(r"\w+", f"{text} {offset}")) - set(map(str, data.columns))
        named = {name: scope.namespace[name] for name in names if name in scope.namespace}
        modules = {name: v.__name__ for name, v in named.items() if isinstance(v, ModuleType)}
        variables = {name: value for name, value in named.items() if name not in modules}
        return cls(text, offset, list(reserved), data.iloc[:0].copy(), table, variables, modules)

    def evaluate(self, data: pd.DataFrame, n: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return which rows of `data` are complete, and the design matrix and offset of those."""
        if not isinstance(data := as_pandas(data), pd.DataFrame):
            raise TypeError(f"data must be a pandas DataFrame, not {type(data).__name__}.")
        modules = {name: import_module(module) for name, module in self.modules.items()}
        scope = patsy.EvalEnvironment([self.variables | modules])
        formula = ModelFormula(self.text, self.header, scope, self.offset, self.reserved)
        new = {alias: read_column(data, name) for alias, name in formula.predictors.items()}
        complete = np.ones(len(data), bool)
        for column in new.values():
            complete &= column.notna().to_numpy()
        old = {alias: self.table[alias].reset_index(drop=True) for alias in new}
        old = old or {"": pd.Series([0])}
        both = {
            alias: _appended(column, new[alias][complete], str(formula.predictors[alias]))
            if alias in new
            else pd.Series(np.zeros(1 + complete.sum()))
            for alias, column in old.items()
        }
        # The old rows go through again, to show any term that the new ones would change.
        before, after = formula.design(old, n), formula.design(old, n, both)
        offset, count = formula.offset(both), len(before.x)
        moved = ~np.isclose(before.x, after.x[:count], rtol=1e-9, atol=1e-12).all(axis=0)
        if moved.any() or not np.allclose(formula.offset(old), offset[:count]):
            name = before.names[moved.argmax()] if moved.any() else "The offset"
            raise ValueError(
                f"{name} depends on the other rows, so it would mean something else for new ones. "
                "Write center(x) or standardize(x), or make it a column before you fit."
            )
        return complete, after.x[count:], offset[count:]


def _appended(old: pd.Series, new: pd.Series, name: str) -> pd.Series:
    """Return the fitted column followed by the new one, which must be of the same kind."""
    new = with_plain_dtype(new)
    if not len(new):
        return old
    if pd.api.types.is_numeric_dtype(old) and old.dtype != bool:
        new = new if new.dtype.kind in "if" else pd.Series(finite_numbers(new, name))
    elif len(unseen := new[~new.isin(old.unique())].unique()):
        raise ValueError(
            f"The model has not seen {name} = {quoted_list(unseen)}. It was fitted to "
            f"{quoted_list(old.unique())}."
        )
    else:
        new = new.astype(object).astype(old.dtype)
    return pd.concat([old, new], ignore_index=True)
