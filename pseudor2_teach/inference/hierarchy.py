"""Set models of the same rows side by side, and test each against the one before it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import patsy
from scipy.special import chdtrc

from ..estimation.design_matrix import DesignMatrix, Term
from ..estimation.estimate import Estimate
from ..models.fit import Fit
from ..models.fit_like import FitLike, as_fit
from ..models.logistic import fit_formulas
from .comparison import require_same_data
from .measures import all_measures
from .nested_test import design_effect, nested_p


def compare(
    models: Sequence[FitLike | str] | Mapping[str, FitLike | str],
    data: pd.DataFrame | None = None,
    *,
    nested: bool = False,
    **options: str,
) -> pd.DataFrame:
    """Give the table of a hierarchical regression: what each block of predictors adds.

    Parameters
    ----------
    models : list or dict
        Fitted models of the same rows, smallest first. The keys of a dict name them. With `data`,
        they are formulas, and one that begins with ``+`` adds to the one before it.
    data : DataFrame, optional
        The table for the formulas. Each is fitted to the rows that all of them can use.
    nested : bool
        Your word that each model contains the one before it. It is needed only for printouts and
        predictions, whose predictors cannot be seen.
    **options
        With `data`: `link`, `weights`, `offset`, `cluster` and `event`, as in `logistic`.

    Returns
    -------
    DataFrame
        A row for each model: `n`, `k`, `aic`, `bic`, each index and `information_gain`. Where the
        row above is nested in it, it also has the likelihood-ratio test (`chi_square`, `df`, `p`)
        and each measure's change, such as `mcfadden_change`.

    Examples
    --------
    >>> import pseudor2_teach as pt, statsmodels.api as sm
    >>> table = pt.compare(["GRADE ~ GPA", "+ TUCE + PSI"], sm.datasets.spector.load_pandas().data)
    >>> table.loc["+ TUCE + PSI", ["chi_square", "df", "p"]].round(3).to_dict()
    {'chi_square': 6.639, 'df': 2.0, 'p': 0.036}
    """
    if isinstance(models, str) or not isinstance(models, Sequence | Mapping) or not models:
        raise TypeError("models must be a list or a dict, of fitted models or of formulas.")
    given = list(models.values() if isinstance(models, Mapping) else models)
    formulas = [model for model in given if isinstance(model, str)]
    if len(formulas) != (0 if data is None else len(given)) or (options and data is None):
        raise TypeError("Give either fitted models alone, or formulas with their data and options.")
    if data is None:
        fits = [as_fit(model) for model in given]  # type: ignore[arg-type]
    else:
        whole = formulas[:1]
        for formula in formulas[1:]:
            whole.append(f"{whole[-1]} {formula}" if formula.lstrip().startswith("+") else formula)
        fits = fit_formulas(whole, data, patsy.EvalEnvironment.capture(1), **options)
    numbered = [f"Model {number}" for number in range(1, len(fits) + 1)]
    names = [str(name) for name in models] if isinstance(models, Mapping) else formulas or numbered
    require_same_data(list(zip(names, fits, strict=True)))

    rows = []
    for before, fit in zip([None, *fits], fits, strict=False):
        test = {} if before is None else _block_test(before, fit, nested)
        row = {"n": fit.n, "k": fit.k} | _criteria(fit)
        row |= dict.fromkeys(["chi_square", "df", "p"], np.nan) | test
        earlier = all_measures(before) if before and test else {}
        for name, value in all_measures(fit).items():
            row |= {name: value, f"{name}_change": value - earlier.get(name, np.nan)}
        rows.append(row)
    table = pd.DataFrame(rows, pd.Index(names, name="model"))
    if fits[-1].dropped:
        table.index.name = f"model; rows dropped: {fits[-1].dropped:,}"
    return fits[-1].captioned(table, tests=True)


def _criteria(fit: Fit) -> dict[str, Any]:
    """Return AIC and BIC, with the parameters and a Cox model's sample size counted as in R."""
    count = np.nan
    if fit.k is not None and fit.kind.other_parameters is not None:
        count = fit.k + fit.kind.other_parameters - (not fit.nested)
    elif fit.estimate:
        count = len(fit.estimate.top.theta)
    size = (fit.n_events or np.nan) if fit.kind.censored else fit.n
    return {"aic": 2 * count - 2 * fit.ll_full, "bic": np.log(size) * count - 2 * fit.ll_full}


def _block_test(smaller: Fit, larger: Fit, said_to_be_nested: bool) -> dict[str, Any]:
    """Return the test of what `larger` adds, or nothing if `smaller` is not nested in it."""
    if smaller.k is None or larger.k is None or smaller.link != larger.link:
        return {}
    df = larger.k - smaller.k + larger.nested - smaller.nested
    g = max(2 * (larger.ll_full - larger.ll_null - smaller.ll_full + smaller.ll_null), 0)
    if df <= 0:
        return {}
    if smaller.estimate is None or larger.estimate is None:
        return {"chi_square": g, "df": df, "p": chdtrc(df, g)} if said_to_be_nested else {}
    if (both := _in_two_blocks(smaller, larger)) is None:
        return {}
    if smaller.variance and smaller.variance.scale is None and larger.variance is None:
        raise ValueError(
            f"One model allows for {smaller.variance.description}, and the next does not. "
            "Fit them in the same way."
        )
    test, effect = {"chi_square": g, "df": df}, None
    if variance := larger.variance:
        if set(variance.untestable) - {term.name for term in smaller.estimate.design.terms}:
            return test
        effect = design_effect(both, variance, both.design.terms[:1], both.design.terms, df)
        test["design_effect"] = effect.mean
        if not larger.kind.least_squares:
            test |= {
                "f": g / df / effect.mean,
                "f_df": effect.df,
                "f_df_residual": effect.df_residual,
            }
    return test | {"p": nested_p(both, smaller.ll_full, larger.ll_full, df, effect)}


def _in_two_blocks(smaller: Fit, larger: Fit) -> Estimate | None:
    """Return the larger model with two terms, the smaller model and itself, if it contains it."""
    assert smaller.estimate and larger.estimate
    inner, outer = smaller.estimate.basis.x, larger.estimate.basis.x
    if len(inner) != len(outer):
        return None
    if (
        smaller.rows is not None
        and larger.rows is not None
        and not smaller.rows.equals(larger.rows)
    ):
        inner = inner[smaller.rows.argsort(kind="stable")][
            larger.rows.argsort(kind="stable").argsort()
        ]
    places = list(range(inner.shape[1] + outer.shape[1]))
    terms = [Term("", frozenset(), places[: inner.shape[1]]), Term("", frozenset(), places)]
    both = replace(larger.estimate, design=DesignMatrix(np.hstack([inner, outer]), [], terms))
    rebuilt = outer @ both.column_coordinates[:, 1 : 1 + inner.shape[1]]
    is_inside = np.linalg.norm(inner - rebuilt, axis=0) < 1e-7 * np.linalg.norm(inner, axis=0)
    return both if is_inside.all() else None
