"""The batched solver on the samples that break plain Newton steps."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import linprog

import pseudor2_teach as pt
from pseudor2_teach.estimation.batched_newton import fit_logits


def is_separated(X, y):
    """Albert & Anderson's criterion: some direction harms no row and helps at least one."""
    signed = X.T * (2 * y - 1)[:, None]
    return -linprog(-signed.sum(axis=0), -signed, np.zeros(len(y)), bounds=(-1, 1)).fun > 1e-7


@pytest.mark.parametrize("binary", [0, 2, 4])
def test_the_flag_for_separation_agrees_with_linear_programming(binary):
    rng = np.random.default_rng(binary)
    X = rng.standard_normal((300, 5, 25))
    X[:, 1 : 1 + binary] = X[:, 1 : 1 + binary] > 0.5
    X[:, 0] = 1
    y = (X[:, 1:].sum(axis=1) + rng.standard_normal((300, 25)) > 0.3 * binary).astype(float)
    expected = [is_separated(*sample) for sample in zip(X, y, strict=True)]
    assert 20 < sum(expected) < 290
    assert fit_logits(X, y).separated.tolist() == expected


def test_partial_separation_reaches_its_limit():
    X, y = np.array([[[1.0] * 6, [1, 2, 3, 3, 4, 5]]]), np.array([[0.0, 0, 0, 1, 1, 1]])
    fit = fit_logits(X, y)  # only the two tied rows are left uncertain
    assert fit.separated[0]
    assert pt.mcfadden(fit) == pytest.approx(2 / 3, abs=1e-8)
    assert pt.efron(fit) == pytest.approx(2 / 3, abs=1e-8)


@pytest.mark.parametrize("start", [[0, 0], [30, -40], [-500, 900], [1e8, 1e8]])
def test_any_start_reaches_the_maximum_with_weights_and_an_offset(start):
    rng = np.random.default_rng(0)
    X, offset = np.array([np.ones(60), rng.standard_normal(60)]), rng.standard_normal(60)
    y, weights = (rng.logistic(size=60) < X[1]).astype(float), rng.poisson(2, (3, 60)) * 1.0
    fit = fit_logits(X, y, weights=weights, offset=offset, start=np.array(start, float))
    family = sm.families.Binomial()
    expected = [sm.GLM(y, X.T, family, offset=offset, freq_weights=w).fit().llf for w in weights]
    assert fit.ll_full == pytest.approx(expected, abs=1e-8)
    assert not fit.separated.any()


def test_a_far_outlier_on_the_wrong_side_is_fitted_and_not_flagged():
    x = np.r_[np.arange(1.0, 11), 2000]
    X, y = np.array([np.ones(11), x]), np.array([0.0, 0, 1, 0, 0, 1, 0, 1, 1, 1, 0])
    fit = fit_logits(X, y, weights=np.array([[1000.0] * 10 + [1]]))
    assert pt.mcfadden(fit) == pytest.approx(0.158485, abs=1e-6)
    assert not fit.separated[0]
