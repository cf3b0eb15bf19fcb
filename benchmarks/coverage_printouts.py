"""How often the 95% intervals of a printout hold the population value, though it has no rows.

Run with ``python benchmarks/coverage_printouts.py [SAMPLES]``. The designs are those of
`coverage.py` that have one of a few kinds of predictor, at two sizes.
"""

import sys
from dataclasses import asdict

import numpy as np
import pandas as pd
from coverage import LIKELIHOOD, fit_sample
from coverage_designs import DESIGNS, Design
from joblib import Parallel, delayed

import pseudor2_teach as pt

KINDS = ["logit", "exponential", "lognormal", "rare exposure"]
SIZES = [(200, 0.5), (600, 0.1), (1000, 0.02)]  # N and the base rate


def coverage(design: Design, samples: int) -> dict[str, object]:
    """Return the lowest coverage among the likelihood measures."""
    rng, truth = np.random.default_rng(DESIGNS.index(design)), design.truth[LIKELIHOOD].to_numpy()
    hits = []
    for _ in range(samples):
        fit = fit_sample(design, design.draw(rng))
        printed = pt.Fit(n=fit.n, k=fit.k, ll_null=fit.ll_null, ll_full=fit.ll_full)
        _, low, high = pt.intervals(printed).loc[LIKELIHOOD].to_numpy().T
        hits.append((low <= truth) & (truth <= high))
    return asdict(design) | {"coverage": np.mean(hits, axis=0).min()}


if __name__ == "__main__":
    samples = int(sys.argv[1]) if sys.argv[1:] else 1000
    designs = [d for d in DESIGNS if d.kind in KINDS and (d.n, d.base_rate) in SIZES]
    table = pd.DataFrame(Parallel(-1)(delayed(coverage)(design, samples) for design in designs))
    print(table.round(3).to_string(index=False))
    print(table.groupby("kind", sort=False)["coverage"].agg(["count", "min", "median"]))
