"""How often the 95% intervals of `pt.intervals` hold the population value.

Run with ``python benchmarks/coverage.py [SAMPLES] [KIND ...]``. Every design gets the same number
of samples, once. Each goes through `pt.logistic` and `pt.intervals`, as a user's table would.
"""

import sys
from dataclasses import asdict

import numpy as np
import pandas as pd
from coverage_designs import DESIGNS, Design
from joblib import Parallel, delayed
from tqdm import tqdm

import pseudor2_teach as pt
from pseudor2_teach.inference.inversion import Inversion

LIKELIHOOD = [
    "information_gain",
    "cox_snell",
    "nagelkerke",
    "mcfadden",
    "aldrich_nelson",
    "veall_zimmermann",
]
OTHERS = ["efron", "tjur", "mckelvey_zavoina"]


def fit_sample(design: Design, sample: pd.DataFrame) -> pt.Fit:
    outcome = "events" if len(sample) == design.n else "events + others"
    return pt.logistic(
        f"{outcome} ~ {' + '.join(sample.columns[: design.k])}",
        sample,
        link=design.link,
        offset="offset" if design.kind == "offset" else None,
        cluster="cluster" if design.kind == "clustered" else None,
    )


def coverage(design: Design, samples: int) -> dict[str, object]:
    """Return each measure's coverage among the intervals given, if most samples were given one.

    For McKelvey–Zavoina, also return the share of all samples given one, and given a wrong one.
    """
    rng, truth = np.random.default_rng(DESIGNS.index(design)), design.truth
    hits, widths = [], []
    while len(hits) < samples:
        sample = design.draw(rng)
        if sample["events"].any() and sample["others"].any():
            fit = fit_sample(design, sample)
            _, low, high = pt.intervals(fit).reindex(truth.index).to_numpy().T
            hits.append(
                np.where(np.isnan(low), np.nan, (low <= truth.values) & (truth.values <= high))
            )
            plain = Inversion(2 * (fit.ll_full - fit.ll_null), design.k, -2 * fit.ll_null, 0.95)
            widths.append(((high - low)[0] * fit.n, plain.high() - plain.low()))
    found = pd.DataFrame(hits, columns=truth.index)
    return {
        **asdict(design),
        "events": round(design.n * design.base_rate),
        "likelihood": found[LIKELIHOOD].mean().min(),
        **found[OTHERS].mean().where(found[OTHERS].count() > samples / 2),
        "mz_wrong": (found["mckelvey_zavoina"] == 0).mean(),
        "mz_given": found["mckelvey_zavoina"].notna().mean(),
        "width": np.divide(*np.median(widths, axis=0)),  # of the gain, over the unwidened one's
    }


def main(samples: int, kinds: list[str]) -> None:
    designs = [design for design in DESIGNS if design.kind in kinds or not kinds]
    jobs = Parallel(-1, return_as="generator")(delayed(coverage)(d, samples) for d in designs)
    table = pd.DataFrame(tqdm(jobs, total=len(designs), disable=None))
    print(table.round(3).to_string(index=False))
    measures, many = ["likelihood", *OTHERS], table["events"] >= 50
    for title, rows in {"50 events or more": many, "fewer events": ~many}.items():
        lowest = table[rows].groupby("kind", sort=False)[measures].min()
        print(f"\nThe lowest coverage with {title}:\n{lowest.round(3).to_string()}")
    missed = (many & (table[measures].min(axis=1) < 0.92)) | (table["likelihood"] < 0.9)
    print(
        f"\nDesigns below 92% (90% for the likelihood measures with fewer events): {missed.sum()}"
    )
    width = table.loc[table["clusters"] == 0, "width"]
    print(f"Width, for independent rows: median {width.median():.2f}, most {width.max():.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000, sys.argv[2:])
