"""`logistic` on tables as people have them."""

import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from statsmodels.genmod.families import Binomial

import pseudor2_teach as pt

pytestmark = pytest.mark.filterwarnings("error")


def assert_clean(fit):
    assert (fit.n, fit.k, pt.mcfadden(fit)) == approx((10, 1, 0.287081), abs=1e-6)
    assert fit.coefficients.iloc[1] > 0


@pytest.mark.parametrize("dtype", [None, object, "category", "nullable"])
@pytest.mark.parametrize(
    ("no", "yes"),
    [(0, 1), (False, True), (1, 2), (-1.0, 1.0), ("9", "10"), ("no", "Yes"), ("alive", "dead")],
)
def test_outcome_codes(a, no, yes, dtype):
    y = a.y.map({0: no, 1: yes})
    y = y.convert_dtypes() if dtype == "nullable" else y.astype(dtype or y.dtype)
    fit = pt.logistic("y ~ x", a.assign(y=y))
    assert_clean(fit)
    assert fit.event == yes and "Event: y = " in repr(fit)
    assert pt.logistic("y ~ x", a.assign(y=y), event=no).coefficients["x"] < 0


def test_untidy_outcomes(a):
    typed = ["no", " No", "YES", "no ", "NO", "yes", "no", " Yes ", "yes", "yes"]
    assert_clean(pt.logistic("y ~ x", a.assign(y=typed), event="Yes"))
    for levels in (["well", "unused", "ill"], ["yes", "maybe", "no"][::-1]):
        y = pd.Categorical.from_codes(2 * a.y, levels)
        assert_clean(pt.logistic("y ~ x", a.assign(y=y)))
    mixed = [0, "FALSE", True, False, "false", "True", False, 1, "1", True]
    assert_clean(pt.logistic("y ~ x", a.assign(y=mixed)))
    assert_clean(pt.logistic("I(y > 0) ~ x", a))
    assert_clean(pt.logistic("C(y) ~ x", a))


def test_missing_values_zero_weights_and_odd_indexes(a):
    extra = pd.DataFrame({"x": [None, 3, None, 50], "y": [1, None, None, 7], "w": [1, 1, None, 0]})
    data = pd.concat([a.assign(w=1), extra]).convert_dtypes().sample(frac=1, random_state=0)
    before = data.copy()
    fit = pt.logistic("y ~ x", data, weights="w")
    assert_clean(fit)
    assert fit.dropped == 3 and sorted(fit.rows) == list(range(10))
    pd.testing.assert_frame_equal(data, before)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("hours worked", 'Q("hours worked")'),
        ("hours worked", "`hours worked`"),
        ("hours worked", "'hours worked'"),
        ("âge µ", "Q('âge µ')"),
        ("âge", "âge"),
        ("Sepal.Length", "Sepal.Length"),
        ("a~b ($)", "`a~b ($)`"),
        ("C", "C"),
        ("Q", "Q('Q')"),
        ("class", "class"),
        ("weights", "weights"),
        (0, "`0`"),
    ],
)
def test_column_names(a, name, written):
    fit = pt.logistic(f"y ~ {written}", a.rename(columns={"x": name}))
    assert_clean(fit)
    assert pt.term_table(fit).index.tolist() == [str(name)]


def test_formulas_call_functions(anes):
    def decades(years):
        return years // 10

    formula = "vote ~ decades(age) + np.log(income) + C(educ, Treatment(3)) + I(TVnews > 3) * age"
    expected = smf.logit(formula, anes).fit(disp=0).params
    renamed = anes.rename(columns={"age": "C", "educ": "class"})
    for fit in (
        pt.logistic(formula, anes),
        pt.logistic(formula.replace("age", "C").replace("educ", "class"), renamed),
    ):
        assert fit.coefficients.values == approx(expected.values)
    spline = "vote ~ bs(age, df=4) + center(income) + I(educ - educ.mean())"
    assert pt.logistic(spline, anes).ll_full == approx(smf.logit(spline, anes).fit(disp=0).llf)


@pytest.mark.parametrize("term", ["standardize(x)", "I(x > x.median())", "bs(x, df=4)"])
def test_a_group_counts_once_in_a_term(term):
    data = pd.DataFrame({"x": np.arange(9.0), "e": [0, 1, 0, 0, 3, 2, 6, 5, 8]}).eval("f = 9 - e")
    expected = smf.glm(f"e + f ~ {term}", data, family=Binomial()).fit().params
    assert pt.logistic(f"e + f ~ {term}", data).coefficients.values == approx(expected.values)


def test_booleans_add_up(anes):
    data = anes.assign(old=anes.age > 50, rich=anes.income > 18)
    expected = pt.logistic("vote ~ score", data.assign(score=data[["old", "rich"]].sum(axis=1)))
    for term in ("I(old + rich)", "I(1 * (age > 50) + (income > 18))"):
        assert pt.logistic(f"vote ~ {term}", data).ll_full == approx(expected.ll_full)


def test_values_that_are_not_columns(a):
    shuffled = a.sample(frac=1, random_state=0)
    assert_clean(pt.logistic("y ~ I(x - a.x.mean() - a['x'].std())", shuffled))
    with pytest.raises(ValueError, match="outside the table"):
        pt.logistic("y ~ I(x * shuffled.x)", shuffled)
    with pytest.raises(ValueError, match="reset_index"):
        pt.logistic("y ~ x", a.set_index("x"))


def test_integers_do_not_overflow(anes):
    formula = "vote ~ age + I(age ** 2)"
    small = pt.logistic(formula, anes.astype({"age": "int8"}))
    large = pt.logistic(formula, anes.assign(age=anes.age.astype(int) * 10**9))
    assert [small.ll_full, large.ll_full] == approx([pt.logistic(formula, anes).ll_full] * 2)


def test_labels_merge_across_spaces_and_lose_unused_levels(a):
    group = np.array(["a b", " a  b", "\u00e9", "e\u0301 ", "a b"] * 2)
    clean = pt.logistic("y ~ g", a.assign(g=[0, 0, 1, 1, 0] * 2))
    for g in (group, pd.Categorical(group, ["unused", *set(group)])):
        fit = pt.logistic("y ~ g", a.assign(g=g))
        assert (fit.k, fit.notes, fit.ll_full) == (1, (), approx(clean.ll_full))


@pytest.mark.parametrize(
    ("formula", "change", "cause"),
    [
        ("y ~ x", {"x": [f"{i},5" for i in range(10)]}, "'x'.*read as text"),
        ("y ~ x", {"x": ["12%", "15%"] * 5}, "'x'.*read as text"),
        ("y ~ x", {"x": ["1", "."] * 5}, "'x'.*read as text.*'.'"),
        ("y ~ x", {"x": [*range(9), "n/a"]}, "'x'.*read as text.*n/a"),
        ("y ~ x", {"x": ["1", "2", ".", "n/a", "?"] * 2}, "'x'.*read as text"),
        ("y ~ np.log(x)", {"x": [*"123456789", "."]}, "'x'.*read as text"),
        ("y ~ I(x * 2)", {"x": ["1,5", "2,5"] * 5}, "read as text"),
        ("y ~ I(x == 1)", {"x": ["1", "0", "1", "0", "."] * 2}, "'x'.*read as text"),
        ("y ~ x", {"x": ["Male", "male"] * 5}, "'x'.*letter case"),
        ("y ~ x", {"x": ["New York", "NewYork."] * 5}, "'x'.*spaces"),
        ("y ~ x", {"x": [np.inf, *range(9)]}, "'x' is infinite"),
        ("y ~ np.log(x - 1)", {}, r"np.log\(x - 1\).*infinite"),
        ("y ~ x", {"x": pd.date_range("2020", periods=10)}, "dates"),
        ("y ~ x", {"x": np.nan}, "'x' is missing in 10"),
        ("y ~ x", {"y": [0, 1, 9, 0, 1] * 2}, "'y'.*0, 1, 9"),
        ("y ~ x", {"y": "yes"}, "'y' is constant"),
        ("y ~ x", {"y": [0, np.inf] * 5}, "'y'.*infinite"),
        ("y ~ incme", {"income": 1}, "'incme'.*'income'"),
        ("y ~ np.log(Income)", {"income": 1}, "'Income'.*'income'"),
        ("y ~ I(x + incme)", {"income": 1}, "'incme'.*'income'"),
        ("y ~ hours worked", {"hours worked": 1}, "backticks: `hours worked`"),
        ("y ~ ns(x, 3)", {}, "spline"),
        ("y ~ x + y", {}, "also a predictor"),
        ("y + z ~ x", {"z": -1}, "'z'.*negative"),
        ("y ~ x + x^2", {}, r"I\(x \*\* 2\)"),
        ("y ~ x + x**2", {}, r"I\(x \*\* 2\)"),
        ("y ~ I((x > 2) + (x > 6))", {}, "means 'or'"),
        ("y ~ I(x == 'male')", {"x": ["Male", "male"] * 5}, "'x'.*letter case"),
        ("x.isin(['yes']) ~ y", {"x": ["Yes", "yes"] * 5}, "'x'.*letter case"),
        ("y ~ x", {"x": ["2020-01-31", "2020-02-29"] * 5}, "'x' holds dates"),
        ("y ~ x", {"x": ["1/31/20", "2/29/20"] * 5}, "'x' holds dates"),
        ("y ~ x", {"x": ["a", "b", "a", "b", "."] * 2}, "'x'.*missing="),
        ("y ~ x", {"x": np.arange(10) * 1e200}, "large"),
        ("y + total ~ x", {"total": 3}, r"I\(total - y\)"),
        ("y ~ x +", {}, "formula"),
        ("x", {}, "formula"),
    ],
)
def test_errors_name_the_cause(a, formula, change, cause):
    with pytest.raises(ValueError, match=cause):
        pt.logistic(formula, a.assign(**change))


@pytest.mark.parametrize(("w", "cause"), [(-1, "negative"), (0.5, "whole"), (0, "no observations")])
def test_bad_weights(a, w, cause):
    with pytest.raises(ValueError, match=cause):
        pt.logistic("y ~ x", a.assign(w=w), weights="w")


def test_bad_arguments(a):
    for options in ({"link": "log"}, {"event": 2}, {"weights": a.x}, {"offset": "z"}):
        with pytest.raises((TypeError, ValueError), match="link|event|weights|'z'"):
            pt.logistic("y ~ x", a, **options)
    with pytest.raises(TypeError, match="DataFrame"):
        pt.logistic("y ~ x", "data.csv")
    with pytest.raises(ValueError, match="more than one column"):
        pt.logistic("y ~ x", a[["x", "x", "y"]])


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (lambda d: d.to_csv(index=False, sep=";"), "separator"),
        (lambda d: d.to_csv(index=False, sep="\t"), "separator"),
        (lambda d: (d / 1).to_csv(index=False, sep=";", decimal=","), "separator"),
        (lambda d: "Results,\n" + d.to_csv(index=False), "title row"),
        (lambda d: "Results\n" + d.to_csv(index=False), "title row"),
        (lambda d: "x,y\n" + d.to_csv(index=False, header=False).replace("\n", ",\n"), "shifted"),
    ],
)
def test_misread_files(a, save, cause):
    with pytest.raises(ValueError, match=cause):
        pt.logistic("y ~ x", pd.read_csv(io.StringIO(save(a))))


@pytest.mark.parametrize("term", ["name", "C(id)", "C(id % 400):C(id % 399):C(id % 398)"])
def test_huge_designs_are_refused_before_they_are_built(term):
    data = pd.DataFrame({"id": range(100_000)}).eval("y = id % 2")
    with pytest.raises(ValueError, match="identifier|limits"):
        pt.logistic(f"y ~ {term}", data.assign(name="student-" + data.id.astype(str)))


def test_huge_weights_are_never_expanded(a):
    fit = pt.logistic("y ~ x", a.assign(w=10**12), weights="w")
    assert (fit.n, pt.mcfadden(fit)) == (10**13, approx(0.287081, abs=1e-6))
    assert "0.287 to 0.287" in str(pt.report(fit))
    assert pt.bootstrap(fit, reps=20, rng=0)["se"].max() < 1e-5
