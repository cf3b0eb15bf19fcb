"""Draw and fit the samples of a study, a block at a time."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..estimation.batched_newton import fit_logits, gram, solve
from ..inference.measures import INDICES, all_measures
from ..scores import sum_rows
from .population import LOGISTIC_SD
from .sampling import Condition

BLOCK_VALUES = 500_000  # few enough to stay in cache, enough to keep Python's share small
LONG_RUN = 400_000_000  # values drawn; a few seconds' work
MEASURES = [*INDICES, "ols_r2", "ols_r2_adj", "information_gain"]


class Block(NamedTuple):
    """`size` samples of one condition, from sample number `first`."""

    condition: Condition
    first: int
    size: int


def split_into_blocks(design: list[Condition], reps: int) -> list[Block]:
    """Cut each condition's samples into blocks that suit the processor's cache."""
    blocks = []
    for condition in design:
        size = max(1, BLOCK_VALUES // condition.values_per_sample)
        blocks += [Block(condition, i, min(size, reps - i)) for i in range(0, reps, size)]
    return blocks


def is_long(blocks: list[Block]) -> bool:
    """Whether the work is long enough to need a progress bar."""
    return sum(block.size * block.condition.values_per_sample for block in blocks) > LONG_RUN


def _warm_start(condition: Condition, columns: int) -> np.ndarray:
    """Guess the logit coefficients from the population's, which saves a step or two."""
    b = condition.b
    if condition.predictors != "normal":
        return np.zeros(columns)
    return np.r_[-condition.cut, b] * min(LOGISTIC_SD / np.sqrt(1 - b @ b), 8)


def fit_block(block: Block) -> dict[str, np.ndarray]:
    """Draw and fit some samples of one condition. Return the columns of their rows."""
    condition, first, size = block
    X, latent = condition.draw(first, size)
    n, cross = condition.n, gram(X, X)
    k = np.full(size, X.shape[1] - 1)
    if condition.predictors != "normal":  # in a small sample, dummies can coincide or be empty
        k = np.linalg.matrix_rank(cross, rtol=1e-12, hermitian=True) - 1

    moments = (X @ latent[..., None])[..., 0]
    about_mean = moments[:, 0] ** 2 / n
    explained = np.vecdot(solve(cross, moments), moments) - about_mean
    r2 = explained / (sum_rows(latent, latent) - about_mean)

    y = (latent > condition.cut).astype(float)
    events = sum_rows(y)
    both = (events > 0) & (events < n)
    columns = {name: np.full(size, np.nan) for name in MEASURES}
    columns |= {"ols_r2": r2, "ols_r2_adj": 1 - (1 - r2) * (n - 1) / (n - k - 1)}
    columns |= {"k": k, "events": events.astype(int), "separated": np.zeros(size, bool)}
    if both.any():
        fitted = slice(None) if both.all() else both
        fit = fit_logits(X[fitted], y[fitted], start=_warm_start(condition, X.shape[1]))
        fit = replace(fit, k=k[fitted])
        for name, values in (all_measures(fit) | {"separated": fit.separated}).items():
            columns[name][fitted] = values
    return columns | {"one_class": ~both}
