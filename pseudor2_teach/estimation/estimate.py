"""`Estimate`: a model at the top of its likelihood, with what it takes to refit it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from .._threads import one_blas_thread
from ..scores import Scores
from .design_matrix import Basis, DesignMatrix, Term, basis_of, constant_columns, invert
from .likelihood import Likelihood, Observations, Point
from .newton import maximise


@dataclass(frozen=True, eq=False)
class Estimate:
    """The maximum, `top`, of a likelihood whose columns are a `basis` of the user's `design`.

    Whatever else is asked for is computed on first use, so a refit costs only its Newton steps.
    """

    likelihood: Likelihood
    design: DesignMatrix
    basis: Basis
    top: Point

    @cached_property
    def separated(self) -> bool:
        return self.likelihood.is_separated(self.top)

    @cached_property
    def nested(self) -> bool:
        return self.basis.has_intercept()

    @property
    def k(self) -> int:
        return (len(self.basis.kept) - self.nested) * self.likelihood.equations

    @property
    def aliased(self) -> list[str]:
        """The names of the columns that earlier ones determine."""
        return [name for j, name in enumerate(self.design.names) if j not in self.basis.kept]

    @cached_property
    def ll_null(self) -> float:
        ll = self.likelihood.closed_form_null_ll()
        if ll is None:
            ll = maximise(replace(self.likelihood, x=np.ones((len(self.design.x), 1)))).ll
        if ll == np.inf or abs(ll) < 1e-10:
            raise ValueError("The null model already fits exactly, so there is nothing to explain.")
        return float(ll)

    @cached_property
    def observations(self) -> Observations:
        return self.likelihood.observations(self.top.theta)

    @one_blas_thread()
    def scores(self) -> Scores:
        if not len(self.basis.kept):
            raise ValueError("The model has neither an intercept nor a predictor.")
        likelihood, ll_full = self.likelihood, float(self.top.ll)
        if self.separated and ll_full > -1e-9 * likelihood.n:
            ll_full = 0.0  # the limit under complete separation
        if self.nested:  # rounding must not put a model below its own null
            ll_full = max(ll_full, self.ll_null) if self.k else self.ll_null
        return Scores(
            family=likelihood.family,
            link=likelihood.link,
            n=likelihood.n,
            k=self.k,
            ll_null=self.ll_null,
            ll_full=ll_full,
            separated=self.separated,
            nested=self.nested,
            **likelihood.summaries(self.top.theta, self.observations),
        )

    def with_terms(self, kept: list[Term]) -> Estimate:
        """Refit the model with some of its terms, on the same rows."""
        return maximum_likelihood(self.likelihood, self.design.with_terms(kept, self.nested))

    def with_weights(self, weights: np.ndarray) -> Estimate:
        """Refit the model with other frequencies for its rows, of which some may be zero."""
        used = weights > 0
        likelihood = replace(self.likelihood, weights=weights).subset(used)
        return maximum_likelihood(likelihood, self.design._replace(x=self.design.x[used]))

    def coefficient_table(self) -> pd.DataFrame:
        """Return each column's `coefficient` and `standard_error`, and whether it is a `slope`."""
        likelihood, design, basis = self.likelihood, self.design, self.basis
        transform = np.kron(np.eye(likelihood.equations), basis.transform)
        used = slice(len(transform))  # an ordinal model's thresholds come after these
        covariance = invert(likelihood.evaluate(self.top.theta).information)[used, used]
        if likelihood.least_squares:  # its variance is divided by the residual df, not by N
            covariance *= likelihood.n / max(likelihood.n - len(basis.kept), 1)
        columns = np.tile(np.arange(len(design.names)), likelihood.equations)
        kept = np.isin(columns, basis.kept)
        names = likelihood.coefficient_names(design.names)
        table = pd.DataFrame(np.nan, names, ["coefficient", "standard_error"])
        table.loc[kept, "coefficient"] = transform @ self.top.theta[used]
        table.loc[kept, "standard_error"] = np.sqrt(np.diag(transform @ covariance @ transform.T))
        table["slope"] = ~np.isin(columns, constant_columns(design.x)[:1])
        return table.iloc[1:] if likelihood.has_baseline else table


def on_basis(likelihood: Likelihood, design: DesignMatrix) -> tuple[Likelihood, Basis]:
    """Check the data, and give the likelihood independent columns that span `design`."""
    if not likelihood.outcome_varies():
        raise ValueError(
            "The outcome is constant in the rows that the model used, so there is nothing "
            "to explain. Check how it is coded, and which rows were dropped."
        )
    if not np.isfinite(likelihood.offset).all():
        raise ValueError("The offset or exposure has missing or infinite values, or log(0).")
    basis = basis_of(design.x)
    return replace(likelihood, x=basis.x), basis


@one_blas_thread()
def maximum_likelihood(likelihood: Likelihood, design: DesignMatrix) -> Estimate:
    """Fit the columns of `design` to the outcomes in `likelihood`."""
    likelihood, basis = on_basis(likelihood, design)
    return Estimate(likelihood, design, basis, maximise(likelihood))
