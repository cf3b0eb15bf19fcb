"""What a report says about one model."""

from __future__ import annotations

import math
from contextlib import suppress

import pandas as pd

from .._arguments import number_between
from ..indices import information_gain
from ..inference.calibration import hosmer_lemeshow
from ..inference.discrimination import auc
from ..inference.intervals import intervals
from ..inference.measures import LABELS, all_measures, ceilings
from ..inference.odds_ratios import odds_ratios
from ..inference.significance import significance
from ..models.fit import Fit
from ..models.fit_like import FitLike, as_fit
from ..scores import NotDefinedError
from .card import Report

TESTS = {
    "chi_square": "Likelihood ratio",
    "f_eq16": "F, equation 16",
    "f_eq17": "F, equation 17",
    "f_exact": "Exact F",
}


def report(fit: FitLike, level: float = 0.95) -> Report:
    """Gather everything about one model on one card.

    The card has the indices with their intervals and ceilings, the tests, the odds ratios, and a
    sentence to paste into a paper. It is laid out in a notebook, and is plain text elsewhere.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.
    level : float
        The confidence level, between 0 and 1.

    Returns
    -------
    Report
        Display or print it. `sentence` holds the write-up alone.

    Examples
    --------
    >>> import pseudor2_teach as pt, statsmodels.api as sm
    >>> fit = pt.logistic("GRADE ~ GPA + TUCE + PSI", sm.datasets.spector.load_pandas().data)
    >>> pt.report(fit).title
    'Logistic regression of GRADE'
    """
    level = number_between("level", level, 0, 1)
    fit = as_fit(fit if isinstance(fit, Fit) else Fit.from_model(fit))
    limits = tests = ratios = None
    with suppress(NotDefinedError):
        limits = intervals(fit, level)
    with suppress(NotDefinedError):
        tests = significance(fit) if fit.k else None
    with suppress(NotDefinedError):
        ratios = odds_ratios(fit, level)
    ci = f"{100 * level:g}% CI"
    model = fit.kind.model_names.get(fit.link or "", "model")
    title = "Predictions" if fit.link is None else model[0].upper() + model[1:]
    tables = [_index_table(fit, limits, ci), _test_table(fit, tests), _ratio_table(ratios, ci)]
    notes = fit.notes
    if ratios is not None and ratios["odds_ratio"].isin([0, math.inf]).any():
        notes += ("An odds ratio is too extreme to show. Rescale its predictor.",)
    return Report(
        title=f"{title} of {fit.outcome}" if fit.outcome else title,
        facts=_facts(fit),
        notes=notes,
        tables=[table for table in tables if len(table)],
        sentence=_sentence(fit, model, limits, tests, ci),
    )


def _table(header: list[str], rows: list[list[str]]) -> pd.DataFrame:
    """Return formatted cells, of which the first in each row is its label."""
    table = pd.DataFrame(rows, columns=header).set_index(header[0])
    return table.rename_axis(index=None, columns=header[0])


def _fixed(value: float, digits: int = 3) -> str:
    if math.isnan(value):
        return "–"
    if abs(value) >= 1e12:
        return f"{value:.3g}"
    # The first rounding keeps a value such as 0.3125 from tipping either way between machines.
    return f"{round(float(value), 9):z,.{digits}f}"


def _ratios(ratio: float, low: float, high: float) -> list[str]:
    """Format an odds ratio and its limits, with enough decimals to tell them apart."""
    digits = next((d for d in range(2, 9) if not high - low < 10.0 ** (1 - d)), 9)
    values = (ratio, low, high)
    return [f"{v:.2g}" if v < 0.1 or v >= 1e5 else _fixed(v, digits) for v in values]


def _p(p: float) -> str:
    return "< 0.001" if p < 0.001 else _fixed(p)


def _span(limits: pd.DataFrame | None, name: str, scale: float = 1) -> str:
    if limits is None or math.isnan(limits.at[name, "low"]):
        return "–"
    return " to ".join(_fixed(limits.at[name, side] * scale) for side in ("low", "high"))


def _facts(fit: Fit) -> list[str]:
    facts = [f"N = {fit.n:,.0f}"]
    if fit.event is not None:
        facts.append(f"event: {fit.labels.event_in_words}")
    if fit.n_events is not None:
        facts.append(f"events: {fit.n_events:,}")
    if fit.base_rate is not None:
        rate = float(fit.base_rate)
        digits = max(3, 1 - math.floor(math.log10(min(rate, 1 - rate))))
        facts.append(f"base rate {_fixed(rate, digits)}")
    facts += [f"rows dropped: {fit.dropped:,}", "held out" if fit.k is None else f"k = {fit.k}"]
    with suppress(NotDefinedError):
        facts.append(f"AUC {_fixed(auc(fit))}")
    return facts


def _index_table(fit: Fit, limits: pd.DataFrame | None, ci: str) -> pd.DataFrame:
    values, top = all_measures(fit), ceilings(fit)
    shown = [(LABELS[name], name, 1.0) for name in values if name in LABELS]
    scales = {"nats": 1.0, "bits": 1 / math.log(2)}
    if fit.kind.censored and fit.n_events:
        scales["nats per event"] = fit.n / fit.n_events
    shown += [(f"Information gain, {unit}", "information_gain", s) for unit, s in scales.items()]
    rows = [
        [label, _fixed(values[name] * s), _span(limits, name, s), _fixed(top[name] * s)]
        for label, name, s in shown
    ]
    table = _table(["Index", "Estimate", ci, "Ceiling"], rows)
    return table.drop(columns=ci) if limits is None else table


def _degrees(test: pd.Series) -> str:
    return ", ".join(f"{df:.0f}" for df in test[["df", "df_residual"]].dropna())


def _test_table(fit: Fit, tests: pd.DataFrame | None) -> pd.DataFrame:
    rows = []
    for name, test in [] if tests is None else tests.iterrows():
        rows.append([TESTS[name], _fixed(test["statistic"], 2), _degrees(test), _p(test["p"])])
    if rows and fit.p is not None and not math.isnan((check := hosmer_lemeshow(fit)).p):
        label = "Hosmer–Lemeshow" + (f", {len(check.groups)} groups (ties)" if check.note else "")
        rows.append([label, _fixed(check.statistic, 2), str(check.df), _p(check.p)])
    return _table(["Test", "Statistic", "df", "p"], rows)


def _ratio_table(ratios: pd.DataFrame | None, ci: str) -> pd.DataFrame:
    rows = []
    for name, ratio, low, high, p in [] if ratios is None else ratios.itertuples():
        estimate, *limits = _ratios(ratio, low, high)
        rows.append([name, estimate, "–" if math.isnan(low) else " to ".join(limits), _p(p)])
    return _table(["Predictor", "Odds ratio", ci, "p"], rows)


def _sentence(
    fit: Fit, model: str, limits: pd.DataFrame | None, tests: pd.DataFrame | None, ci: str
) -> str:
    name, label = "mcfadden", "McFadden’s pseudo-R²"
    if fit.kind.least_squares:
        name, label = "cox_snell", "an R²"
    parts = [
        f"The {model} ({'held-out ' if fit.k is None else ''}N = {fit.n:,.0f}) had {label} of ",
        _fixed(all_measures(fit)[name]),
        "" if limits is None else f" ({ci} {_span(limits, name)})",
        f" and an information gain of {_fixed(float(information_gain(fit)))} nats",
    ]
    if tests is not None and fit.nested:
        exact = fit.kind.least_squares
        test = tests.loc["f_exact" if exact else "chi_square"]
        p = _p(test["p"])
        parts.append(
            f"; {'F' if exact else 'likelihood-ratio χ²'}({_degrees(test)}) = "
            f"{_fixed(test['statistic'], 2)}, p {p if p.startswith('<') else '= ' + p}"
        )
    if fit.separated:
        parts.append("; the data were separated, so these are limiting values")
    if fit.overdispersed:
        parts.append("; the data were overdispersed, which these figures do not allow for")
    return "".join(parts) + "."
