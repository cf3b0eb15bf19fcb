"""Find the two log-likelihoods that agree with a printout's rounded numbers."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import least_squares

from ..scores import Scores, Value, binary_null_ll
from .measures import all_measures
from .typical import rarer_share

PRECISION = 1e-7  # no number is trusted beyond this share of itself
LIKELIHOODS = ("ll_null", "ll_full", "null_deviance", "deviance", "chi_square")
TIGHT = dict.fromkeys(("xtol", "ftol", "gtol"), 1e-14)


def rounding(value: float) -> float:
    """Return half a unit in a number's last place. Zeros after four figures may be rounding."""
    number = Decimal(repr(value)).normalize()
    place = min(int(number.as_tuple().exponent), max(number.adjusted() - 3, 0))
    return max(0.5 * 10.0**place, PRECISION * abs(value))


class Solution(NamedTuple):
    """The null deviance and G. `misfit` is at most 1 if rounding explains any disagreement.

    `doubt` is how far rounding could move each of the two, as a share of the null deviance.
    """

    null_deviance: float
    g: float
    misfit: float
    doubt: np.ndarray


@dataclass(frozen=True)
class Printout:
    """The `facts`, by the names of `from_printout`'s arguments."""

    family: str
    n: int
    k: int
    facts: dict[str, float]

    def implied(self, null_deviance: Value, g: Value) -> dict[str, Any]:
        """Return every fact that a model with this null deviance and G would print."""
        ll_null, ll_full = -null_deviance / 2, (g - null_deviance) / 2
        scores = Scores(family=self.family, n=self.n, k=self.k, ll_null=ll_null, ll_full=ll_full)
        return all_measures(scores) | {
            "events": ll_null,  # compared as the LL₀ that they give
            "ll_null": ll_null,
            "ll_full": ll_full,
            "null_deviance": null_deviance,
            "deviance": null_deviance - g,
            "chi_square": g,
        }

    def solve(self) -> Solution:
        """Return the model that comes closest to every fact, each in units of its rounding."""
        given = dict(self.facts)
        if "events" in given:
            given["events"] = float(binary_null_ll(self.n, given["events"] / self.n))
        values = np.array(list(given.values()))
        margins = np.array(  # an index typed as 0.1 was printed as .10
            [
                min(rounding(value), 0.005 if name not in LIKELIHOODS else np.inf)
                for name, value in given.items()
            ]
        )

        def gaps(point: np.ndarray, units: np.ndarray) -> np.ndarray:
            implied = self.implied(*(self.n * point))
            return (np.stack([implied[name] for name in given], axis=-1) - values) / units

        # A grid gives the start. Equal weights then get near, where the true ones would be slow.
        sizes = np.abs(values) + margins
        entropy, share = np.meshgrid(np.geomspace(1e-7, 100, 90), np.geomspace(1e-6, 1, 40))
        grid = np.array([entropy.ravel(), (entropy * share).ravel()])
        with np.errstate(all="ignore"):
            point = grid[:, np.nanargmin(np.square(gaps(grid, sizes)).sum(axis=1))]
            for units in (sizes, margins):
                found = least_squares(
                    gaps, point, method="lm", x_scale=point[0], args=(units,), **TIGHT
                )
                point = found.x
            doubt = np.abs(np.linalg.pinv(found.jac, 1e-13)).sum(axis=1) / abs(point[0])
        return Solution(self.n * point[0], self.n * point[1], np.mean(found.fun**2), doubt)

    def is_possible(self) -> bool:
        """Whether some model of this family would print these facts, to within their rounding."""
        null_deviance, g, misfit, doubt = self.solve()
        slack = doubt.sum() * abs(null_deviance)
        if not (misfit <= 1 and null_deviance > 0 and -slack <= g <= null_deviance + slack):
            return False
        if self.family != "binomial" or "events" in self.facts:
            return True
        # LL₀ must be that of a whole number of events.
        events = self.n * rarer_share(self.n, -null_deviance / 2)
        counts = {min(max(int(events) + step, 1), self.n // 2) for step in (0, 1)}
        whole = (Printout(self.family, self.n, self.k, self.facts | {"events": c}) for c in counts)
        return any(printout.is_possible() for printout in whole)
