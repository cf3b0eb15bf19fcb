"""Tests of a model against its null (Shtatland & Barton, 1998)."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy.special import chdtrc, fdtrc

from ..estimation.families import FAMILIES
from ..indices import information_gain
from ..models.fit_like import FitLike, as_fit
from ..scores import NotDefinedError, Scores, Value
from .nested_test import overall_design_effect


def _degrees(fit: Scores) -> tuple[Value, Value]:
    """Return k and N − k − 1, as NaN where there are none."""
    if fit.k is None:
        raise NotDefinedError(
            "Held-out predictions have no likelihood-ratio test. If the model was fitted to these "
            "same rows, pass its number of slopes to Fit.from_predictions as k=."
        )
    residual = fit.n - fit.k - 1
    return np.where(fit.k > 0, fit.k, np.nan), np.where(residual > 0, residual, np.nan)


def statistics(fit: Scores) -> dict[str, Value]:
    """Return each test's statistic, for one model or a batch."""
    gain, (k, residual) = information_gain(fit), _degrees(fit)
    found = {"chi_square": gain * fit.n, "f_eq16": gain * fit.n / k, "f_eq17": gain * residual / k}
    if FAMILIES[fit.family].least_squares:
        found["f_exact"] = np.expm1(gain) * residual / k
    return found


def p_values(fit: Scores) -> dict[str, Value]:
    """Return each test's p-value, for one model or a batch. NaN if it is not nested in its null."""
    k, residual = _degrees(fit)
    found = {}
    for name, statistic in statistics(fit).items():
        x = np.maximum(statistic, 0) if fit.nested else statistic * np.nan
        found[name] = chdtrc(k, x) if name == "chi_square" else fdtrc(k, residual, x)
    return found


def significance(fit: FitLike) -> pd.DataFrame:
    """Test whether the predictors, taken together, do better than none.

    With IG the information gain, N the observations and k the slopes, the usual test is
    `chi_square`: the likelihood-ratio statistic G = N·IG, on k degrees of freedom. `f_eq16` is
    IG·N/k and `f_eq17` is IG·(N − k − 1)/k, Shtatland and Barton's two F tests. A linear model also
    gets its exact F test, `f_exact`. Lesson 06 compares them.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.

    Returns
    -------
    DataFrame
        A row for each test: `statistic`, `df`, `df_residual`, `p` and `information_for_prediction`,
        which is the paper's name for equation 17's statistic. If the fit allows for
        clusters or overdispersion, there is a `design_effect`, and `p` is that of the statistic
        divided by it.

    References
    ----------
    Shtatland & Barton (1998), "An information-gain measure of fit in PROC LOGISTIC".

    Examples
    --------
    >>> import pseudor2_teach as pt, statsmodels.api as sm
    >>> fit = pt.logistic("GRADE ~ GPA + TUCE + PSI", sm.datasets.spector.load_pandas().data)
    >>> pt.significance(fit)["p"].round(4).tolist()
    [0.0015, 0.0059, 0.0107]
    """
    fit = as_fit(fit)
    table = pd.DataFrame({"statistic": statistics(fit), "p": p_values(fit)}, dtype=float)
    table.insert(1, "df", fit.k)
    table.insert(2, "df_residual", np.where(table.index == "chi_square", np.nan, _degrees(fit)[1]))
    table["information_for_prediction"] = table["statistic"][["f_eq17"]]
    if fit.k and (effect := overall_design_effect(fit, fit.variance)):
        per_slope = table["statistic"] / np.where(table.index == "chi_square", fit.k, 1)
        table["p"] = [effect.p(statistic) for statistic in per_slope]
        table["df_residual"] = effect.df_residual if np.isfinite(effect.df_residual) else np.nan
        table.insert(1, "design_effect", effect.mean)
    return fit.captioned(table, tests=True)
