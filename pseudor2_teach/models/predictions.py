"""Read any model's predicted probabilities."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import logit, xlogy

from .._arguments import quoted_list, whole_number
from ..estimation.likelihood import Observations
from ..estimation.links import Link
from ..scores import Scores, binary_null_ll, binary_summaries
from ..tables.columns import as_pandas
from ..tables.outcomes import Label, code_outcome, frequencies, is_proportion, label_key
from .labels import Labels

IMPOSSIBLE = (
    "Some rows got probability 0 for what happened, so the log-likelihood is minus infinity and "
    "the indices that need it are left out."
)


class ScoredPredictions(NamedTuple):
    """The parts of a `Fit` that probabilities alone can give."""

    scores: Scores
    observations: Observations
    labels: Labels
    remarks: tuple[str, ...] = ()


def read_predictions(
    y: ArrayLike, p: ArrayLike, k: int | None, weights: ArrayLike | None, event: Label | None
) -> ScoredPredictions:
    """Score the probabilities `p` against the outcomes `y`. See `Fit.from_predictions`."""
    k = None if k is None else whole_number("k", k, 0, 10**9)
    parts, rows = _aligned({"y": y, "p": p} | ({} if weights is None else {"weights": weights}))
    if parts["y"].shape[1] > 1 or parts.get("weights", parts["y"]).shape[1] > 1:
        raise ValueError("y and weights must each be one column, with a value for each row.")
    counts = frequencies(parts.get("weights", np.ones(len(parts["y"]))), "weights").ravel()
    used = counts > 0
    if not used.any():
        raise ValueError("There are no rows: y is empty, or every weight is zero.")
    outcomes, table = parts["y"].iloc[used, 0], parts["p"][used]
    if is_proportion(outcomes):
        raise ValueError(
            "y holds values between 0 and 1. The order is from_predictions(y, p): outcomes first. "
            "For groups, give a row of events and a row of non-events, with their sizes as weights."
        )
    name = outcomes.name if isinstance(outcomes.name, str) else "y"
    labels = Labels(name, event, None if rows is None else rows[used], table_rows=int(used.sum()))
    read = _categorical if table.shape[1] > 2 else _binary
    found = read(outcomes, table, counts[used], k, labels)
    if found.scores.ll_full == -np.inf:
        found = found._replace(remarks=(*found.remarks, IMPOSSIBLE))
    if k is not None and found.scores.ll_full < found.scores.ll_null * (1 + 1e-6):
        raise ValueError(
            "k= says that a model was fitted to these rows, but p predicts them worse than their "
            "base rate does, which no such fit can. Check that the rows are in the same order and "
            "that p is the event's probability. If these are new rows, leave out k."
        )
    return found


def _aligned(given: dict[str, Any]) -> tuple[dict[str, pd.DataFrame], pd.Index | None]:
    """Return each argument as a table, with the rows of pandas objects matched by index."""
    tables: dict[str, pd.DataFrame] = {}
    rows = None
    for name, values in given.items():
        if np.ndim(as_pandas(values)) not in (1, 2):
            raise TypeError(f"{name} must hold a value for each row; got {type(values).__name__}.")
        table = pd.DataFrame(as_pandas(values))
        if tables and len(table) != len(tables["y"]):
            raise ValueError(f"y has {len(tables['y']):,} rows, but {name} has {len(table):,}.")
        if isinstance(values, pd.Series | pd.DataFrame):
            rows = table.index if rows is None else rows
            if not table.index.equals(rows):
                if not (rows.is_unique and rows.isin(table.index).all()):
                    raise ValueError(
                        f"The index of {name} does not match the others, so rows cannot be paired. "
                        "If they are already in the same order, pass .to_numpy() of each."
                    )
                if any(index.equals(pd.RangeIndex(len(rows))) for index in (rows, table.index)):
                    raise ValueError(
                        f"y and {name} have their index in different orders, and one of them is "
                        "just 0, 1, 2, …, so it may be a fresh index and not the rows' own. To "
                        "pair them by position, pass .to_numpy() of each; by label, .sort_index()."
                    )
                table = table.loc[rows]
        if missing := int(table.isna().any(axis=1).sum()):
            raise ValueError(f"{name} is missing in {missing:,} of the rows. Drop them first.")
        tables[name] = table
    return tables, rows


def _probabilities(table: pd.DataFrame) -> np.ndarray:
    p = table.apply(pd.to_numeric, errors="coerce").to_numpy(float, copy=True)
    if np.isnan(p).any() or np.isin(p, range(-1, 10)).all():
        raise ValueError(
            "p looks like class labels or text, not probabilities. Use predict_proba(X), not "
            "predict(X). A model that really predicts only 0 and 1 has no useful likelihood."
        )
    if p.min() < 0 or p.max() > 1:
        cause = "logits or scores: use predict_proba, or apply scipy.special.expit"
        if p.min() >= 0 and p.max() <= 100:
            cause = f"percentages: divide by 100. Or they may be {cause}"
        raise ValueError(
            f"Probabilities lie between 0 and 1, but p runs from {p.min():.4g} to {p.max():.4g}. "
            f"These may be {cause}."
        )
    if p.shape[1] > 1 and not np.allclose(p.sum(axis=1), 1, atol=1e-4):
        raise ValueError("p has a column for each class, so each of its rows must add up to 1.")
    return p


def _by_class(y: pd.Series, table: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Return the column of each row's class, and the probabilities.

    Columns are matched by name if they are named for the classes. Otherwise they are in sorted
    order, as scikit-learn has them, unless their names or the categories of `y` suggest another.
    """
    p, order = _probabilities(table), list(table.columns)
    column, classes = pd.factorize(np.asarray(y), sort=True)
    if order != list(range(p.shape[1])):
        place = {label_key(name): j for j, name in enumerate(order)}
        if len(place) == len(order) and all(label_key(label) in place for label in classes):
            return np.array([place[label_key(label)] for label in classes])[column], p
    elif y.dtype == "category" and len(order) > 2:  # statsmodels keeps the categories' order
        order = list(y.cat.categories)
    if len(classes) != p.shape[1] or not pd.Index(order).is_monotonic_increasing:
        raise ValueError(
            f"Cannot tell which of the {p.shape[1]} columns of p goes with which class of y: "
            f"{quoted_list(classes)}. Pass a DataFrame whose columns are named for the classes."
        )
    return column, p


def _log_likelihood(observed: np.ndarray, weights: np.ndarray) -> float:
    return float(xlogy(weights, observed).sum())


def _binary(
    y: pd.Series, table: pd.DataFrame, weights: np.ndarray, k: int | None, labels: Labels
) -> ScoredPredictions:
    coded, event = code_outcome(y, str(labels.outcome), labels.event)
    if table.shape[1] == 2:
        column, both = _by_class(y, table)
        p, observed = both[:, column[coded.argmax()]], both[np.arange(len(y)), column]
    else:
        p = _probabilities(table)[:, 0]
        observed = np.where(coded, p, 1 - p)
    n, summaries = round(weights.sum()), binary_summaries(coded, p, None, weights)
    ll_null, ll_full = binary_null_ll(n, summaries["base_rate"]), _log_likelihood(observed, weights)
    remarks = []
    if summaries["p_events"] < summaries["p_non_events"] - 1e-12:
        remarks.append(f"Events got lower probabilities than non-events. Is p that of {event!r}?")
    return ScoredPredictions(
        Scores(link=None, n=n, k=k, ll_null=ll_null, ll_full=ll_full, **summaries),
        Observations(coded, weights, logit(p), p, round(weights @ coded)),
        labels._replace(event=event),
        tuple(remarks),
    )


def scored(
    y: np.ndarray, weights: np.ndarray, eta: np.ndarray, link: Link
) -> tuple[Scores, Observations, tuple[str, ...]]:
    """Score held-out linear predictors, which may be infinite, against outcomes of 0 and 1."""
    p, certain = link.probability(eta), np.isinf(eta)
    ll = link.derivatives(np.where(certain, 0, eta), 2 * y - 1)[0]
    ll_full = float(weights @ np.where(certain, np.where((eta > 0) == y, 0, -np.inf), ll))
    n, summaries = round(weights.sum()), binary_summaries(y, p, None, weights)
    ll_null = binary_null_ll(n, summaries["base_rate"])
    return (
        Scores(n=n, k=None, ll_null=ll_null, ll_full=ll_full, **summaries),
        Observations(y, weights, eta, p, round(weights @ y)),
        (IMPOSSIBLE,) * (ll_full == -np.inf),
    )


def _categorical(
    y: pd.Series, table: pd.DataFrame, weights: np.ndarray, k: int | None, labels: Labels
) -> ScoredPredictions:
    column, p = _by_class(y, table)
    counts, n = np.bincount(column, weights), round(weights.sum())
    if np.count_nonzero(counts) == 1:
        raise ValueError("The outcome is constant, so there is nothing to explain.")
    ll_null = float(xlogy(counts, counts / n).sum())
    ll_full = _log_likelihood(p[np.arange(len(y)), column], weights)
    scores = Scores(family="multinomial", link=None, n=n, k=k, ll_null=ll_null, ll_full=ll_full)
    return ScoredPredictions(scores, Observations(column, weights), labels._replace(event=None))
