"""Smith & McKenna's printed results, and a rerun set beside them.

The figures are from Smith, T. J., & McKenna, C. M. (2013). A comparison of logistic regression
pseudo R² indices. Multiple Linear Regression Viewpoints, 39(2).
"""

from pathlib import Path

import numpy as np
import pandas as pd

from .clustering import METRICS, proximity
from .population import correlation_matrix
from .simulation import CORRELATIONS
from .summaries import effect_sizes, summarise

DATA = Path(__file__).parent / "data"
SPLIT_BY = {2: None, 3: "base_rate", 4: "correlation"}

# From the paper's text. Its main effect of base rate is given only as "below .01".
ETA_SQUARED = {
    "index": 0.79,
    "base rate × index": 0.09,
    "correlation × index": 0.03,
    "base rate × correlation × index": 0.005,
}

# Figures 5 and 6, in the form that `branches` writes.
TREES = {
    "correlation": "((Cox–Snell, Aldrich–Nelson), "
    "(((Nagelkerke, Veall–Zimmermann), Efron), (McFadden, McFadden adjusted)))",
    "euclidean": "(((Cox–Snell, Aldrich–Nelson), ((McFadden, McFadden adjusted), Efron)), "
    "(Nagelkerke, Veall–Zimmermann))",
}


def _design_table() -> pd.DataFrame:
    names = ["x1", "x2", "x3", "x4", "latent"]
    blocks = {}
    for r in CORRELATIONS:
        matrix = np.pad(correlation_matrix(r, 4, "equal"), (0, 1), constant_values=0.5)
        np.fill_diagonal(matrix, 1)
        blocks[r] = pd.DataFrame(matrix, names, names)
    return pd.concat(blocks, names=["correlation", "variable"])


def published(table: int | str) -> pd.DataFrame:
    """Give one of the tables that Smith & McKenna print.

    Parameters
    ----------
    table : int or str
        1 for the design; 2, 3 and 4 for the means overall, by base rate and by correlation; 5 for
        the pairs of indices; or ``"eta_squared"`` for the effect sizes.

    Returns
    -------
    DataFrame
        The printed values.

    References
    ----------
    Smith & McKenna (2013), "A comparison of logistic regression pseudo R² indices", Multiple Linear
    Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> print(pt.published(2).loc["nagelkerke", "mean"])
    0.4
    """
    if table == 1:
        return _design_table()
    if table in (2, 3, 4):
        by = SPLIT_BY[int(table)]
        means = pd.read_csv(DATA / "published_means.csv").query("table == @table")
        return means.set_index(["index", by] if by else "index")[["mean", "sd"]]
    if table == 5:
        return pd.read_csv(DATA / "published_pairs.csv", index_col=["index_a", "index_b"])
    if table == "eta_squared":
        return pd.Series(ETA_SQUARED, name="eta_squared").rename_axis("effect").to_frame()
    raise ValueError(f"table must be 1, 2, 3, 4, 5 or 'eta_squared'; got {table!r}.")


def beside_paper(study: pd.DataFrame, table: int | str) -> pd.DataFrame:
    """Set a rerun's results beside those that Smith & McKenna print.

    Parameters
    ----------
    study : DataFrame
        A table from `simulate`.
    table : int or str
        2, 3, 4, 5 or ``"eta_squared"``, as in `published`.

    Returns
    -------
    DataFrame
        Each column is followed by the paper's, as `mean` is by `mean_paper`.

    References
    ----------
    Smith & McKenna (2013), "A comparison of logistic regression pseudo R² indices", Multiple Linear
    Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> study = pt.simulate(rng=1)
    >>> pt.beside_paper(study, 2).loc["nagelkerke", ["mean", "mean_paper"]].round(2).tolist()
    [0.4, 0.4]
    """
    if table not in (2, 3, 4, 5, "eta_squared"):
        raise ValueError(f"table must be 2, 3, 4, 5 or 'eta_squared'; got {table!r}.")
    paper = published(table)
    if table == 5:
        pairs = {by: proximity(study, by).stack() for by in METRICS}
        rerun = pd.DataFrame(pairs).reindex(paper.index)
    elif table == "eta_squared":
        rerun = effect_sizes(study).to_frame()
    else:
        rerun = summarise(study, SPLIT_BY[int(table)])
    both = rerun.join(paper.add_suffix("_paper"))
    return both[[name for own in rerun for name in (own, f"{own}_paper") if name in both]]
