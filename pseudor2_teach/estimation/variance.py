"""How much the estimates vary, where the model's own answer would be wrong.

A likelihood assumes independent rows that vary exactly as much as its family says. Clustered rows,
overdispersed counts, and a covariance that the user chose each replace that assumption.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from .design_matrix import Term, invert
from .estimate import Estimate
from .likelihood import GeneralisedLinear


@dataclass(frozen=True, eq=False)
class Variance:
    """A way to find the covariance of a model's parameters, in their basis.

    Attributes
    ----------
    description : str
        For the reader, such as "clustering by school (160 clusters)".
    df : float
        The degrees of freedom of t and F tests. It is infinite for z and χ² tests.
    reported : ndarray, optional
        The covariance itself, from the user's own model.
    scale : float, optional
        Otherwise, a factor on the model-based covariance.
    clusters : ndarray, optional
        Each row's cluster, numbered from 0. With neither of the above, they give the covariance.
    resamplable : bool
        Whether rows, or the clusters, are independent. It is false for a time series, say.
    untestable : tuple of str
        Terms with a level that only one cluster has. That cluster's residuals then add up to zero,
        so a clustered standard error would be far too small.
    """

    description: str
    df: float = np.inf
    reported: np.ndarray | None = None
    scale: float | None = None
    clusters: np.ndarray | None = None
    resamplable: bool = True
    untestable: tuple[str, ...] = ()

    @property
    def in_a_word(self) -> str:
        return "scaled" if self.scale else "robust" if self.clusters is None else "clustered"

    def covariance(self, estimate: Estimate) -> np.ndarray:
        if self.reported is not None:
            return self.reported
        covariance = estimate.model_covariance
        if self.scale is not None or self.clusters is None:
            return (self.scale or 1) * covariance
        likelihood = estimate.likelihood
        assert isinstance(likelihood, GeneralisedLinear)
        row_scores = likelihood.row_derivatives(likelihood.eta(estimate.top.theta), likelihood.y)[1]
        scores = sum_clusters(likelihood.x, likelihood.weights * row_scores, self.clusters)
        sandwich = covariance @ scores.T @ scores @ covariance
        return sandwich * len(scores) / (len(scores) - 1)

    def for_fewer_terms(self) -> Variance:
        """Return the variance of a model with some of the same terms, on the same rows."""
        return replace(self, reported=None)


def sum_clusters(values: np.ndarray, weights: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    """Return the weighted sum of the rows of `values` within each cluster."""
    return sparse.csr_array((weights, (clusters, np.arange(len(clusters))))) @ values


def terms_in_one_cluster(estimate: Estimate, clusters: np.ndarray) -> tuple[str, ...]:
    """Name each factor or dummy that has a level found in only one cluster."""

    def is_alone(rows: np.ndarray) -> bool:
        return bool(rows.any() and np.ptp(clusters[rows]) == 0)

    found = []
    for term in estimate.design.terms:
        x = estimate.design.x[:, term.columns]
        if term.levels:
            levels = ((x == values).all(axis=1) for _, values in term.levels)
        else:
            levels = (rows for column in x.T for rows in (column != 0, column != column.max()))
        found += [term.name] * any(map(is_alone, levels))
    return tuple(found)


def clustered(estimate: Estimate, clusters: np.ndarray, name: str) -> Variance:
    """Allow for rows that share a cluster, with the degrees of freedom of R's survey package."""
    count, parameters = int(clusters.max()) + 1, len(estimate.top.theta)
    if count <= parameters:
        raise ValueError(
            f"{name!r} has {count:,} clusters, too few to give standard errors for {parameters:,} "
            "coefficients. With only a few clusters, leave out cluster= and enter them as a "
            "factor instead. Do not do both."
        )
    description = f"clustering by {name} ({count:,} clusters)"
    return Variance(
        description,
        df=count - parameters,
        clusters=clusters,
        untestable=terms_in_one_cluster(estimate, clusters),
    )


def overdispersion(estimate: Estimate, *, significant: bool = True) -> Variance | None:
    """Allow for overdispersion as a quasi-likelihood does, if the data show any."""
    pearson = estimate.pearson
    if pearson is None or not (pearson.is_excessive if significant else pearson.is_high):
        return None
    return Variance(
        f"overdispersion (Pearson χ²/df = {pearson.dispersion:.1f})",
        df=pearson.df,
        scale=pearson.dispersion,
        clusters=estimate.likelihood.groups,
    )


@dataclass(frozen=True, eq=False)
class Contrasts:
    """What a larger model adds to a smaller one, as contrasts of unit model-based variance."""

    values: np.ndarray
    covariance: np.ndarray

    @classmethod
    def between(
        cls,
        estimate: Estimate,
        variance: Variance,
        smaller: list[Term],
        larger: list[Term],
        df: int,
    ) -> Contrasts:
        """Find the `df` contrasts between two sets of the estimate's terms."""
        # Multiplied by this root, the parameters have the identity as model-based covariance.
        size = np.sqrt(np.maximum(estimate.information.diagonal(), 1e-200))
        values, vectors = np.linalg.eigh(estimate.information / size / size[:, None])
        root = (vectors * np.sqrt(np.maximum(values, 1e-15))).T * size
        inner, outer = (root @ estimate.span(terms) for terms in (smaller, larger))
        inner, outer = (m / np.maximum(np.linalg.norm(m, axis=0), 1e-300) for m in (inner, outer))
        added = outer - inner @ np.linalg.lstsq(inner, outer, rcond=1e-12)[0]
        rows = np.linalg.svd(added, full_matrices=False)[0][:, :df].T @ root
        covariance = rows @ variance.covariance(estimate) @ rows.T
        if variance.untestable or estimate.separated:
            # Some contrasts have no residuals to show their variance. They keep the model's own.
            effects, axes = np.linalg.eigh(covariance)
            covariance = axes * np.maximum(effects, 1) @ axes.T
        return cls(rows @ estimate.top.theta, covariance)

    @property
    def design_effects(self) -> np.ndarray:
        """How many times larger each contrast's variance is than the model assumes."""
        return np.linalg.eigvalsh(self.covariance)

    @property
    def wald(self) -> float:
        """Wald's χ² for the hypothesis that all the contrasts are zero."""
        return float(self.values @ invert(self.covariance) @ self.values)
