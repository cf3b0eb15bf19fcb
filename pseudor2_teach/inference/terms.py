"""Share a model's information gain among its terms."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from .._arguments import one_of
from ..indices import cox_snell, information_gain
from ..models.fit import Fit
from ..models.fit_like import FitLike, as_fit
from ..scores import Scores

COLUMNS = ["df", "sequential", "sequential_p", "drop_one", "drop_one_p", "uniqueness"]


def term_table(fit: FitLike, unit: str = "nats") -> pd.DataFrame:
    """Say how much of the information gain each term of a model brings.

    The model is refitted with some of its terms, always on the same rows. A factor is one term.
    Where predictors are correlated, what a term brings depends on which others are there, so the
    table gives it in two ways. See lesson 05.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.
    unit : {"nats", "bits"}
        The unit of the gains.

    Returns
    -------
    DataFrame
        A row for each term, which has `df` slopes. `sequential` is the gain from adding it to the
        terms above; these add up to the total. `drop_one` is the loss from removing it alone, and
        `uniqueness` is the same loss in Cox–Snell's index. `sequential_p` and `drop_one_p` test the
        two gains. A term that is part of an interaction cannot be removed alone, and gets NaN.

    References
    ----------
    Shtatland & Barton (1998), "An information-gain measure of fit in PROC LOGISTIC".

    Examples
    --------
    >>> import pseudor2_teach as pt, statsmodels.api as sm
    >>> fit = pt.logistic("GRADE ~ GPA + TUCE + PSI", sm.datasets.spector.load_pandas().data)
    >>> pt.term_table(fit)["sequential"].round(3).to_dict()
    {'GPA': 0.274, 'TUCE': 0.014, 'PSI': 0.194}
    """
    one_of("unit", unit, ("nats", "bits"))
    full = as_fit(fit)
    estimate = full.require_estimate("A table of terms")
    terms = estimate.design.terms

    @cache
    def submodel(*kept: int) -> _Submodel:
        if len(kept) == len(terms):
            return _Submodel(full.ll_full, estimate.k)
        if not kept:
            return _Submodel(full.ll_null, 0)
        refitted = estimate.with_terms([terms[i] for i in kept])
        return _Submodel(refitted.top.ll, refitted.k)

    def gain_and_p(step: Scores) -> list[float]:
        g = 2 * (step.ll_full - step.ll_null)
        return [
            float(information_gain(step, unit)),
            chdtrc(step.k, g) if step.k and full.nested else np.nan,
        ]

    rows, everything = {}, range(len(terms))
    for i, term in enumerate(terms):
        added = _step(full, submodel(*range(i)), submodel(*range(i + 1)))
        rows[term.name] = [added.k, *gain_and_p(added)]
        if any(term.factors < other.factors for other in terms):
            rows[term.name] += [np.nan] * 3
            continue
        rest = submodel(*(j for j in everything if j != i))
        lost = _step(full, rest, submodel(*everything))
        unexplained = 1 - cox_snell(_step(full, submodel(), rest))
        rows[term.name] += [*gain_and_p(lost), cox_snell(lost) * unexplained]
    table = pd.DataFrame.from_dict(rows, "index", float, COLUMNS)
    return table.astype({"df": int}).rename_axis("term")


class _Submodel(NamedTuple):
    ll: float
    k: int


def _step(full: Fit, smaller: _Submodel, larger: _Submodel) -> Scores:
    """Return the scores of the larger model, with the smaller one as its null."""
    k, ll = larger.k - smaller.k, larger.ll
    if full.nested:  # rounding must not make a gain negative, or give one to a redundant term
        ll = max(ll, smaller.ll) if k else smaller.ll
    return Scores(family=full.family, n=full.n, k=k, ll_null=smaller.ll, ll_full=ll)
