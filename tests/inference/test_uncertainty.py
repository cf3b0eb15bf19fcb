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
    change = (curve(x).var() - spector.p.var()) / (rate * (1 - rate))
    assert high["efron"] == approx(pt.efron(spector) + change)


def test_a_rare_exposure_gets_the_variance_of_its_two_by_two_table():
    """With 5% exposed and risks of 20% against 1%, a plain non-central χ² is too narrow."""
    cells = np.array([[0.05 * 0.2, 0.05 * 0.8], [0.95 * 0.01, 0.95 * 0.99]])
    pointwise = 2 * np.log(cells / np.outer(cells.sum(axis=1), cells.sum(axis=0)))
    gain, n = np.sum(cells * pointwise), 4_000_000
    margin = 1.96 * np.sqrt(np.sum(cells * (pointwise - gain) ** 2) / n)
    data = pd.DataFrame({"x": [1, 1, 0, 0], "y": [1, 0, 1, 0], "w": (n * cells).ravel().round()})
    limits = pt.intervals(pt.logistic("y ~ x", data, weights="w")).loc["information_gain"]
    assert (limits[["low", "high"]] - gain).tolist() == approx([-margin, margin], rel=0.02)


@pytest.mark.parametrize("link", ["logit", "cloglog"])
def test_widths_match_the_jackknife_when_a_few_rows_carry_the_information(link):
    cells = pd.DataFrame({"x": np.tile([0, 1, 2, 6], 2), "y": np.repeat([1, 0], 4)})
    counts = 10_000 * np.array([4, 6, 2, 5, 700, 200, 60, 10])

    def measures(w):
        fit = pt.logistic("y ~ x", cells.assign(w=w), weights="w", link=link)
        return pt.intervals(fit).drop("mcfadden_adj")

    table = measures(counts)
    moves = [measures(counts - 100 * row)["estimate"] - table["estimate"] for row in np.eye(8)]
    se = np.sqrt(counts @ (np.array(moves) / 100) ** 2)
    assert (table["estimate"] - table["low"]).values == approx(1.96 * se, rel=0.1)


def test_a_heavy_tail_withholds_only_mckelvey_zavoinas_interval():
    rng = np.random.default_rng(1)
    x = rng.lognormal(0, 1.5, 200)
    data = pd.DataFrame({"income": x, "y": np.log(x) + rng.logistic(size=200) > 0})
    fit = pt.logistic("y ~ income", data)
    assert pt.intervals(fit)["low"].isna().sum() == 2
    assert "variance of income" in " ".join(pt.report(fit).notes)
    assert pt.intervals(pt.logistic("y ~ log(income)", data))["low"].isna().sum() == 1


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
