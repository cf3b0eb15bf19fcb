"""Read binary outcomes as people record them: two labels, or counts of events and trials."""

import re
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from .._arguments import quoted_list

# A value of an outcome, such as 1, True or "yes".
Label: TypeAlias = str | float | bool

AFFIRMATIVE = {
    "yes",
    "y",
    "t",
    1.0,
    "+",
    "case",
    "cases",
    "abnormal",
    "j",
    "ja",
    "oui",
    "si",
    "sí",
    "sim",
}
NEGATIVE = (
    r"controls?|none|nein|non|(no|not|never|without|did ?n.?t|does ?n.?t|did not|does not)\b.*"
)
NEGATING_PREFIX = r"(non|not|no|un|dis|in|im|ir|il)[-_ ]?"
NOT_FOR_SURVEY_WEIGHTS = (
    " A weight here says how many identical observations a row stands for. Do not round survey "
    "weights: N would become the population's size, and every interval far too narrow. They need "
    "a survey package, such as R's."
)


def frequencies(values: Any, what: str) -> np.ndarray:
    """Return counts as floats, refusing anything but whole numbers from zero up."""
    counts = np.asarray(values, dtype=float)
    if not np.isfinite(counts).all():
        raise ValueError(f"{what} must be finite, but some are missing or infinite.")
    if (counts < 0).any():
        raise ValueError(
            f"{what} must not be negative; found {quoted_list(counts[counts < 0], 3)}."
        )
    whole = counts.round()
    if (fractional := np.abs(counts - whole) > 1e-9 * counts).any():
        survey = NOT_FOR_SURVEY_WEIGHTS if "weights" in what else ""
        raise ValueError(
            f"{what} are counts of observations, which are whole numbers; found fractional values "
            f"such as {quoted_list(counts[fractional], 3)}.{survey}"
        )
    return whole


def label_key(label: Any) -> float | str:
    """Return the same key for a label, whatever its type, letter case or spacing."""
    try:
        return float(label)
    except (TypeError, ValueError):
        text = " ".join(str(label).split()).casefold()
        return {"true": 1.0, "false": 0.0}.get(text, text)


def is_proportion(values: pd.Series) -> bool:
    """Whether an outcome holds shares between 0 and 1, and not just two codes."""
    if not pd.api.types.is_float_dtype(values):
        return False
    shares = values.to_numpy(float)
    return bool(((shares > 0) & (shares < 1)).any() and shares.min() >= 0 and shares.max() <= 1)


def _too_many(name: str, labels: Any) -> ValueError:
    return ValueError(
        f"The outcome {name!r} must have two values, but it has {len(labels):,}: "
        f"{quoted_list(labels)}. Recode it, or set stray values to missing. For counts, write "
        "'events + non_events ~ …'; for more categories, fit statsmodels' MNLogit or OrderedModel."
    )


def _default_event(keys: list[Any], in_order: bool) -> Any:
    """Return the larger number; else yes, the case, or the label not negated; else the later."""
    if all(isinstance(key, float) for key in keys):
        return max(keys)
    # A label may carry its code, as "1 - Yes" does.
    words = [re.sub(r"^\W?\d+\W+(?=\D)", "", str(key).replace("_", " ")) for key in keys]
    affirmative = [
        key in AFFIRMATIVE or word in AFFIRMATIVE for key, word in zip(keys, words, strict=True)
    ]
    if sum(affirmative) == 1:
        return keys[affirmative.index(True)]
    negated = [
        bool(re.fullmatch(f"{NEGATIVE}|{NEGATING_PREFIX}{re.escape(other)}", word))
        for word, other in (words, words[::-1])
    ]
    if sum(negated) == 1:
        return keys[negated.index(False)]
    return keys[-1] if in_order else max(keys, key=str)


def code_outcome(values: pd.Series, name: str, event: Label | None) -> tuple[np.ndarray, Label]:
    """Return a two-valued outcome as 0.0 and 1.0, with the label that counts as the event."""
    if values.hasnans:
        raise ValueError(f"The outcome {name!r} is undefined in some rows. Drop them first.")
    categorical = isinstance(values.dtype, pd.CategoricalDtype)
    codes, found = pd.factorize(values, sort=categorical)
    if len(found) > 1000:
        raise _too_many(name, found)
    keys = [label_key(label) for label in found]
    labels: dict[float | str, Any] = {}
    for key, label in zip(keys, found.tolist(), strict=True):
        labels.setdefault(key, label.strip() if isinstance(label, str) else label)
    shown = quoted_list(list(labels.values()))
    if np.inf in labels or -np.inf in labels:
        raise ValueError(f"The outcome {name!r} has infinite values. Correct or drop those rows.")
    if len(labels) == 1:
        raise ValueError(
            f"The outcome {name!r} is constant: it is {shown} in every row used, so there is "
            "nothing to explain. A model needs both events and non-events."
        )
    if len(labels) > 2:
        raise _too_many(name, list(labels.values()))
    chosen = _default_event(list(labels), categorical) if event is None else label_key(event)
    if chosen not in labels:
        raise ValueError(f"event must be a value of {name!r}: {shown}; got {event!r}.")
    label = labels[chosen]
    if isinstance(label, float) and label.is_integer():
        label = int(label)
    return np.array([key == chosen for key in keys], dtype=float)[codes], label


def _refuse_a_totals_row(counts: np.ndarray) -> None:
    """Refuse a last row that is the sum of the others, unless the counts are tiny."""
    if len(counts) > 2 and counts[-1].sum() >= 20 and (counts[-1] == counts[:-1].sum(axis=0)).all():
        raise ValueError(
            f"The last row's counts, {counts[-1, 0]:,.0f} and {counts[-1, 1]:,.0f}, are the sums "
            "of all the others, so it looks like a row of totals. Drop it with data.iloc[:-1]. If "
            "it is a real group, move it up from last place."
        )


class Trials(NamedTuple):
    """Outcomes and their frequencies, with the `row` of the table that each came from.

    A group of trials gives two: its events and its non-events. Both keep its `share` and `size`.
    """

    row: np.ndarray | slice
    y: np.ndarray
    weights: np.ndarray
    share: np.ndarray | None = None
    size: np.ndarray | None = None

    @property
    def table_rows(self) -> int:
        """How many of the table's rows are used."""
        return len(self.y) if self.share is None else len(np.unique(np.asarray(self.row)))

    @property
    def group_fields(self) -> dict[str, Any]:
        """What a binomial likelihood needs to know of the groups, if there are any."""
        if self.share is None:
            return {}
        groups = np.unique(np.asarray(self.row), return_inverse=True)[1]
        return {"groups": groups, "group_share": self.share, "group_size": self.size}

    @classmethod
    def of(cls, y: np.ndarray, weights: np.ndarray) -> "Trials":
        """Leave out the rows of zero weight."""
        used = slice(None) if weights.all() else np.flatnonzero(weights)
        return cls(used, y[used], weights[used])

    @classmethod
    def of_groups(cls, share: np.ndarray, size: np.ndarray, repeats: np.ndarray) -> "Trials":
        """Split rows that have a `share` of events in `size` trials, and occur `repeats` times."""
        single = (size == 1).all()
        if single and ((share == 0) | (share == 1)).all():
            return cls.of(share, repeats)
        trials = size * repeats
        if single:  # proportions, with their group sizes given as frequencies
            size = trials
        if ((share < 0) | (share > 1)).any():
            raise ValueError("A binomial outcome must lie between 0 and 1. Code it as 0 and 1.")
        counts = np.column_stack([share, 1 - share]) * trials[:, None]
        if not (np.abs(counts - counts.round()) <= 1e-4 + 1e-12 * trials[:, None]).all():
            raise ValueError(
                "The outcome holds proportions, which need their group sizes to give whole "
                "numbers of events. Write 'events + non_events ~ …', or give unrounded proportions "
                "with the sizes: as weights= in logistic(), or var_weights= in a binomial GLM."
            )
        counts = counts.round()
        _refuse_a_totals_row(counts)
        row, column = np.nonzero(counts)
        return cls(row, 1.0 - column, counts[row, column], share[row], size[row])
