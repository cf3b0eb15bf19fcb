"""Summaries of a study: the long table for seaborn, means with their error, and effect sizes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..inference.measures import LABELS

# The paper's seven indices in its own order, and the two OLS values that it sets beside them.
PAPER_INDICES = (
    "cox_snell",
    "nagelkerke",
    "mcfadden",
    "mcfadden_adj",
    "efron",
    "aldrich_nelson",
    "veall_zimmermann",
)
PAPER_MEASURES = (*PAPER_INDICES, "ols_r2", "ols_r2_adj")
FACTORS = ["correlation", "base_rate", "n"]


def complete_rows(study: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Return the samples that have every one of these columns: all but the one-class samples."""
    if not isinstance(study, pd.DataFrame):
        raise TypeError(f"study must be a DataFrame from simulate(), not {type(study).__name__}.")
    if missing := [name for name in names if name not in study]:
        raise ValueError(
            f"study has no column {missing[0]!r}. Its columns: {', '.join(map(str, study))}."
        )
    rows = study.dropna(subset=list(names))
    if rows.empty:
        raise ValueError(
            "study has no sample with both outcome classes. Check any filter on its rows, or "
            "raise n or the base rate."
        )
    return rows


def as_list(names: str | Sequence[str] | None) -> list[str]:
    """Return one column's name, several or none as a list."""
    return [names] if isinstance(names, str) else [] if names is None else list(names)


def tidy(study: pd.DataFrame, indices: str | Sequence[str] = PAPER_MEASURES) -> pd.DataFrame:
    """Reshape a study to one row for each sample and index, as seaborn wants it.

    Parameters
    ----------
    study : DataFrame
        A table from `simulate`.
    indices : list of str
        The columns of `study` to use. By default, those that the paper uses.

    Returns
    -------
    DataFrame
        `correlation`, `base_rate`, `n`, `index` (its printed name) and `value`.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> study = pt.simulate(rng=1)
    >>> pt.tidy(study, ["mcfadden", "tjur"]).shape
    (25000, 5)
    """
    names = as_list(indices)
    rows = complete_rows(study, [*FACTORS, *names]).rename(columns=LABELS)
    labels = [LABELS.get(name, name) for name in names]
    return rows.melt(id_vars=FACTORS, value_vars=labels, var_name="index")


def summarise(
    study: pd.DataFrame,
    by: str | Sequence[str] | None = None,
    indices: str | Sequence[str] = PAPER_MEASURES,
) -> pd.DataFrame:
    """Give each index's mean and spread over the samples of a study.

    Parameters
    ----------
    study : DataFrame
        A table from `simulate`.
    by : str or list of str, optional
        Factors to split by, such as ``"base_rate"``.
    indices : list of str
        The columns of `study` to use. By default, those that the paper uses.

    Returns
    -------
    DataFrame
        `mean`, `sd`, the Monte Carlo standard error of the mean `se`, and the number of `samples`.
        The design fixes how many samples each condition gets, so only the variation within
        conditions enters `se`.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> study = pt.simulate(rng=1)
    >>> print(pt.summarise(study).loc["mcfadden", "mean"].round(2))
    0.29
    """
    names, keys = as_list(indices), as_list(by)
    rows = complete_rows(study, [*FACTORS, *names, *keys])
    within = rows.groupby(FACTORS)[names].transform("var")
    groups = [rows[key] for key in keys] or np.zeros(len(rows))
    tables = {}
    for name in names:
        table = rows[name].groupby(groups).agg(mean="mean", sd="std", samples="count")
        table.insert(2, "se", (within[name].groupby(groups).mean() / table["samples"]) ** 0.5)
        tables[name] = table
    stacked = pd.concat(tables, names=["index"])
    return stacked if keys else stacked.droplevel(1)


def effect_sizes(study: pd.DataFrame) -> pd.Series:
    """Say how much of a study's variation comes from the choice of index, and from the design.

    Each sample gives nine numbers: the paper's seven indices and two OLS values. An effect's η² is
    its share of a sum of squares. For the index and its three interactions, that sum is about each
    sample's own mean. For the base rate, it is among those means.

    Parameters
    ----------
    study : DataFrame
        A table from `simulate`.

    Returns
    -------
    Series
        η² by effect. A factor that the study never varies gives NaN.

    References
    ----------
    Smith & McKenna (2013), "A comparison of logistic regression pseudo R² indices", Multiple Linear
    Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> study = pt.simulate(rng=1)
    >>> print(pt.effect_sizes(study)["index"].round(1))
    0.8
    """
    rows = complete_rows(study, [*FACTORS, *PAPER_MEASURES])
    values = rows[list(PAPER_MEASURES)]
    level = values.mean(axis=1)
    within = values.sub(level, axis=0)
    centred = within - within.mean()

    def means(table: pd.DataFrame, *factors: str) -> pd.DataFrame:
        return table.groupby([rows[factor] for factor in factors]).transform("mean")

    def share(part: pd.DataFrame, whole: pd.DataFrame) -> float:
        return float(np.sum(part.to_numpy() ** 2) / np.sum(whole.to_numpy() ** 2))

    by_rate, by_correlation = means(centred, "base_rate"), means(centred, "correlation")
    three_way = means(centred, "base_rate", "correlation") - by_rate - by_correlation
    between = (level - level.mean()).to_frame()
    shares = {
        "index": share(within - centred, within),
        "base rate × index": share(by_rate, within),
        "correlation × index": share(by_correlation, within),
        "base rate × correlation × index": share(three_way, within),
        "base rate": share(means(between, "base_rate"), between),
    }
    for factor in ("base_rate", "correlation"):
        if rows[factor].nunique() == 1:  # a factor that never varies has no effect to estimate
            shares |= {effect: np.nan for effect in shares if factor.replace("_", " ") in effect}
    return pd.Series(shares, name="eta_squared").rename_axis("effect")
