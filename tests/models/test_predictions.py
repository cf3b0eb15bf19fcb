import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import logit

import pseudor2_teach as pt

from_predictions = pt.Fit.from_predictions
pytestmark = pytest.mark.filterwarnings("error")


def test_in_sample_predictions_match_their_model(spector):
    fit = from_predictions(spector.y, spector.p, k=3)
    for table in (pt.pseudo_r2, pt.intervals):
        assert table(fit).values == approx(
            table(spector).drop("mckelvey_zavoina").values, nan_ok=True
        )


def test_held_out_predictions_get_no_test(spector):
    fit = from_predictions(spector.y, spector.p)
    for function in (pt.significance, pt.mcfadden_adj, pt.bootstrap, pt.term_table):
        with pytest.raises(ValueError):
            function(fit)
    assert "held-out" in pt.report(fit).sentence and pt.hosmer_lemeshow(fit).df == 10


def test_against_scikit_learn(anes):
    metrics = pytest.importorskip("sklearn.metrics")
    from sklearn.linear_model import LogisticRegression

    x, w = anes[["selfLR", "educ"]], anes.TVnews
    for y in (anes.vote, anes.vote.map({0: "no", 1: "Yes"}), anes.PID):
        p = LogisticRegression(max_iter=500).fit(x, y).predict_proba(x)
        fit = from_predictions(y, p, weights=w)
        assert pt.mcfadden(fit) == approx(metrics.d2_log_loss_score(y, p, sample_weight=w))
        if p.shape[1] == 2:
            assert pt.auc(fit) == approx(metrics.roc_auc_score(y, p[:, 1], sample_weight=w))
            assert fit.base_rate == approx(np.average(anes.vote, weights=w))


def test_series_are_matched_by_index(spector):
    y, p = (pd.Series(values, range(100, 132)) for values in (spector.y, spector.p))
    assert from_predictions(y, p[::-1]).ll_full == approx(spector.ll_full)
    with pytest.raises(ValueError, match="index"):
        from_predictions(y, p.set_axis(p.index + 1))


def test_columns_named_for_the_classes(spector):
    p = pd.DataFrame({1: spector.p, 0: 1 - spector.p})
    assert from_predictions(spector.y, p).ll_full == approx(spector.ll_full)


def test_certainty_counts_only_when_it_is_right():
    fit = from_predictions([0, 0, 1, 1], [0, 0.5, 0.5, 1], k=1)
    assert (pt.mcfadden(fit), pt.auc(fit)) == approx((0.5, 0.875))
    assert "0.500" in str(pt.report(fit))
    with pytest.raises(ValueError, match="minus infinity"):
        pt.mcfadden(from_predictions([1, 0, 1, 1], [0, 0.5, 0.5, 1]))


def test_the_wrong_class_is_pointed_out(spector):
    assert "lower probabilities" in repr(from_predictions(spector.y, 1 - spector.p))
    assert from_predictions(spector.y, 1 - spector.p, event=0).ll_full == approx(spector.ll_full)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (lambda y, p: (y, logit(p)), "logits"),
        (lambda y, p: (y, 100 * p), "percentages"),
        (lambda y, p: (y, p > 0.5), "class labels"),
        (lambda y, p: (y, y), "class labels"),
        (lambda y, p: (y, 1 + y), "class labels"),
        (lambda y, p: (y, np.where(y, "yes", "no")), "class labels"),
        (lambda y, p: (p, y), "outcomes first"),
        (lambda y, p: (y, p[1:]), "32 rows"),
        (lambda y, p: (y, np.where(y, np.nan, p)), "missing"),
        (lambda y, p: (y, np.column_stack([p, p])), "add up to 1"),
        (lambda y, p: (y * 0, p), "constant"),
        (lambda y, p: ([], []), "no rows"),
    ],
)
def test_errors_name_the_likely_cause(spector, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        from_predictions(*arguments(spector.y, spector.p))


def test_columns_are_matched_to_classes_or_refused():
    levels = ["low", "mid", "high"]
    y, p = pd.Series(pd.Categorical(levels, levels)), 0.1 + 0.7 * np.eye(3)
    for unclear in (p, pd.DataFrame(p, columns=["p_low", "p_mid", "p_high"])):
        with pytest.raises(ValueError, match="named for the classes"):
            from_predictions(y, unclear)
    for outcome, names in ((y, ["Low", "Mid", "High"]), ([2.0, 0.0, 1.0], ["2", "0", "1"])):
        fit = from_predictions(outcome, pd.DataFrame(p, columns=names))
        assert fit.ll_full == approx(3 * np.log(0.8))


def test_predictions_worse_than_the_base_rate_were_not_fitted_to_these_rows():
    with pytest.raises(ValueError, match="no such fit"):
        from_predictions([1, 0] * 10, [0.25, 0.75] * 10, k=1)


def test_a_fresh_index_beside_a_shuffled_one_is_ambiguous(spector):
    y = pd.Series(spector.y).sample(frac=1, random_state=0)
    with pytest.raises(ValueError, match="fresh index"):
        from_predictions(y, pd.Series(spector.p[y.index]))


def test_a_wrong_certainty_leaves_the_measures_without_logarithms():
    fit = from_predictions([1, 0, 1, 0], [0, 0.25, 1, 0.25])
    assert pt.pseudo_r2(fit).to_dict() == {"efron": -0.125, "tjur": 0.25}
    assert pt.auc(fit) == 0.5 and "Efron’s pseudo-R² was -.125" in pt.report(fit).sentence
