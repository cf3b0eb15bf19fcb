"""Read the covariance of a statsmodels result, where the user chose a robust or scaled one."""

from typing import Any

import numpy as np
import pandas as pd
from statsmodels.genmod.generalized_linear_model import GLM

from ..estimation.coefficients import tabulate_coefficients
from ..estimation.estimate import Estimate
from ..estimation.variance import Variance, terms_in_one_cluster


def reported_variance(result: Any, estimate: Estimate, rows: np.ndarray | slice) -> Variance | None:
    """Return the result's own variance, or None if it is the usual one."""
    kind = getattr(result, "cov_type", "nonrobust").lower()
    df = np.inf
    if result.use_t:
        df = getattr(result, "df_resid_inference", result.df_resid)
    if kind not in ("nonrobust", "eim", "fixed scale", "fixed_scale"):
        return _robust(result, estimate, rows, kind, df)
    if estimate.likelihood.censored:
        return (
            None
            if _has_usual_errors(result, estimate)
            else _robust(result, estimate, rows, "cox", df)
        )
    if estimate.likelihood.least_squares:
        if _has_usual_errors(result, estimate):
            return None
        return Variance("the model's fixed scale", df, _covariance(result, estimate))
    scale = result.scale if isinstance(result.model, GLM) else 1
    if scale == 1:
        return None
    reported, groups = _covariance(result, estimate), estimate.likelihood.groups
    pearson = estimate.pearson if str(result.model.scaletype).lower() == "x2" else None
    if pearson and not np.isclose(scale, pearson.dispersion, rtol=1e-3):
        # For an outcome in two columns, statsmodels' X2 scale leaves out the groups' sizes.
        words = f"Pearson’s scale of {pearson.dispersion:.3g}"
        words += f" (statsmodels’ {scale:.3g} ignores the group sizes)"
        return Variance(words, df, scale=pearson.dispersion, clusters=groups)
    return Variance(f"the model's scale of {scale:.3g}", df, reported, scale, groups)


def _has_usual_errors(result: Any, estimate: Estimate) -> bool:
    """Compare the numbers, since a Cox or least-squares result may keep no other record."""
    has_no_errors = estimate.top.ll == np.inf or estimate.separated or estimate.aliased
    if has_no_errors or getattr(estimate.likelihood, "enters_at_an_event", False):
        return getattr(result.model, "groups", None) is None
    usual, own = (
        tabulate_coefficients(estimate, covariance)["standard_error"].dropna()
        for covariance in (estimate.model_covariance, _covariance(result, estimate))
    )
    return bool(np.allclose(usual, own, rtol=1e-3, atol=0))


def _robust(result: Any, estimate: Estimate, rows: Any, kind: str, df: float) -> Variance:
    reported = _covariance(result, estimate)
    if kind.startswith("hc"):
        return Variance(f"unequal variances (the model's {kind.upper()} covariance)", df, reported)
    groups = np.asarray(getattr(result, "cov_kwds", {}).get("groups", ()))
    if kind.startswith("cluster") and groups.ndim == 1:
        clusters, labels = pd.factorize(groups[rows])
        return Variance(
            f"clustering ({len(labels):,} clusters)",
            df,
            reported,
            clusters=clusters,
            untestable=terms_in_one_cluster(estimate, clusters),
        )
    return Variance("the model's robust covariance", df, reported, resamplable=False)


def _covariance(result: Any, estimate: Estimate) -> np.ndarray:
    """Return the result's covariance for our parameters, in their basis."""
    theirs, likelihood = np.asarray(result.cov_params(), float), estimate.likelihood
    if not np.isfinite(theirs).all():
        raise ValueError(
            "statsmodels could not compute this model's standard errors, so no test can follow "
            "them. Fit it again without the robust covariance, or without its redundant columns."
        )
    coordinates = estimate.column_coordinates[:, 1 + likelihood.has_baseline :]
    slopes = np.kron(np.eye(likelihood.equations), coordinates)
    # Tests and odds ratios concern only the slopes, so an ordered model's thresholds stay at zero.
    jacobian = np.zeros((len(estimate.top.theta), len(theirs)))
    jacobian[: len(slopes), : slopes.shape[1]] = slopes
    return jacobian @ theirs @ jacobian.T
