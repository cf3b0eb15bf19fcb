"""What must hold for any data."""

import numpy as np
import pandas as pd
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

import pseudor2_teach as pt

FORMULA = "y ~ u + v"
links = st.sampled_from(["logit", "probit", "cloglog"])
seeds = st.integers(0, 2**32)


@st.composite
def tables(draw):
    """Small weighted tables with ties. Some are separated, and some have a redundant column."""
    small = st.integers(-3, 3)
    row = st.tuples(small, small, st.integers(0, 1), st.integers(1, 5), small)
    data = pd.DataFrame(draw(st.lists(row, min_size=6, max_size=30)), columns=[*"uvywo"])
    assume(data.y.nunique() == 2)
    return data.assign(o=data.o / 2 * draw(st.booleans()))


def fit(data, link, formula=FORMULA):
    return pt.logistic(formula, data, link=link, weights="w", offset="o")


def assert_same(one, other):
    assert (one.n, one.k, one.separated) == (other.n, other.k, other.separated)
    assert pt.pseudo_r2(one).to_dict() == approx(pt.pseudo_r2(other).to_dict(), abs=1e-7)


@given(tables(), links)
def test_weighted_grouped_and_expanded_data_agree(data, link):
    expanded = data.loc[data.index.repeat(data.w)].assign(w=1)
    grouped = expanded.assign(no=1 - expanded.y).groupby([*"uvow"], as_index=False).sum()
    weighted = fit(data, link)
    for other in (fit(expanded, link), fit(grouped, link, "y + no ~ u + v")):
        assert_same(weighted, other)
        if not (weighted.separated or other.overdispersed):
            assert pt.auc(other) == approx(pt.auc(weighted))
            assert pt.intervals(other).values == approx(
                pt.intervals(weighted).values, abs=1e-5, nan_ok=True
            )


@given(tables(), links, seeds)
def test_row_order_does_not_matter(data, link, seed):
    assert_same(
        fit(data, link), fit(data.iloc[np.random.default_rng(seed).permutation(len(data))], link)
    )


@given(tables(), st.sampled_from(["logit", "probit"]))
def test_swapping_the_labels_does_not_matter(data, link):
    assert_same(fit(data, link), fit(data.assign(y=1 - data.y, o=-data.o), link))


@given(tables(), links, seeds)
def test_a_linear_map_of_the_predictors_does_not_matter(data, link, seed):
    rng = np.random.default_rng(seed)
    mapped = (data[["u", "v"]] @ rng.normal(size=(2, 2)) + 100) * 10.0 ** rng.integers(-6, 6, 2)
    assert_same(fit(data, link), fit(data.assign(u=mapped[0], v=mapped[1]), link))


@given(tables(), links)
def test_ranges(data, link):
    model = fit(data.assign(o=0), link)
    values = pt.pseudo_r2(model)
    assert values.max() <= 1 and values["cox_snell"] <= 0.75 + 1e-12
    assert values.drop(["mcfadden_adj", "efron", "tjur"]).min() >= 0
    assert values["mcfadden_adj"] <= values["mcfadden"]
    limits = pt.intervals(model).drop(["mcfadden_adj", "information_gain"])
    assert limits["low"].between(0, limits["high"] + 1e-9).all() and limits["high"].max() <= 1


@given(tables(), links)
def test_five_indices_are_functions_of_information_gain(data, link):
    model = fit(data, link)
    gain, entropy = pt.information_gain(model), -model.ll_null / model.n
    expected = {
        "cox_snell": 1 - np.exp(-gain),
        "nagelkerke": (1 - np.exp(-gain)) / (1 - np.exp(-2 * entropy)),
        "mcfadden": gain / (2 * entropy),
        "aldrich_nelson": gain / (1 + gain),
        "veall_zimmermann": gain * (1 + 2 * entropy) / (2 * entropy * (1 + gain)),
    }
    assert pt.pseudo_r2(model)[list(expected)].to_dict() == approx(expected)
    assert pt.term_table(model)["sequential"].sum() == approx(gain, abs=1e-10)
