"""Let every function take a fitted statsmodels result wherever it takes a `Fit`."""

import warnings
from typing import TypeAlias

import numpy as np

from ..scores import Scores
from .fit import NOT_NESTED, Fit, StatsmodelsResult

FitLike: TypeAlias = Fit | StatsmodelsResult


def as_scores(fit: FitLike | Scores, stacklevel: int = 3) -> Scores:
    """Return the scores of one model or of a batch."""
    if isinstance(fit, Scores):
        return fit
    fit = Fit.from_model(fit)
    if fit.separated or not fit.nested:  # the caller never sees this Fit, which would say so
        warnings.warn(fit.separation_note if fit.separated else NOT_NESTED, stacklevel=stacklevel)
    return fit


def as_fit(fit: FitLike) -> Fit:
    """Return the `Fit` of a single model."""
    scores = as_scores(fit, stacklevel=4)
    if not isinstance(scores, Fit) or np.ndim(scores.ll_full):
        raise TypeError("This takes the Fit of one model, not a batch.")
    return scores
