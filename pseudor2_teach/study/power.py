"""The size and power of the chi-square test and of Shtatland & Barton's two F tests."""

import numpy as np
import pandas as pd

from .._arguments import (
    number_between,
)
from ..inference.significance import p_values
from ..scores import Scores, binary_null_ll
from .summaries import FACTORS, complete_rows

NEEDED = ("information_gain", "events", "n", "k")


def rejections(study: pd.DataFrame, alpha: float) -> dict[str, np.ndarray]:
    """Return whether each test rejects, for each sample that has both outcome classes."""
    columns = np.array([study[name].to_numpy() for name in NEEDED])
    gain, events, n, k = columns[:, ~np.isnan(columns[0])]
    ll_null = binary_null_ll(n, events / n)
    fit = Scores(n=n, k=k, ll_null=ll_null, ll_full=ll_null + n * gain / 2)
    return {test: np.less(p, alpha) for test, p in p_values(fit).items()}


def rejection_rates(study: pd.DataFrame, alpha: float = 0.05) -> pd.DataFrame:
    """Count how often each test of `significance` rejects, in each condition of a study.

    If the study has no effect, that is the test's size: how often it raises a false alarm.
    Otherwise it is the test's power. See lesson 06.

    Parameters
    ----------
    study : DataFrame
        A table from `simulate`.
    alpha : float
        The level of the tests.

    Returns
    -------
    DataFrame
        A row for each condition and `test`: the `rate`, its Monte Carlo standard error `se`, and
        the number of `samples` that held both outcomes.

    References
    ----------
    Shtatland & Barton (1998), "An information-gain measure of fit in PROC LOGISTIC".

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> study = pt.simulate(correlations=0, base_rates=0.5, rho=0, reps=4000, rng=1)
    >>> print(pt.rejection_rates(study).set_index("test").loc["chi_square", "rate"] < 0.07)
    True
    """
    number_between("alpha", alpha, 0, 1)
    rows = complete_rows(study, [*FACTORS, *NEEDED])
    rejected = pd.DataFrame(rejections(rows, alpha), index=rows.index).rename_axis(columns="test")
    groups = rejected.groupby([rows[factor] for factor in FACTORS])
    rate, samples = groups.mean().stack(), groups.count().stack()
    se = (rate * (1 - rate) / samples) ** 0.5
    return pd.DataFrame({"rate": rate, "se": se, "samples": samples}).reset_index()
