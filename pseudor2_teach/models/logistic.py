"""Fit a binary regression to a DataFrame."""

from __future__ import annotations

import pandas as pd
import patsy

from .._arguments import one_of
from ..estimation.estimate import maximum_likelihood
from ..estimation.families import Binomial
from ..estimation.links import LINKS
from ..tables.formula import ModelFormula
from ..tables.model_frame import model_frame
from ..tables.outcomes import Label
from .fit import Fit
from .labels import Labels


def logistic(
    formula: str,
    data: pd.DataFrame,
    *,
    link: str = "logit",
    weights: str | None = None,
    offset: str | None = None,
    event: Label | None = None,
) -> Fit:
    """Fit a logistic, probit or complementary log-log regression.

    The model gives each row a linear predictor, a weighted sum of its predictors, and a link
    turns that into the probability of the event. The weights are found by maximum likelihood.

    Parameters
    ----------
    formula : str
        ``"y ~ x1 + C(group)"``, or ``"events + non_events ~ x"`` for grouped data. Put a column
        name with spaces in backticks. The formula may call `np` and your own functions.
    data : DataFrame
        The table. Rows that lack a value the model needs are dropped, and counted.
    link : {"logit", "probit", "cloglog"}
        The curve from the linear predictor to the probability.
    weights, offset : str, optional
        Names of columns: how many observations each row stands for, and a term whose
        coefficient is fixed at 1.
    event : optional
        The outcome value to model. By default yes, true or the larger number, and otherwise
        the later label.

    Returns
    -------
    Fit
        Pass it to `report`, or to any index.

    Examples
    --------
    >>> import pseudor2_teach as pt, statsmodels.api as sm
    >>> pt.logistic("GRADE ~ GPA + TUCE + PSI", sm.datasets.spector.load_pandas().data)
    Fit(binomial logit, N = 32, k = 3, LL = -12.890, LL₀ = -20.592)
    Event: GRADE = 1. Rows dropped: 0.
    """
    if not isinstance(data, pd.DataFrame):
        raise TypeError(
            f"data must be a pandas DataFrame, not {type(data).__name__}. "
            "The order is logistic(formula, data); read a file with pd.read_csv."
        )
    one_of("link", link, list(LINKS))
    parsed = ModelFormula(formula, data, patsy.EvalEnvironment.capture(1))
    frame = model_frame(parsed, data, weights, offset, event)
    likelihood = Binomial(
        x=frame.design.x,
        y=frame.trials.y,
        weights=frame.trials.weights,
        offset=frame.offset,
        link=link,
        group_share=frame.trials.share,
        group_size=frame.trials.size,
    )
    labels = Labels(frame.outcome, frame.event, frame.rows, frame.dropped)
    return Fit.from_estimate(maximum_likelihood(likelihood, frame.design), labels)
