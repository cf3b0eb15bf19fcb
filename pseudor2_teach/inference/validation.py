"""The four figures by which predictions are usually validated, with their intervals."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy.special import logit, stdtrit

from .._arguments import number_between
from ..estimation.design_matrix import DesignMatrix, with_constant
from ..estimation.estimate import maximum_likelihood
from ..estimation.families import Binomial
from ..estimation.variance import Variance, sum_clusters
from ..models.fit import Fit
from ..models.fit_like import FitLike, as_fit
from .discrimination import placements


def validation(fit: FitLike, level: float = 0.95) -> pd.DataFrame:
    """Say how well predictions rank the outcomes, and whether their probabilities can be believed.

    Give it held-out predictions. On the rows that a model was fitted to, the AUC and the Brier
    score flatter it, and a logit model's calibration is perfect by construction.

    Parameters
    ----------
    fit : Fit or statsmodels result
        Predictions of a binary outcome, as from `cross_validate` or `Fit.from_predictions`.
    level : float
        The confidence level, between 0 and 1.

    Returns
    -------
    DataFrame
        The `estimate`, `low` and `high` of: `auc`, with DeLong's interval; `brier`, the mean
        squared error; `calibration_intercept`, which is above 0 if the risks are too low; and
        `calibration_slope`, which is below 1 if they are too extreme. The last two are NaN if any
        prediction is exactly 0 or 1.

    Examples
    --------
    >>> import pseudor2_teach as pt, statsmodels.api as sm
    >>> fit = pt.logistic("vote ~ selfLR + age", sm.datasets.anes96.load_pandas().data)
    >>> print(pt.validation(pt.cross_validate(fit, rng=1)).at["auc", "estimate"].round(2))
    0.83
    """
    level = number_between("level", level, 0, 1)
    fit = as_fit(fit)
    eta, p, events, trials = fit.require_predictions("Validation")
    y, clusters = events / trials, fit.require_clusters("Validation")

    def standard_error(influence: np.ndarray, count: np.ndarray | int) -> float:
        """Return that of a mean of `count` values, from each row's part of its error."""
        if clusters is None:
            return np.sqrt(trials @ (influence**2 * count / np.maximum(count - 1, 1)))
        sums = sum_clusters(influence, trials, clusters)
        return np.sqrt(sums @ sums * len(sums) / (len(sums) - 1))

    beaten, of_its_kind = placements(fit), np.where(y == 1, events.sum(), fit.n - events.sum())
    area, brier = events @ beaten / events.sum(), trials @ (y - p) ** 2 / fit.n
    log_odds = eta if fit.link in (None, "logit") else logit(p)
    rows = {
        "auc": (area, standard_error((beaten - area) / of_its_kind, of_its_kind)),
        "brier": (brier, standard_error(((y - p) ** 2 - brier) / fit.n, fit.n)),
        "calibration_intercept": _recalibrated(fit, np.ones((len(y), 1)), log_odds, clusters),
        "calibration_slope": _recalibrated(fit, with_constant(log_odds), 0 * y, clusters),
    }
    estimate, error = pd.DataFrame(rows, ["estimate", "error"]).to_numpy()
    error = np.sqrt(error**2 + _variance_from_shared_rows(fit, error))
    margin = error * stdtrit(1e12 if clusters is None else clusters.max(), (1 + level) / 2)
    columns = {"estimate": estimate, "low": estimate - margin, "high": estimate + margin}
    table = pd.DataFrame(columns, list(rows))
    table.iloc[:2] = table.iloc[:2].clip(0, 1)
    table = table.rename_axis(None if fit.k is None else "not held out")
    return fit.captioned(table, event=True, tests=bool(fit.variance))


def _variance_from_shared_rows(fit: Fit, errors: np.ndarray) -> np.ndarray:
    """Return what cross-validation adds to each variance, as each row helps to predict the others.

    That doubles the variance of the AUC and the slope if the predictors are noise, and fades as
    they gain in strength.
    """
    assert fit.p is not None and fit.weights is not None and fit.ss_total is not None
    spread = fit.weights @ (fit.p - np.average(fit.p, weights=fit.weights)) ** 2
    n = fit.n / fit.design_effect
    strength = n * spread / fit.ss_total  # about G, which is k for noise
    share = fit.slopes_refitted / max(strength, fit.slopes_refitted, 1)
    brier = 4 * fit.slopes_refitted * (fit.ss_total / fit.n / n) ** 2
    return np.array([share * errors[0] ** 2, brier, 0, share * errors[3] ** 2])


def _recalibrated(
    fit: Fit, x: np.ndarray, offset: np.ndarray, clusters: np.ndarray | None
) -> tuple[float, float]:
    """Return the last coefficient of a logit model of the outcomes, and its standard error."""
    assert fit.y is not None and fit.weights is not None
    if fit.separated or not (np.isfinite(x).all() and np.isfinite(offset).all()):
        return np.nan, np.nan
    likelihood = Binomial(x=x, y=fit.y, weights=fit.weights, offset=offset, link="logit")
    model = maximum_likelihood(
        likelihood, DesignMatrix(x, ["intercept", "slope"][: x.shape[1]], [])
    )
    if model.aliased or model.separated:
        return np.nan, np.nan
    last, covariance = model.basis.transform[-1], Variance("", clusters=clusters).covariance(model)
    return last @ model.top.theta, np.sqrt(last @ covariance @ last)
