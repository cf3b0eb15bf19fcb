"""How often the 95% intervals of held-out predictions hold the model's true performance.

Run with ``python benchmarks/coverage_held_out.py [SAMPLES]``. A model is fitted to each sample. Its
true performance is its score on 100 times as many new rows. That is estimated in two ways: on one
new sample of the same size, and by cross-validation within its own.
"""

import sys
from dataclasses import asdict, replace

import numpy as np
import pandas as pd
from coverage import fit_sample
from coverage_designs import Design
from joblib import Parallel, delayed
from scipy import special, stats

import pseudor2_teach as pt

DESIGNS = [
    *(
        Design("logit", *size, effect)
        for size in [(200, 4, 0.5), (200, 10, 0.5), (600, 3, 0.1), (1000, 3, 0.02)]
        for effect in [0.01, 0.2]
    ),
    Design("exponential", 600, 3, 0.1, 0.2),
    Design("clustered", 600, 3, 0.5, 0.15, 50),
]


def performance(y: np.ndarray, eta: np.ndarray) -> pd.Series:
    """Score a linear predictor, without the package."""
    p, rate, events = special.expit(eta), y.mean(), y.sum()
    h = special.entr(rate) + special.entr(1 - rate)
    gain, brier = 2 * (h - np.logaddexp(0, (1 - 2 * y) * eta).mean()), np.mean((y - p) ** 2)
    ranks = stats.rankdata(eta) @ y - events * (events + 1) / 2
    return pd.Series(
        {
            "mcfadden": gain / (2 * h),
            "nagelkerke": np.expm1(-gain) / np.expm1(-2 * h),
            "efron": 1 - brier / (rate * (1 - rate)),
            "tjur": p[y == 1].mean() - p[y == 0].mean(),
            "auc": ranks / (events * (len(y) - events)),
            "brier": brier,
        }
    )


def coverage(design: Design, samples: int) -> list[dict[str, object]]:
    rng = np.random.default_rng(DESIGNS.index(design))
    population = replace(design, n=100 * design.n, clusters=100 * design.clusters).draw(rng)
    x, y = population.iloc[:, : design.k].to_numpy(), population["events"].to_numpy()
    hits: dict[str, list[pd.Series]] = {"new sample": [], "cross-validation": []}
    for _ in range(samples):
        fit, new = fit_sample(design, design.draw(rng)), design.draw(rng)
        truth = performance(y, fit.coefficients.iloc[0] + x @ fit.coefficients.to_numpy()[1:])
        held_out = {"cross-validation": pt.cross_validate(fit, rng=rng)}
        if not design.clusters:  # bare predictions have no clusters
            held_out["new sample"] = pt.Fit.from_predictions(new["events"], fit.predict(new))
        for way, scored in held_out.items():
            limits = pd.concat([pt.intervals(scored), pt.validation(scored)]).reindex(truth.index)
            hits[way].append((limits["low"] <= truth) & (truth <= limits["high"]))
    return [
        asdict(design) | {"way": way} | pd.DataFrame(found).mean().to_dict()
        for way, found in hits.items()
        if found
    ]


if __name__ == "__main__":
    samples = int(sys.argv[1]) if sys.argv[1:] else 1000
    found = Parallel(-1)(delayed(coverage)(design, samples) for design in DESIGNS)
    table = pd.DataFrame([row for rows in found for row in rows]).sort_values("way", kind="stable")
    print(table.round(3).to_string(index=False))
    print(table.iloc[:, 6:].groupby("way").agg(["min", "median"]).round(3).T.unstack())
