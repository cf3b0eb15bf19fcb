"""A design matrix: its terms, its rank, and a basis of it that is safe to compute with."""

from typing import NamedTuple

import numpy as np

ALIASED = 1e-11  # a column is redundant when the earlier ones give all but this share of it


class Term(NamedTuple):
    """One term of a model: a numeric predictor, a whole factor or an interaction.

    A factor has `levels`: each one's name, with the values that it gives the term's columns.
    """

    name: str
    factors: frozenset[str]
    columns: list[int]
    levels: tuple[tuple[str, tuple[float, ...]], ...] = ()


class DesignMatrix(NamedTuple):
    """A model's columns `x`, as the user gave them."""

    x: np.ndarray
    names: list[str]
    terms: list[Term]

    def with_terms(self, kept: list[Term], intercept: bool) -> "DesignMatrix":
        """Return the columns of these terms alone, after an intercept if one is wanted."""
        x, names, terms = [np.ones((len(self.x), int(intercept)))], ["Intercept"] * intercept, []
        for term in kept:
            places = range(len(names), len(names) + len(term.columns))
            terms.append(term._replace(columns=list(places)))
            x.append(self.x[:, term.columns])
            names += [self.names[column] for column in term.columns]
        return DesignMatrix(np.hstack(x), names, terms)


class Basis(NamedTuple):
    """Independent, well-conditioned columns `x`, equal to ``original[:, kept] @ transform``."""

    x: np.ndarray
    kept: np.ndarray
    transform: np.ndarray

    def coordinates(self, original: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
        """Return the coefficients that give the same linear predictor from this basis."""
        if self.x is original:
            return coefficients
        return np.linalg.solve(self.x.T @ self.x, self.x.T @ (original @ coefficients))

    def has_intercept(self) -> bool:
        """Whether the columns include a constant or add up to one, as a full set of dummies do."""
        return bool(constant_columns(self.x)) or (
            len(basis_of(with_constant(self.x)).kept) == len(self.kept)
        )


def evenly_spaced(rows: int, most: int = 5000) -> slice:
    """Return a subsample of at most this many rows, spread over the whole table."""
    return slice(None, None, rows // most + 1)


def robust_scale(x: np.ndarray) -> np.ndarray:
    """Return each column's upper quartile of non-zero absolute values, which outliers spare."""
    columns = np.abs(x[evenly_spaced(len(x))]).T
    return np.array([np.quantile(c[c > 0], 0.75) if c.any() else 1 for c in columns])


def median_centred(x: np.ndarray) -> np.ndarray:
    """Return each column less its median."""
    return x - np.quantile(x[evenly_spaced(len(x))], 0.5, axis=0, method="lower")


def r_factor(x: np.ndarray) -> np.ndarray:
    """Return R of ``x = QR``: a small matrix whose columns have the lengths and angles of x's."""
    return np.asarray(np.linalg.qr(x, mode="r"))


def _well_conditioned(x: np.ndarray) -> bool:
    with np.errstate(all="ignore"):
        gram = x.T @ x
    if not np.isfinite(gram).all():
        raise ValueError("The predictors hold missing, infinite or astronomically large values.")
    size = np.sqrt(gram.diagonal())
    return bool(size.all() and (np.linalg.eigvalsh(gram / np.outer(size, size)) > 1e-5).all())


def basis_of(x: np.ndarray) -> Basis:
    """Drop each column that the earlier ones determine; orthonormalise the rest if need be."""
    kept = np.arange(x.shape[1])
    # Columns that are independent in a subsample are independent in the whole table.
    if _well_conditioned(x[evenly_spaced(len(x))]) or _well_conditioned(x):
        return Basis(x, kept, np.eye(len(kept)))
    all_columns = r_factor(x)
    size = np.linalg.norm(all_columns, axis=0)
    while True:
        r = r_factor(all_columns[:, kept])
        independent = np.abs(r.diagonal()) > ALIASED * size[kept[: len(r)]]
        if independent.all():
            break
        kept = np.delete(kept, independent.argmin())
    kept = kept[: len(r)]
    x = x[:, kept]
    if _well_conditioned(x):
        return Basis(x, kept, np.eye(len(kept)))
    transform = np.linalg.inv(r[:, : len(r)])
    return Basis(x @ transform, kept, transform)


def with_constant(x: np.ndarray) -> np.ndarray:
    """Return `x` after a column of ones."""
    return np.column_stack([np.ones(len(x)), x])


def constant_columns(x: np.ndarray) -> list[int]:
    """Return the columns that hold one value, other than zero."""
    likely = np.flatnonzero((x[:100] == x[0]).all(axis=0) & (x[0] != 0))
    return [int(j) for j in likely if (x[:, j] == x[0, j]).all()]


def invert(information: np.ndarray) -> np.ndarray:
    """Invert an information matrix, giving a flat direction a huge but finite variance."""
    size = np.sqrt(np.maximum(information.diagonal(), 1e-200))
    values, vectors = np.linalg.eigh(information / size / size[:, None])
    vectors = vectors / size[:, None]
    return vectors / np.maximum(values, 1e-15) @ vectors.T
