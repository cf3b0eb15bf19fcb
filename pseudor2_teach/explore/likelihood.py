"""A logistic curve that the student fits by hand, and its log-likelihood."""

import numpy as np
from statsmodels.datasets import spector

from ..display.controls import slider
from ..display.explorer import Explorer, new_figure
from ..display.style import ACCENT, INK, MUTED, styled
from ..estimation.links import LINKS
from ..models.logistic import logistic
from ..scores import Value

CENTRE = 3.0  # a middling GPA, about which the curve turns as its slope changes
SLOPES, HEIGHTS = (-2.0, 8.0), (-4.0, 2.0)
CONTOURS = (-40, -30, -24, -20, -18, -17)
NEAR = 0.01


@styled()
def likelihood() -> Explorer:
    """Fit a logistic curve by hand, and watch its log-likelihood rise.

    The data are Spector and Mazzeo's 32 students. The right panel maps the log-likelihood of every
    curve. See lesson 01.

    Returns
    -------
    Explorer
        A widget. Make it the last line of a notebook cell.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> explorer = pt.explore.likelihood()
    >>> explorer.controls["slope"].value = 2.0  # as if you had moved it
    """
    students = spector.load_pandas().data
    gpa, y = students["GPA"].to_numpy(), students["GRADE"].to_numpy()
    best, logit = logistic("GRADE ~ GPA", students), LINKS["logit"]

    def log_likelihood(slope: Value, height: Value) -> np.ndarray:
        return logit.derivatives(height + slope * (gpa - CENTRE), 2 * y - 1)[0].sum(axis=-1)

    figure, (left, right) = new_figure(2, width_ratios=(1.2, 1))
    left.set(xlim=(1.9, 4.1), ylim=(-0.06, 1.06), xlabel="GPA", ylabel="Probability of improving")
    left.set_title("Your curve, and its misses")
    left.plot(gpa, y, "o", color=INK, ms=5)
    right.set(xlabel="Slope", ylabel="Log-odds at GPA 3", title="Contours of the log-likelihood")
    slopes, heights = np.meshgrid(np.linspace(*SLOPES, 61), np.linspace(*HEIGHTS, 61))
    surface = log_likelihood(slopes[..., None], heights[..., None])
    contours = right.contour(slopes, heights, surface, CONTOURS, colors=MUTED, linestyles="solid")
    right.clabel(contours, fontsize=9, colors=INK)
    right.grid(False)
    grid = np.linspace(1.9, 4.1, 60)
    (misses,) = left.plot([], [], color=MUTED, lw=1, animated=True)
    (curve,) = left.plot([], [], color=ACCENT, animated=True)
    (here,) = right.plot([], [], "o", color=ACCENT, ms=9, clip_on=False, animated=True)

    def update(slope: float, height: float) -> str:
        curve.set_data(grid, logit.probability(height + slope * (grid - CENTRE)))
        p = logit.probability(height + slope * (gpa - CENTRE))
        misses.set_data(gpa.repeat(3), np.column_stack([y, p, np.full_like(y, np.nan)]).ravel())
        here.set_data([slope], [height])
        ll = log_likelihood(slope, height)
        gap = best.ll_full - ll
        verdict = "You have reached the top." if gap < NEAR else f"The top is {gap:.2f} higher."
        return (
            f"LL = {ll:.2f}. {verdict}\nProbability at GPA 3: {logit.probability(height):.2f}. "
            f"Odds ratio for one point of GPA: {np.exp(slope):,.2f}."
        )

    controls = {
        "slope": slider("Slope", 0.0, *SLOPES, 0.1),
        "height": slider("Log-odds at GPA 3", 0.0, *HEIGHTS, 0.05),
    }
    alt = (
        "Left: a curve through 32 students' outcomes, with a line for each miss. "
        "Right: a dot marks that curve on a contour map of the log-likelihood, which has one peak."
    )
    return Explorer(figure, update, controls, alt=alt)
