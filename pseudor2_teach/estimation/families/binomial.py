"""Binary outcomes, one trial at a time or in groups."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...scores import binary_null_ll, binary_summaries
from ..likelihood import GeneralisedLinear, Likelihood, Observations, Pearson
from ..links import LINKS, RowDerivatives
from ..separation import Margins


@dataclass(frozen=True, kw_only=True, eq=False)
class Binomial(GeneralisedLinear):
    """`y` is 0.0 or 1.0.

    A group of trials is two weighted rows, its events and its non-events. Both carry the group's
    number, its size and its share of events.
    """

    family = "binomial"
    model_names = {
        "logit": "logistic regression",
        "probit": "probit regression",
        "cloglog": "complementary log-log regression",
    }
    ratio_names = {"logit": "Odds ratio", "cloglog": "Hazard ratio"}
    indices = (*Likelihood.indices, "efron", "mckelvey_zavoina", "tjur")
    other_parameters = 1

    group_share: np.ndarray | None = None
    group_size: np.ndarray | None = None

    def start(self) -> np.ndarray:
        null_eta = LINKS[self.link].linear_predictor(self.mean(self.y))
        return self.constant_fit(null_eta - np.median(self.offset))

    def row_derivatives(self, eta: np.ndarray, y: np.ndarray) -> RowDerivatives:
        return LINKS[self.link].derivatives(eta, 2 * y - 1)

    def margins(self, theta: np.ndarray) -> Margins:
        score = self.row_derivatives(self.eta(theta), self.y)[1]
        return Margins(self.x, 2 * self.y - 1, np.abs(score))

    def closed_form_null_ll(self) -> float | None:
        return None if self.offset.any() else float(binary_null_ll(self.n, self.mean(self.y)))

    def observations(self, theta: np.ndarray) -> Observations:
        eta = self.eta(theta)
        p = LINKS[self.link].probability(eta)
        return Observations(self.y, self.weights, eta, p, round(self.weights @ self.y))

    def summaries(self, theta: np.ndarray, observations: Observations) -> dict[str, Any]:
        assert observations.p is not None
        weights = None if self.n == len(self.y) else self.weights  # ones need no multiplying
        return binary_summaries(self.y, observations.p, observations.eta, weights)

    def pearson(self, theta: np.ndarray) -> Pearson | None:
        if self.group_share is None or self.group_size is None:
            return None  # a single trial cannot be overdispersed
        groups = round(np.sum(self.weights / self.group_size))
        if self.n < 2 * groups:
            return None  # with so many single trials, the statistic has no χ² distribution
        p = LINKS[self.link].probability(self.eta(theta))
        squares = (self.group_share - p) ** 2 / np.maximum(p * (1 - p), 1e-300)
        return Pearson(self.weights @ squares, groups - len(theta))
