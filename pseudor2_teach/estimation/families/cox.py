"""Survival times."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from scipy import special

from ..design_matrix import invert, median_centred, robust_scale
from ..likelihood import Likelihood, Observations, Point

if TYPE_CHECKING:
    from statsmodels.duration.hazard_regression import PHReg


@dataclass(frozen=True, kw_only=True, eq=False)
class Cox(Likelihood):
    """Cox's partial likelihood. `y` is the time; `x` leads with a constant, which has no effect."""

    family = "cox"
    model_names = {"log": "Cox regression"}
    ratio_names = {"log": "Hazard ratio"}
    indices = ("cox_snell", "nagelkerke", "mcfadden", "mcfadden_adj")
    has_baseline = censored = True
    other_parameters = 0

    status: np.ndarray
    strata: np.ndarray
    entry: np.ndarray | None
    ties: str

    @cached_property
    def _model(self) -> PHReg:
        from statsmodels.duration.hazard_regression import PHReg

        # PHReg counts a row as at risk at the moment it enters. A subject whose rows are split at
        # an event time would then count twice, so each entry is put an instant later.
        entry = None if self.entry is None else np.minimum(np.nextafter(self.entry, np.inf), self.y)
        return PHReg(self.y, self.x, self.status, entry, self.strata, self.offset, self.ties)

    @property
    def ll_perfect(self) -> float:
        deaths = np.column_stack([self.strata, self.y])[self.status == 1]
        tied = np.unique(deaths, axis=0, return_counts=True)[1]
        lost = special.gammaln(tied + 1) if self.ties == "efron" else tied * np.log(tied)
        return -float(lost.sum())

    @property
    def enters_at_an_event(self) -> bool:
        """Whether PHReg's own risk sets differ from these, which are also R's."""
        if self.entry is None:
            return False
        return bool(np.isin(self.entry[self.entry < self.y], self.y[self.status == 1]).any())

    def outcome_varies(self) -> bool:
        return True  # even at one time, some rows can have the event and others not

    def start(self) -> np.ndarray:
        return np.zeros(self.x.shape[1])

    def evaluate(self, theta: np.ndarray) -> Point:
        score, information = self._model.score(theta), -self._model.hessian(theta)
        score[0] = information[0] = information[:, 0] = 0
        information[0, 0] = 1
        return Point(theta, self._model.loglike(theta), score, information)

    def is_separated(self, top: Point) -> bool:
        """There is a margin for every pair at risk, which is too many to list.

        A coefficient on its way to infinity has a variance that is vast on its column's scale.
        """
        scale = robust_scale(median_centred(self.x))
        return bool(invert(top.information).diagonal() @ scale**2 > 1e7)

    def observations(self, theta: np.ndarray) -> Observations:
        return Observations(self.y, self.weights, n_events=int(self.status.sum()))
