"""Checks on simple arguments. Each error names the argument and the value given."""

from collections.abc import Collection, Sequence
from itertools import islice
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

# What `rng=` accepts: a seed, a NumPy generator, or None for fresh random numbers.
Seed: TypeAlias = int | np.random.SeedSequence | np.random.Generator | None


def quoted_list(values: Collection[object], most: int = 6) -> str:
    """Return the first few values, quoted, for a message."""
    shown = [repr(v.item() if isinstance(v, np.generic) else v) for v in islice(values, most)]
    return ", ".join(shown) + (", …" if len(values) > most else "")


def whole_number(name: str, value: Any, low: int, high: int, reason: str = "") -> int:
    """Return `value` as an int from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    if not low <= float(value) <= high or value % 1:
        raise ValueError(
            f"{name} must be a whole number from {low:,} to {high:,}{reason}; got {value}."
        )
    return int(float(value))


def numbers_between(
    name: str, values: ArrayLike, low: float, high: float, *, closed: bool = False
) -> np.ndarray:
    """Return `values` as floats between `low` and `high`. `closed` admits the ends themselves."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a number or a list of numbers, not {values!r}.") from None
    inside = (low <= array) & (array <= high) if closed else (low < array) & (array < high)
    if array.size == 0 or not inside.all():
        bad = f"{array[~inside][0]:g}" if array.size else "nothing"
        span = f"from {low:g} to {high:g}" if closed else f"above {low:g} and below {high:g}"
        raise ValueError(f"{name} must be {span}; got {bad}.")
    return array + 0.0  # which turns −0.0 into 0.0


def number_between(
    name: str, value: float, low: float, high: float, *, closed: bool = False
) -> float:
    """Return one value that `numbers_between` accepts."""
    if np.ndim(value):
        raise TypeError(f"{name} must be one number, not {value!r}.")
    return float(numbers_between(name, value, low, high, closed=closed))


def distinct_levels(name: str, values: np.ndarray) -> list[Any]:
    """Return the levels of one factor of a study, as a list without repeats."""
    if values.ndim > 1:
        raise ValueError(f"{name} must be a number or a flat list; got shape {values.shape}.")
    found = np.atleast_1d(values).tolist()
    if values.dtype == float:  # np.arange's 0.30000000000000004 is the 0.3 that a filter asks for
        found = [float(f"{value:.12g}") for value in found]
    if not found or len(set(found)) < len(found):
        raise ValueError(f"{name} must list one or more values, each once; got {found}.")
    return found


def one_of(name: str, value: object, choices: Sequence[str]) -> str:
    """Return `value`, which must be one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}.")
    return value


def random_generator(rng: Seed) -> np.random.Generator:
    """Return the generator that an `rng=` argument stands for."""
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(
            f"rng must be a whole number from 0 up, a NumPy Generator or None; got {rng!r}."
        ) from None
