"""Clusters, overdispersion and a user's own covariance. R 4 with survey 4.5 gave the constants."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats
from statsmodels.miscmodels.ordinal_model import OrderedModel

import pseudor2_teach as pt

FORMULA = "vote ~ selfLR + age + factor(TVnews // 3)"


def test_clustered_odds_ratios_agree_with_svyglm(anes):
    fit = pt.logistic(FORMULA, anes, cluster="income")
    errors = [0.332874131105, 0.272586004931, 0.193056588693, 0.068979736603, 0.006086272451]
    assert fit.standard_errors.tolist() == approx(errors, rel=1e-7)
    age = pt.odds_ratios(fit).loc["age"]
    assert [*np.log(age[["low", "high"]]), age["p"]] == approx(
        [-0.01154245, 0.01393498, 0.84626585]
    )
    assert pt.pseudo_r2(fit).tolist() == pt.pseudo_r2(pt.logistic(FORMULA, anes)).tolist()


def test_clustered_tests_agree_with_rao_and_scott(anes):
    fit = pt.logistic(FORMULA, anes, cluster="income")
    terms, overall = pt.term_table(fit), pt.significance(fit).loc["chi_square"]
    assert terms["drop_one_p"].iloc[1:].tolist() == approx([0.84628173, 0.66278053], rel=1e-6)
    assert terms.at["age", "sequential_p"] == approx(0.9747820943)
    assert overall["statistic"] / overall["design_effect"] == approx(357.1779955)
    assert overall["p"] == approx(1.591266063e-11, rel=1e-5, abs=0)
    assert ", 19) = 89.29" in (sentence := pt.report(fit).sentence) and "income" in sentence


@pytest.fixture
def people():
    rng = np.random.default_rng(5)
    x = rng.standard_normal(40)
    return pd.DataFrame({"id": range(40), "x": x, "y": (0.5 * x + rng.logistic(size=40) > 0) * 1})


def test_entering_each_person_ten_times_adds_no_information(people):
    once, rows = pt.logistic("y ~ x", people), pd.concat([people] * 10)
    result = smf.logit("y ~ x", rows).fit(cov_type="cluster", cov_kwds={"groups": rows.id}, disp=0)
    weighted = pt.logistic("y ~ x", people.assign(w=10), weights="w", cluster="id")
    for fit in (pt.logistic("y ~ x", rows, cluster="id"), weighted, pt.Fit.from_model(result)):
        p_values = [*pt.significance(fit)["p"], *pt.odds_ratios(fit)["p"]]
        p_values += pt.term_table(fit).filter(like="_p").iloc[0].tolist()
        assert p_values == approx([result.pvalues["x"]] * 6, abs=0.03)
        assert f"p = {p_values[0]:.3f}".replace("0.", ".") in pt.report(fit).sentence
        assert pt.intervals(fit)["high"].dropna().values == approx(
            pt.intervals(once)["high"].dropna().values, rel=0.25
        )
        assert pt.bootstrap(fit, reps=200, rng=1).at["mcfadden", "se"] == approx(
            pt.bootstrap(once, reps=200, rng=1).at["mcfadden", "se"]
        )
        assert np.isnan(pt.hosmer_lemeshow(fit).p)


def test_a_calibration_plot_counts_clusters(people):
    once = pt.logistic("y ~ x", people)
    tenfold = pt.logistic("y ~ x", pd.concat([people] * 10), cluster="id")
    bars = [
        pt.plot_calibration(fit, groups=4).collections[0].get_segments() for fit in (once, tenfold)
    ]
    assert np.ravel(bars[1]) == approx(np.ravel(bars[0]))


def test_clusters_that_cannot_be_used_are_named(people):
    with pytest.raises(ValueError, match="'g' has 2 clusters"):
        pt.logistic("y ~ x", people.assign(g=people.id % 2), cluster="g")
    fit = pt.logistic("y ~ .", people.assign(id=people.id.mask(people.id < 3)), cluster="id")
    assert (fit.k, fit.missing) == (1, {"id": 3})


def test_overdispersed_groups_agree_with_quasibinomial():
    star = sm.datasets.star98.load_pandas().data
    fit = pt.logistic("NABOVE + NBELOW ~ LOWINC + PTRATIO", star)
    assert fit.standard_errors.tolist() == approx([0.296124479760, 0.001075315197, 0.012687205556])
    assert pt.term_table(fit).at["PTRATIO", "drop_one_p"] == approx(3.1438e-07, rel=1e-4, abs=0)
    assert "overdispersion" in pt.report(fit).sentence
    low, high = pt.intervals(fit).loc["mcfadden", ["low", "high"]]
    assert high - low == approx(4 * pt.bootstrap(fit, rng=1).at["mcfadden", "se"], rel=0.15)

    own = smf.glm("NABOVE + NBELOW ~ LOWINC + PTRATIO", star, family=sm.families.Binomial()).fit()
    assert pt.Fit.from_model(own).standard_errors.values == approx(own.bse.values, rel=1e-6)
    assert pt.intervals(own).values == approx(pt.intervals(fit).values, nan_ok=True)


def test_least_squares_gets_f_tests(anes):
    result = smf.ols("TVnews ~ C(PID) + income + selfLR", anes[::30]).fit()
    table = pt.term_table(result)
    assert table["sequential_p"].values == approx(sm.stats.anova_lm(result)["PR(>F)"].values[:3])
    assert table["drop_one_p"].values == approx(
        sm.stats.anova_lm(result, typ=2)["PR(>F)"].values[:3]
    )


@pytest.mark.parametrize("kind", ["HC3", "HAC", "cluster"])
@pytest.mark.parametrize("use_t", [True, False])
def test_robust_least_squares_gets_its_own_wald_tests(anes, kind, use_t):
    options = {"HAC": {"maxlags": 3}, "cluster": {"groups": anes.age}}.get(kind)
    model = smf.ols("TVnews ~ C(educ) + income", anes)
    result = model.fit(cov_type=kind, cov_kwds=options, use_t=use_t)
    own = result.wald_test_terms(scalar=True).pvalues[1:]
    assert pt.term_table(result)["drop_one_p"].values == approx(own)
    overall = result.wald_test(np.eye(8)[1:], scalar=True).pvalue
    assert pt.significance(result).at["f_exact", "p"] == approx(overall)


def test_a_free_scale_divides_the_likelihood_ratio(anes):
    full, rest = (
        smf.glm(f"TVnews ~ {x}", anes, family=sm.families.Poisson()) for x in ("age + educ", "age")
    )
    result = full.fit(scale="X2")
    expected = stats.chi2.sf((rest.fit().deviance - result.deviance) / result.scale, 1)
    assert pt.term_table(result).at["educ", "drop_one_p"] == approx(expected)
    assert expected == approx(result.pvalues["educ"], rel=0.02)


def test_a_fixed_scale_is_kept(anes):
    result = smf.glm("TVnews ~ age + educ", anes).fit(scale=9.0)
    assert pt.Fit.from_model(result).standard_errors.values == approx(result.bse.values)
    assert pt.term_table(result)["drop_one_p"].values == approx(result.pvalues.values[1:])


def test_every_family_follows_its_robust_covariance(anes):
    rows = (
        pd.concat([anes[::6].assign(age=lambda d: d.age.clip(lower=30))] * 8)
        .rename_axis("id")
        .reset_index()
    )
    robust = {"cov_type": "cluster", "cov_kwds": {"groups": rows.id}, "disp": 0}
    cox = smf.phreg("age ~ selfLR + income", rows, status="vote")
    results = [
        cox.fit(groups=rows.id),
        smf.poisson("TVnews ~ selfLR + income", rows).fit(**robust),
        smf.probit("vote ~ selfLR + income", rows).fit(**robust),
        OrderedModel.from_formula("PID ~ selfLR + income", rows).fit(
            method="bfgs", gtol=1e-7, **robust
        ),
    ]
    cox.fit()  # which makes the model forget its groups
    for result in results:
        fit = pt.Fit.from_model(result)
        place = fit.coefficients.index.get_loc("income")
        assert fit.standard_errors["income"] == approx(np.asarray(result.bse)[place])
        assert pt.term_table(fit).at["income", "drop_one_p"] == approx(
            np.asarray(result.pvalues)[place], abs=0.01
        )


def test_a_time_series_gets_tests_but_no_intervals(anes):
    result = smf.logit("vote ~ age", anes).fit(cov_type="HAC", cov_kwds={"maxlags": 9}, disp=0)
    assert pt.significance(result)["p"].iloc[0] == approx(result.pvalues["age"], abs=0.002)
    for function in (pt.intervals, pt.bootstrap):
        with pytest.raises(ValueError, match="another kind of dependence"):
            function(result)


def test_a_level_in_one_cluster_gets_no_test(anes):
    data = anes.assign(lone=anes.income == 20)
    robust = {"cov_type": "cluster", "cov_kwds": {"groups": data.income}}
    for fit, term in [
        (pt.logistic("vote ~ selfLR + lone", data, cluster="income"), "lone"),
        (pt.Fit.from_model(smf.ols("age ~ selfLR + C(income)", data).fit(**robust)), "C(income)"),
    ]:
        assert pt.term_table(fit)["drop_one_p"].isna().tolist() == [False, True]
        assert term in fit.notes[-1] and np.isnan(fit.standard_errors.iloc[1])
        assert pt.significance(fit)["design_effect"].min() > 0.5


def test_the_scale_of_two_columns_of_counts_is_rs():
    star = sm.datasets.star98.load_pandas().data
    model = smf.glm("NABOVE + NBELOW ~ LOWINC + PTRATIO", star, family=sm.families.Binomial())
    errors = pt.Fit.from_model(model.fit(scale="X2")).standard_errors
    assert errors.tolist() == approx([0.296124479760, 0.001075315197, 0.012687205556], rel=1e-5)


def test_a_few_groups_get_only_the_intervals_that_hold_their_level():
    def limits(spread):
        events = 25 + spread * np.tile([1, -1, -1, 1], 5) + np.arange(20) // 4
        groups = pd.DataFrame({"x": range(20), "events": events, "others": 50 - events})
        return pt.intervals(pt.logistic("events + others ~ x", groups))

    usual, doubtful, overdispersed = limits(2), limits(4), limits(8)
    assert usual.attrs["notes"] == [] and "possible overdispersion" in doubtful.attrs["notes"][0]
    assert doubtful.at["mcfadden", "high"] > 1.1 * usual.at["mcfadden", "high"]
    assert overdispersed.loc[["mcfadden", "efron"], "high"].isna().tolist() == [False, True]
