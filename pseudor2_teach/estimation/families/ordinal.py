"""Outcomes with ordered categories."""

from typing import Any, NamedTuple

import numpy as np

from ..likelihood import Likelihood, Observations, Point
from ..links import LINKS
from ..separation import Margins


class _Bound(NamedTuple):
    """One end of each row's category, z = threshold − η, on which its probability P depends.

    `gradient` is that of z in the parameters. `first` and `second` are P′/P and P″/P in z.
    """

    gradient: np.ndarray
    first: np.ndarray
    second: np.ndarray


class Ordinal(Likelihood):
    """`y` is 0, 1, 2, …. The first threshold is 0, and the others follow the coefficients."""

    family = "ordinal"
    model_names = {"logit": "ordered logistic regression", "probit": "ordered probit regression"}
    indices = (*Likelihood.indices, "mckelvey_zavoina")
    has_baseline = True

    def start(self) -> np.ndarray:
        cuts = LINKS[self.link].linear_predictor(np.bincount(self.y).cumsum()[:-1] / self.n)
        coefficients = self.constant_fit(-cuts[0] - np.median(self.offset))
        return np.concatenate([coefficients, cuts[1:] - cuts[0]])

    def _bounds(self, theta: np.ndarray) -> tuple[np.ndarray, list[_Bound]]:
        """Return each row's ln P, with its upper bound and its lower one."""
        cuts = np.concatenate([[-1e30, 0], theta[self.x.shape[1] :], [1e30]])
        places, eta = (self.y + 1, self.y), self.eta(theta)
        upper, lower = (LINKS[self.link].derivatives(cuts[place] - eta, 1) for place in places)
        log_p = upper[0] + np.log(-np.expm1(lower[0] - upper[0]))
        bounds = []
        for sign, place, (log_cdf, score, information) in zip(
            (1, -1), places, (upper, lower), strict=True
        ):
            share = sign * np.exp(log_cdf - log_p)
            gradient = np.hstack([-self.x, np.eye(len(cuts))[place, 2:-1]])
            bounds.append(_Bound(gradient, share * score, share * (score**2 - information)))
        return log_p, bounds

    def evaluate(self, theta: np.ndarray) -> Point:
        log_p, bounds = self._bounds(theta)
        scores = np.sum([bound.gradient * bound.first[:, None] for bound in bounds], axis=0)
        curvature = sum((bound.gradient.T * bound.second) @ bound.gradient for bound in bounds)
        return Point(theta, log_p.sum(), scores.sum(axis=0), scores.T @ scores - curvature)

    def margins(self, theta: np.ndarray) -> Margins:
        upper, lower = self._bounds(theta)[1]
        highest, lowest = self.y == len(theta) - self.x.shape[1] + 1, self.y == 0
        rows = np.vstack([upper.gradient[~highest], -lower.gradient[~lowest]])
        gradient = np.concatenate([upper.first[~highest], -lower.first[~lowest]])
        return Margins(rows, np.ones(len(rows)), gradient)

    def summaries(self, theta: np.ndarray, observations: Observations) -> dict[str, Any]:
        return {"eta_variance": float(self.eta(theta).var())}
