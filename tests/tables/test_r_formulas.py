"""Formulas as R's users type them: each is fitted as R would, or refused."""

import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
import sympy
from pytest import approx

import pseudor2_teach as pt

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (".", "age + educ + income"),
        (". - educ", "age + income"),
        (".^2", "(age + educ + income) ** 2"),
        ("(age + educ)^2", "age * educ"),
        ("log(age) + sqrt(income)", "np.log(age) + np.sqrt(income)"),
        ("factor(educ) + as.factor(income > 9)", "C(educ) + C(income > 9)"),
        ("factor(educ, levels=c(7, 6, 5, 4, 3, 2, 1))", "C(educ, levels=[7, 6, 5, 4, 3, 2, 1])"),
        ("relevel(factor(educ), ref='3')", "C(educ, Treatment(3))"),
        ("age + I(2 * age^2)", "age + I(2 * age ** 2)"),
        ("educ * (age + I(age**2))", "educ * (age + I(age ** 2))"),
        ("poly(age, 2, raw=T)", "age + I(age ** 2)"),
        ("relevel(factor(educ + 1), ref=2)", "C(educ + 1, Treatment(3))"),
        ("log(age, 2)", "np.log2(age)"),
        ("ifelse(age > 40, income, 0)", "I((age > 40) * income)"),
    ],
)
def test_a_spelling(anes, typed, meant):
    data = anes[["vote", "age", "educ", "income"]]
    expected = smf.logit(f"vote ~ {meant}", data).fit(disp=0).params
    assert sorted(pt.logistic(f"vote ~ {typed}", data).coefficients) == approx(sorted(expected))


def test_coefficients_from_r(anes):
    terms = "poly(age, 2) + relevel(factor(educ > 3), ref=TRUE) + log(income)"
    expected = [-3.4495966786, -0.3244168338, 3.8217371179, 1.7999635793, 0.6682377193]
    for fit in (
        pt.logistic(f"vote ~ {terms} + offset(log(selfLR))", anes),
        pt.logistic(f"vote ~ {terms}", anes, offset="np.log(selfLR)"),
        pt.logistic(f"vote ~ {terms} + offset(log(selfLR) / 2)", anes, offset="log(selfLR) / 2"),
    ):
        assert fit.coefficients.tolist() == approx(expected)


def test_the_order_of_an_outcomes_levels_is_not_ignored(a):
    with pytest.raises(ValueError, match="event="):
        pt.logistic("factor(y, levels=c(1, 0)) ~ x", a)


def test_cbind(g):
    for left in ("cbind(events, others)", "cbind(events, size - events)"):
        assert pt.mcfadden(pt.logistic(f"{left} ~ x", g)) == approx(0.185381, abs=1e-6)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        *((f"age + {bar}", "random effect") for bar in ("(1|educ)", "(1 + age || educ)")),
        *(
            (power, r"I\(x \*\* 2\)")
            for power in ("educ * (age + age**2)", "(age)^2", "log(age)^2")
        ),
        ("age + educ %in% income", "nested"),
        ("I(age > 40 & educ > 3)", "brackets"),
        ("I(age & educ)", "binary digits"),
        ("bs(age, df=2000)", "limits"),
        ("cr(age, 900):educ + poly(income, 900)", "limits"),
    ],
)
def test_what_cannot_be_honoured_is_refused(anes, terms, cause):
    with pytest.raises(ValueError, match=cause):
        pt.logistic(f"vote ~ {terms}", anes)


def test_awkward_names_and_variables(anes):
    expected = smf.logit("vote ~ educ + I(age ** 2) + np.log(income)", anes).fit(disp=0).llf
    I, C, log, scale = sympy.I, 3, math.log, 2  # noqa: E741, F841
    for name, written in [("1) educ", "`1) educ`"), ("Intercept", "Intercept"), ("I", "I")]:
        data = anes.rename(columns={"educ": name})
        fit = pt.logistic(f"vote ~ {written} + I(scale * age**2) + log(income)", data)
        assert (fit.ll_full, pt.term_table(fit)["df"].tolist()) == (approx(expected), [1, 1, 1])


def test_a_users_own_function_comes_before_rs(anes):
    def factor(x):
        return x > 3

    assert pt.logistic("vote ~ factor(educ)", anes).k == 1


@pytest.mark.parametrize(
    ("event", "other"),
    [
        ("case", "control"),
        ("Cases", "Controls"),
        ("employed", "unemployed"),
        ("admitted", "not admitted"),
        ("event", "no_event"),
        ("adherent", "non-adherent"),
        ("quit", "did not quit"),
        ("ja", "nein"),
        ("+", "-"),
        ("1 - Yes", "2 - No"),
    ],
)
def test_the_event_is_the_case_or_what_is_not_negated(a, event, other):
    for dtype in (object, "category"):
        fit = pt.logistic("y ~ x", a.assign(y=a.y.map({1: event, 0: other}).astype(dtype)))
        assert fit.event == event and fit.coefficients["x"] > 0
    outputs = [pt.odds_ratios, pt.classification_table, pt.roc_curve]
    outputs += [lambda fit: pt.report(fit).sentence, lambda fit: pt.hosmer_lemeshow(fit).groups]
    outputs += [lambda fit: fit.coefficients, lambda fit: pt.plot_calibration(fit).get_xlabel()]
    assert all(f"y = {event}" in str(output(fit)) for output in outputs)


def test_a_totals_row_is_refused():
    rows = pd.DataFrame({"x": [1, 2, 3, 6], "e": [10, 20, 35, 65], "f": [90, 80, 65, 235]})
    with pytest.raises(ValueError, match="row of totals"):
        pt.logistic("e + f ~ x", rows)
    assert pt.logistic("e + f ~ x", rows[:-1]).n == 300


def test_a_fit_says_what_each_column_cost(anes):
    data = anes[:300].assign(
        age=anes.age.mask(anes.index < 200), educ=anes.educ.mask(anes.index % 75 == 0)
    )
    formula = "vote ~ age + educ + income"
    for fit in (
        pt.logistic(formula, data),
        pt.Fit.from_model(smf.logit(formula, data).fit(disp=0)),
    ):
        assert fit.missing == {"age": 200, "educ": 4} and "age 200" in repr(fit)
        assert "Of 300 rows, 201 (67%)" in pt.report(fit).sentence


def test_weights_show_both_the_rows_and_n(a):
    fit = pt.logistic("y ~ x", a.assign(w=155), weights="w")
    assert all("N = 1,550, from 10 rows" in text for text in (repr(fit), pt.report(fit).sentence))
    with pytest.raises(ValueError, match="Do not round survey weights"):
        pt.logistic("y ~ x", a.assign(w=155.5), weights="w")


def test_polars_and_arrow(anes):
    polars, arrow = pytest.importorskip("polars"), pytest.importorskip("pyarrow")
    data = anes.assign(g=np.where(anes.educ > 3, "long", "short"), age=anes.age.mask(anes.age > 80))
    expected = smf.logit("vote ~ age + g", data).fit(disp=0).llf
    views = pd.arrays.ArrowExtensionArray(arrow.array(list(data.g)).cast(arrow.string_view()))
    with_nan = pd.arrays.ArrowExtensionArray(arrow.array(data.age.to_numpy()))
    for table in (polars.from_pandas(data), data.assign(g=views, age=with_nan)):
        assert pt.logistic("vote ~ age + g", table).ll_full == approx(expected)
    p = polars.DataFrame({"yes": [0.8, 0.3], "no": [0.2, 0.7]})
    fit = pt.Fit.from_predictions(polars.Series(["yes", "no"]), p)
    assert fit.ll_full == approx(np.log(0.8 * 0.7))
