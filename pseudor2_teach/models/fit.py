"""`Fit`: one model's scores, with its rows, its labels and its notes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .._text import Printable
from ..estimation.coefficients import separation_causes, tabulate_coefficients
from ..estimation.estimate import Estimate
from ..estimation.families import FAMILIES
from ..estimation.likelihood import Likelihood, Observations
from ..estimation.links import LINKS
from ..estimation.variance import Variance, overdispersion
from ..scores import NotDefinedError, Scores
from ..tables.new_rows import FittedFormula
from ..tables.outcomes import Label
from .labels import Labels
from .predictions import read_predictions

Table = TypeVar("Table", pd.DataFrame, pd.Series)

NOT_NESTED = (
    "The model has no intercept, so it is not nested in the null model, which has one. An index "
    "can be negative, and the indices have no p-values or intervals."
)


class StatsmodelsResult(Protocol):
    """What the ``.fit()`` of a statsmodels model returns."""

    model: object
    params: ArrayLike


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Fit(Scores, Printable):
    """One fitted model, in the form that every function of the package reads.

    Make one with `logistic`, `from_printout`, `Fit.from_model` or `Fit.from_predictions`. For the
    likelihood indices alone, the four numbers below are enough.

    Parameters
    ----------
    n : int
        N, the number of observations.
    k : int or None
        The number of slopes, which leaves out the intercept.
    ll_null, ll_full : float
        LL₀ and LL: the log-likelihoods of the intercept-only model and of the fitted one.

    Attributes
    ----------
    outcome, event, n_events, base_rate
        The outcome's name, the value that counts as the event, its count and its share.
    dropped : int
        How many rows were left out because they lacked a value.
    missing : dict
        How many rows lacked each column.
    y, p, eta, weights, rows
        Row by row: the outcome, the event's probability, the linear predictor, the frequency and
        the row's label. A group of trials appears twice, as its events and its non-events.
    X : ndarray
        The design matrix for those rows, without redundant columns.
    coefficients, standard_errors : Series
        By column name. A column that is redundant, or has no finite coefficient, has NaN.
    notes : tuple of str
        What a reader must know before trusting the numbers.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> pt.mcfadden(pt.Fit(n=200, k=3, ll_null=-120.0, ll_full=-90.0))
    0.25
    """

    n: int
    k: int | None
    ll_null: float
    ll_full: float
    labels: Labels = Labels()
    observations: Observations | None = None
    estimate: Estimate | None = None
    variance: Variance | None = None  # None if the rows are taken to be as the family assumes
    remarks: tuple[str, ...] = ()
    formula: FittedFormula | None = None
    g_rounding: float = 0  # how far a printout's rounding could move G
    slopes_refitted: int = 0  # for each fold, if these are cross-validated predictions
    design_effect: float = 1  # of those slopes

    @classmethod
    def from_model(cls, result: StatsmodelsResult) -> Fit:
        """Read a fitted statsmodels model.

        Only its data and its estimates are read. The log-likelihoods are computed afresh, so
        that they mean the same for every class of model.

        Parameters
        ----------
        result : a statsmodels result
            From ``Logit``, ``Probit``, ``MNLogit``, ``OrderedModel``, ``Poisson``, ``OLS``,
            ``PHReg``, or a binomial, Poisson or Gaussian ``GLM``.

        Returns
        -------
        Fit

        Examples
        --------
        >>> import pseudor2_teach as pt, statsmodels.api as sm, statsmodels.formula.api as smf
        >>> students = sm.datasets.spector.load_pandas().data
        >>> pt.Fit.from_model(smf.probit("GRADE ~ GPA", students).fit(disp=0))
        Fit(binomial probit, N = 32, k = 1, LL = -16.405, LL₀ = -20.592)
        Event: GRADE = 1. Rows dropped: 0.
        """
        from .statsmodels_results import read_result  # importing statsmodels takes a second

        return cls.from_estimate(*read_result(result))

    @classmethod
    def from_predictions(
        cls,
        y: ArrayLike,
        p: ArrayLike,
        *,
        k: int | None = None,
        weights: ArrayLike | None = None,
        event: Label | None = None,
    ) -> Fit:
        """Score any model's probabilities against the outcomes that happened.

        The null model always predicts the base rate of `y`.

        Parameters
        ----------
        y : array-like
            The outcome of each row.
        p : array-like
            The event's probability, or a column for each class as ``predict_proba`` gives it.
        k : int, optional
            The number of slopes, if the model was fitted to these same rows. Without it the
            predictions count as held out.
        weights : array-like, optional
            How many observations each row stands for.
        event : optional
            The value of `y` whose probability is `p`. The default is as in `logistic`.

        Returns
        -------
        Fit

        Examples
        --------
        >>> import pseudor2_teach as pt
        >>> round(pt.tjur(pt.Fit.from_predictions([0, 0, 1, 1], [0.1, 0.4, 0.6, 0.9])), 3)
        0.5
        """
        scores, observations, labels, remarks = read_predictions(y, p, k, weights, event)
        return cls(**vars(scores), labels=labels, observations=observations, remarks=remarks)

    @classmethod
    def from_estimate(
        cls,
        estimate: Estimate,
        labels: Labels,
        variance: Variance | None = None,
        remarks: tuple[str, ...] = (),
    ) -> Fit:
        """Build the `Fit` of a maximised likelihood. `logistic` and `from_model` both end here."""
        if aliased := ", ".join(estimate.aliased):
            remarks = (f"Left out, as earlier columns determine them: {aliased}.", *remarks)
        return cls(
            **vars(estimate.scores()),
            labels=labels,
            observations=estimate.observations,
            estimate=estimate,
            variance=variance,
            remarks=remarks,
        )

    def predict(self, data: pd.DataFrame) -> pd.Series:
        """Give the event's probability for new rows.

        Parameters
        ----------
        data : DataFrame
            A table with the model's predictors. It need not have the outcome.

        Returns
        -------
        Series
            The probabilities, with the index of `data`. A row that lacks a value gets NaN.

        Examples
        --------
        >>> import pandas as pd, pseudor2_teach as pt, statsmodels.api as sm
        >>> fit = pt.logistic("GRADE ~ GPA", sm.datasets.spector.load_pandas().data)
        >>> fit.predict(pd.DataFrame({"GPA": [2.5, 3.5]})).round(2).tolist()
        [0.07, 0.56]
        """
        if self.formula is None or self.estimate is None:
            raise NotDefinedError(
                "Only a fit from logistic() can predict. A statsmodels result has its own predict."
            )
        complete, x, offset = self.formula.evaluate(data, self.n)
        p = np.full(len(complete), np.nan)
        p[complete] = LINKS[str(self.link)].probability(self.estimate.linear_predictor(x, offset))
        return pd.Series(p, getattr(data, "index", None), name=self.labels.event_in_words)

    def require_estimate(self, purpose: str) -> Estimate:
        """Return the estimate, or say that `purpose` cannot do without one."""
        if self.estimate is None:
            raise NotDefinedError(
                f"{purpose} needs the model itself, and this fit has only its results. "
                "Use logistic() or Fit.from_model()."
            )
        return self.estimate

    def require_predictions(
        self, purpose: str
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Return each row's linear predictor, probability, events and trials."""
        rows = self.observations
        if rows is None or rows.eta is None or rows.p is None:
            raise NotDefinedError(
                f"{purpose} needs a binary outcome with its predictions; this {self.family} fit "
                "has none."
            )
        return rows.eta, rows.p, rows.y * rows.weights, rows.weights

    def require_clusters(self, purpose: str) -> np.ndarray | None:
        """Return the clusters that are independent of each other, or None if the rows are."""
        variance = self.index_variance
        if variance and not variance.resamplable:
            raise NotDefinedError(
                f"{purpose} needs independent rows or one set of clusters, and this model's "
                "covariance allows for another kind of dependence."
            )
        return variance.clusters if variance else None

    @property
    def kind(self) -> type[Likelihood]:
        """The class of this fit's family, which knows how it differs from the others."""
        return FAMILIES[self.family]

    @property
    def outcome(self) -> str | None:
        return self.labels.outcome

    @property
    def event(self) -> Label | None:
        return self.labels.event

    @property
    def rows(self) -> pd.Index | None:
        return self.labels.rows

    @property
    def dropped(self) -> int:
        return self.labels.dropped

    @property
    def missing(self) -> dict[str, int]:
        return dict(self.labels.missing)

    @property
    def y(self) -> np.ndarray | None:
        return self.observations.y if self.observations else None

    @property
    def weights(self) -> np.ndarray | None:
        return self.observations.weights if self.observations else None

    @property
    def eta(self) -> np.ndarray | None:
        return self.observations.eta if self.observations else None

    @property
    def p(self) -> np.ndarray | None:
        return self.observations.p if self.observations else None

    @property
    def n_events(self) -> int | None:
        if self.observations:
            return self.observations.n_events
        return None if self.base_rate is None else int(np.round(self.base_rate * self.n))

    @property
    def X(self) -> np.ndarray | None:
        return self.estimate.design.x[:, self.estimate.basis.kept] if self.estimate else None

    @cached_property
    def coefficient_table(self) -> pd.DataFrame | None:
        if self.estimate is None:
            return None
        if self.variance is None:
            return tabulate_coefficients(self.estimate, self.estimate.model_covariance)
        table = tabulate_coefficients(self.estimate, self.variance.covariance(self.estimate))
        for term in self.estimate.design.terms:
            if term.name in self.variance.untestable:
                table.loc[self.estimate.coefficient_names(term), "standard_error"] = np.nan
        return table

    def _coefficient_column(self, name: str) -> pd.Series | None:
        table = self.coefficient_table
        if table is None or table["coefficient"].isna().all():
            return None
        return self.captioned(table[name].copy(), event=True)

    @property
    def coefficients(self) -> pd.Series | None:
        return self._coefficient_column("coefficient")

    @property
    def standard_errors(self) -> pd.Series | None:
        return self._coefficient_column("standard_error")

    @property
    def dispersion(self) -> float | None:
        """Pearson's statistic over its df: near 1 if the groups or counts vary as assumed."""
        pearson = self.estimate.pearson if self.estimate else None
        return pearson.dispersion if pearson else None

    @property
    def overdispersed(self) -> bool:
        return bool(self.estimate and overdispersion(self.estimate))

    @property
    def index_variance(self) -> Variance | None:
        """The variance behind the indices' intervals and the bootstrap.

        Tests follow a statsmodels result even where it ignores overdispersion. These do not.
        """
        return self.variance or (overdispersion(self.estimate) if self.estimate else None)

    @cached_property
    def separation_note(self) -> str:
        causes = []
        if self.estimate and self.coefficient_table is not None:
            causes = separation_causes(self.estimate, self.coefficient_table)
        cause = "; ".join(causes[:6]) + ("; and more" if causes[6:] else "")
        return (
            f"The data are separated: {cause or 'the predictors tell some outcomes exactly'}. "
            "The indices are their limiting values, and infinite coefficients are left out."
        )

    @property
    def notes(self) -> tuple[str, ...]:
        notes = [self.separation_note] if self.separated else []
        notes += [NOT_NESTED] * (not self.nested)
        if self.variance:
            notes.append(
                f"Standard errors, tests and intervals allow for {self.variance.description}."
            )
            if names := ", ".join(self.variance.untestable):
                notes.append(
                    f"No standard error or test for {names}: a level is in only one cluster."
                )
        elif self.overdispersed:
            notes.append(
                f"The data are overdispersed (Pearson χ²/df = {self.dispersion:.1f}). The p-values "
                "are your model's own, which ignores that: refit it as a GLM with scale='X2'."
            )
        return (*notes, *self.remarks)

    def captioned(self, table: Table, *, event: bool = False, tests: bool = False) -> Table:
        """Head a table of results with whatever qualifies them, so that it travels with them."""
        words = [f"event: {self.labels.event_in_words}"] * (event and self.event is not None)
        words += ["separated data"] * bool(self.separated) + ["no intercept"] * (not self.nested)
        if tests and self.variance:
            words.append(self.variance.in_a_word)
        elif tests and self.overdispersed:
            words.append("ignores overdispersion")
        if not words:
            return table
        return table.rename_axis("; ".join(words), axis=table.ndim - 1)

    def __repr__(self) -> str:
        kind = " ".join(filter(None, [self.family, self.link]))
        if np.ndim(self.ll_full):
            return f"Fit({kind}, a batch of {np.size(self.ll_full):,})"
        slopes = "held out" if self.k is None else f"k = {self.k}"
        parts = [kind, self.labels.size_in_words(self.n), slopes]
        parts += [f"LL = {self.ll_full:.3f}", f"LL₀ = {self.ll_null:.3f}"]
        lines, dropped = [f"Fit({', '.join(parts)})"], self.labels.dropped_in_words
        if self.event is not None:
            lines.append(f"Event: {self.labels.event_in_words}. Rows dropped: {dropped}.")
        elif self.dropped:
            lines.append(f"Rows dropped: {dropped}.")
        return "\n".join([*lines, *self.notes])
