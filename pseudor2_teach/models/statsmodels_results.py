"""Read a fitted statsmodels result.

Only the model's data and estimates are read. `llf`, `llnull`, `nobs`, `df_model` and
`fittedvalues` are not, because each changes its meaning from one model class to the next.
"""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import patsy
from statsmodels.base.elastic_net import RegularizedResults, RegularizedResultsWrapper
from statsmodels.base.model import Model
from statsmodels.discrete import discrete_model as discrete
from statsmodels.duration.hazard_regression import PHReg
from statsmodels.genmod import families
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.miscmodels.ordinal_model import OrderedModel
from statsmodels.regression.linear_model import OLS

from .._threads import one_blas_thread
from ..estimation.design_matrix import Basis, DesignMatrix, with_constant
from ..estimation.estimate import Estimate, on_basis
from ..estimation.families import Binomial, Cox, Gaussian, Multinomial, Ordinal, Poisson
from ..estimation.likelihood import Likelihood, Point
from ..estimation.newton import NotConvergedError, maximise
from ..estimation.variance import Variance
from ..tables.outcomes import Label, Trials, frequencies
from ..tables.terms import column_terms, formula_terms
from .labels import Labels
from .statsmodels_covariance import reported_variance

WAY_OUT = "For a binary or categorical outcome, pass its probabilities to Fit.from_predictions."
FROM_PRINTOUT = (
    "Pass its log-likelihoods instead: pt.from_printout(n={n}, k={k}, ll_null={ll_null}, "
    "ll_full=result.llf, family={family!r})."
)
USUAL_NAMES = {"n": "result.nobs", "k": "result.df_model", "ll_null": "result.llnull"}
# By a part of the class's name: the family, and where its result keeps each number.
UNADAPTED = {
    "ZeroInflated": {
        "family": "zero_inflated",
        "k": "result.model.exog.shape[1] + result.model.exog_infl.shape[1] - 2",
    },
    "NegativeBinomial": {"family": "negative_binomial"},
    "ConditionalLogit": {
        "family": "conditional_logit",
        "n": "result.n_groups",
        "k": "len(result.params)",
        "ll_null": "result.model.loglike(0 * result.params)",
    },
    "Poisson": {"family": "other"},  # generalised, truncated and the like
    "Hurdle": {"family": "other"},
}

# Classes match exactly: a subclass (GEE, GLMGam, a penalised mixin) maximises something else.
KINDS = {
    discrete.Logit: (Binomial, "logit"),
    discrete.Probit: (Binomial, "probit"),
    discrete.MNLogit: (Multinomial, "logit"),
    discrete.Poisson: (Poisson, "log"),
    OLS: (Gaussian, "identity"),
    PHReg: (Cox, "log"),
    (OrderedModel, "logistic"): (Ordinal, "logit"),
    (OrderedModel, "norm"): (Ordinal, "probit"),
    (families.Binomial, "logit"): (Binomial, "logit"),
    (families.Binomial, "probit"): (Binomial, "probit"),
    (families.Binomial, "cloglog"): (Binomial, "cloglog"),
    (families.Poisson, "log"): (Poisson, "log"),
    (families.Gaussian, "identity"): (Gaussian, "identity"),
}
# The weights and offsets that each class uses. It accepts the others, and ignores them.
EXTRAS = {"weights", "freq_weights", "var_weights", "offset", "exposure"}
HONOURED = {
    GLM: EXTRAS - {"weights"},
    discrete.Poisson: {"offset", "exposure"},
    discrete.MNLogit: set(),
    OLS: set(),
}


class FittedModel(NamedTuple):
    """A result's data and estimates, with what must be said about them."""

    estimate: Estimate
    labels: Labels
    variance: Variance | None
    remarks: tuple[str, ...]


@one_blas_thread()
def read_result(result: Any) -> FittedModel:
    """Read a statsmodels result, and check that it is at the top of its likelihood."""
    kind, link = _kind(result)
    _refuse_other_estimates(result)
    model = result.model
    trials, extras = _outcome(model, kind)
    design = _design(model, kind)
    design = design._replace(x=design.x[trials.row])
    offset = _offset(model)[trials.row]
    likelihood, basis = on_basis(
        kind(x=design.x, y=trials.y, weights=trials.weights, offset=offset, link=link, **extras),
        design,
    )
    with np.errstate(all="ignore"):
        given = likelihood.evaluate_cheaply(_parameters(result, design, basis))
    estimate = Estimate(likelihood, design, basis, maximise(likelihood, given))

    outcome, event, remarks = _event(model) if kind is Binomial else (model.endog_names, None, [])
    if getattr(model, "entry", None) is not None:
        remarks.append("N counts rows. If a subject has several, use the gain per event.")
    if isinstance(likelihood, Cox) and likelihood.enters_at_an_event:
        remarks.append(
            "Some rows enter at an event time. statsmodels counts them as at risk for that event. "
            "These results do not, as in R, and so differ a little from your model's."
        )
    else:
        _require_convergence(result, given, estimate)
    rows = None if model.data.row_labels is None else model.data.row_labels[trials.row]
    labels = Labels(outcome and str(outcome), event, rows, *_missing(model), trials.table_rows)
    variance = reported_variance(result, estimate, trials.row)
    return FittedModel(estimate, labels, variance, tuple(remarks))


def _missing(model: Any) -> tuple[int, dict[str, int]]:
    """Count the rows dropped, and how many of them lacked each column that the formula names."""
    dropped = getattr(model.data, "missing_row_idx", [])
    table = getattr(model.data, "frame", None)
    if not len(dropped) or not isinstance(table, pd.DataFrame) or len(table) <= len(model.endog):
        return len(dropped), {}
    formula = str(model.formula)
    named = [c for c in table if re.search(rf"(?<!\w){re.escape(str(c))}(?!\w)", formula)]
    return len(dropped), {str(c): int(n) for c, n in table[named].isna().sum().items() if n}


def _kind(result: Any) -> tuple[type[Likelihood], str]:
    model = getattr(result, "model", None)
    if isinstance(result, Model):
        raise TypeError("This model has not been fitted. Pass the result of its .fit().")
    if not isinstance(model, Model):
        raise TypeError(
            f"Expected a Fit or a fitted statsmodels result, not {type(result).__name__}. {WAY_OUT}"
        )
    key: Any = type(model)
    name = key.__name__
    if key is GLM:
        key = type(model.family), type(model.family.link).__name__.lower()
        name = f"a {key[0].__name__} GLM with the {key[1]} link"
    elif key is OrderedModel:
        key = key, getattr(model.distr, "name", None)
        name = f"an OrderedModel with the {key[1]} distribution"
    if key not in KINDS:
        found = [names for part, names in UNADAPTED.items() if part in name]
        way_out = FROM_PRINTOUT.format_map(USUAL_NAMES | found[0]) if found else WAY_OUT
        raise TypeError(f"There is no tested adapter for {name}. {way_out}")
    return KINDS[key]


def _refuse_other_estimates(result: Any) -> None:
    """Refuse a result that is not the plain maximum-likelihood fit of the data that it holds."""
    model = result.model
    if (
        isinstance(result, RegularizedResults | RegularizedResultsWrapper)
        or hasattr(result, "nnz_params")  # as after fit_regularized of a discrete model
        or getattr(result, "regularized", False)
        or hasattr(result, "results_constrained")
    ):
        raise ValueError(
            "This fit is penalised or constrained, so it does not maximise the likelihood and "
            f"its number of slopes is not known. {WAY_OUT}"
        )
    if model.endog is None:
        raise ValueError("This result has lost its data to remove_data(). Fit the model again.")
    # A GLM reuses `weights` as it fits, so only this private list tells what the user passed.
    given = {
        name for name in EXTRAS & {*model._init_keys} if getattr(model, name, None) is not None
    }
    if type(model) is OLS and np.ptp(model.weights) > 0:  # OLS strikes these from its keys
        given.add("weights")
    if ignored := sorted(given - HONOURED.get(type(model), {"offset"})):
        raise ValueError(
            f"{type(model).__name__} ignores {ignored[0]}=, so this is not the model that you "
            "meant. Use logistic(), or a GLM with freq_weights= or offset=."
        )


def _design(model: Any, kind: type[Likelihood]) -> DesignMatrix:
    x = np.empty((len(model.endog), 0)) if model.exog is None else np.asarray(model.exog, float)
    names = [str(name) for name in model.exog_names[: x.shape[1]]]
    if kind is Cox:  # only differences within a stratum count
        _, first_row, stratum = np.unique(_strata(model), return_index=True, return_inverse=True)
        x = x - x[first_row[stratum]]
    first = int(kind.has_baseline)
    if kind.has_baseline:
        x, names = with_constant(x), ["(baseline)", *names]
    spec = getattr(model.data, "model_spec", None) or getattr(model.data, "design_info", None)
    if spec is None or (places := _column_places(list(spec.column_names), names, first)) is None:
        return DesignMatrix(x, names, column_terms(x, names))
    written = []
    if isinstance(model.formula, str):
        if isinstance(spec, patsy.DesignInfo):
            written = patsy.ModelDesc.from_formula(model.formula).rhs_termlist
        else:  # statsmodels has formulaic put the factors first; by itself it keeps their order
            written = list(type(spec.formula).from_spec(model.formula.partition("~")[2]))
    return DesignMatrix(x, names, formula_terms(spec, written, places))


def _column_places(formula: list[str], names: list[str], first: int) -> list[int | None] | None:
    """Find each of the formula's columns in the model, which may have dropped or renamed some."""
    if set(names[first:]) <= set(formula) and len(set(formula)) == len(formula):
        return [names.index(name) if name in names else None for name in formula]
    lost_intercept = len(formula) == len(names) - first + 1 and formula[0] == "Intercept"
    if len(formula) - lost_intercept == len(names) - first and (first or not lost_intercept):
        return [*[None] * lost_intercept, *range(first, len(names))]
    return None


def _offset(model: Any) -> np.ndarray:
    offset = np.zeros(len(model.endog))
    for name in ("offset", "exposure"):  # the model holds the exposure's logarithm
        if getattr(model, name, None) is not None:
            offset += np.asarray(getattr(model, name), float)
    return offset


def _outcome(model: Any, kind: type[Likelihood]) -> tuple[Trials, dict[str, Any]]:
    """Return the outcomes and their frequencies, and the fields that only this family has."""
    y = np.array(model.endog, float)
    if not np.isfinite(y).all():
        raise ValueError("The outcome has missing or infinite values. Fit with missing='drop'.")
    repeats = sizes = np.ones(len(y))
    if type(model) is GLM:
        repeats = frequencies(model.freq_weights, "freq_weights")
        if kind is Binomial:
            sizes = frequencies(model.n_trials, "Counts of events and non-events")
            # On 0/1 outcomes var_weights are frequencies; on proportions, they are group sizes.
            counted = repeats if np.isin(y, (0, 1)).all() else sizes
            counted *= frequencies(model.var_weights, "var_weights, the group sizes,")
        elif (model.var_weights != 1).any():
            raise ValueError(
                "var_weights are read only as the group sizes of a binomial GLM. Use "
                "freq_weights= for repeated rows, or counts with exposure= for rates."
            )
    if kind is Binomial:
        trials = Trials.of_groups(y, sizes, repeats)
        return trials, trials.group_fields
    if kind is Poisson:
        y = frequencies(y, "The outcomes of a Poisson model")
    if kind in (Multinomial, Ordinal):
        y = y.astype(int)
        if len(np.unique(y)) < (model.J if kind is Multinomial else model.k_levels):
            raise ValueError(
                "A category of the outcome has no rows, so its parameters cannot be estimated. "
                "Drop it with .cat.remove_unused_categories(), and fit the model again."
            )
    extras = _survival(model) if kind is Cox else {}
    if kind is Multinomial:
        extras["levels"] = tuple(map(str, model.data.cov_names.unique(level=0)))
    return Trials.of(y, repeats), extras


def _strata(model: PHReg) -> np.ndarray:
    return np.zeros(len(model.endog)) if model.strata is None else pd.factorize(model.strata)[0]


def _survival(model: PHReg) -> dict[str, Any]:
    status = np.asarray(model.status, float)
    if not np.isin(status, (0, 1)).all() or not status.any():
        raise ValueError("status must be 1 for an event and 0 if censored, with some events.")
    return {"status": status, "strata": _strata(model), "entry": model.entry, "ties": model.ties}


def _parameters(result: Any, design: DesignMatrix, basis: Basis) -> np.ndarray:
    """Return the result's parameters in the layout of our likelihood, and in its basis."""
    params, cuts = np.asarray(result.params, float), np.empty(0)
    if isinstance(result.model, OrderedModel):
        cuts = result.model.transform_threshold_params(params)[1:-1]
        params, cuts = np.append(-cuts[0], params[: len(design.names) - 1]), cuts[1:] - cuts[0]
    if isinstance(result.model, PHReg):
        params = np.append(0, params)
    return np.append(basis.coordinates(design.x, params).T, cuts)


def _event(model: Any) -> tuple[str | None, Label, list[str]]:
    """Return a binary outcome's name, its event and any remark. Of two columns, the first is it."""
    names = model.endog_names
    if not isinstance(names, list):
        return names, 1, []
    level = re.fullmatch(r"(.+?)\[(.*)\]", str(names[0]))
    if not (level and str(names[1]).startswith(f"{level[1]}[")):
        return None, names[0], []
    remark = (
        f"statsmodels took the first level, {level[2]}, as the event. If you meant the other, "
        "every sign is flipped: code the outcome as 0 and 1, or use logistic()."
    )
    return level[1], level[2], [remark]


def _require_convergence(result: Any, given: Point, estimate: Estimate) -> None:
    """Refuse estimates that fall short of a finite maximum."""
    optimiser = getattr(result, "mle_retvals", None) or {}
    claims_to_have_converged = optimiser.get("converged", getattr(result, "converged", True))
    share = 1e-4 if claims_to_have_converged else 1e-10
    allowance = share * min(abs(estimate.ll_null), estimate.likelihood.n)
    top = estimate.top.ll
    if not (given.ll >= top - allowance or top == np.inf or estimate.separated):
        raise NotConvergedError(
            f"The model has not converged: its log-likelihood is {given.ll:.8g}, and the maximum "
            f"is {top:.8g}. Refit it with a larger maxiter or another method, such as 'newton' "
            "or 'bfgs'; for a binary outcome, use logistic(). If the estimates are meant to be "
            "penalised or constrained, pass their probabilities to Fit.from_predictions."
        )
