"""What McKelvey and Zavoina's interval must know about var(η), the latent signal."""

import numpy as np

from ..estimation.design_matrix import evenly_spaced
from ..models.fit import Fit

HEAVY_TAIL_KURTOSIS = 12  # a normal curve has 3
HEAVY_TAIL_SHARE = 0.04  # of the variance, from one observation


def eta_variance_without_noise(fit: Fit) -> float:
    """Return var(η), less any more of it that the slopes' errors add than they add to G.

    The limits for λ already allow for the share k/G. With a rare exposure the errors add more.
    """
    assert fit.estimate and fit.eta_variance is not None and fit.k is not None
    x, shares = fit.estimate.likelihood.x, fit.estimate.likelihood.weights / fit.n
    rows = evenly_spaced(len(x), 100_000)
    noise = np.sum(
        np.cov(x[rows].T, aweights=shares[rows], bias=True) * fit.estimate.model_covariance
    )
    allowed_for = fit.eta_variance * fit.k / max(2 * (fit.ll_full - fit.ll_null), 1e-300)
    return float(np.clip(fit.eta_variance - noise + allowed_for, 0, fit.eta_variance))


def heavy_tailed_term(fit: Fit) -> str | None:
    """Name a numeric term whose part of the linear predictor owes its variance to a few rows."""
    assert fit.estimate and fit.eta is not None and fit.coefficients is not None
    design, shares = fit.estimate.design, fit.estimate.likelihood.weights / fit.n
    coefficients = fit.coefficients.fillna(0).to_numpy()
    squares = (fit.eta - shares @ fit.eta) ** 2
    if squares.max() / fit.n < 1e-4 * (shares @ squares):
        return None  # so many rows that none of them matters, and the search below is slow
    for term in (term for term in design.terms if not term.levels):
        part = design.x[:, term.columns] @ coefficients[term.columns]
        squares = (part - shares @ part) ** 2
        variance = shares @ squares
        if (
            squares.max() / fit.n > HEAVY_TAIL_SHARE * variance
            and shares @ squares**2 > HEAVY_TAIL_KURTOSIS * variance**2
            and len(np.unique(part)) > 2  # a dummy has no tail for another sample to reach into
        ):
            return term.name
    return None
