"""Turn a table and a formula into the finite_numbers that a binary model is fitted to."""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._arguments import quoted_list
from ..estimation.design_matrix import DesignMatrix
from .columns import finite_numbers, read_column, with_plain_dtype
from .formula import ModelFormula
from .outcomes import Label, Trials, code_outcome, frequencies, is_proportion

TOTAL = r"(?i)n|(\w+_)?(totals?|trials|size)(_\w+)?"


class ModelFrame(NamedTuple):
    """The rows that a model can use, with the index `rows` that they had in the table."""

    trials: Trials
    design: DesignMatrix
    offset: np.ndarray
    outcome: str | None
    event: Label
    rows: pd.Index
    dropped: int


def model_frame(
    parsed: ModelFormula,
    data: pd.DataFrame,
    weights: str | None,
    offset: str | None,
    event: Label | None,
) -> ModelFrame:
    """Drop the incomplete rows, and evaluate the formula on the rest."""
    names = dict(parsed.columns)
    for role, name in (("weights", weights), ("offset", offset)):
        if name is not None and not isinstance(name, str):
            raise TypeError(f"{role} must be the name of a column, not {type(name).__name__}.")
        names |= {} if name is None else {role: name}
    table, dropped = _complete_rows(data, names)

    repeats = np.ones(len(data) - dropped)
    if weights is not None:
        repeats = frequencies(
            finite_numbers(table["weights"], weights), f"The weights in {weights!r}"
        )
        table, repeats = _subset(table, repeats > 0), repeats[repeats > 0]
    trials, outcome, event = _trials(parsed.outcomes(table), repeats, event)
    # A group is two rows of trials, but must count once in a term such as standardize(x).
    used, copies = trials.row, trials.row
    if isinstance(used, np.ndarray):
        used, copies = np.unique(used, return_inverse=True)
    table = _subset(table, used)
    design = parsed.design(table, trials.weights.sum())
    design, table = design._replace(x=design.x[copies]), _subset(table, copies)
    shift = np.zeros(len(trials.y)) if offset is None else finite_numbers(table["offset"], offset)
    rows = data.index[next(iter(table.values())).index]
    return ModelFrame(trials, design, shift, outcome, event, rows, dropped)


def _complete_rows(data: pd.DataFrame, names: dict[str, Any]) -> tuple[dict[str, pd.Series], int]:
    """Return the named columns without the rows that lack a value, and how many those were."""
    table = {key: read_column(data, name) for key, name in names.items()}
    present = {names[key]: column.notna().to_numpy() for key, column in table.items()}
    complete = np.logical_and.reduce(list(present.values()))
    if len(data) and not complete.any():
        emptiest = min(present, key=lambda name: present[name].sum())
        raise ValueError(
            f"No row has every value that the model needs: {emptiest!r} is missing in "
            f"{np.sum(~present[emptiest]):,} of {len(data):,} rows. If the file's lines end in "
            "a separator, its columns have shifted: read it with index_col=False."
        )
    return _subset(table, complete), int(np.sum(~complete))


def _subset(table: dict[str, pd.Series], rows: np.ndarray | slice) -> dict[str, pd.Series]:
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
        if event not in counts:
            raise ValueError(f"event must be one of {quoted_list(list(counts))}; got {event!r}.")
        size = np.add(*counts.values())
        return Trials.of_groups(counts[event] / np.maximum(size, 1), size, repeats), None, event
    ((name, column),) = outcomes.items()
    if is_proportion(column) and event is None:
        return Trials.of_groups(column.to_numpy(), np.ones(len(repeats)), repeats), None, name
    y, event = code_outcome(column, name, event)
    return Trials.of(y, repeats), name, event
