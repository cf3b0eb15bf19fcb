import joblib
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import optimize, special, stats

import pseudor2_teach as pt

pytestmark = pytest.mark.filterwarnings("error")


def test_limits_invert_the_non_central_chi_square(spector):
    limits = pt.intervals(spector, 0.9)[["low", "high"]]
    shift = limits.loc["information_gain"].values * 32
    assert stats.ncx2.cdf(15.404191, 3, shift) == approx([0.95, 0.05], abs=1e-6)
    assert limits.loc["mcfadden"].values == approx(shift / (2 * 20.5917297))
    assert limits.loc["mcfadden_adj"].isna().all()


def test_limits_that_depend_on_the_predictions(spector):
    high, rate = pt.intervals(spector)["high"], 11 / 32

    def curve(x):
        return special.expit(x[0] + x[1] * spector.eta)

    def equations(x):
        p = curve(x)
        divergence = stats.entropy([p, 1 - p], [[rate], [1 - rate]])
        return [p.mean() - rate, 2 * divergence.mean() - high["information_gain"]]

    x = optimize.fsolve(equations, [0, 2])
    variance = np.var(x[1] * spector.eta)
    assert high["mckelvey_zavoina"] == approx(variance / (variance + np.pi**2 / 3))
    assert high["tjur"] == approx(pt.tjur(spector) * curve(x).var() / spector.p.var())


def test_a_limit_beyond_the_steepest_curve_is_one():
    data = pd.DataFrame({"x": [0, 0, 0, 0, 1, 1], "y": [0, 0, 0, 1, 1, 1]})
    assert pt.intervals(pt.logistic("y ~ x", data)).loc[["efron", "tjur"], "high"].tolist() == [
        1,
        1,
    ]


def test_pooling_many_rows_leaves_the_limits_alone(anes):
    anes["w"] = 12
    long = pt.logistic("vote ~ selfLR + age", anes.loc[anes.index.repeat(12)])
    short = pt.logistic("vote ~ selfLR + age", anes, weights="w")
    assert pt.intervals(long).values == approx(pt.intervals(short).values, abs=1e-6, nan_ok=True)


def test_no_effect_and_offsets(a):
    for formula in ("y ~ 1", "y ~ I((x == 1) | (x == 10))"):
        assert pt.intervals(pt.logistic(formula, a))[["low", "high"]].max().max() == 0
    limits = pt.intervals(pt.logistic("y ~ x", a.assign(o=[1, -1] * 5), offset="o"))
    without = limits.index[limits["high"].isna()]
    assert set(without) == {"mcfadden_adj", "efron", "mckelvey_zavoina", "tjur"}


@pytest.mark.parametrize("offset", [0, 0.02])
def test_bootstrap_agrees_with_a_statsmodels_loop(anes, offset):
    data = anes.iloc[::8].assign(o=lambda d: offset * d.age)
    y, x, o = data.vote.values, sm.add_constant(data[["selfLR", "educ"]].values), data.o.values
    draws = np.random.default_rng(3).spawn(1)[0].integers(len(y), size=(25, len(y)))
    values = []
    for i in draws:
        full, null = (sm.Logit(y[i], x[i, :p], offset=o[i]).fit(disp=0).llf for p in (3, 1))
        values.append(1 - full / null)
    table = pt.bootstrap(pt.logistic("vote ~ selfLR + educ", data, offset="o"), reps=25, rng=3)
    estimate, se, corrected = table.loc["mcfadden"]
    assert (se, corrected) == approx((np.std(values, ddof=1), 2 * estimate - np.mean(values)))


def test_bootstrap_resamples_trials_and_ignores_the_thread_count(anes):
    counts = anes.value_counts(["vote", "selfLR"]).reset_index()
    short, long = (
        pt.logistic("vote ~ selfLR", counts, weights="count"),
        pt.logistic("vote ~ selfLR", anes),
    )
    table = pt.bootstrap(long, rng=1)
    assert pt.bootstrap(short, rng=1)["se"].values == approx(table["se"].values, rel=0.1)
    with joblib.parallel_config(n_jobs=1):
        pd.testing.assert_frame_equal(pt.bootstrap(long, rng=1), table, check_exact=True)


def test_bootstrap_survives_separation_and_one_class_resamples(a):
    table = pt.bootstrap(pt.logistic("y ~ x", a.assign(y=a.x == 9)), reps=200, rng=0)
    assert np.isfinite(table.values).all() and table.attrs["separated"] > 20


def test_bootstrap_is_not_upset_by_a_wild_value(a):
    data = pd.concat([a] * 4 + [pd.DataFrame({"x": [0], "y": [1]})], ignore_index=True)
    mild, wild = (
        pt.bootstrap(pt.logistic("y ~ x", data.replace({"x": {0: x}})), reps=30, rng=0)
        for x in (500, 1e8)
    )
    assert wild.loc["mcfadden"].values == approx(mild.loc["mcfadden"].values, abs=1e-6)


def test_bootstrap_is_for_logit_models(a):
    with pytest.raises(ValueError, match="logit"):
        pt.bootstrap(pt.logistic("y ~ x", a, link="probit"))
