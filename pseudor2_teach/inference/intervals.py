"""Confidence intervals for the indices, by inverting the likelihood-ratio statistic.

G is close to a non-central χ² whose non-centrality λ is N times the population's information
gain, so limits for λ give limits for every index. Where a measure varies more than that
distribution allows, the distribution is widened to match. `docs/uncertainty.md` has the method.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chndtr, ndtri, stdtrit

from .._arguments import number_between
from ..models.fit import Fit
from ..models.fit_like import FitLike, as_fit
from ..scores import NotDefinedError
from .influence import Influence, likelihood_gradients
from .measures import all_measures, measures_at
from .nested_test import overall_design_effect
from .stretched_curve import Stretched, StretchedCurve, rising_root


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
    eta, _, _, weights = fit.require_predictions("An interval")
    eta = np.nan_to_num(eta, posinf=40, neginf=-40)  # predictions of exactly 1 and 0
    influence = Influence(fit, eta, fit.require_clusters("An interval"))
    inversion = Inversion.of(fit, level)
    estimates = all_measures(fit)
    limits, notes = _likelihood_limits(fit, inversion, influence), []
    if fit.estimate and np.ptp(fit.estimate.likelihood.offset) > 0:
        notes.append("With an offset, Efron, McKelvey–Zavoina and Tjur have no interval.")
    else:
        limits |= _prediction_limits(fit, inversion, influence, estimates)
        if "mckelvey_zavoina" in limits and _tail_carries_variance(eta, weights / fit.n):
            del limits["mckelvey_zavoina"]
            notes.append(
                "McKelvey–Zavoina has no interval: a few rows carry most of the variance of the "
                "linear predictor, so another sample could differ widely. Look for a skewed "
                "predictor, and take its logarithm."
            )
    rows = [(value, *limits.get(name, (np.nan, np.nan))) for name, value in estimates.items()]
    table = fit.captioned(pd.DataFrame(rows, list(estimates), ["estimate", "low", "high"]))
    table.attrs["notes"] = notes
    return table


class Inversion(NamedTuple):
    """What it takes to turn G into limits for λ."""

    g: float
    k: int
    most: float  # a perfect model's G
    level: float
    design_effect: float = 1
    few_clusters: float = 1  # (t / z)², for a variance that is itself estimated from few clusters

    @classmethod
    def of(cls, fit: Fit, level: float) -> Inversion:
        plain = cls(2 * (fit.ll_full - fit.ll_null), fit.k or 0, -2 * fit.ll_null, level)
        if (effect := overall_design_effect(fit, fit.index_variance)) is None:
            return plain
        upper = (1 + level) / 2
        penalty = (stdtrit(min(effect.df_residual, 1e12), upper) / ndtri(upper)) ** 2
        return plain._replace(design_effect=effect.mean, few_clusters=penalty)

    def limits(self, variance: float, slope: float) -> tuple[float, float]:
        """Return the limits of λ for a measure with this sampling variance, and slope in λ."""
        assumed = 4 * self.g * slope**2  # the non-central χ² gives G a variance of about 4λ
        scale = self.few_clusters * max(1, self.design_effect, variance / assumed if assumed else 1)
        g, df = self.g / scale, self.k * self.design_effect / scale
        low, high = (_non_centrality(g, df, (1 + side * self.level) / 2) for side in (1, -1))
        return min(scale * low, self.most), min(scale * high, self.most)


def _non_centrality(g: float, df: float, chance: float) -> float:
    """Return the λ at which a non-central χ² falls below `g` with this chance; 0 if none does."""
    if df == 0 or g <= 0:
        return 0.0
    if g > 1e8:  # the square root is normal by now, and the exact series is slow
        return (np.sqrt(g) - ndtri(chance)) ** 2 - (df - 1)
    if chndtr(g, df, 0) <= chance:
        return 0.0
    return rising_root(lambda shift: chance - chndtr(g, df, shift), g + 1)


def _likelihood_limits(
    fit: Fit, inversion: Inversion, influence: Influence
) -> dict[str, tuple[float, ...]]:
    covariance = influence.covariance(influence.of_gain_and_entropy())
    gradients = likelihood_gradients(fit)
    shifts = np.array(
        [inversion.limits(g @ covariance @ g, g[0] / fit.n) for g in gradients.values()]
    )
    there = measures_at(fit, fit.ll_null + shifts / 2)
    return {name: tuple(there[name][row]) for row, name in enumerate(gradients)}


def _prediction_limits(
    fit: Fit, inversion: Inversion, influence: Influence, estimates: dict[str, float]
) -> dict[str, tuple[float, ...]]:
    """Stretch the fitted curve until its gain is at each limit, and see how each index moves."""
    curve = StretchedCurve(
        influence.eta, influence.shares, influence.shares @ influence.y, influence.link
    )
    fitted, steeper = curve.at(1), curve.at(1.001)
    reaching, step = cache(curve.reaching), fit.n * (steeper.gain - fitted.gain)
    values = influence.of_prediction_indices()
    variances = influence.covariance(np.column_stack(list(values.values()))).diagonal()

    def ends(name: str, change: float) -> list[Stretched]:
        variance = variances[list(values).index(name)]
        shifts = inversion.limits(variance, change / step if step > 0 and fit.ll_full < 0 else 0)
        return [reaching(shift / fit.n) for shift in shifts]

    limits = {}
    for name in ("efron", "tjur"):  # in the population, both are var(p) over var(y)
        per_variance = estimates[name] / max(fitted.p_variance, 1e-300)
        change = per_variance * (steeper.p_variance - fitted.p_variance)
        limits[name] = tuple(
            np.clip([per_variance * end.p_variance for end in ends(name, change)], 0, 1)
        )
    if "mckelvey_zavoina" in estimates and fit.eta_variance is not None:
        change = float(fit.eta_variance) * (steeper.stretch**2 - 1)
        signals = [fit.eta_variance * end.stretch**2 for end in ends("eta_variance", change)]
        limits["mckelvey_zavoina"] = tuple(
            float(s / (s + influence.link.error_variance)) for s in signals
        )
    return limits


def _tail_carries_variance(eta: np.ndarray, shares: np.ndarray) -> bool:
    return False
