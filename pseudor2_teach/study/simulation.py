"""The Monte Carlo study: draw samples, fit them in blocks, and tabulate every index."""

from __future__ import annotations

import warnings

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .._arguments import Seed
from .._threads import Progress, map_blocks
from .blocks import fit_block, is_long, split_into_blocks
from .conditions import cross_conditions

CORRELATIONS = (0.1, 0.3, 0.5, 0.7, 0.9)
BASE_RATES = (0.1, 0.2, 0.3, 0.4, 0.5)


class OneClassWarning(UserWarning):
    """Some samples held only events or only non-events, so they have no pseudo-R²."""


def simulate(
    *,
    correlations: ArrayLike = CORRELATIONS,
    base_rates: ArrayLike = BASE_RATES,
    rho: ArrayLike | None = None,
    latent_r2: float | None = None,
    n: ArrayLike = 200,
    k: int | None = None,
    reps: int = 500,
    pattern: str = "equal",
    predictors: str = "normal",
    errors: str = "normal",
    rng: Seed = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Run a Monte Carlo study of the indices. The defaults are Smith & McKenna's (2013) design.

    Each sample holds k predictors and a continuous latent outcome. OLS is fitted to that outcome,
    and a logit model to whether it exceeds the population percentile that gives the base rate.

    Parameters
    ----------
    correlations
        The correlation among the predictors: one value, several, or one k × k matrix of your own.
    base_rates
        The share of events in the population: one value or several.
    rho
        Each predictor's correlation with the latent outcome: one value for all (0.5 by default;
        0 gives the null hypothesis), or one for each.
    latent_r2
        Instead of `rho`: the population R² of the latent outcome, held fixed in every condition.
    n, k, reps
        Rows in a sample (one value or several), predictors (4 by default), samples per condition.
    pattern
        ``"equal"``, or ``"autoregressive"``, where predictors i and j correlate r^|i − j|.
    predictors
        What the analyst sees of the normal predictors: ``"normal"``; ``"binary"``, cut at the
        median; ``"categorical"``, cut into thirds; or ``"mixed"``, with the later half binary.
        `correlations`, `rho` and `latent_r2` describe the predictors before they are cut.
    errors
        The distribution of the latent outcome's error: ``"normal"`` or ``"logistic"``.
    rng
        A seed or NumPy Generator. A seed gives the same table on any number of threads.
    progress
        Whether to show a progress bar. By default, only for large studies.

    Returns
    -------
    DataFrame
        A row per sample: ``correlation``, ``base_rate``, ``n``, the nine indices, ``ols_r2``,
        ``ols_r2_adj``, ``information_gain``, ``k`` (slopes), ``events``, ``separated`` and
        ``one_class``. A separated sample holds its limiting values. A sample with one outcome
        class keeps its row, with NaN for the indices, and a warning counts such rows.

    References
    ----------
    Smith & McKenna (2013), "A comparison of logistic regression pseudo R² indices", Multiple
    Linear Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> study = pt.simulate(rng=1)
    >>> print(len(study), study["nagelkerke"].mean().round(2))
    12500 0.4
    """
    design = cross_conditions(
        correlations=correlations,
        base_rates=base_rates,
        rho=rho,
        latent_r2=latent_r2,
        n=n,
        k=k,
        reps=reps,
        pattern=pattern,
        predictors=predictors,
        errors=errors,
        rng=rng,
    )
    reps = int(reps)
    jobs = split_into_blocks(design, reps)
    blocks = map_blocks(fit_block, jobs, progress=is_long(jobs) if progress is None else progress)

    columns = {
        name: np.repeat([getattr(condition, name) for condition in design], reps)
        for name in ("correlation", "base_rate", "n")
    }
    for name in list(blocks[0]):
        columns[name] = np.concatenate([block.pop(name) for block in blocks])
    if lost := columns["one_class"].sum():
        warnings.warn(
            f"{lost:,} of {reps * len(design):,} samples held only one outcome class. Their rows "
            "are marked one_class and have no pseudo-R², so means and trees leave them out.",
            OneClassWarning,
            stacklevel=2,
        )
    return pd.DataFrame(columns, copy=False)
