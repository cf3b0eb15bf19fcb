"""Turn the arguments of `simulate` into a list of conditions, or say what is wrong with them."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from .._arguments import (
    Seed,
    distinct_levels,
    number_between,
    numbers_between,
    one_of,
    random_generator,
    whole_number,
)
from .population import ERRORS, correlation_matrix, cut_point, loadings
from .sampling import PREDICTORS, Condition, slopes

MAX_K = 100
MAX_SAMPLE_VALUES = 20_000_000  # n × (slopes + 1), which one thread holds a few times over
MAX_CONDITIONS = 10_000
MAX_SAMPLES = 20_000_000
MAX_STUDY_VALUES = 10**11  # about a quarter of an hour on two cores


def _matrices(correlations: ArrayLike, k: int | None, pattern: str) -> dict[float, np.ndarray]:
    """Return each correlation matrix, keyed by the number that stands for it in the table."""
    given = numbers_between("correlations", correlations, -np.inf, np.inf)
    if given.ndim < 2:
        k = whole_number("k", 4 if k is None else k, 1, MAX_K)
        values = distinct_levels("correlations", numbers_between("correlations", given, -1, 1))
        whole_number("the number of correlations", len(values), 1, MAX_CONDITIONS)
        return {r: correlation_matrix(r, k, pattern) for r in values}
    size = whole_number("the size of the correlations matrix", len(given), 1, MAX_K)
    square = given.shape == (size, size)
    if not (square and np.allclose(given, given.T) and np.allclose(np.diag(given), 1)):
        raise ValueError(
            "correlations must be a list of numbers, or one symmetric matrix with ones on its "
            f"diagonal; got another array of shape {given.shape}."
        )
    if k not in (None, size):
        raise ValueError(f"k is {k}, but the correlations matrix has {size} rows. Leave k out.")
    return {round(float((given.sum() - size) / max(size * (size - 1), 1)), 10): given}


def _effect(
    rho: ArrayLike | None, latent_r2: float | None, k: int
) -> tuple[np.ndarray, float | None]:
    if latent_r2 is not None:
        if rho is not None:
            raise ValueError("Give rho or latent_r2, not both: each sets the size of the effect.")
        return np.ones(k), number_between("latent_r2", latent_r2, 0, 0.999999, closed=True)
    rho = numbers_between("rho", 0.5 if rho is None else rho, -1, 1)
    if rho.shape not in ((), (k,)):
        raise ValueError(f"rho must be one number, or one for each of the {k} predictors.")
    return rho, None


def cross_conditions(
    *,
    correlations: ArrayLike,
    base_rates: ArrayLike,
    rho: ArrayLike | None,
    latent_r2: float | None,
    n: ArrayLike,
    k: int | None,
    reps: int,
    pattern: str,
    predictors: str,
    errors: str,
    rng: Seed,
) -> list[Condition]:
    """Cross the correlations, base rates and sample sizes. See `simulate` for the arguments."""
    one_of("pattern", pattern, ("equal", "autoregressive"))
    one_of("predictors", predictors, PREDICTORS)
    one_of("errors", errors, ERRORS)
    matrices = _matrices(correlations, k, pattern)
    k = len(next(iter(matrices.values())))
    rho, latent_r2 = _effect(rho, latent_r2, k)
    rates = distinct_levels("base_rates", numbers_between("base_rates", base_rates, 0, 1))
    columns = slopes(k, predictors) + 1
    sizes = [
        whole_number("n", size, columns + 1, MAX_SAMPLE_VALUES // columns, f" when k is {k}")
        for size in distinct_levels("n", np.asarray(n, dtype=object))
    ]
    count = len(matrices) * len(rates) * len(sizes)
    whole_number(
        "the number of conditions (correlations × base_rates × n)", count, 1, MAX_CONDITIONS
    )
    values = len(matrices) * len(rates) * sum(sizes) * columns
    most = min(MAX_SAMPLES // count, MAX_STUDY_VALUES // values)
    whole_number("reps", reps, 1, most, " for a design of this size")

    seed, found = random_generator(rng).bit_generator.random_raw(2).tolist(), []
    for r, matrix in matrices.items():
        root, b = loadings(matrix, rho, latent_r2)
        for rate, size in product(rates, sizes):
            # Keyed by value, so that a condition's samples are the same alone or in a study.
            key = (*np.round([r + 1, rate], 12).view(np.uint64).tolist(), size, k)
            stream = np.random.SeedSequence(seed, spawn_key=key)
            cut = cut_point(b @ b, rate, errors)
            found.append(Condition(r, rate, size, root, b, cut, predictors, errors, stream))
    return found
