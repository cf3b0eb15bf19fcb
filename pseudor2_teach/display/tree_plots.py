"""Dendrograms of the indices."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from scipy.cluster.hierarchy import leaves_list

from ..inference.measures import LABELS
from ..study.clustering import cluster
from ..study.summaries import PAPER_INDICES
from .style import INK, line_style, styled

HEIGHT_LABELS = {"correlation": "1 − correlation", "euclidean": "Euclidean distance"}


def tree_layout(tree: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
    """Return each leaf's row, and the bracket that draws each merge, in the order of merging."""
    rows = np.argsort(leaves_list(tree))
    nodes, brackets = [(0.0, float(row)) for row in rows], []
    for left, right, height, _ in tree:
        a, b = nodes[int(left)], nodes[int(right)]
        brackets.append(np.array([a, (height, a[1]), (height, b[1]), b]))
        nodes.append((height, (a[1] + b[1]) / 2))
    return rows, brackets


@styled()
def plot_tree(
    study: pd.DataFrame,
    by: str = "correlation",
    *,
    method: str = "complete",
    indices: Sequence[str] = PAPER_INDICES,
    ax: Axes | None = None,
) -> Axes:
    """Draw the family tree of the indices, as in Smith & McKenna's Figures 5 and 6.

    Indices that join close to the left edge are alike. `cluster` gives the numbers.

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
    ax : Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    Axes
        The axes that were drawn on.

    References
    ----------
    Smith & McKenna (2013), "A comparison of logistic regression pseudo R² indices", Multiple Linear
    Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> study = pt.simulate(rng=1)
    >>> pt.plot_tree(study, by="euclidean").get_xlabel()
    'Euclidean distance (complete linkage)'
    """
    tree = cluster(study, by, method=method, indices=indices)
    rows, brackets = tree_layout(tree)
    ax = ax or plt.subplots()[1]
    ax.add_collection(LineCollection(brackets, color=INK))
    for name, row in zip(indices, rows, strict=True):
        ax.plot(0, row, ms=8, zorder=3, **line_style(name))
    ax.set_yticks(rows, [LABELS[name] for name in indices])
    ax.set(xlabel=f"{HEIGHT_LABELS[by]} ({method} linkage)", ylabel="Index")
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.grid(False, axis="y")
    ax.spines["left"].set_visible(False)
    ax.tick_params(axis="y", length=0)
    return ax
