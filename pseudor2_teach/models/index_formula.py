"""The wrapper that lets each formula in `indices` be a line of algebra and nothing else."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Protocol, overload

import numpy as np

from ..estimation.families import FAMILIES
from ..estimation.likelihood import Likelihood
from ..scores import NotDefinedError, Scores, Value
from .fit_like import FitLike, as_scores


class Index(Protocol):
    """A function that gives a float for one model, and an array for a batch."""

    @overload
    def __call__(self, fit: FitLike) -> float: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, fit: Scores) -> np.ndarray: ...


def plain_number(value: Value) -> Value:
    """Return a Python float for one model and an array for a batch, with no negative zero."""
    return value + 0.0 if np.ndim(value) else float(value) + 0.0


def require_finite_likelihood(scores: Scores) -> None:
    """Refuse a measure that needs LL, where that is minus infinity."""
    if np.ndim(scores.ll_full) == 0 and scores.ll_full == -np.inf:
        raise NotDefinedError(
            "Some predictions give probability 0 to what happened, so the log-likelihood is minus "
            "infinity. Efron, Tjur and the AUC do not need it."
        )


def index_formula(formula: Callable[[Scores], Value]) -> Index:
    """Make a formula on `Scores` accept any fitted model, and refuse a family that lacks it."""
    name = formula.__name__

    @wraps(formula)
    def index(fit: FitLike | Scores) -> Value:
        scores = as_scores(fit)
        if name not in FAMILIES[scores.family].indices:
            families = [family for family, kind in FAMILIES.items() if name in kind.indices]
            raise NotDefinedError(
                f"{name} is not defined for a {scores.family} model, only for: "
                f"{', '.join(families)}. pseudo_r2(fit) lists the indices that apply."
            )
        if name in Likelihood.indices:
            require_finite_likelihood(scores)
        with np.errstate(over="ignore"):  # very poor predictions can take an index to −∞
            return plain_number(formula(scores))

    # Help should show what a user passes and gets, not what the formula sees.
    argument = inspect.Parameter(
        "fit", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation="FitLike"
    )
    index.__signature__ = inspect.Signature([argument], return_annotation="float")  # type: ignore[attr-defined]
    return index  # type: ignore[return-value]
