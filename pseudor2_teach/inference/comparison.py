"""Check that several models explain the same thing, so that their indices can be compared."""

import numpy as np
import pandas as pd

from ..models.fit import Fit


def require_same_data(fits: list[tuple[str, Fit]], otherwise: str = "") -> None:
    """Raise a ValueError unless every named model has the same rows, outcome and null model."""
    (first, reference), *others = fits
    for name, fit in others:
        if difference := _difference(reference, fit):
            raise ValueError(
                f"{first!r} and {name!r} were fitted to {difference}, so their indices do not "
                f"compare. Fit both to the same complete rows{otherwise}."
            )


def _difference(a: Fit, b: Fit) -> str | None:
    if a.n != b.n:
        return f"different rows (N = {a.n:,.0f} and {b.n:,.0f})"
    if a.y is not None and b.y is not None and len(a.y) == len(b.y):
        left, right = pd.Series(a.y, a.rows), pd.Series(b.y, b.rows)
        if a.rows is not None and b.rows is not None and not a.rows.equals(b.rows):
            if not (a.rows.isin(b.rows).all() and b.rows.isin(a.rows).all()):
                return "different rows (the same number, but not the same ones)"
            left, right = (s.sort_values().sort_index(kind="stable") for s in (left, right))
        if not np.array_equal(left, right):
            return "different outcomes or rows"
    is_printed = a.observations is None or b.observations is None  # and so rounded
    if not np.isclose(a.ll_null, b.ll_null, rtol=5e-3 if is_printed else 1e-8):
        return "different outcomes, weights or offsets (their null models differ)"
    return None
