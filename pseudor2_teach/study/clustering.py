"""How alike the indices are, and the family trees that follow."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform

from .._arguments import (
    one_of,
)
from ..inference.measures import LABELS
from .summaries import PAPER_INDICES, complete_rows

METRICS = ("correlation", "euclidean")
METHODS = ("complete", "single", "average")


def _distances(study: pd.DataFrame, by: str, indices: Sequence[str]) -> np.ndarray:
    """Return 1 − r, or the Euclidean distance, for each pair of indices."""
    one_of("by", by, METRICS)
    if len(indices) < 2 or isinstance(indices, str):
        raise ValueError(f"indices must list two or more columns; got {indices!r}.")
    values = complete_rows(study, indices)[list(indices)].to_numpy(float).T
    if by == "correlation" and (flat := np.ptp(values, axis=1) < 1e-12).any():
        raise ValueError(
            f"{indices[int(flat.argmax())]} is the same in every sample of study, so it has no "
            "correlations. Use more samples, or by='euclidean'."
        )
    return pdist(values, by)


def proximity(
    study: pd.DataFrame, by: str = "correlation", *, indices: Sequence[str] = PAPER_INDICES
) -> pd.DataFrame:
    """Measure how alike each pair of indices is, over the samples of a study.

    Parameters
    ----------
    study : DataFrame
        A table from `simulate`.
    by : {"correlation", "euclidean"}
        Correlation asks whether two indices rise and fall together. Euclidean distance asks whether
        they take the same values.
    indices : list of str
        The columns of `study` to use. By default, those that the paper uses.

    Returns
    -------
    DataFrame
        A square table of correlations or distances.

    References
    ----------
    Smith & McKenna (2013), "A comparison of logistic regression pseudo R² indices", Multiple Linear
    Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> study = pt.simulate(rng=1)
    >>> print(pt.proximity(study).loc["nagelkerke", "mcfadden"].round(2))
    0.98
    """
    square = squareform(_distances(study, by, indices))
    names = list(indices)
    return pd.DataFrame(1 - square if by == "correlation" else square, names, names)


def cluster(
    study: pd.DataFrame,
    by: str = "correlation",
    *,
    method: str = "complete",
    indices: Sequence[str] = PAPER_INDICES,
) -> np.ndarray:
    """Grow a family tree of the indices, by merging the two closest clusters until one is left.

    See lesson 08.

    Parameters
    ----------
    study : DataFrame
        A table from `simulate`.
    by : {"correlation", "euclidean"}
        Correlation asks whether two indices rise and fall together. Euclidean distance asks whether
        they take the same values.
    method : {"complete", "single", "average"}
        The distance between two clusters is that of their furthest members, their nearest, or the
        mean over all pairs.
    indices : list of str
        The columns of `study` to use. By default, those that the paper uses.

    Returns
    -------
    ndarray
        SciPy's linkage matrix, with a row for each merge and leaves in the order of `proximity`.
        Heights are 1 − r, or Euclidean distances.

    References
    ----------
    Smith & McKenna (2013), "A comparison of logistic regression pseudo R² indices", Multiple Linear
    Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> study = pt.simulate(rng=1)
    >>> pt.cluster(study).shape
    (6, 4)
    """
    return linkage(_distances(study, by, indices), one_of("method", method, METHODS))


def branches(tree: np.ndarray, indices: Sequence[str] = PAPER_INDICES) -> str:
    """Write a tree as nested brackets, so that trees of one shape give the same text.

    Parameters
    ----------
    tree : ndarray
        A linkage matrix from `cluster`.
    indices : list of str
        Its leaves, as they were given to `cluster`.

    Returns
    -------
    str
        The printed names of the indices, bracketed in the order of merging.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> study = pt.simulate(rng=1)
    >>> three = ["cox_snell", "nagelkerke", "veall_zimmermann"]
    >>> pt.branches(pt.cluster(study, indices=three), three)
    '(Cox–Snell, (Nagelkerke, Veall–Zimmermann))'
    """
    if len(tree) != len(indices) - 1:
        raise ValueError(f"tree has {len(tree) + 1} leaves, but indices names {len(indices)}.")
    nodes = [(place, LABELS.get(name, name)) for place, name in enumerate(indices)]
    for pair in np.asarray(tree)[:, :2].astype(int):
        (place, left), (_, right) = sorted(nodes[node] for node in pair)
        nodes.append((place, f"({left}, {right})"))
    return nodes[-1][1]
