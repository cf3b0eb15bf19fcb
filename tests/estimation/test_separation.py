import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.optimize import linprog
from statsmodels.miscmodels.ordinal_model import OrderedModel

import pseudor2_teach as pt

pytestmark = pytest.mark.filterwarnings("error")
QUASI = pd.DataFrame({"x": [1, 2, 3, 3, 4, 5], "y": [0, 0, 0, 1, 1, 1]})
COMPLETE = QUASI.assign(x=range(6))
LINKS = ["logit", "probit", "cloglog"]


def quietly(model, **options):
    with warnings.catch_warnings(action="ignore"):
        return model.fit(**options)


@pytest.mark.parametrize(("data", "limit"), [(QUASI, 2 / 3), (COMPLETE, 1)])
def test_limiting_values(data, limit):
    x = sm.add_constant(data.x)
    results = [
        quietly(sm.GLM(data.y, x, sm.families.Binomial())),
        quietly(sm.Logit(data.y, x), maxiter=20, disp=0),
        quietly(sm.Probit(data.y, x), method="bfgs", disp=0),
    ]
    fits = [pt.Fit.from_model(result) for result in results]
    for fit in fits + [pt.logistic("y ~ x", data, link=link) for link in LINKS]:
        assert fit.separated and fit.coefficients is None
        assert pt.pseudo_r2(fit)[["mcfadden", "efron", "tjur"]].tolist() == approx([limit] * 3)
        assert "mckelvey_zavoina" not in pt.pseudo_r2(fit)
        assert str(pt.report(fit)).count("data are separated") == repr(fit).count("separated") == 1
    with pytest.raises(ValueError, match="separated"):
        pt.odds_ratios(fits[0])


def test_a_bare_result_is_flagged_once():
    result = quietly(sm.GLM(QUASI.y, sm.add_constant(QUASI.x), sm.families.Binomial()))
    with pytest.warns(UserWarning, match="separated") as caught:
        pt.pseudo_r2(result)
    assert len(caught) == 1


@pytest.mark.parametrize("link", LINKS)
def test_extreme_but_finite_fits_are_not_flagged(a, link):
    for x in (1e3, 999_999_999):
        fit = pt.logistic("y ~ x", pd.concat([a, pd.DataFrame({"x": [x], "y": [1]})]), link=link)
        assert not fit.separated
        assert fit.ll_full == approx(pt.logistic("y ~ x", a, link=link).ll_full)
    sliver = QUASI.assign(x=[1, 2, 3.00001, 3, 4, 5])
    assert not pt.logistic("y ~ x", sliver, link=link).separated


def test_separation_by_a_thin_margin():
    u, v = [0, 0, 1, 1, 2, 2, 3, 0], [0, 0, 1, 1, 2, 2, 3 + 1e-5, 4]
    data = pd.DataFrame({"u": u, "v": v, "y": [0, 1, 0, 1, 0, 1, 1, 1]})
    fit = pt.logistic("y ~ u + v", data)
    assert (fit.separated, fit.ll_full) == (True, approx(6 * np.log(0.5)))


def test_one_lonely_row_among_many(a):
    data = pd.concat([a] * 5000, ignore_index=True).assign(group="common")
    data.loc[7, "group"] = "a rare one"
    fit = pt.logistic("y ~ x + group", data)
    assert fit.separated
    assert fit.ll_full == approx(pt.logistic("y ~ x", data.drop(7)).ll_full, abs=1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_a_linear_programme_on_all_rows(seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(3, size=(14, 3)) if seed % 2 else rng.normal(size=(14, 3))
    y = np.append([0, 1], (x[2:] - x.mean()) @ [2, -1, 1] + rng.logistic(size=12) > 0)
    signed = np.column_stack([np.ones(14), x]) * (2 * y - 1)[:, None]
    separable = linprog(-signed.sum(axis=0), -signed, np.zeros(14), bounds=(-1, 1)).fun < -1e-7
    data = pd.DataFrame(x, columns=list("abc")).assign(y=y)
    assert pt.logistic("y ~ a + b + c", data, link=LINKS[seed % 3]).separated == separable


@pytest.mark.parametrize("copies", [1, 301])
def test_levels_that_a_group_never_takes(copies):
    group = np.repeat([0.0, 1.0], 6 * copies)
    levels = np.repeat([0, 0, 1, 1, 2, 2] + [2] * 6, copies)
    for model in (sm.MNLogit(levels, sm.add_constant(group)), OrderedModel(levels, group)):
        fit = pt.Fit.from_model(quietly(model, method="bfgs", disp=0))
        assert (fit.separated, fit.ll_full) == (True, approx(6 * copies * np.log(1 / 3)))


def test_a_group_with_no_counts_or_no_deaths():
    group = np.repeat([0.0, 1.0], 6)
    x = sm.add_constant(group)
    fit = pt.Fit.from_model(quietly(sm.GLM(1 - group, x, sm.families.Poisson())))
    assert (fit.separated, fit.ll_full) == (True, approx(-6))
    fit = pt.Fit.from_model(quietly(sm.PHReg(np.arange(1.0, 13), group, status=1 - group)))
    assert (fit.separated, fit.ll_full) == (True, approx(-np.log(720)))


def test_an_empty_level_is_named_and_the_other_odds_ratios_stay(anes):
    group = np.select([anes.age > 88, anes.age > 45], ["old", "middle"], "young")
    data = anes.assign(g=group, vote=anes.vote.where(group != "old", 0))
    fit = pt.logistic("vote ~ selfLR + g", data)
    assert "g = 'old' has no events (N = 3)" in fit.notes[0]
    finite = ["selfLR", "g[T.young]"]  # the values are from R's glm
    assert fit.coefficients[finite].tolist() == approx([1.18917641586, 0.08164049883])
    assert fit.standard_errors[finite].tolist() == approx([7.809311077e-02, 1.657858825e-01])
    assert pt.odds_ratios(fit)["odds_ratio"].isna().tolist() == [True, False, False]

    as_reference = pt.logistic("vote ~ selfLR + C(g, Treatment('old'))", data)
    assert "= 'old' has no events" in as_reference.notes[0]
    assert as_reference.coefficients.dropna().to_dict() == approx({"selfLR": 1.18917641586})


def test_a_multinomial_model_with_a_rare_dummy_needs_little_memory():
    rng = np.random.default_rng(0)
    x = sm.add_constant(rng.standard_normal((30_000, 3)))
    x[:, 3] = (np.arange(30_000) % 16 == 1) & (np.arange(30_000) < 1600)
    result = sm.MNLogit(rng.integers(10, size=30_000), x).fit(disp=0)
    tracemalloc.start()
    assert not pt.Fit.from_model(result).separated
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30_000 * 9 * 36 * 8 / 2  # half of what listing every margin at once would take


def test_only_the_predictor_that_tells_the_outcome_is_blamed(anes):
    note = pt.logistic("I(income > 15) ~ age + income", anes).notes[0]
    assert "income" in note and "age" not in note
