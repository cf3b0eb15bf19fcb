"""A model's coefficients on the user's own columns, and those that separation makes infinite."""

import numpy as np
import pandas as pd

from .design_matrix import constant_columns, invert
from .estimate import Estimate

# Separation leaves a coefficient's variance at least this many times what it is near the null.
INFINITE_VARIANCE = 1e4


def tabulate_coefficients(estimate: Estimate, covariance: np.ndarray) -> pd.DataFrame:
    """Return each column's `coefficient` and `standard_error`, and flags `slope` and `infinite`.

    A column that is redundant, or whose coefficient is infinite, has NaN for both numbers.
    """
    likelihood, design, basis = estimate.likelihood, estimate.design, estimate.basis
    columns = np.tile(np.arange(len(design.names)), likelihood.equations)
    transform = np.kron(np.eye(likelihood.equations), basis.transform)
    to_columns = np.zeros((len(columns), len(estimate.top.theta)))  # thresholds are left out
    to_columns[np.isin(columns, basis.kept), : len(transform)] = transform

    def variances(covariance: np.ndarray) -> np.ndarray:
        return np.vecdot(to_columns @ covariance, to_columns)

    infinite = np.zeros(len(columns), bool)
    if estimate.separated:
        near_null = variances(invert(likelihood.evaluate(likelihood.start()).information))
        infinite = variances(estimate.model_covariance) > INFINITE_VARIANCE * near_null
    finite = np.isin(columns, basis.kept) & ~infinite
    table = pd.DataFrame(
        {
            "coefficient": np.where(finite, to_columns @ estimate.top.theta, np.nan),
            "standard_error": np.sqrt(np.where(finite, variances(covariance), np.nan)),
            "slope": ~np.isin(columns, constant_columns(design.x)[:1]),
            "infinite": infinite,
        },
        likelihood.coefficient_names(design.names),
    )
    return table.iloc[1:] if likelihood.has_baseline else table


def separation_causes(estimate: Estimate, table: pd.DataFrame) -> list[str]:
    """Name what tells the outcome by itself or, failing that, each term with an infinite slope."""
    infinite = set(table.index[table["infinite"]])
    terms = [
        t for t in estimate.design.terms if infinite.intersection(estimate.coefficient_names(t))
    ]
    y, weights, _, p, _ = estimate.observations
    causes = []
    for term in terms if p is not None else ():
        x = estimate.design.x[:, term.columns]
        for level, values in term.levels:
            rows = (x == values).all(axis=1)
            if rows.any() and np.ptp(y[rows]) == 0:
                events = "only events" if y[rows][0] else "no events"
                causes.append(
                    f"{term.name} = {level!r} has {events} (N = {weights[rows].sum():,.0f})"
                )
        if not term.levels and x.shape[1] == 1:
            events, others = x[y == 1], x[y == 0]
            if events.min() >= others.max() or events.max() <= others.min():
                causes.append(f"some values of {term.name} tell the outcome exactly")
    return causes or [f"{term.name} has no finite slope" for term in terms]
