"""The typical binary model with a given gain: one whose linear predictor is normal.

It stands in for the rows that a printout lacks.
"""

from __future__ import annotations

import numpy as np
from scipy.optimize import brentq

from ..estimation.likelihood import Observations
from ..estimation.links import LINKS
from ..models.fit import Fit
from ..scores import binary_summaries, entropy
from .influence import Sample
from .stretched_curve import StretchedCurve

NODES = np.linspace(-6, 6, 401)


def rarer_share(n: float, ll_null: float) -> float:
    """Return the share of the rarer outcome, which is all that LL₀ tells of the base rate."""
    if -ll_null / n >= np.log(2):
        return 0.5
    return brentq(lambda share: entropy(share) + ll_null / n, 0, 0.5, xtol=1e-18)


def base_rate_of(fit: Fit) -> float:
    """Return the base rate or, if a printout left it out, the share of the rarer outcome."""
    return rarer_share(fit.n, fit.ll_null) if fit.base_rate is None else float(fit.base_rate)


def typical_fit(fit: Fit, gain: float) -> Fit:
    """Return a population with this fit's N, link and base rate, in which the gain is `gain`."""
    link, rate = LINKS[fit.link or "logit"], base_rate_of(fit)
    curve = StretchedCurve(link.linear_predictor(rate) + NODES, np.exp(-(NODES**2) / 2), rate, link)
    rows = Sample.expected_under(curve, curve.reaching(gain).stretch)
    p, weights = link.probability(rows.eta), fit.n * rows.shares
    return Fit(
        link=fit.link or "logit",
        n=fit.n,
        k=fit.k,
        ll_null=fit.ll_null,
        ll_full=fit.ll_null + fit.n * gain / 2,
        observations=Observations(rows.y, weights, rows.eta, p),
        **binary_summaries(rows.y, p, rows.eta, weights),
    )
