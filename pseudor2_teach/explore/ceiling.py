"""How the base rate sets Cox–Snell's ceiling, and what Nagelkerke's rescaling repairs."""

import numpy as np

from ..display.controls import slider, steps
from ..display.explorer import Explorer, new_figure
from ..display.style import COLORS, INK, line_style, styled
from ..estimation.links import LINKS
from ..indices import cox_snell
from ..inference.measures import LABELS
from ..scores import Scores, binary_null_ll
from ..study.large_sample import large_sample

STEP = 0.02
RATES = STEP * np.arange(1, 50)
ODDS_RATIOS = (1, 1.5, 2, 3, 5, 10, 30, 100, 1000, 1_000_000)
SHOWN = ("cox_snell", "nagelkerke")


def _curves(odds_ratio: float) -> np.ndarray:
    """Return both indices at each of `RATES`, given one standard normal predictor."""
    signal = np.log(odds_ratio) ** 2
    latent_r2 = signal / (signal + LINKS["logit"].error_variance)
    return large_sample(latent_r2, RATES, errors="logistic")[list(SHOWN)].to_numpy().T


@styled()
def ceiling() -> Explorer:
    """Move the base rate, and compare Cox–Snell and Nagelkerke with their ceilings.

    The odds ratio of one normal predictor is held fixed, in a very large sample. See lesson 02.

    Returns
    -------
    Explorer
        A widget. Make it the last line of a notebook cell.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> explorer = pt.explore.ceiling()
    >>> explorer.controls["base_rate"].value = 0.1  # as if you had moved it
    """
    values = {odds_ratio: _curves(odds_ratio) for odds_ratio in ODDS_RATIOS}
    perfect = cox_snell(Scores(n=1, k=None, ll_null=binary_null_ll(1, RATES), ll_full=0.0))

    figure, axes = new_figure(2, sharey=True)
    curves, dots, rulers = [], [], []
    for ax, name, top in zip(axes, SHOWN, (perfect, np.ones_like(RATES)), strict=True):
        ax.set(xlim=(0, 1), ylim=(-0.03, 1.05), xlabel="Base rate", title=LABELS[name])
        ax.plot(RATES, top, "--", color=INK, label="Ceiling")
        curves += ax.plot([], [], color=COLORS[name], animated=True)
        dots += ax.plot([], [], ms=9, animated=True, **line_style(name))
        rulers.append(ax.axvline(0, color=INK, ls=":", lw=1, animated=True))
    axes[0].set_ylabel("Value in a very large sample")
    axes[0].legend(handles=axes[0].lines[:1], loc="upper left")

    def update(base_rate: float, odds_ratio: float) -> str:
        place = np.abs(RATES - base_rate).argmin()
        for curve, dot, ruler, row in zip(curves, dots, rulers, values[odds_ratio], strict=True):
            curve.set_data(RATES, row)
            dot.set_data([base_rate], [row[place]])
            ruler.set_xdata([base_rate] * 2)
        raw, rescaled = values[odds_ratio][:, place]
        return (
            f"Cox–Snell is {raw:.3f}, under a ceiling of {perfect[place]:.3f}. "
            f"Nagelkerke is their ratio, {rescaled:.3f}."
        )

    controls = {
        "base_rate": slider("Base rate", 0.5, STEP, 1 - STEP, STEP),
        "odds_ratio": steps("Odds ratio per SD", 5, ODDS_RATIOS),
    }
    alt = (
        "Left: Cox–Snell and its ceiling both arch over the base rate, with peaks at one half. "
        "Right: Nagelkerke has a ceiling of 1 throughout, and a flatter arch."
    )
    return Explorer(figure, update, controls, alt=alt)
