"""Test a model against a smaller one that it contains. Every p-value of a gain comes from here."""

from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, fdtrc, fdtri

from ..estimation.design_matrix import Term
from ..estimation.estimate import Estimate
from ..estimation.variance import Contrasts, Variance
from ..models.fit import Fit


class DesignEffect(NamedTuple):
    """How many times larger a test statistic runs than the model assumes, for one test.

    The statistic over `mean` is referred to a χ² or F on `df` degrees of freedom, which are fewer
    than the slopes tested if their design effects differ (Rao and Scott, with Satterthwaite's df).
    """

    mean: float
    df: float
    df_residual: float

    def p(self, per_slope: float) -> float:
        """Return the p-value of an unadjusted statistic, given as its value for each slope."""
        ratio = np.maximum(per_slope, 0) / self.mean
        if np.isinf(self.df_residual):
            return float(chdtrc(self.df, ratio * self.df))
        return float(fdtrc(self.df, self.df_residual, ratio))

    def critical(self, p: float) -> float:
        """Return the unadjusted statistic, for each slope, that has this p-value."""
        return self.mean * float(fdtri(self.df, min(self.df_residual, 1e7), 1 - p))


def design_effect(
    estimate: Estimate, variance: Variance, smaller: list[Term], larger: list[Term], df: int
) -> DesignEffect:
    """Return the design effect for what the terms `larger` add to the terms `smaller`."""
    if variance.scale is not None and not estimate.likelihood.least_squares:
        return DesignEffect(variance.scale, df, variance.df)
    contrasts = Contrasts.between(estimate, variance, smaller, larger, df)
    effects = contrasts.design_effects
    if effects.min() < 1e-8 * effects.max():  # the covariance is singular, as with too few clusters
        return DesignEffect(np.nan, df, variance.df)
    if estimate.likelihood.least_squares:  # this turns the F test into the user's own Wald test
        plain = contrasts.values @ contrasts.values * estimate.residual_df / estimate.likelihood.n
        return DesignEffect(plain / contrasts.wald if plain else 1.0, df, variance.df)
    return DesignEffect(effects.mean(), effects.sum() ** 2 / np.sum(effects**2), variance.df)


def overall_design_effect(fit: Fit, variance: Variance | None) -> DesignEffect | None:
    """Return the design effect of all the slopes together, or None if there is none to find."""
    if variance is None or fit.estimate is None or not fit.k or not fit.nested:
        return None
    return design_effect(fit.estimate, variance, [], fit.estimate.design.terms, fit.k)


def nested_p(
    full: Estimate, ll_smaller: float, ll_larger: float, df: int, effect: DesignEffect | None
) -> float:
    """Return the p-value for `df` slopes of the `full` model, which raise LL by this much."""
    if not full.likelihood.least_squares:
        return (effect or DesignEffect(1, df, np.inf)).p(2 * (ll_larger - ll_smaller) / df)
    # A residual sum of squares is proportional to exp(−2 LL/N). The full model's is the error.
    with np.errstate(all="ignore"):
        smaller, larger = np.exp(
            2 * (full.top.ll - np.array([ll_smaller, ll_larger])) / full.likelihood.n
        )
        f = (smaller - larger) / df * full.residual_df
    return (effect or DesignEffect(1, df, full.residual_df or np.nan)).p(f)
