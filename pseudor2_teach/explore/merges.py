"""A dendrogram of the indices, grown one merge at a time."""

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from scipy.cluster.hierarchy import to_tree

from ..display.controls import menu, slider
from ..display.explorer import Explorer, ImpossibleSetting, new_figure
from ..display.style import ACCENT, INK, line_style, styled
from ..display.tree_plots import HEIGHT_LABELS, tree_layout
from ..inference.measures import LABELS
from ..study.clustering import METHODS, cluster
from ..study.summaries import PAPER_INDICES, complete_rows


def _describe(tree: np.ndarray, step: int) -> str:
    if step == 0:
        return "No merge yet: each index is a cluster of its own."
    merged = to_tree(tree, rd=True)[1][len(tree) + step]
    left, right = (
        ", ".join(LABELS[PAPER_INDICES[leaf]] for leaf in sorted(side.pre_order()))
        for side in (merged.left, merged.right)
    )
    return f"Merge {step} joins {{{left}}} and {{{right}}} at {merged.dist:.3g}."


@styled()
def merges(study: pd.DataFrame) -> Explorer:
    """Grow the family tree of the indices one merge at a time.

    Menus choose the metric, the linkage, and which of the study's conditions to use. See lesson 08.

    Parameters
    ----------
    study : DataFrame
        A table from `simulate`.

    Returns
    -------
    Explorer
        A widget. Make it the last line of a notebook cell.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> study = pt.simulate(rng=1)
    >>> explorer = pt.explore.merges(study)
    >>> explorer.controls["step"].value = 6  # as if you had moved it
    """
    study = complete_rows(study, ["base_rate", "correlation", *PAPER_INDICES])
    subsets = {"all": study[list(PAPER_INDICES)]}
    for factor in ("base_rate", "correlation"):
        for level, rows in study.groupby(factor):
            subsets[f"{factor.replace('_', ' ')} {level:g} only"] = rows[list(PAPER_INDICES)]

    figure, ax = new_figure()
    figure.set_layout_engine("constrained", rect=(0.19, 0, 0.8, 1))  # room for the moving labels
    ax.set(yticks=[], ylim=(len(PAPER_INDICES) - 0.5, -0.5))
    ax.spines["left"].set_visible(False)
    lines = LineCollection([], animated=True)
    ax.add_collection(lines)
    beside = {"transform": ax.get_yaxis_transform(), "ha": "right", "va": "center"}
    labels = [
        ax.text(0, 0, LABELS[name], animated=True, in_layout=False, **beside)
        for name in PAPER_INDICES
    ]
    dots = [ax.plot([], [], ms=8, animated=True, **line_style(name))[0] for name in PAPER_INDICES]

    def update(step: int, by: str, method: str, subset: str) -> str:
        if by == "correlation" and len(subsets[subset]) < 2:
            raise ImpossibleSetting("One sample gives no correlations. Choose more conditions.")
        tree = cluster(subsets[subset], by, method=method)
        rows, brackets = tree_layout(tree)
        for label, dot, row in zip(labels, dots, rows, strict=True):
            label.set_y(row)
            dot.set_data([0], [row])
        lines.set_segments(brackets[:step])
        lines.set(color=[INK] * (step - 1) + [ACCENT], linewidth=[1.5] * (step - 1) + [3])
        span = (-0.02 * tree[-1, 2], 1.03 * tree[-1, 2])
        if ax.get_xlim() != span:
            ax.set(xlim=span, xlabel=HEIGHT_LABELS[by])
        return f"{_describe(tree, step)} ({len(subsets[subset]):,} samples)"

    controls = {
        "step": slider("Merges", 3, 0, len(PAPER_INDICES) - 1),
        "by": menu("Metric", {"correlation": "correlation", "Euclidean": "euclidean"}),
        "method": menu("Linkage", {method: method for method in METHODS}),
        "subset": menu("Conditions", {name: name for name in subsets}),
    }
    alt = "A dendrogram of the seven indices, partly grown, with the latest merge drawn thick."
    return Explorer(figure, update, controls, alt=alt)
