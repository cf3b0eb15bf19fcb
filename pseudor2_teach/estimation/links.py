"""The logit, probit and complementary log-log links, exact far into both tails.

Nothing here clips a probability, so an outlier costs the likelihood what it should.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import special

from ..scores import Value

# For each row: its log-likelihood, the first derivative of that in the linear predictor η (the
# score), and minus the second derivative (the information).
RowDerivatives: TypeAlias = tuple[np.ndarray, np.ndarray, np.ndarray]


class Link(NamedTuple):
    """A link between the linear predictor η and the probability of the event.

    `derivatives` takes η and a sign, which is +1 for an event and −1 for a non-event.
    `error_variance` is the variance of the latent error that gives rise to this link.
    """

    probability: Callable[[Value], np.ndarray]
    linear_predictor: Callable[[Value], np.ndarray]
    derivatives: Callable[[np.ndarray, Value], RowDerivatives]
    error_variance: float


def _logit(eta: np.ndarray, sign: Value) -> RowDerivatives:
    z = sign * eta
    odds = np.exp(-np.abs(z))
    larger = 1 / (1 + odds)  # the larger of p and 1 − p
    p_other_outcome = np.maximum(odds, z < 0) * larger
    return np.minimum(z, 0) - np.log1p(odds), sign * p_other_outcome, odds * larger * larger


def _probit(eta: np.ndarray, sign: Value) -> RowDerivatives:
    z = sign * eta
    inverse_mills = np.sqrt(2 / np.pi) / special.erfcx(-z / np.sqrt(2))
    information = np.clip(inverse_mills * (inverse_mills + z), 0, 1)
    return special.log_ndtr(z), sign * inverse_mills, information


def _hazard(eta: Value) -> np.ndarray:
    return np.exp(np.minimum(eta, 600))


def _cloglog(eta: np.ndarray, sign: Value) -> RowDerivatives:
    hazard = _hazard(eta)
    log_p = np.where(eta < -40, eta, np.log(-np.expm1(-np.maximum(hazard, 1e-300))))
    score = 1 / special.exprel(hazard)
    event = sign > 0
    return (
        np.where(event, log_p, -hazard),
        np.where(event, score, -hazard),
        np.where(event, np.maximum(score * (score + hazard - 1), 0), hazard),
    )


LINKS = {
    "logit": Link(special.expit, special.logit, _logit, np.pi**2 / 3),
    "probit": Link(special.ndtr, special.ndtri, _probit, 1.0),
    "cloglog": Link(
        lambda eta: -np.expm1(-_hazard(eta)),
        lambda p: np.log(-np.log1p(-p)),
        _cloglog,
        np.pi**2 / 6,
    ),
}
