"""Continuous outcomes."""

from typing import Any

import numpy as np

from ..likelihood import Likelihood, Observations, Point


class Gaussian(Likelihood):
    """Least squares, with the variance at its maximum-likelihood value.

    The likelihood is a density, so any index that divides by LL₀ would change with the units of y.
    """

    family = "gaussian"
    model_names = {"identity": "linear regression"}
    indices = ("cox_snell", "efron")
    least_squares = True
    can_be_certain = False
    other_parameters = 2

    @property
    def ll_perfect(self) -> float:
        return np.inf

    def start(self) -> np.ndarray:
        """Return the maximum itself, which has a closed form."""
        root = np.sqrt(self.weights)
        q, r = np.linalg.qr(self.x * root[:, None])
        return np.linalg.solve(r, ((self.y - self.offset) * root) @ q)

    def evaluate(self, theta: np.ndarray) -> Point:
        residual = self.y - self.eta(theta)
        variance = self.mean(residual**2)
        if variance <= 1e-29 * self.mean(self.y**2):  # an exact fit, but for rounding
            return Point(theta, np.inf, np.zeros(len(theta)), np.eye(len(theta)))
        weighted = self.x.T * self.weights / variance
        ll = -self.n / 2 * (np.log(2 * np.pi * variance) + 1)
        return Point(theta, ll, weighted @ residual, weighted @ self.x)

    def is_separated(self, top: Point) -> bool:
        return False

    def summaries(self, theta: np.ndarray, observations: Observations) -> dict[str, Any]:
        return self.sums_of_squares(self.eta(theta))
