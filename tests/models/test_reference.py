"""Twenty models, against values computed in R."""

import json
import warnings
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from statsmodels.miscmodels.ordinal_model import OrderedModel

import pseudor2_teach as pt
from pseudor2_teach.inference.measures import INDICES

REFERENCE = json.loads((Path(__file__).parent / "data/reference_values.json").read_text("utf-8"))
CASES = {case["id"]: case for case in REFERENCE["cases"]}
LINKS = {"logit": "Logit", "probit": "Probit", "cloglog": "CLogLog"}


def models(case, data):
    """Yield every statsmodels model that can state the case."""
    formula, family = case["formula"], case["family"]
    if family == "binomial":
        extra = {key: data[case[key]] for key in ("freq_weights", "offset") if key in case}
        link = getattr(sm.families.links, LINKS[case["link"]])()
        yield smf.glm(formula, data, family=sm.families.Binomial(link), **extra), {}
        plain = not {"freq_weights", "grouped"} & case.keys() and "aliased" not in case["id"]
        if plain and case["link"] != "cloglog":
            yield getattr(smf, case["link"])(formula, data, **extra), {"disp": 0}
    elif family == "multinomial":
        yield smf.mnlogit(formula, data), {"disp": 0}
    elif family == "ordinal":
        yield OrderedModel.from_formula(formula, data, distr="logit"), {"method": "bfgs", "disp": 0}
    elif family == "poisson":
        yield smf.glm(formula, data, family=sm.families.Poisson()), {}
        yield smf.poisson(formula, data), {"disp": 0, "maxiter": 200}
    elif family == "gaussian":
        yield smf.ols(formula, data), {}
        yield smf.glm(formula, data), {}
    else:
        yield smf.phreg(formula, data, status=case["status"], ties=case["ties"]), {}


def from_arrays(model):
    endog, extra = model.endog, {}
    for key in ("family", "offset", "freq_weights", "status", "distr"):
        if vars(model).get(key) is not None and (key != "family" or isinstance(model, sm.GLM)):
            extra[key] = getattr(model, key)
    if np.any(getattr(model, "n_trials", 1) != 1):
        extra["var_weights"] = model.n_trials
    return type(model)(endog, model.exog, **extra)


def fits(case):
    data = eval(case["data"], {"np": np, "sm": sm})
    for model, options in models(case, data):
        with warnings.catch_warnings(action="ignore"):
            results = [model.fit(**options), from_arrays(model).fit(**options)]
        yield from map(pt.Fit.from_model, results)
    if case["family"] == "binomial":
        columns = {"weights": case.get("freq_weights"), "offset": case.get("offset")}
        yield pt.logistic(case["formula"], data, link=case["link"], **columns)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", CASES)
def test_case(name):
    case = CASES[name]
    for fit in fits(case):
        assert (fit.n, fit.k, fit.separated) == (case["n"], case["k"], False)
        assert (fit.ll_null, fit.ll_full) == approx((case["ll_null"], case["ll_full"]), rel=1e-10)
        expected = {index: case[index] for index in INDICES if index in case}
        assert pt.pseudo_r2(fit).to_dict() == approx(expected, abs=1e-9)
        for index in INDICES.keys() - expected.keys():
            with pytest.raises(ValueError, match="not defined"):
                getattr(pt, index)(fit)
        assert pt.information_gain(fit) == approx(case["ig_nats"], abs=1e-9)
        assert pt.information_gain(fit, "bits") == approx(case["ig_bits"], abs=1e-9)
        statistics = pt.significance(fit)["statistic"].dropna().to_dict()
        expected = {key: case[key] for key in ("f_eq16", "f_eq17") if key in case}
        expected |= {"f_exact": case["ols"]["f"]} if "ols" in case else {}
        assert statistics == approx(expected | {"chi_square": case["lr_chi2"]}, rel=1e-8)
        assert pt.term_table(fit)["sequential"].sum() == approx(case["ig_nats"], abs=1e-9)
        assert f"{case['cox_snell']:.3f}" in str(pt.report(fit))
        if "auc" in case:
            assert pt.auc(fit) == approx(case["auc"], abs=1e-9)
        if test := case.get("hosmer_lemeshow"):
            found = pt.hosmer_lemeshow(fit)
            assert found.groups["n"].tolist() == test["group_sizes"]
            assert (found.statistic, found.df) == approx((test["statistic"], test["df"]))
            assert found.p == approx(test["p"], rel=1e-5)


@pytest.mark.parametrize("name", [name for name in CASES if "nested_table" in CASES[name]])
def test_term_table(name):
    case = CASES[name]
    from_formula, *_, own = fits(case)
    for fit in (from_formula, own):
        table = pt.term_table(fit)
        for column, key in (("sequential", "sequential"), ("drop_one", "drop1")):
            found, rows = table.dropna(subset=column), case["nested_table"][key]
            assert found.index.tolist() == [row["term"] for row in rows]
            assert found["df"].tolist() == [row["df"] for row in rows]
            assert list(found[column] * fit.n) == approx([row["lr_chi2"] for row in rows])
            assert list(found[f"{column}_p"]) == approx([row["p"] for row in rows], rel=1e-5)


@pytest.mark.parametrize("check", REFERENCE["published_checks"], ids=lambda check: check["case"])
def test_stata_agrees(check):
    fit = next(fits(CASES[check["case"]]))
    assert pt.mcfadden(fit) == approx(check["mcfadden"], abs=check["tolerance"])
