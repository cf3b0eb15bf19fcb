import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, optimize, special, stats

import pseudor2_teach as pt

NINE = list(pt.LABELS)[:9]


@pytest.mark.parametrize(("r2", "rate"), [(0.4, 0.5), (0.4, 0.1), (0.99, 0.3), (0.2, 0.001)])
def test_mcfadden_agrees_with_adaptive_quadrature_and_a_general_optimiser(r2, rate):
    def loss(beta):
        def integrand(z):
            p = stats.norm.cdf((np.sqrt(r2) * z + special.ndtri(rate)) / np.sqrt(1 - r2))
            eta = beta[0] + beta[1] * z
            return (np.logaddexp(0, eta) - p * eta) * np.exp(-z * z / 2) / np.sqrt(2 * np.pi)

        return integrate.fixed_quad(integrand, -8, 8, n=1500)[0] / stats.bernoulli.entropy(rate)

    best = optimize.minimize(loss, [special.logit(rate), 1], method="Nelder-Mead", tol=1e-9)
    assert pt.large_sample(r2, rate)["mcfadden"] == pytest.approx(1 - best.fun, abs=1e-7)


@pytest.mark.parametrize("errors", ["normal", "logistic"])
def test_a_large_simulation_settles_on_the_limits(errors):
    design = {"correlations": 0.3, "base_rates": 0.15, "latent_r2": 0.5, "errors": errors}
    means = pt.simulate(**design, n=50_000, reps=20, rng=1)[NINE].mean()
    limits = pt.large_sample(0.5, 0.15, errors=errors)[NINE]
    assert means.to_numpy() == pytest.approx(limits.to_numpy(), abs=0.004)


@given(st.floats(0, 0.99), st.floats(0.001, 0.999))
def test_with_logistic_errors_mckelvey_zavoina_is_the_latent_r2(r2, rate):
    limits = pt.large_sample(r2, rate, errors="logistic")
    assert limits["mckelvey_zavoina"] == pytest.approx(r2, abs=1e-6)
    assert limits["tjur"] == pytest.approx(limits["efron"], abs=1e-6)


@given(st.sampled_from(NINE), st.floats(0.01, 0.98), st.floats(0.001, 0.999))
def test_translate_undoes_large_sample(index, r2, rate):
    value = pt.large_sample(r2, 1 - rate)[index]  # swapping the labels changes no index
    assert pt.translate(index, value, rate)["latent_r2"] == pytest.approx(r2, abs=1e-5)


def test_values_out_of_reach_are_refused():
    with pytest.raises(ValueError, match="value must be from 0 to 0.4"):
        pt.translate("cox_snell", 0.6, 0.1)
    with pytest.raises(ValueError, match="latent_r2"):
        pt.large_sample(1, 0.5)
    with pytest.raises(ValueError, match="one length"):
        pt.large_sample([0.1, 0.2], [0.1, 0.2, 0.3])
