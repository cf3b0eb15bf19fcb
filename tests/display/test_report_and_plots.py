import io
import re

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from matplotlib import pyplot as plt
from pytest import approx

import pseudor2_teach as pt


def test_report_shows_everything_in_both_forms(spector):
    card = pt.report(spector)
    for shown in (str(card), card._repr_html_()):
        for part in ("N = 32", "GRADE = 1", "dropped: 0", "0.344", "0.724", "15.40", "10.79"):
            assert part in shown
        assert all(pt.LABELS[name] in shown for name in pt.pseudo_r2(spector).index)
    assert "McFadden’s pseudo-R² was .374" in card.sentence


def test_cox_report_gives_the_gain_per_event():
    heart = sm.datasets.heart.load_pandas().data
    text = str(pt.report(smf.phreg("survival ~ age", heart, status="censors").fit()))
    assert "0.148" in next(line for line in text.splitlines() if "per event" in line)


def test_names_and_labels_stay_text(a):
    data = a.assign(y=a.y.map({0: "<a>", 1: "<script>"})).set_axis(["$x^$ <b>", "<i>"], axis=1)
    fit = pt.logistic("`<i>` ~ `$x^$ <b>` + I(2 * `$x^$ <b>`)", data)
    html = pt.report(fit)._repr_html_()
    assert "&lt;script&gt;" in html and "$x^$" not in html
    assert "<script>" not in html and set(re.findall("<i>(.*?)</i>", html)) <= set("NRp")
    assert html.count("<i>") == html.count("</i>")
    for plot in (pt.plot_indices, pt.plot_roc):
        ax = plot({"$x^$": fit, "_private": fit})
        ax.figure.canvas.draw()  # as mathematics, the first name would not parse
        assert len(ax.get_legend().texts) == 2


def test_plots_draw_the_numbers_on_the_axes_given(spector):
    _, axes = plt.subplots(1, 3)
    for plot, ax in zip((pt.plot_indices, pt.plot_roc, pt.plot_calibration), axes, strict=True):
        assert plot(spector, ax=ax) is ax and ax.get_xlabel()
    assert [line.get_xdata()[0] for line in axes[0].lines] == approx(pt.pseudo_r2(spector).values)
    assert np.trapezoid(*axes[1].lines[-1].get_data()[::-1]) == approx(0.883117)
    sizes = [4, *[3] * 8, 4]
    assert np.dot(axes[2].lines[-1].get_data(), sizes) == approx([11, 11])


def test_different_data_are_not_compared_silently(a):
    data = a.assign(z=a.y.values[::-1], o=a.x / 5)
    fit = pt.logistic("y ~ x", data.drop(0))
    for other in (
        pt.logistic("y ~ x", data),
        pt.logistic("y ~ x", data.drop(1)),
        pt.logistic("z ~ x", data.drop(9).set_axis(range(1, 10))),
        pt.logistic("y ~ x", data.drop(0), offset="o"),
    ):
        with pytest.raises(ValueError, match="different"):
            pt.plot_indices([fit, other])
        assert "N = 9" in pt.plot_indices([fit, other], same_data=False).legend_.texts[0].get_text()
    shuffled = pt.logistic("y ~ x", data.drop(0)[::-1], link="probit")
    assert len(pt.plot_indices([fit, shuffled]).lines) == 2


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("plot", [pt.plot_indices, pt.plot_roc])
def test_long_names_stay_in_the_figure(spector, plot):
    ax = plot({"GRADE ~ " + " + ".join(["a_predictor"] * 8): spector, "short": spector})
    ax.figure.draw_without_rendering()
    assert ax.figure.bbox.count_contains(ax.get_legend().get_window_extent().corners()) == 4
    plt.close(ax.figure)


def test_report_explains_an_odds_ratio_that_overflows(a):
    assert "Rescale" in str(pt.report(pt.logistic("y ~ I(x / 10000)", a)))


def test_calibration_of_a_rare_event_has_few_ticks(a):
    ax = pt.plot_calibration(pt.logistic("y ~ x", a.assign(w=1000 - 990 * a.y), weights="w"))
    assert np.sum((ax.get_xticks() >= 0) & (ax.get_xticks() <= ax.get_xlim()[1])) <= 6
    plt.close(ax.figure)


def test_everything_prints_to_a_windows_stream(spector):
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252")
    feedback = pt.check("02.1", 0.3)
    print(
        pt.report(spector), spector, pt.hosmer_lemeshow(spector), feedback, file=stream, flush=True
    )
    assert "chi-square(3, N = 32) = 15.40" in " ".join(
        stream.buffer.getvalue().decode("cp1252").split()
    )


def test_information_gain_can_be_plotted_like_an_index():
    study, names = pt.simulate(reps=20, rng=1), ["mcfadden", "tjur", "information_gain"]
    for ax in (pt.plot_means(study, indices=names), pt.plot_tree(study, indices=names)):
        assert "Information gain" in [label.get_text() for label in ax.get_yticklabels()]
