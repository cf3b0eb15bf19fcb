"""Limits for the measures of predictions on rows that the model has not seen."""

import numpy as np
from scipy.special import stdtrit

from ..models.fit import Fit
from .influence import Sample, likelihood_gradients
from .measures import all_measures, measures_at


def held_out_limits(fit: Fit, sample: Sample, level: float) -> dict[str, np.ndarray]:
    """Return each measure's limits, from its influence values with the predictions held fixed."""
    estimates, y, shares = all_measures(fit), sample.y, sample.shares
    p, rate = sample.link.probability(sample.eta), shares @ y
    unexplained = (1 - estimates["efron"]) * (y - rate) ** 2
    influence = {
        "efron": (unexplained - (y - p) ** 2) / (rate * (1 - rate)),
        "tjur": np.where(y == 1, (p - fit.p_events) / rate, (fit.p_non_events - p) / (1 - rate)),
    }
    if "information_gain" in estimates:  # these are in units of the gain
        ll_null = np.where(y == 1, np.log(rate), np.log1p(-rate))
        ll = sample.link.derivatives(sample.eta, 2 * y - 1)[0]
        gains = np.column_stack([2 * (ll - ll_null), -ll_null])
        for name, gradient in likelihood_gradients(*shares @ gains).items():
            influence[name] = gains @ gradient / gradient[0]
    covariance, df = sample.covariance(np.column_stack(list(influence.values())), fit.n)
    # In cross-validation each row also helps to predict the others. For k slopes, that adds
    # about 4k to the variance of G, and k to that of N times Tjur's index.
    shared = (
        fit.slopes_refitted
        * fit.design_effect**2
        / fit.n
        * np.array([1 if n == "tjur" else 4 for n in influence])
    )
    margins = stdtrit(df, (1 + level) / 2) * np.sqrt((covariance.diagonal() + shared) / fit.n)
    limits = {}
    for name, margin in zip(influence, margins, strict=True):
        span = np.array([-margin, margin])
        if name in ("efron", "tjur"):
            limits[name] = np.minimum(estimates[name] + span, 1)
        else:
            lls = np.minimum(fit.ll_full + fit.n * span / 2, 0)
            # Aldrich and Nelson's index falls without limit as G nears −N.
            limits[name] = np.array([measures_at(fit, ll).get(name, -np.inf) for ll in lls])
    return limits
