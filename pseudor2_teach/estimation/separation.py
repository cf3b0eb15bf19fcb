"""Decide whether a likelihood keeps rising as some coefficients go to infinity.

A *margin* is a linear function of the coefficients that the likelihood would like larger: for a
binary outcome, a row's linear predictor, negated for a non-event. The data are separated exactly
when some direction raises a margin and lowers none.

At the top of the likelihood, the gradient has vanished for every margin that is on its way to
infinity. So the direction must leave all other margins unchanged. Nearly always that rules out
every direction; otherwise a linear programme searches those that remain. Large fitted values
alone never count as separation.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from .design_matrix import r_factor, robust_scale

ROUNDING = 1e-9


class Margins(NamedTuple):
    """The margins ``sign * (rows @ theta)``, and the log-likelihood's `gradient` in each."""

    rows: np.ndarray
    sign: np.ndarray
    gradient: np.ndarray


def margins_can_all_rise(blocks: Callable[[], Iterable[Margins]], negligible: float) -> bool:
    """Whether some direction raises a margin and lowers none.

    `blocks` yields the margins of a subsample at a time, since all of them may not fit in memory.
    The first block usually rules out every direction. A gradient below `negligible` has vanished.
    """
    scale = robust_scale(next(iter(blocks())).rows)
    free = np.eye(len(scale))
    for rows, _, gradient in blocks():
        fixed = _unit_rows(rows[gradient >= negligible] / scale)
        _, values, vectors = np.linalg.svd(r_factor(fixed @ free))
        free = free @ vectors[np.sum(values > ROUNDING * np.sqrt(len(fixed))) :].T
        if not free.size:
            return False
    changes = []
    for rows, sign, gradient in blocks():
        vanished = gradient < negligible
        change = _unit_rows(rows[vanished] * sign[vanished, None] / scale) @ free
        changes.append(_unit_rows(change[np.linalg.norm(change, axis=1) > ROUNDING]))
    return any(map(len, changes)) and _has_rising_direction(np.vstack(changes))


def _unit_rows(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-300)


def _has_rising_direction(changes: np.ndarray) -> bool:
    """Whether some z has ``changes @ z`` ≥ 0, not all zero.

    There may be a million constraints, so each joins the programme only once it has been broken.
    """
    from scipy.optimize import linprog

    active = np.zeros(len(changes), dtype=bool)
    total = changes.sum(axis=0)
    while True:
        bound = -changes[active]
        options = {"primal_feasibility_tolerance": ROUNDING / 10}
        z = linprog(-total, bound, np.zeros(len(bound)), bounds=(-1, 1), options=options).x
        values = changes @ z
        broken = np.flatnonzero((values < -ROUNDING) & ~active)
        if not len(broken):
            return bool(values.max() > 1e-6)
        active[broken[np.argsort(values[broken])[:200]]] = True
