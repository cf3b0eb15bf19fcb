"""The populations on which `coverage.py` tries the intervals, and each one's true values.

A population is a grid over one predictor z, with each point's share and true probability. Any other
predictors are noise. The true values are those of the best-fitting curve on that grid, found here
by SciPy, without the package.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import pandas as pd
from scipy import optimize, special, stats

CURVES = {
    "logit": (special.expit, np.pi**2 / 3),
    "probit": (special.ndtr, 1),
    "cloglog": (lambda eta: -np.expm1(-np.exp(np.minimum(eta, 30))), np.pi**2 / 6),
}
NORMAL = np.linspace(-7.5, 7.5, 301)
MASSES = stats.norm.pdf(NORMAL) / stats.norm.pdf(NORMAL).sum()
OFFSETS = np.array([-1.0, 0.0, 1.0])
GROUPS = 25
# Each predictor is a function of a standard normal variable.
PREDICTORS = {
    "exponential": lambda u: -special.log_ndtr(-u),
    "lognormal": lambda u: np.exp(1.5 * u),
}


@dataclass(frozen=True)
class Design:
    """`effect` is McFadden's index of the true curve. Clusters have a random intercept."""

    kind: str
    n: int
    k: int
    base_rate: float
    effect: float
    clusters: int = 0

    @property
    def link(self) -> str:
        return self.kind if self.kind in CURVES else "logit"

    @cached_property
    def fixed_x(self) -> np.ndarray:
        return np.random.default_rng([self.n, self.k]).standard_normal((GROUPS, self.k))

    @cached_property
    def grid(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return z, the offset and the share of the population at each point."""
        z, share = PREDICTORS.get(self.kind, lambda u: u)(NORMAL), MASSES
        if self.kind == "rare exposure":
            z, share = np.array([0.0, 1.0]), np.array([0.95, 0.05])
        elif self.kind == "grouped":
            z, share = self.fixed_x[:, 0], np.full(GROUPS, 1 / GROUPS)
        elif self.kind == "offset":
            return np.tile(z, 3), np.repeat(OFFSETS, len(z)), np.tile(share, 3) / 3
        return z, np.zeros(len(z)), share

    def probability(self, a: float, b: float, z: np.ndarray, shift: np.ndarray) -> np.ndarray:
        if self.kind == "wrong curve":  # flat below the mean, and rising above it
            z = np.maximum(z, 0)
        return CURVES[self.link][0](a + b * z + shift)

    def grid_probability(self, a: float, b: float) -> np.ndarray:
        z, offset, _ = self.grid
        if self.clusters:
            return self.probability(a, b, z[:, None], NORMAL) @ MASSES
        return self.probability(a, b, z, offset)

    @cached_property
    def coefficients(self) -> tuple[float, float]:
        share = self.grid[2]

        def intercept(b: float) -> float:
            return optimize.brentq(
                lambda a: share @ self.grid_probability(a, b) - self.base_rate,
                -1e7,
                1e7,
                maxiter=500,
            )

        def entropy(b: float) -> float:
            p = np.clip(self.grid_probability(intercept(b), b), 0, 1)
            return share @ (special.entr(p) + special.entr(1 - p))

        b = optimize.brentq(lambda b: 1 - entropy(b) / entropy(0) - self.effect, 0, 15)
        return intercept(b), b

    @cached_property
    def truth(self) -> pd.Series:
        (z, offset, share), (curve, error_variance) = self.grid, CURVES[self.link]
        true, rate = self.grid_probability(*self.coefficients), self.base_rate

        def loss(theta: np.ndarray) -> float:
            p = np.clip(curve(np.polyval(theta, z) + offset), 1e-300, 1 - 1e-16)
            return -share @ (true * np.log(p) + (1 - true) * np.log1p(-p))

        options = {"method": "Nelder-Mead", "options": {"xatol": 1e-9, "fatol": 1e-14}}
        best = optimize.minimize(loss, self.coefficients[::-1], **options)
        h = optimize.minimize(loss, [0.0], **options).fun
        gain, p = 2 * (h - best.fun), curve(np.polyval(best.x, z) + offset)
        signal = best.x[0] ** 2 * (share @ (z - share @ z) ** 2)
        return pd.Series(
            {
                "information_gain": gain,
                "cox_snell": 1 - np.exp(-gain),
                "nagelkerke": (1 - np.exp(-gain)) / (1 - np.exp(-2 * h)),
                "mcfadden": gain / (2 * h),
                "aldrich_nelson": gain / (1 + gain),
                "veall_zimmermann": gain * (1 + 2 * h) / (2 * h * (1 + gain)),
                "efron": 1 - share @ (true - 2 * true * p + p**2) / (rate * (1 - rate)),
                "tjur": share @ (p * (true / rate - (1 - true) / (1 - rate))),
                "mckelvey_zavoina": signal / (signal + error_variance),
            }
        )

    def draw(self, rng: np.random.Generator) -> pd.DataFrame:
        """Return a sample: predictors x0, x1, …, `events`, `others`, `offset` and `cluster`."""
        rows = {"grouped": GROUPS, "overdispersed": self.clusters}.get(self.kind, self.n)
        x, offset, cluster = rng.standard_normal((rows, self.k)), np.zeros(rows), np.arange(rows)
        shift = offset
        if self.kind == "grouped":
            x = self.fixed_x
        elif self.kind == "rare exposure":
            x[:, 0] = rng.random(rows) < 0.05
        elif self.kind in PREDICTORS:
            x[:, 0] = PREDICTORS[self.kind](x[:, 0])
        elif self.kind == "offset":
            shift = offset = rng.choice(OFFSETS, rows)
        elif self.clusters:  # half of each predictor's variance lies between the clusters
            cluster = cluster % self.clusters
            x = (x + rng.standard_normal((self.clusters, self.k))[cluster]) / np.sqrt(2)
            shift = rng.standard_normal(self.clusters)[cluster]
        size = self.n // rows
        events = rng.binomial(size, self.probability(*self.coefficients, x[:, 0], shift))
        columns = {"events": events, "others": size - events, "offset": offset, "cluster": cluster}
        return pd.DataFrame({f"x{j}": x[:, j] for j in range(self.k)} | columns)


SMALL = [(50, 2, 0.5), (100, 4, 0.5), (100, 4, 0.1), (200, 10, 0.5), (200, 4, 0.1), (1000, 4, 0.5)]
RARE = [(600, 3, 0.1), (1000, 3, 0.02), (3000, 3, 0.02), (6000, 3, 0.01)]
SHAPES = ["probit", "cloglog", "exponential", "lognormal", "wrong curve", "offset", "grouped"]
DESIGNS = [
    *(
        Design("logit", *size, effect)
        for size, effect in product(SMALL + RARE, [0.002, 0.03, 0.2, 0.5])
    ),
    *(
        Design(kind, *size, effect)
        for kind, size, effect in product(SHAPES, [(200, 4, 0.5), *RARE], [0.03, 0.2])
    ),
    # The last is 5% exposed, with risks of 20% against 1%.
    *(
        Design("rare exposure", *size, effect)
        for size, effect in [
            *product([(1000, 3, 0.3), *RARE], [0.01, 0.08]),
            *product(RARE[1:], [0.2]),
            ((4000, 1, 0.0195), 0.186),
        ]
    ),
    *(
        Design(kind, 10 * clusters * size, 3, rate, effect, clusters)
        for (kind, size), clusters, rate, effect in product(
            [("clustered", 3), ("overdispersed", 5)], [20, 50, 160], [0.5, 0.1], [0.01, 0.15]
        )
    ),
]
