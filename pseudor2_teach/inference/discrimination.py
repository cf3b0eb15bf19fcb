"""How well predictions tell events from non-events: classification and the ROC curve."""

from __future__ import annotations

import numpy as np
import pandas as pd

from .._arguments import number_between
from ..models.fit import Fit
from ..models.fit_like import FitLike, as_fit

TIE = 1e-9  # linear predictors this close differ only by rounding


def classification_table(fit: FitLike, threshold: float = 0.5) -> pd.DataFrame:
    """Count outcomes against yes-or-no predictions.

    When events are rare, predicting none of them is already accurate, so read the first two rows
    and not only the last. See lesson 11.

    Parameters
    ----------
    fit : Fit or statsmodels result
        A model of a binary outcome, or its predictions.
    threshold : float
        A probability at or above this predicts an event.

    Returns
    -------
    DataFrame
        The rows `non_event`, `event` and `all`, counted in `predicted_non_event` and
        `predicted_event`. `correct` holds the specificity, the sensitivity and the accuracy.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.Fit.from_predictions([0, 0, 1, 1], [0.1, 0.6, 0.7, 0.9])
    >>> pt.classification_table(fit)["correct"].to_dict()
    {'non_event': 0.5, 'event': 1.0, 'all': 0.75}
    """
    threshold = number_between("threshold", threshold, 0, 1, closed=True)
    fit = as_fit(fit)
    _, p, events, trials = fit.require_predictions("A classification table")
    called = p >= threshold * (1 - 1e-12)
    counts = np.array([[side @ ~called, side @ called] for side in (trials - events, events)])
    right = np.append(counts.diagonal(), counts.trace())
    counts = np.vstack([counts, counts.sum(axis=0)]).round().astype(int)
    index = pd.Index(["non_event", "event", "all"], name="observed")
    table = pd.DataFrame(counts, index, ["predicted_non_event", "predicted_event"])
    return fit.captioned(table.assign(correct=right / counts.sum(axis=1)), event=True)


def _ranked(eta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows from the highest prediction down, and which of them end a run of ties."""
    order = np.argsort(eta)[::-1]  # η still ranks probabilities that have rounded to 0 or 1
    return order, np.append(eta[order[1:]] < eta[order[:-1]] - TIE, True)


def placements(fit: Fit) -> np.ndarray:
    """Return the share of the other outcome's rows that each row is in the right order with."""
    eta, _, events, trials = fit.require_predictions("The AUC")
    order, ends = _ranked(eta)
    rank = np.empty(len(eta), int)
    rank[order] = ends.cumsum() - ends
    tied = (np.bincount(rank, side) / side.sum() for side in (events, trials - events))
    events_above, others_above = (share.cumsum() - share / 2 for share in tied)
    return np.where(events > 0, 1 - others_above[rank], events_above[rank])


def roc_curve(fit: FitLike) -> pd.DataFrame:
    """Trace both error rates as the threshold for predicting an event comes down.

    The true positive rate is the share of events at or above the threshold. The false positive rate
    is the same share among non-events. `plot_roc` draws the one against the other.

    Parameters
    ----------
    fit : Fit or statsmodels result
        A model of a binary outcome, or its predictions.

    Returns
    -------
    DataFrame
        A row for each distinct prediction, after a first row at (0, 0): `threshold`,
        `false_positive_rate` and `true_positive_rate`.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.Fit.from_predictions([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])
    >>> pt.roc_curve(fit)["true_positive_rate"].tolist()
    [0.0, 0.5, 0.5, 1.0, 1.0]
    """
    fit = as_fit(fit)
    eta, p, events, trials = fit.require_predictions("The ROC curve")
    order, ends = _ranked(eta)
    hits, alarms = (np.append(0, side[order].cumsum()[ends]) for side in (events, trials - events))
    curve = pd.DataFrame(
        {
            "threshold": np.append(np.inf, p[order[ends]]),
            "false_positive_rate": alarms / alarms[-1],
            "true_positive_rate": hits / hits[-1],
        }
    )
    return fit.captioned(curve, event=True)


def auc(fit: FitLike) -> float:
    """Give the area under the ROC curve.

    It is the chance that a randomly chosen event gets a higher predicted probability than a
    randomly chosen non-event, with ties counting half. It depends only on the order of the
    predictions, so it cannot tell whether they are calibrated. See lesson 11.

    Parameters
    ----------
    fit : Fit or statsmodels result
        A model of a binary outcome, or its predictions.

    Returns
    -------
    float
        0.5 for predictions that are no better than chance, and 1 for a perfect order.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.Fit.from_predictions([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])
    >>> pt.auc(fit)
    0.75
    """
    curve = roc_curve(fit)
    return float(np.trapezoid(curve["true_positive_rate"], curve["false_positive_rate"]))
