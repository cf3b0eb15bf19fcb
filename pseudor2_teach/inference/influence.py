"""Each measure's influence values: how far each observation moves it, times N.

Their variance, over N, is the measure's sampling variance, whatever the predictors' distribution
and whether or not the fitted curve is the right one.
"""

import numpy as np

from ..estimation.design_matrix import invert, with_constant
from ..estimation.links import LINKS
from ..estimation.variance import sum_clusters
from ..models.fit import Fit
from ..scores import Scores
from .measures import all_measures

STEP = 1e-6  # for numerical derivatives


def likelihood_gradients(fit: Fit) -> dict[str, np.ndarray]:
    """Return each likelihood measure's derivatives in the information gain IG and the entropy H."""
    gain, entropy = 2 * (fit.ll_full - fit.ll_null) / fit.n, -fit.ll_null / fit.n
    step = STEP * entropy
    gains, entropies = gain + step * np.array([0, 1, 0]), entropy + step * np.array([0, 0, 1])
    nearby = Scores(n=1, k=None, ll_null=-entropies, ll_full=gains / 2 - entropies)
    return {name: (value[1:] - value[0]) / step for name, value in all_measures(nearby).items()}


class Influence:
    """The influence values of one binary fit, from its rows."""

    def __init__(self, fit: Fit, eta: np.ndarray, clusters: np.ndarray | None) -> None:
        assert fit.y is not None and fit.weights is not None
        self.fit, self.eta, self.y, self.clusters = fit, eta, fit.y, clusters
        self.shares = fit.weights / fit.n
        self.link = LINKS[fit.link or "logit"]
        self.ll, self.score, self.information = self.link.derivatives(eta, 2 * self.y - 1)

    def covariance(self, values: np.ndarray) -> np.ndarray:
        """Return the sampling covariance of measures whose influence values are these columns."""
        centred = values - self.shares @ values
        if self.clusters is None:
            return (centred.T * self.shares) @ centred / self.fit.n
        sums = sum_clusters(centred, self.shares, self.clusters)
        return sums.T @ sums * len(sums) / (len(sums) - 1)

    def of_gain_and_entropy(self) -> np.ndarray:
        estimate = self.fit.estimate
        if estimate and estimate.likelihood.offset.any():
            null_eta = estimate.null.theta[0] + estimate.likelihood.offset
            ll_null = self.link.derivatives(null_eta, 2 * self.y - 1)[0]
        else:
            base_rate = self.shares @ self.y
            ll_null = np.where(self.y == 1, np.log(base_rate), np.log1p(-base_rate))
        return np.column_stack([2 * (self.ll - ll_null), -ll_null])

    def of_prediction_indices(self) -> dict[str, np.ndarray]:
        """Return those of Efron's and Tjur's indices, and of var(η).

        These also move because the curve is estimated. To first order, only its intercept and its
        stretch matter.
        """
        y, shares, p = self.y, self.shares, self.link.probability(self.eta)
        centred = self.eta - shares @ self.eta
        z = with_constant(centred)
        inverse = invert((z.T * (shares * self.information)) @ z)
        density = p * self.link.derivatives(self.eta, 1)[1]  # the slope of p in η

        def through_the_curve(slope_in_eta: np.ndarray) -> np.ndarray:
            return self.score * (z @ (inverse @ ((shares * slope_in_eta) @ z)))

        rate = shares @ y
        squared_error = (y - p) ** 2 + through_the_curve(-2 * (y - p) * density)
        unexplained = shares @ (y - p) ** 2 / (rate * (1 - rate))
        contrast = np.where(y == 1, 1 / rate, -1 / (1 - rate))
        group_mean = np.where(y == 1, self.fit.p_events or 0, self.fit.p_non_events or 0)
        return {
            "efron": (unexplained * (y - rate) ** 2 - squared_error) / (rate * (1 - rate)),
            "tjur": contrast * (p - group_mean) + through_the_curve(contrast * density),
            "eta_variance": centred**2 + through_the_curve(2 * centred),
        }
