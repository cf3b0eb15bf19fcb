"""What a report says about one model."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress

import pandas as pd

from .._arguments import number_between
from ..inference.calibration import hosmer_lemeshow
from ..inference.discrimination import auc
from ..inference.intervals import intervals
from ..inference.measures import INDICES, LABELS, all_measures, ceilings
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
    notes = (*fit.notes, *([] if limits is None else limits.attrs["notes"]))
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
    facts = [fit.labels.size_in_words(fit.n)]
    if fit.event is not None:
        facts.append(f"event: {fit.labels.event_in_words}")
    if fit.n_events is not None:
        facts.append(f"events: {fit.n_events:,}")
    if fit.base_rate is not None:
        rate = float(fit.base_rate)
        digits = max(3, 1 - math.floor(math.log10(min(rate, 1 - rate))))
        facts.append(f"base rate {_fixed(rate, digits)}")
    facts += [
        f"rows dropped: {fit.labels.dropped_in_words}",
        "held out" if fit.k is None else f"k = {fit.k}",
    ]
    with suppress(NotDefinedError):
        facts.append(f"AUC {_fixed(auc(fit))}")
    return facts


def _index_table(fit: Fit, limits: pd.DataFrame | None, ci: str) -> pd.DataFrame:
    values, top = all_measures(fit), ceilings(fit)
    shown = [(LABELS[name], name, 1.0) for name in values if name in INDICES]
    scales = {"nats": 1.0, "bits": 1 / math.log(2)}
    if fit.kind.censored and fit.n_events:
        scales["nats per event"] = fit.n / fit.n_events
    shown += [
        (f"Information gain, {unit}", "information_gain", s)
        for unit, s in scales.items()
        if "information_gain" in values
    ]
    rows = [
        [label, _fixed(values[name] * s), _span(limits, name, s), _fixed(top[name] * s)]
        for label, name, s in shown
    ]
    table = _table(["Index", "Estimate", ci, "Ceiling"], rows)
    return table.drop(columns=ci) if limits is None else table


def _main_test(fit: Fit) -> str:
    return "f_exact" if fit.kind.least_squares else "chi_square"


def _statistic(name: str, test: pd.Series) -> tuple[str, str, str]:
    """Return the symbol, the value and the degrees of freedom of the statistic behind a p-value."""
    value, df = (
        test["statistic"] / test.get("design_effect", 1),
        test[["df", "df_residual"]].dropna(),
    )
    if name == "chi_square" and len(df) == 2:
        value /= test["df"]
    return "F" if len(df) == 2 else "χ²", _fixed(value, 2), ", ".join(f"{d:.0f}" for d in df)


def _test_table(fit: Fit, tests: pd.DataFrame | None) -> pd.DataFrame:
    rows = []
    for name, test in [] if tests is None else tests.iterrows():
        label = TESTS[name] + (", adjusted" if "design_effect" in test else "")
        symbol, *numbers = _statistic(name, test)
        label += " (F)" if name == "chi_square" and symbol == "F" else ""
        if name == _main_test(fit) or not (fit.variance or fit.kind.least_squares):
            rows.append([label, *numbers, _p(test["p"])])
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
    values = all_measures(fit)
    name, label = "mcfadden", "McFadden’s pseudo-R²"
    if fit.kind.least_squares:
        name, label = "cox_snell", "an R²"
    elif name not in values:
        name, label = "efron", "Efron’s pseudo-R²"
    if name not in values:
        return ""
    size = ("held-out " if fit.k is None else "") + fit.labels.size_in_words(fit.n)
    of = "" if fit.event is None else f" of {fit.labels.event_in_words}"
    words = f"The {model}{of} ({size}) had {label} of {_fixed(values[name])}"
    if limits is not None:
        words += f" ({ci} {_span(limits, name)})"
    if "information_gain" in values:
        words += f" and an information gain of {_fixed(values['information_gain'])} nats"
    if tests is not None and tests["p"].notna().all():
        test = tests.loc[_main_test(fit)]
        symbol, value, df = _statistic(_main_test(fit), test)
        kind, p = "" if fit.kind.least_squares else "likelihood-ratio ", _p(test["p"])
        words += f"; {kind}{symbol}({df}) = {value}, p {p if p.startswith('<') else '= ' + p}"
    return " ".join([f"{words}.", *_caveats(fit)])


def _caveats(fit: Fit) -> Iterator[str]:
    """Yield a sentence for each thing that a reader of the write-up must know."""
    if fit.variance:
        yield f"Inference allowed for {fit.variance.description}."
    elif fit.overdispersed:
        yield "The data were overdispersed, which the test does not allow for."
    if fit.separated:
        yield "The data were separated, so these are limiting values."
    if not fit.nested:
        yield "The model had no intercept, and is compared with one that has only an intercept."
    if fit.dropped:
        total = fit.dropped + (fit.labels.table_rows or fit.n)
        share = fit.dropped / total
        percent = f"{share:.0%}" if 0.01 <= share <= 0.99 else f"{share:.2%}"
        yield f"Of {total:,} rows, {fit.dropped:,} ({percent}) were left out for missing values."
