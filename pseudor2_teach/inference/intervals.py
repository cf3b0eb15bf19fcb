"""Confidence intervals for the indices, by inverting the likelihood-ratio statistic.

G is close to a non-central χ² whose non-centrality λ is N times the population's information
gain. Limits for λ therefore give limits for every index. `docs/uncertainty.md` has the method.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import chndtr, ndtri, rel_entr

from .._arguments import number_between
from ..estimation.links import LINKS
from ..indices import mckelvey_zavoina
from ..models.fit import Fit
from ..models.fit_like import FitLike, as_fit
from ..scores import NotDefinedError
from .measures import all_measures, measures_at

STEEPEST = 1e6  # a slope at which the fitted curve is a step


def intervals(fit: FitLike, level: float = 0.95) -> pd.DataFrame:
    """Give each index, and information gain, with a confidence interval.

    An interval holds every value in the population that the data cannot rule out. An index is
    biased upward in the sample that the model was fitted to, and its interval allows for that, so
    with a weak effect the estimate can lie above the interval. See lesson 12.

    Parameters
    ----------
    fit : Fit or statsmodels result
        A model of a binary outcome, or its predictions.
    level : float
        The confidence level, between 0 and 1.

    Returns
    -------
    DataFrame
        A row for each measure: `estimate`, `low` and `high`. Adjusted McFadden shares McFadden's
        interval, and has NaN. So do Efron, McKelvey–Zavoina and Tjur if there is an offset.

    Examples
    --------
    >>> import pseudor2_teach as pt, statsmodels.api as sm
    >>> fit = pt.logistic("GRADE ~ GPA + TUCE + PSI", sm.datasets.spector.load_pandas().data)
    >>> pt.intervals(fit).loc["mcfadden"].round(2).to_dict()
    {'estimate': 0.37, 'low': 0.06, 'high': 0.78}
    """
    level = number_between("level", level, 0, 1)
    fit = as_fit(fit)
    if fit.family != "binomial":
        raise NotDefinedError(f"Intervals are for binary outcomes, not a {fit.family} model.")
    if fit.k is None:
        raise NotDefinedError(
            "Held-out predictions have no interval. If the model was fitted to these same rows, "
            "pass its number of slopes to Fit.from_predictions as k=."
        )
    if not fit.nested:
        raise NotDefinedError(
            "A model with no intercept is not nested in the null model, so it has no intervals. "
            "Add an intercept."
        )
    estimates = all_measures(fit)
    g, curve = 2 * (fit.ll_full - fit.ll_null), _Curve.of(fit)
    table = {"estimate": list(estimates.values())}
    for side, chance in (("low", (1 + level) / 2), ("high", (1 - level) / 2)):
        shift = min(_non_centrality(g, fit.k, chance), -2 * fit.ll_null)
        limits = measures_at(fit, fit.ll_null + shift / 2) | {"mcfadden_adj": np.nan}
        if curve:
            slope, spread = curve.reaching(shift / fit.n)
            if fit.eta_variance is not None and not fit.separated:
                stretched = replace(fit, eta_variance=slope**2 * fit.eta_variance)
                limits["mckelvey_zavoina"] = mckelvey_zavoina(stretched)
            limits |= {name: np.clip(estimates[name] * spread, 0, 1) for name in ("efron", "tjur")}
        table[side] = [limits.get(name, np.nan) for name in estimates]
    return pd.DataFrame(table, list(estimates))


def _root(rising: Callable[[float], float], first: float, most: float) -> float:
    """Return where a rising function, negative at 0, crosses zero; or `most` if it has not."""
    low, high = 0.0, first
    while rising(high) < 0:
        if high >= most:
            return most
        low, high = high, 2 * high
    return brentq(rising, low, high, xtol=1e-14, rtol=1e-10)


def _non_centrality(g: float, k: int, chance: float) -> float:
    """Return the λ at which a non-central χ² falls below `g` with this chance; 0 if none does."""
    if k == 0 or g <= 0:
        return 0.0
    if g > 1e8:  # the square root is normal by now, and the exact series is slow
        return (np.sqrt(g) - ndtri(chance)) ** 2 - (k - 1)
    if chndtr(g, k, 0) <= chance:
        return 0.0
    return _root(lambda shift: chance - chndtr(g, k, shift), g + 1, np.inf)


class _Curve:
    """The fitted curve, made steeper or flatter while its mean stays at the base rate."""

    def __init__(self, eta: np.ndarray, weights: np.ndarray, rate: float, link: str) -> None:
        self.link, self.rate = LINKS[link], rate
        self.level = self.link.linear_predictor(rate)
        eta = eta - self.level
        if len(eta) > 10_000:  # pool near neighbours, which moves a limit by under 1e-6
            bins = (np.arcsinh(eta) * 500 / min(eta.std() + 1e-12, 1)).astype(int)
            weights, sums = (np.bincount(bins - bins.min(), v) for v in (weights, weights * eta))
            eta, weights = sums[weights > 0] / weights[weights > 0], weights[weights > 0]
        self.eta, self.shares = eta, weights / weights.sum()
        self.fitted_variance = self._variance(self.link.probability(eta + self.level))

    @classmethod
    def of(cls, fit: Fit) -> _Curve | None:
        if fit.eta is None or fit.weights is None or fit.base_rate is None:
            return None
        if fit.estimate and np.ptp(fit.estimate.likelihood.offset) > 0:
            return None
        eta = np.nan_to_num(fit.eta, posinf=40, neginf=-40)  # predictions of exactly 1 and 0
        return cls(eta, fit.weights, float(fit.base_rate), fit.link or "logit")

    def _variance(self, p: np.ndarray) -> float:
        return self.shares @ (p - self.shares @ p) ** 2

    def _probabilities(self, slope: float) -> np.ndarray:
        eta = self.level + slope * self.eta

        def excess(shift: float) -> float:
            return self.shares @ self.link.probability(eta + shift) - self.rate

        way = -np.sign(excess(0))
        shift = way * _root(lambda size: way * excess(way * size), 0.5, np.inf) if way else 0
        return self.link.probability(eta + shift)

    def reaching(self, gain: float) -> tuple[float, float]:
        """Return the slope with this information gain, and its var(p) over the fitted var(p)."""
        if gain == 0 or self.fitted_variance < 1e-24:
            return 0.0, 0.0

        def excess(slope: float) -> float:
            p = self._probabilities(slope) if slope else np.full(len(self.eta), self.rate)
            divergence = rel_entr(p, self.rate) + rel_entr(1 - p, 1 - self.rate)
            return np.sqrt(max(2 * self.shares @ divergence, 0)) - np.sqrt(gain)

        slope = _root(excess, 1, STEEPEST)
        if slope == STEEPEST:  # not even a step gains this much, so the data set no limit
            return slope, np.inf
        return slope, self._variance(self._probabilities(slope)) / self.fitted_variance
