"""Limits for the non-centrality λ of the likelihood-ratio statistic G."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.special import chndtr, ndtri, stdtrit

from ..models.fit import Fit
from ..scores import NotDefinedError
from .influence import VarianceRatio
from .nested_test import overall_design_effect
from .stretched_curve import rising_root


class Inversion(NamedTuple):
    """One model's G on `k` degrees of freedom, at one confidence `level`."""

    g: float
    k: int
    most: float  # a perfect model's G
    level: float
    design_effect: float = 1
    df_residual: float = np.inf  # of the design effect
    rounding: float = 0  # how far G itself may be off

    @classmethod
    def of(cls, fit: Fit, level: float) -> Inversion:
        plain = cls(2 * (fit.ll_full - fit.ll_null), fit.k or 0, -2 * fit.ll_null, level)
        plain = plain._replace(rounding=fit.g_rounding)
        if (effect := overall_design_effect(fit, fit.index_variance)) is None:
            return plain
        if np.isnan(effect.mean):
            raise NotDefinedError("The model's covariance is singular, so there are no intervals.")
        return plain._replace(design_effect=effect.mean, df_residual=effect.df_residual)

    def low(self, *ratios: VarianceRatio) -> float:
        return self._limit(ratios, (1 + self.level) / 2)

    def high(self, *ratios: VarianceRatio) -> float:
        return self._limit(ratios, (1 - self.level) / 2)

    def _limit(self, ratios: tuple[VarianceRatio, ...], chance: float) -> float:
        """Widen G's distribution by the largest of the ratios, and keep its mean.

        A ratio that rests on few degrees of freedom is raised, as t is above z.
        """
        scale, upper = 1.0, (1 + self.level) / 2
        for ratio, df in (*ratios, (self.design_effect, self.df_residual)):
            scale = max(scale, ratio * (stdtrit(min(df, 1e15), upper) / ndtri(upper)) ** 2)
        df = self.k * self.design_effect / scale
        g = self.g + np.sign(0.5 - chance) * self.rounding
        return min(scale * _non_centrality(g / scale, df, chance), self.most)


def _non_centrality(g: float, df: float, chance: float) -> float:
    """Return the λ at which a non-central χ² falls below `g` with this chance; 0 if none does."""
    if df == 0 or g <= 0:
        return 0.0
    if g > 1e8:  # the square root is normal by now, and the exact series is slow
        return (np.sqrt(g) - ndtri(chance)) ** 2 - (df - 1)
    if chndtr(g, df, 0) <= chance:
        return 0.0
    return rising_root(lambda shift: chance - chndtr(g, df, shift), g + 1)
