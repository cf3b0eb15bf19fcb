"""One simulated cohort, and its Cox model at every length of follow-up."""

import numpy as np

from ..scores import Scores

NEWTON_STEPS = 8  # from the true slope, enough for any cohort of a few hundred or more


def cohort(n: int, hazard_ratio: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Return a standard normal predictor and exponential survival times, earliest first."""
    rng = np.random.default_rng(seed)
    x = rng.standard_normal(n)
    time = rng.standard_exponential(n) / hazard_ratio**x
    order = np.argsort(time)
    return x[order], time[order]


def fits_by_follow_up(x: np.ndarray, events: np.ndarray, start: float) -> tuple[np.ndarray, Scores]:
    """Return a Cox model's slope and scores, for a study that stops at each count of `events`.

    `x` is in order of event time, with no ties. Stopping early then only cuts the partial
    likelihood's sum short, so all the models are fitted at once, from the slope `start`.
    """
    x, at_risk = x[::-1], np.arange(1, len(x) + 1)  # latest first: a risk set is a running sum
    seen = at_risk > len(x) - events[:, None]
    slope = np.full(len(events), start)
    for _ in range(NEWTON_STEPS):
        hazard = np.exp(slope[:, None] * x)
        total = hazard.cumsum(axis=1)
        mean, square = ((hazard * power).cumsum(axis=1) / total for power in (x, x**2))
        step = np.vecdot(seen, x - mean) / np.vecdot(seen, square - mean**2)
        if np.abs(step).max() < 1e-6:
            break
        slope += step
    else:
        raise ValueError("The Cox model did not converge. Follow the cohort for longer.")
    ll_null, ll_full = (
        -seen.astype(float) @ np.log(at_risk),
        np.vecdot(seen, np.log(hazard / total)),
    )
    return slope, Scores(family="cox", link="log", n=len(x), k=1, ll_null=ll_null, ll_full=ll_full)
