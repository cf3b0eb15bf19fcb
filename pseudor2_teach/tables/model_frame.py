"""Turn a table and a formula into the numbers that a binary model is fitted to."""

import re
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._arguments import quoted_list
from ..estimation.design_matrix import DesignMatrix
from .column_checks import finite_numbers, refuse_near_duplicates
from .columns import read_column, with_plain_dtype
from .formula import Columns, ModelFormula
from .new_rows import FittedFormula
from .outcomes import Label, Trials, code_outcome, frequencies, is_proportion

TOTAL = r"(?i)n|(\w+_)?(totals?|trials|size)(_\w+)?"


class ModelFrame(NamedTuple):
    """The rows that a model can use, with the index `rows` that they had in the table."""

    trials: Trials
    design: DesignMatrix
    offset: np.ndarray
    clusters: np.ndarray | None
    outcome: str | None
    event: Label
    rows: pd.Index
    dropped: int
    missing: dict[str, int]
    formula: FittedFormula


def model_frame(
    formula: ModelFormula,
    data: pd.DataFrame,
    weights: str | None,
    cluster: str | None,
    event: Label | None,
    also_needed: Iterable[Hashable] = (),
) -> ModelFrame:
    """Drop the rows that are incomplete, there or in `also_needed`, and evaluate the formula."""
    roles = {"weights": weights, "cluster": cluster}
    names = formula.columns | {role: name for role, name in roles.items() if name is not None}
    names |= {f"also {name!r}": name for name in also_needed if name not in names.values()}
    table, missing = _complete_rows(data, names)
    repeats = np.ones(len(next(iter(table.values()))))
    dropped = len(data) - len(repeats)
    if weights is not None:
        repeats = frequencies(
            finite_numbers(table["weights"], weights), f"The weights in {weights!r}"
        )
        table, repeats = _subset(table, repeats > 0), repeats[repeats > 0]
    trials, outcome, event = _trials(formula.outcomes(table), repeats, event)
    # A group is two rows of trials, but must count once in a term such as standardize(x).
    used, copies = trials.row, trials.row
    if isinstance(used, np.ndarray):
        used, copies = np.unique(used, return_inverse=True)
    table = _subset(table, used)
    design = formula.design(table, trials.weights.sum())
    design, offset = design._replace(x=design.x[copies]), formula.offset(table)[copies]
    clusters = None
    if cluster is not None:
        clusters, labels = pd.factorize(table["cluster"].iloc[copies])
        if not pd.api.types.is_numeric_dtype(labels):
            refuse_near_duplicates(labels, cluster)
    rows = next(iter(table.values())).index[copies]
    fitted = FittedFormula.of(formula, table)
    return ModelFrame(
        trials, design, offset, clusters, outcome, event, rows, dropped, missing, fitted
    )


def _complete_rows(data: pd.DataFrame, names: dict[str, Any]) -> tuple[Columns, dict[str, int]]:
    """Return the named columns without the rows that lack a value, and how many each lacked."""
    table = {key: read_column(data, name).set_axis(data.index) for key, name in names.items()}
    absent = {str(names[key]): column.isna().to_numpy() for key, column in table.items()}
    missing = {name: int(rows.sum()) for name, rows in absent.items() if rows.any()}
    complete = ~np.logical_or.reduce(list(absent.values()))
    if len(data) and not complete.any():
        emptiest = max(missing, key=missing.__getitem__)
        raise ValueError(
            f"No row has every value that the model needs: {emptiest!r} is missing in "
            f"{missing[emptiest]:,} of {len(data):,} rows. If the file's columns have shifted, "
            "read it with pt.read_table."
        )
    return _subset(table, complete), missing


def _subset(table: Columns, rows: np.ndarray | slice) -> Columns:
    if isinstance(rows, np.ndarray) and not (rows.any() if rows.dtype == bool else len(rows)):
        raise ValueError("There are no observations: the table is empty, or every count is zero.")
    if isinstance(rows, np.ndarray) and rows.dtype == bool and rows.all():
        rows = slice(None)
    return {key: with_plain_dtype(column.iloc[rows]) for key, column in table.items()}


def _trials(
    outcomes: dict[str, pd.Series], repeats: np.ndarray, event: Any
) -> tuple[Trials, str | None, Any]:
    """Return the outcome as trials, with its name and its event."""
    if len(outcomes) == 2:
        counts = {
            name: frequencies(finite_numbers(column, name), f"The counts in {name!r}")
            for name, column in outcomes.items()
        }
        first, second = counts
        if re.fullmatch(TOTAL, second) and (counts[second] >= counts[first]).all():
            raise ValueError(
                f"The left of ~ is 'events + non_events', but {second!r} looks like the total. "
                f"Write '{first} + I({second} - {first})', or I({second}) if it is the non-events."
            )
        event = first if event is None else event
        if not isinstance(event, str) or event not in counts:
            raise ValueError(f"event must be one of {quoted_list(list(counts))}; got {event!r}.")
        size = np.add(*counts.values())
        return Trials.of_groups(counts[event] / np.maximum(size, 1), size, repeats), None, event
    ((name, column),) = outcomes.items()
    if is_proportion(column) and event is None:
        return Trials.of_groups(column.to_numpy(), np.ones(len(repeats)), repeats), None, name
    y, event = code_outcome(column, name, event)
    return Trials.of(y, repeats), name, event
