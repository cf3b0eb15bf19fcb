"""Decide whether a likelihood keeps rising as some coefficients go to infinity.

A *margin* is a linear function of the coefficients that the likelihood would like larger: for a
binary outcome, a row's linear predictor, negated for a non-event. The data are separated exactly
when some direction raises a margin and lowers none.

At the top of the likelihood, the gradient has vanished for every margin that is on its way to
infinity. So the direction must leave all other margins unchanged. Nearly always that rules out
every direction; otherwise a linear programme searches those that remain. Large fitted values
alone never count as separation.
"""

from typing import NamedTuple

import numpy as np

from .design_matrix import r_factor, robust_scale

ROUNDING = 1e-9


class Margins(NamedTuple):
    """The margins ``sign * (rows @ theta)``, and the log-likelihood's `gradient` in each."""

    rows: np.ndarray
    sign: np.ndarray
    gradient: np.ndarray

    def free_directions(self, negligible: float, scale: np.ndarray) -> np.ndarray:
        """Return a basis of the directions that change only margins of `negligible` gradient."""
        fixed = _unit_rows(self.rows[self.gradient >= negligible] / scale)
        _, values, vectors = np.linalg.svd(r_factor(fixed))
        return vectors[np.sum(values > ROUNDING * values.max(initial=0)) :].T

    def can_all_rise(self, negligible: float) -> bool:
        """Whether some direction raises a margin and lowers none."""
        if not (vanished := self.gradient < negligible).any():
            return False
        scale = robust_scale(self.rows)
        signed = _unit_rows(self.rows[vanished] * self.sign[vanished, None] / scale)
        changes = signed @ self.free_directions(negligible, scale)
        changes = _unit_rows(changes[np.linalg.norm(changes, axis=1) > ROUNDING])
        return bool(changes.size) and _has_rising_direction(changes)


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
