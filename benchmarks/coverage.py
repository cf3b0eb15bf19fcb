"""How often the 95% intervals of `pt.intervals` hold the population value.

Run with ``python benchmarks/coverage.py [SAMPLES]``. Every design gets SAMPLES samples. The worst
of many noisy cells looks worse than it is, so the lowest designs are then measured again on five
times as many fresh samples, and those figures replace the first.
"""

import sys
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import optimize, special
from threadpoolctl import threadpool_limits

import pseudor2_teach as pt
from pseudor2_teach.estimation.design_matrix import DesignMatrix, with_constant
from pseudor2_teach.estimation.estimate import maximum_likelihood
from pseudor2_teach.estimation.families import Binomial
from pseudor2_teach.models.labels import Labels
from pseudor2_teach.tables.outcomes import Trials

SIZES = [(50, 2), (100, 4), (200, 4), (200, 10), (1000, 4)]
TARGET = 0.92
RECHECK_BELOW = 0.93


class Cell(NamedTuple):
    kind: str
    n: int
    k: int
    base_rate: float
    effect: float  # McFadden in the population

    @property
    def link(self) -> str:
        return "probit" if self.kind == "probit" else "logit"

    def probability(self, eta: np.ndarray) -> np.ndarray:
        return special.ndtr(eta) if self.link == "probit" else special.expit(eta)


CELLS = [
    Cell(kind, n, k, rate, effect)
    for kind, (n, k), rate, effect in product(
        ["logit", "probit", "grouped"], SIZES, [0.5, 0.1], [0.002, 0.03, 0.2, 0.5]
    )
    if n > 50 or rate == 0.5
]


def population(cell: Cell, z: np.ndarray, share: np.ndarray) -> tuple[float, float, pd.Series]:
    """Return the intercept and the slope on `z` that give this cell, and its true values."""

    def entropy(p: np.ndarray | float) -> np.ndarray:
        return special.entr(p) + special.entr(1 - p)

    def curve(slope: float) -> tuple[float, np.ndarray]:
        def excess(a: float) -> float:
            return share @ cell.probability(a + slope * z) - cell.base_rate

        intercept = optimize.brentq(excess, -99, 99)
        return intercept, cell.probability(intercept + slope * z)

    h = entropy(cell.base_rate)
    slope = optimize.brentq(lambda b: 1 - share @ entropy(curve(b)[1]) / h - cell.effect, 0, 12)
    intercept, p = curve(slope)
    gain, latent = 2 * h * cell.effect, slope**2 * (share @ (z - share @ z) ** 2)
    explained = share @ (p - cell.base_rate) ** 2 / (cell.base_rate * (1 - cell.base_rate))
    truth = {
        "cox_snell": 1 - np.exp(-gain),
        "nagelkerke": (1 - np.exp(-gain)) / (1 - np.exp(-2 * h)),
        "mcfadden": cell.effect,
        "efron": explained,
        "aldrich_nelson": gain / (1 + gain),
        "veall_zimmermann": gain * (1 + 2 * h) / (2 * h * (1 + gain)),
        "mckelvey_zavoina": latent / (latent + (1 if cell.link == "probit" else np.pi**2 / 3)),
        "tjur": explained,
        "information_gain": gain,
    }
    return intercept, slope, pd.Series(truth)


def fit(x: np.ndarray, rows: Trials, link: str) -> pt.Fit:
    """Return what `pt.logistic` would, without the time that it takes to read a formula."""
    x = with_constant(x)[rows.row]
    likelihood = Binomial(x=x, y=rows.y, weights=rows.weights, offset=np.zeros(len(x)), link=link)
    design = DesignMatrix(x, [""] * x.shape[1], [])
    return pt.Fit.from_estimate(maximum_likelihood(likelihood, design), Labels())


def coverage(cell: Cell, samples: int, seed: int) -> tuple[pd.Series, float]:
    """Return each measure's coverage, and the share of samples that were separated.

    Those have no McKelvey–Zavoina, so its coverage is over the others.
    """
    rng = np.random.default_rng([seed, CELLS.index(cell)])
    if cell.kind == "grouped":  # 25 equal groups, at the same predictor values in every sample
        x = np.random.default_rng(CELLS.index(cell)).standard_normal((25, cell.k))
        intercept, slope, truth = population(cell, x[:, 0], np.full(25, 1 / 25))
    else:
        z, weight = special.roots_hermitenorm(150)
        intercept, slope, truth = population(cell, z, weight / weight.sum())
    true, hits = truth.to_numpy(), []
    while len(hits) < samples:
        if cell.kind != "grouped":
            x = rng.standard_normal((cell.n, cell.k))
        size = cell.n // len(x)
        share = rng.binomial(size, cell.probability(intercept + slope * x[:, 0])) / size
        if 0 < share.mean() < 1:
            rows = Trials.of_groups(share, np.full(len(x), float(size)), np.ones(len(x)))
            _, low, high = pt.intervals(fit(x, rows, cell.link)).reindex(truth.index).to_numpy().T
            hits.append(np.where(np.isnan(low), np.nan, (low <= true) & (true <= high)))
    found = pd.DataFrame(hits, columns=truth.index)
    return found.mean(), found["mckelvey_zavoina"].isna().mean()


def measure(samples: int = 500) -> pd.DataFrame:
    """Return the coverage of each measure in each cell, with the samples that it rests on."""
    rows = []
    with threadpool_limits(1):
        for cell in CELLS:
            (found, separated), used = coverage(cell, samples, seed=1), samples
            if found.min() < RECHECK_BELOW:
                (found, separated), used = coverage(cell, 5 * samples, seed=2), 5 * samples
            rows.append({**cell._asdict(), "samples": used, "separated": separated, **found})
    return pd.DataFrame(rows).set_index([*Cell._fields, "samples", "separated"])


if __name__ == "__main__":
    table = measure(*map(int, sys.argv[1:]))
    shown = table[["information_gain", "efron", "tjur", "mckelvey_zavoina"]]
    print(shown.groupby("kind", sort=False).agg(["min", "median"]).round(3).to_string())
    lowest = shown.loc[table.min(axis=1).nsmallest(8).index]
    print(f"\nThe lowest cells:\n{lowest.round(3).to_string()}")
    print(f"\nCells below {TARGET:.0%}: {(table.min(axis=1) < TARGET).sum()} of {len(table)}")
