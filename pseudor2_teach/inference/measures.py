"""All the measures of one model together: their names, their values and their ceilings."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import pandas as pd

from .. import indices
from ..models.fit import Fit
from ..models.fit_like import FitLike, as_fit
from ..scores import NotDefinedError, Scores, Value

INDICES = {
    "cox_snell": indices.cox_snell,
    "nagelkerke": indices.nagelkerke,
    "mcfadden": indices.mcfadden,
    "mcfadden_adj": indices.mcfadden_adj,
    "efron": indices.efron,
    "aldrich_nelson": indices.aldrich_nelson,
    "veall_zimmermann": indices.veall_zimmermann,
    "mckelvey_zavoina": indices.mckelvey_zavoina,
    "tjur": indices.tjur,
}
LABELS = {
    "cox_snell": "Cox–Snell",
    "nagelkerke": "Nagelkerke",
    "mcfadden": "McFadden",
    "mcfadden_adj": "McFadden adjusted",
    "efron": "Efron",
    "aldrich_nelson": "Aldrich–Nelson",
    "veall_zimmermann": "Veall–Zimmermann",
    "mckelvey_zavoina": "McKelvey–Zavoina",
    "tjur": "Tjur",
    "ols_r2": "OLS R²",
    "ols_r2_adj": "OLS R² adjusted",
    "information_gain": "Information gain",
}
FROM_PREDICTIONS = ("efron", "mckelvey_zavoina", "tjur")  # the rest need only the likelihoods


def defined_indices(scores: Scores) -> dict[str, Any]:
    """Return each index that these scores have, by name: floats, or arrays for a batch."""
    values = {}
    for name, index in INDICES.items():
        with suppress(NotDefinedError):
            values[name] = index(scores)
    return values


def all_measures(scores: Scores) -> dict[str, Any]:
    """Return `defined_indices`, and information gain in nats."""
    values = defined_indices(scores)
    with suppress(NotDefinedError):
        values["information_gain"] = indices.information_gain(scores)
    return values


def measures_at(fit: Scores, ll_full: Value) -> dict[str, Any]:
    """Return the likelihood measures of a model like this one, but with this log-likelihood."""
    like = Scores(family=fit.family, n=fit.n, k=fit.k, ll_null=fit.ll_null, ll_full=ll_full)
    return all_measures(like)


def ceilings(fit: Fit) -> dict[str, float]:
    """Return every measure for a model that predicts the same outcomes perfectly."""
    ll_perfect = 0.0 if fit.kind.can_be_certain else float("nan")
    ll_perfect = fit.estimate.likelihood.ll_perfect if fit.estimate else ll_perfect
    return measures_at(fit, ll_perfect) | dict.fromkeys(FROM_PREDICTIONS, 1.0)


def pseudo_r2(fit: FitLike) -> pd.Series:
    """Give every pseudo-R² index that a model has.

    A binary model has all nine. Other kinds of model, and bare predictions, have fewer.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.

    Returns
    -------
    Series
        The values, by the name of each index's function. `LABELS` has their printed names.

    Examples
    --------
    >>> import pseudor2_teach as pt, statsmodels.api as sm
    >>> fit = pt.logistic("GRADE ~ GPA + TUCE + PSI", sm.datasets.spector.load_pandas().data)
    >>> print(pt.pseudo_r2(fit)["mcfadden"].round(3))
    0.374
    """
    fit = as_fit(fit)
    return fit.captioned(pd.Series(defined_indices(fit), name="pseudo_r2"))
