"""Information gain and the nine pseudo-R² indices."""

from __future__ import annotations

import numpy as np

from ._arguments import one_of
from .estimation.links import LINKS
from .models.fit_like import FitLike, as_scores
from .models.index_formula import index_formula, plain_number, require_finite_likelihood
from .scores import NotDefinedError, Scores, Value


def information_gain(fit: FitLike | Scores, unit: str = "nats") -> Value:
    """Information gain: IG = 2(LL − LL₀) / N.

    How much better the model predicts each observation than the null model does. It is the
    likelihood-ratio statistic G = 2(LL − LL₀) over the number of observations N, so it is twice the
    mean gain in log-likelihood. LL is the log-likelihood of the model, and LL₀ that of the null
    model, which has only an intercept.

    It exists for any model with a likelihood, and the gains of successive predictors add up. Five
    of the pseudo-R² indices are rescalings of it. Lesson 05 proves this.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.
    unit : {"nats", "bits"}
        Natural logarithms give nats, and logarithms to base 2 give bits.

    Returns
    -------
    float
        From 0 up. For a binary outcome the most is twice the outcome's entropy, −2 LL₀/N.

    References
    ----------
    Shtatland & Barton (1998), "An information-gain measure of fit in PROC LOGISTIC".

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.Fit(n=200, k=3, ll_null=-120.0, ll_full=-90.0)
    >>> pt.information_gain(fit)
    0.3
    >>> round(pt.information_gain(fit, unit="bits"), 3)
    0.433
    """
    one_of("unit", unit, ("nats", "bits"))
    fit = as_scores(fit)
    require_finite_likelihood(fit)
    nats = 2 * (fit.ll_full - fit.ll_null) / fit.n
    return plain_number(nats if unit == "nats" else nats / np.log(2))


@index_formula
def cox_snell(fit: Scores) -> Value:
    """Cox and Snell's index: 1 − exp(−2(LL − LL₀) / N).

    The R² of linear regression, written in likelihoods so that any model can have it. LL is the
    log-likelihood of the model, and LL₀ that of the null model, which has only an intercept. N is
    the number of observations. For a linear model it equals the ordinary R².

    With a binary outcome even a perfect model scores less than 1, and the rarer the event, the
    lower that ceiling. `nagelkerke` divides by it. Lesson 02 derives both.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.

    Returns
    -------
    float
        From 0 to 1 − exp(2 LL₀/N), which is at most 0.75 for a binary outcome.

    References
    ----------
    Maddala (1983) and Cox & Snell (1989), as reported in Smith & McKenna (2013), "A comparison of
    logistic regression pseudo R² indices", Multiple Linear Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.Fit(n=200, k=3, ll_null=-120.0, ll_full=-90.0)
    >>> round(pt.cox_snell(fit), 3)
    0.259
    """
    return -np.expm1(-2 * (fit.ll_full - fit.ll_null) / fit.n)  # −expm1(x) is 1 − exp(x)


@index_formula
def nagelkerke(fit: Scores) -> Value:
    """Nagelkerke's index: Cox–Snell / (1 − exp(2 LL₀ / N)).

    Cox and Snell's index as a share of the most that it could be for these outcomes. The divisor is
    that ceiling: LL₀ is the log-likelihood of the null model, which has only an intercept, and N is
    the number of observations.

    A perfect model scores 1. Values in between are not shares of variance explained, and still
    depend on the base rate. It is also called Cragg and Uhler's index. See lesson 02.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.

    Returns
    -------
    float
        From 0 to 1, and never below `cox_snell`.

    References
    ----------
    Cragg & Uhler (1970) and Nagelkerke (1991), as reported in Smith & McKenna (2013), "A comparison
    of logistic regression pseudo R² indices", Multiple Linear Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.Fit(n=200, k=3, ll_null=-120.0, ll_full=-90.0)
    >>> round(pt.nagelkerke(fit), 3)
    0.371
    """
    ceiling = -np.expm1(2 * fit.ll_null / fit.n)
    return cox_snell(fit) / ceiling


@index_formula
def mcfadden(fit: Scores) -> Value:
    """McFadden's index: 1 − LL / LL₀.

    The share of the outcome's uncertainty that the predictors remove. LL is the log-likelihood of
    the model, and LL₀ that of the null model, which has only an intercept. Both are negative, and
    LL comes closer to 0 as the model improves.

    It runs well below the R² of a comparable linear model, so the usual labels for a small or a
    large R² do not apply to it; `translate` converts between the two. Adding a predictor never
    lowers it. See lesson 03.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.

    Returns
    -------
    float
        From 0, when the predictors add nothing, to 1, when they tell every outcome. It is negative
        for held-out predictions that do worse than the base rate.

    References
    ----------
    McFadden (1974), as reported in Smith & McKenna (2013), "A comparison of logistic regression
    pseudo R² indices", Multiple Linear Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.Fit(n=200, k=3, ll_null=-120.0, ll_full=-90.0)
    >>> pt.mcfadden(fit)
    0.25
    """
    return 1 - fit.ll_full / fit.ll_null


@index_formula
def mcfadden_adj(fit: Scores) -> Value:
    """McFadden's adjusted index: 1 − (LL − k) / LL₀.

    McFadden's index, with a charge of one unit of log-likelihood for each of the k slopes. LL is
    the log-likelihood of the model, and LL₀ that of the null model, which has only an intercept. A
    new predictor raises it only by gaining more than that charge, which is the rule of AIC.

    Here k leaves out the intercept. Some programs count it, and print a slightly lower value. See
    lesson 03.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.

    Returns
    -------
    float
        Below `mcfadden`, and negative when the slopes gain less than they cost.

    References
    ----------
    Smith & McKenna (2013), "A comparison of logistic regression pseudo R² indices", Multiple Linear
    Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.Fit(n=200, k=3, ll_null=-120.0, ll_full=-90.0)
    >>> round(pt.mcfadden_adj(fit), 3)
    0.225
    """
    if fit.k is None:
        raise NotDefinedError(
            "McFadden adjusted needs the number of slopes. Pass k= for in-sample predictions; "
            "held-out predictions need no adjustment."
        )
    return 1 - (fit.ll_full - fit.k) / fit.ll_null


@index_formula
def efron(fit: Scores) -> Value:
    """Efron's index: 1 − Σ(y − p)² / Σ(y − ȳ)².

    The share of squared error that the model removes. Each y is an outcome, p is the model's
    prediction for it, and ȳ is the mean outcome, which for a binary one is the base rate. It is the
    formula of the ordinary R², applied to predicted probabilities.

    It falls as events become rare. It is also called Lave's index. See lesson 04.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.

    Returns
    -------
    float
        At most 1. It is negative when the predictions do worse than ȳ.

    References
    ----------
    Lave (1970) and Efron (1978), as reported in Smith & McKenna (2013), "A comparison of logistic
    regression pseudo R² indices", Multiple Linear Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.Fit.from_predictions([0, 0, 1, 1], [0.1, 0.4, 0.6, 0.9])
    >>> round(pt.efron(fit), 3)
    0.66
    """
    if fit.ss_residual is None or fit.ss_total is None:
        raise NotDefinedError("Efron needs the predictions, and this fit has none.")
    return 1 - fit.ss_residual / fit.ss_total


@index_formula
def aldrich_nelson(fit: Scores) -> Value:
    """Aldrich and Nelson's index: G / (G + N).

    The likelihood-ratio statistic G = 2(LL − LL₀), squeezed below 1 in the way that a contingency
    coefficient squeezes χ². LL is the log-likelihood of the model, and LL₀ that of the null model,
    which has only an intercept. N is the number of observations.

    Even a perfect model scores well under 1. `veall_zimmermann` divides by that ceiling. See lesson
    03.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.

    Returns
    -------
    float
        From 0 to −2 LL₀ / (N − 2 LL₀), which is at most 0.581 for a binary outcome.

    References
    ----------
    Aldrich & Nelson (1984), as reported in Smith & McKenna (2013), "A comparison of logistic
    regression pseudo R² indices", Multiple Linear Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.Fit(n=200, k=3, ll_null=-120.0, ll_full=-90.0)
    >>> round(pt.aldrich_nelson(fit), 3)
    0.231
    """
    g = 2 * (fit.ll_full - fit.ll_null)
    if np.any(g + fit.n <= 0):
        raise NotDefinedError(
            "Aldrich–Nelson and Veall–Zimmermann have no meaning here: the predictions are so "
            "much worse than the null model's that G + N is not positive."
        )
    return g / (g + fit.n)


@index_formula
def veall_zimmermann(fit: Scores) -> Value:
    """Veall and Zimmermann's index: Aldrich–Nelson × (N − 2 LL₀) / (−2 LL₀).

    Aldrich and Nelson's index as a share of the most that it could be for these outcomes. LL₀ is
    the log-likelihood of the null model, which has only an intercept, and N is the number of
    observations.

    Of the seven indices that Smith and McKenna simulate, it comes closest to the R² of a continuous
    outcome behind the binary one. See lessons 03 and 07.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.

    Returns
    -------
    float
        From 0 to 1.

    References
    ----------
    Veall & Zimmermann (1994), as reported in Smith & McKenna (2013), "A comparison of logistic
    regression pseudo R² indices", Multiple Linear Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.Fit(n=200, k=3, ll_null=-120.0, ll_full=-90.0)
    >>> round(pt.veall_zimmermann(fit), 3)
    0.423
    """
    ceiling = -2 * fit.ll_null / (fit.n - 2 * fit.ll_null)
    return aldrich_nelson(fit) / ceiling


@index_formula
def mckelvey_zavoina(fit: Scores) -> Value:
    """McKelvey and Zavoina's index: var(η) / (var(η) + σ²).

    Suppose that the event happens when an unseen continuous outcome passes a threshold. This is the
    R² of that latent outcome. η is the model's linear predictor, which for a logit model is the
    log-odds. σ² is the variance of the latent error: π²/3 for logit, 1 for probit and π²/6 for
    cloglog.

    It needs finite coefficients, so bare predictions and separated data have none. The separated
    samples of a simulation get its limit, 1. See lesson 04.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.

    Returns
    -------
    float
        From 0 to 1.

    References
    ----------
    McKelvey & Zavoina (1975), as reported in Smith & McKenna (2013), "A comparison of logistic
    regression pseudo R² indices", Multiple Linear Regression Viewpoints, 39(2).

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> import statsmodels.api as sm
    >>> fit = pt.logistic("GRADE ~ GPA + TUCE + PSI", sm.datasets.spector.load_pandas().data)
    >>> round(pt.mckelvey_zavoina(fit), 3)
    0.536
    """
    if np.ndim(fit.separated) == 0 and fit.separated:
        raise NotDefinedError(
            "McKelvey–Zavoina needs finite coefficients, and separated data have none."
        )
    if fit.eta_variance is None or fit.link is None:
        raise NotDefinedError(
            "McKelvey–Zavoina needs the model's linear predictor and link, which probabilities "
            "alone do not give. Use logistic() or Fit.from_model()."
        )
    share = fit.eta_variance / (fit.eta_variance + LINKS[fit.link].error_variance)
    return np.where(fit.separated, 1.0, share)


@index_formula
def tjur(fit: Scores) -> Value:
    """Tjur's index: the mean p of the events, less the mean p of the non-events.

    How far apart the model puts the two groups, where p is the predicted probability of the event.
    It is also called the coefficient of discrimination.

    It rewards bold predictions whether or not they are calibrated, so do not use it to choose
    between models on new rows. See lesson 04.

    Parameters
    ----------
    fit : Fit or statsmodels result
        The fitted model.

    Returns
    -------
    float
        From −1 to 1. It is 0 when both groups get the same mean probability.

    References
    ----------
    Tjur (2009), "Coefficients of determination in logistic regression models", The American
    Statistician, 63(4), as reported in the manual of the R package performance.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.Fit.from_predictions([0, 0, 1, 1], [0.1, 0.4, 0.6, 0.9])
    >>> round(pt.tjur(fit), 3)
    0.5
    """
    if fit.p_events is None or fit.p_non_events is None:
        raise NotDefinedError("Tjur needs the predictions, and this fit has none.")
    return fit.p_events - fit.p_non_events
