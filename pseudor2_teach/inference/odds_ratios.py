"""A logit model's coefficients, as odds ratios."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from .._arguments import number_between
from ..models.fit import Fit
from ..models.fit_like import FitLike, as_fit
from ..scores import NotDefinedError


def odds_ratios(fit: FitLike, level: float = 0.95) -> pd.DataFrame:
    """Give the factor by which each predictor multiplies the odds of the event.

    An odds ratio is exp(β), where β is the predictor's coefficient. It is for a rise of one unit
    or, in a factor, for one level against the reference level, with the other predictors held
    fixed. A ratio of 1 means no association.

    Parameters
    ----------
    fit : Fit or statsmodels result
        A model with the logit link.
    level : float
        The confidence level, between 0 and 1.

    Returns
    -------
    DataFrame
        A row for each slope: `odds_ratio`, its Wald limits `low` and `high`, and `p`.

    Examples
    --------
    >>> import pseudor2_teach as pt, statsmodels.api as sm
    >>> fit = pt.logistic("GRADE ~ GPA + TUCE + PSI", sm.datasets.spector.load_pandas().data)
    >>> pt.odds_ratios(fit).loc["PSI"].round(2).to_dict()
    {'odds_ratio': 10.79, 'low': 1.34, 'high': 86.94, 'p': 0.03}
    """
    level = number_between("level", level, 0, 1)
    fit = as_fit(fit)
    fit.require_estimate("An odds ratio")
    if fit.link != "logit":
        raise NotDefinedError(
            f"Only a logit model has odds ratios, and this one has the {fit.link} link. "
            "Its estimates are in fit.coefficients."
        )
    slopes = wald_table(fit, level).query("slope")
    if fit.separated and slopes["coefficient"].isna().all():
        raise NotDefinedError(
            f"{fit.separation_note} No odds ratio is finite. Merge sparse categories, or drop the "
            "predictor that tells the outcome."
        )
    with np.errstate(over="ignore"):
        table = np.exp(slopes[["coefficient", "low", "high"]]).assign(p=slopes["p"])
    table = table.rename(columns={"coefficient": "odds_ratio"})
    return fit.captioned(table, event=True, tests=True)


def wald_table(fit: Fit, level: float) -> pd.DataFrame:
    """Return the table of coefficients, with Wald's limits `low` and `high`, and `p`."""
    assert fit.estimate and fit.coefficient_table is not None
    beta, se = fit.coefficient_table["coefficient"], fit.coefficient_table["standard_error"]
    df = fit.estimate.residual_df if fit.kind.least_squares else np.inf
    df = min(fit.variance.df if fit.variance else df, 1e12)  # t is then the normal curve
    margin = stdtrit(df, (1 + level) / 2) * se
    p = 2 * stdtr(df, -np.abs(beta / se))
    return fit.coefficient_table.assign(low=beta - margin, high=beta + margin, p=p)
