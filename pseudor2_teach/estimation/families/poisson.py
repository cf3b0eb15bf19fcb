"""Counts."""

from typing import Any

import numpy as np
from scipy import special

from ..likelihood import GeneralisedLinear, Likelihood, Observations, Pearson
from ..links import RowDerivatives
from ..separation import Margins


class Poisson(GeneralisedLinear):
    """Counts with a log link. The log-likelihood keeps its −ln y! terms."""

    family = "poisson"
    model_names = {"log": "Poisson regression"}
    ratio_names = {"log": "Rate ratio"}
    indices = (*Likelihood.indices, "efron")
    can_be_certain = False
    other_parameters = 1

    @property
    def ll_perfect(self) -> float:
        return self.weights @ self.row_derivatives(np.log(np.maximum(self.y, 1e-300)), self.y)[0]

    def start(self) -> np.ndarray:
        log_exposure = special.logsumexp(self.offset, b=self.weights)
        return self.constant_fit(np.log(self.weights @ self.y) - log_exposure)

    def row_derivatives(self, eta: np.ndarray, y: np.ndarray) -> RowDerivatives:
        mean = np.exp(eta)
        return y * eta - mean - special.gammaln(y + 1), y - mean, mean

    def margins(self, theta: np.ndarray) -> Margins:
        """Only a count of zero is fitted ever better as its linear predictor falls."""
        gradient = np.where(self.y == 0, np.exp(self.eta(theta)), np.inf)
        return Margins(self.x, -np.ones(len(gradient)), gradient)

    def summaries(self, theta: np.ndarray, observations: Observations) -> dict[str, Any]:
        return self.sums_of_squares(np.exp(self.eta(theta)))

    def pearson(self, theta: np.ndarray) -> Pearson:
        mean = np.exp(self.eta(theta))
        statistic = self.weights @ ((self.y - mean) ** 2 / np.maximum(mean, 1e-300))
        return Pearson(statistic, self.n - len(theta))
