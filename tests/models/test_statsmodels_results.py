"""statsmodels results that other tools misread."""

import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula
import statsmodels.formula.api as smf
from pytest import approx
from statsmodels.genmod.families import Binomial
from statsmodels.miscmodels.ordinal_model import OrderedModel

import pseudor2_teach as pt

pytestmark = pytest.mark.filterwarnings("ignore")  # statsmodels warns of most of these


def both(formula, data, **extra):
    """Return the model's Fit by way of Logit, a GLM and logistic()."""
    columns = {key: data[name] for key, name in extra.items()}
    return [
        pt.Fit.from_model(smf.logit(formula, data, **columns).fit(disp=0)),
        pt.Fit.from_model(smf.glm(formula, data, family=Binomial(), **columns).fit()),
        pt.logistic(formula, data, **extra),
    ]


def test_every_form_of_grouped_data(g):
    g["share"] = g.events / 10
    long = g.melt("x", ["events", "others"], "kind", "w").eval("y = (kind == 'events') * 1")
    results = [
        smf.glm("events + others ~ x", g, family=Binomial()),
        smf.glm("share ~ x", g, family=Binomial(), var_weights=g["size"]),
        smf.glm("share ~ x", g, family=Binomial(), freq_weights=g["size"]),
        smf.glm("y ~ x", long, family=Binomial(), freq_weights=long.w),
        smf.glm("y ~ x", long, family=Binomial(), var_weights=long.w),
    ]
    fits = [pt.Fit.from_model(model.fit()) for model in results]
    fits += [pt.logistic("events + others ~ x", g), pt.logistic("share ~ x", g, weights="size")]
    for fit in fits:
        assert (fit.n, fit.notes) == (30, ())
        assert (pt.mcfadden(fit), pt.cox_snell(fit)) == approx((0.185381, 0.226626), abs=1e-6)


def test_proportions_need_their_group_sizes(g):
    g["share"] = g.events / 10
    for model in (smf.glm("share ~ x", g, family=Binomial()), smf.logit("share ~ x", g)):
        with pytest.raises(ValueError, match="group sizes"):
            pt.mcfadden(model.fit(disp=0))
    with pytest.raises(ValueError, match="group sizes"):
        pt.logistic("share ~ x", g)


def test_null_model_uses_the_same_rows(a):
    for fit in both("y ~ x", a.assign(x=a.x.where(a.x.between(2, 9)))):
        assert (pt.mcfadden(fit), fit.dropped) == approx((0.146174, 2), abs=1e-6)
        assert fit.rows.tolist() == list(range(1, 9))


def test_large_samples_and_a_wild_row(a):
    for fit in both("y ~ x", pd.concat([a] * 200)):
        assert pt.cox_snell(fit) == approx(0.328323, abs=1e-6)
    for fit in both("y ~ x", pd.concat([a] * 1000 + [pd.DataFrame({"x": [2000], "y": [0]})])):
        assert (pt.mcfadden(fit), fit.separated) == (approx(0.158485, abs=1e-6), False)


def test_null_model_keeps_the_offset(a):
    for fit in both("y ~ x", a.assign(o=[1, -1] * 5), offset="o"):
        assert (fit.ll_null, pt.mcfadden(fit)) == approx((-9.13262, 0.317255), abs=1e-5)


def test_no_intercept_is_explained_and_untested(a):
    for fit in both("y ~ x - 1", a):
        assert fit.k == 1 and "no intercept" in repr(fit)
        assert pt.significance(fit)["p"].isna().all()
        with pytest.raises(ValueError, match="no intercept"):
            pt.intervals(fit)
    with pytest.warns(UserWarning, match="no intercept"):
        pt.mcfadden(smf.logit("y ~ x - 1", a).fit(disp=0))


def test_a_full_set_of_dummies_is_an_intercept(anes):
    usual = pt.logistic("vote ~ age + C(educ)", anes)
    for fit in both("vote ~ 0 + age + C(educ)", anes):
        assert (fit.k, fit.nested) == (7, True)
        pd.testing.assert_frame_equal(pt.term_table(fit), pt.term_table(usual))


@pytest.mark.parametrize("x", ["I(x * 1e12)", "I(x / 1e12)", "I(x + 1e9)", "x + I(3 * x - 0.1)"])
def test_scale_and_redundant_columns_change_nothing(a, x):
    fit = pt.logistic(f"y ~ {x}", a)
    assert (fit.k, pt.mcfadden(fit)) == approx((1, 0.287081), abs=1e-6)


def test_raw_polynomial_in_years(anes):
    raw = pt.logistic("vote ~ t + I(t**2) + I(t**3)", anes.assign(t=1996 - anes.age))
    centred = smf.logit("vote ~ t + I(t**2) + I(t**3)", anes.assign(t=anes.age - 47)).fit(disp=0)
    assert (raw.k, raw.ll_full) == approx((3, centred.llf), abs=1e-7)
    assert raw.standard_errors.iloc[-1] == approx(centred.bse.iloc[-1])


def test_unconverged_fits_are_refused(a, anes):
    heart = sm.datasets.heart.load_pandas().data
    for result in [
        smf.logit("y ~ x", a).fit(maxiter=1, disp=0),
        smf.glm("y ~ x", a, family=Binomial()).fit(maxiter=1),
        smf.logit("y ~ x", a).fit(method="bfgs", gtol=0.3, disp=0),  # it claims convergence
        smf.mnlogit("PID ~ selfLR", anes).fit(maxiter=1, disp=0),
        smf.poisson("TVnews ~ age", anes).fit(maxiter=1, disp=0),
        OrderedModel.from_formula("PID ~ selfLR", anes).fit(maxiter=5, disp=0),
        smf.phreg("survival ~ age", heart, status="censors").fit(maxiter=1),
    ]:
        with pytest.raises(ValueError, match="not converged"):
            pt.Fit.from_model(result)


@pytest.mark.parametrize("method", ["bfgs", "nm", "lbfgs", "powell"])
def test_any_optimiser_that_arrives_is_accepted(a, method):
    result = smf.logit("y ~ x", a).fit(method=method, maxiter=500, disp=0)
    assert pt.mcfadden(result) == approx(0.287081, abs=1e-6)


def test_constant_outcome(a):
    for result in (smf.glm("y ~ x", a.assign(y=1), family=Binomial()), smf.ols("y ~ x", a * 0 + 2)):
        with pytest.raises(ValueError, match="constant"):
            pt.Fit.from_model(result.fit())


def test_other_estimators_point_to_from_predictions(a):
    glm = smf.glm("y ~ x", a, family=Binomial())
    for result in [
        smf.logit("y ~ x", a).fit_regularized(alpha=1e-6, disp=0),
        glm.fit_regularized(alpha=0.01),
        glm.fit_regularized(alpha=0.01, refit=True),
        glm.fit_regularized(alpha=0.01, L1_wt=0),
        glm.fit_constrained("x = 0.5"),
        smf.ols("y ~ x", a).fit_regularized(alpha=0.01, refit=True),
        smf.wls("y ~ x", a, weights=a.x).fit(),
        smf.gls("y ~ x", a).fit(),
        smf.rlm("y ~ x", a).fit(),
        smf.gee("y ~ x", a.x // 2, a, family=Binomial()).fit(),
        smf.glm("x ~ y", a, family=sm.families.Gamma()).fit(),
        smf.glm("y ~ x", a, family=Binomial(sm.families.links.Cauchy())).fit(),
        "a model",
    ]:
        with pytest.raises((TypeError, ValueError), match="from_predictions"):
            pt.Fit.from_model(result)


def test_mistakes_in_the_model_are_named(a):
    emptied = smf.logit("y ~ x", a).fit(disp=0)
    emptied.remove_data()
    poisson = sm.families.Poisson()
    for result, cause in [
        (smf.logit("y ~ x", a), "not been fitted"),
        (emptied, "remove_data"),
        (smf.logit("y ~ x", a, freq_weights=a.x).fit(disp=0), "ignores freq_weights"),
        (smf.glm("y ~ x", a, family=Binomial(), weights=a.x).fit(), "ignores weights"),
        (smf.ols("y ~ x", a, weights=a.x).fit(), "ignores weights"),
        (smf.glm("y ~ x", a, family=Binomial(), freq_weights=a.x / 3).fit(), "whole numbers"),
        (smf.glm("I(x / 3) ~ y", a, family=poisson).fit(), "whole numbers"),
        (smf.glm("x ~ y", a, family=poisson, var_weights=a.x).fit(), "exposure="),
    ]:
        with pytest.raises((TypeError, ValueError), match=cause):
            pt.Fit.from_model(result)


def test_glm_of_a_text_outcome_says_what_it_modelled(a):
    data = a.assign(y=a.y.map({0: "no", 1: "yes"}))
    fit = pt.Fit.from_model(smf.glm("y ~ x", data, family=Binomial()).fit())
    assert fit.event == "no" and "first level" in fit.notes[0] and fit.coefficients["x"] < 0


def test_poisson_null_keeps_exposure_and_weights(anes):
    poisson = sm.families.Poisson()
    null = smf.glm("TVnews ~ 1", anes, family=poisson, exposure=anes.age).fit()
    for model in (
        smf.poisson("TVnews ~ educ", anes, exposure=anes.age),
        smf.glm("TVnews ~ educ", anes, family=poisson, offset=np.log(anes.age)),
    ):
        result = model.fit(disp=0)
        fit = pt.Fit.from_model(result)
        assert (fit.ll_null, fit.ll_full) == approx((null.llf, result.llf))
    counts = anes.value_counts(["TVnews", "educ"]).reset_index()
    for family in (poisson, sm.families.Gaussian()):
        short = smf.glm("TVnews ~ educ", counts, family=family, freq_weights=counts["count"]).fit()
        long = smf.glm("TVnews ~ educ", anes, family=family).fit()
        pd.testing.assert_series_equal(pt.pseudo_r2(short), pt.pseudo_r2(long))


@pytest.mark.parametrize("ties", ["breslow", "efron"])
def test_cox_with_strata_entry_and_offset(anes, ties):
    extra = {"status": "vote", "strata": "educ", "entry": "start", "offset": "o", "ties": ties}
    data = anes.assign(start=anes.TVnews * 2 + 0.5, o=anes.income / 20)
    result = smf.phreg("age ~ selfLR + C(PID > 3)", data, **extra).fit()
    fit = pt.Fit.from_model(result)
    assert (fit.n, fit.k, fit.n_events) == (944, 2, 393)
    assert (fit.ll_null, fit.ll_full) == approx((result.model.loglike(np.zeros(2)), result.llf))
    reduced = smf.phreg("age ~ selfLR", data, **extra).fit()
    last = pt.term_table(fit)["sequential"].iloc[-1]
    assert last == approx(2 * (result.llf - reduced.llf) / 944)


def test_coefficients_and_errors_match_statsmodels(anes):
    ordered = anes.assign(PID=pd.Categorical(anes.PID, ordered=True))
    for result in [
        smf.logit("vote ~ age + C(educ)", anes).fit(disp=0),
        smf.logit("vote ~ age", anes).fit(cov_type="cluster", cov_kwds={"groups": anes.educ}),
        smf.glm("TVnews ~ age", anes, family=sm.families.Poisson()).fit(scale="X2"),
        smf.ols("TVnews ~ age", anes).fit(),
        smf.mnlogit("PID ~ age + selfLR", anes).fit(disp=0),
        OrderedModel.from_formula("PID ~ selfLR", ordered).fit(method="bfgs", gtol=1e-8, disp=0),
        smf.phreg("age ~ selfLR", anes, status="vote").fit(),
    ]:
        fit = pt.Fit.from_model(result)
        size = len(fit.coefficients)
        assert fit.coefficients.values == approx(np.ravel(result.params.T)[:size], rel=1e-5)
        assert fit.standard_errors.values == approx(np.ravel(result.bse.T)[:size], rel=1e-4)


def test_an_exact_linear_fit(a):
    fit = pt.Fit.from_model(smf.ols("I(0.1 * x + 3) ~ x", a).fit())
    assert (pt.cox_snell(fit), pt.information_gain(fit)) == (1, np.inf)
    assert "1.000" in str(pt.report(fit))


def test_the_model_is_untouched_and_the_fit_can_be_stored(anes):
    result = sm.Logit(anes.vote, sm.add_constant(anes[["age", "educ"]])).fit(disp=0)
    result.model.exog.flags.writeable = result.model.endog.flags.writeable = False
    before = set(vars(result.model)), result.params.tolist()
    fit = pickle.loads(pickle.dumps(pt.Fit.from_model(result)))
    assert pt.term_table(fit).index.tolist() == ["age", "educ"]
    assert str(pt.report(fit)) == str(pt.report(result))
    assert (set(vars(result.model)), result.params.tolist()) == before


def test_columns_that_were_dropped_renamed_or_pickled(anes):
    cox = smf.phreg("age ~ selfLR + C(educ)", anes, status="vote").fit()
    assert pt.term_table(pickle.loads(pickle.dumps(cox))).values == approx(
        pt.term_table(cox).values
    )
    fewer = smf.logit("vote ~ age + educ + income", anes, drop_cols=["educ"]).fit(disp=0)
    renamed = smf.logit("vote ~ age + income", anes).fit(disp=0)
    expected = pt.term_table(renamed)
    renamed.model.exog_names[:] = ["constant", "Age", "Income"]
    for result in (fewer, renamed):
        pd.testing.assert_frame_equal(pt.term_table(result), expected)


@pytest.mark.skipif(
    not hasattr(statsmodels.formula, "options"), reason="statsmodels 0.14 has only patsy"
)
def test_formulaic_keeps_the_written_order_and_names_levels(anes, monkeypatch):
    data = anes.assign(vote=anes.vote.where(anes.PID > 0, 0))
    formula, family = "vote ~ selfLR + C(PID)", Binomial()
    expected = pt.Fit.from_model(smf.glm(formula, data, family=family).fit())
    monkeypatch.setattr(statsmodels.formula.options, "formula_engine", "formulaic")
    fit = pt.Fit.from_model(smf.glm(formula, data, family=family).fit())
    pd.testing.assert_frame_equal(pt.term_table(fit), pt.term_table(expected))
    assert fit.notes == expected.notes and "'0.0' has no events" in fit.notes[0]


@pytest.mark.parametrize("ties", ["breslow", "efron"])
def test_splitting_rows_at_an_event_time_changes_nothing(anes, ties):
    late = anes[anes.age > 45]
    split = pd.concat(
        [
            anes.assign(start=0, age=anes.age.clip(upper=45), vote=anes.vote * (anes.age <= 45)),
            late.assign(start=45),
        ]
    )
    whole = smf.phreg("age ~ selfLR", anes, status="vote", ties=ties).fit()
    fit = pt.Fit.from_model(
        smf.phreg("age ~ selfLR", split, status="vote", entry="start", ties=ties).fit()
    )
    assert (fit.ll_full, fit.coefficients.iloc[0]) == approx((whole.llf, whole.params[0]))
    assert fit.standard_errors.iloc[0] == approx(whole.bse[0])


def test_a_missing_intercept_is_said_wherever_its_numbers_go(anes):
    fit = pt.Fit.from_model(smf.ols("age ~ 0 + TVnews", anes).fit())
    outputs = [pt.pseudo_r2(fit), pt.term_table(fit), pt.significance(fit), pt.report(fit).sentence]
    assert all("no intercept" in str(output) for output in outputs)
