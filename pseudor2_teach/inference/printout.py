"""Make a `Fit` from what another program printed, and name the slip if that is impossible."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import replace

import numpy as np

from .._arguments import number_between, one_of, quoted_list, whole_number
from ..estimation.families import FAMILIES
from ..models.fit import Fit
from .measures import FROM_PREDICTIONS
from .printed_facts import LIKELIHOODS, Printout
from .typical import rarer_share

# Facts in one group say the same thing, so two of them do not fix a model.
SAME_THING = (
    {"events", "ll_null", "null_deviance"},
    {"ll_full", "deviance"},
    {"chi_square", "cox_snell", "aldrich_nelson", "information_gain"},
)
AS_DEVIANCE = {"ll_null": "null_deviance", "ll_full": "deviance"}
MOST_DOUBT = 0.1  # of the null deviance
NEGLIGIBLE = 0.02  # in G


def from_printout(
    *, n: int, k: int, family: str = "binomial", link: str | None = None, **facts: float
) -> Fit:
    """Judge a model from its printout, without its rows.

    Give any two facts that fix both log-likelihoods, with every digit that was printed. Any further
    facts are checked against them, allowing for rounding.

    Parameters
    ----------
    n : int
        The number of observations that the model used.
    k : int
        The number of slopes: the degrees of freedom of the model's χ².
    family : str
        ``"binomial"``, ``"multinomial"``, ``"ordinal"``, ``"poisson"``, ``"cox"``,
        ``"negative_binomial"``, ``"zero_inflated"``, ``"conditional_logit"`` or ``"other"``.
    link : str, optional
        Such as ``"probit"``. By default, the family's usual one.
    **facts : float
        `events`, for a binary outcome; `ll_null` and `ll_full`; `null_deviance` and `deviance`,
        which are −2 times those; the model's `chi_square`; or a likelihood index by its name, such
        as `nagelkerke`. Stata's "Pseudo R2" is `mcfadden`. SAS's "R-Square" is `cox_snell`, and its
        "Max-rescaled R-Square" is `nagelkerke`.

    Returns
    -------
    Fit
        It has the likelihood indices, information gain, the tests and a report.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> fit = pt.from_printout(n=66, k=1, deviance=37.323, chi_square=40.022)
    >>> round(pt.nagelkerke(fit), 3)
    0.659
    """
    one_of("family", family, [name for name, kind in FAMILIES.items() if not kind.least_squares])
    links = list(FAMILIES[family].model_names)
    link = one_of("link", links[0] if link is None else link, links)
    n = whole_number("n", n, 2, 10**12)
    k = whole_number("k", k, 0, n - 1)
    printout = Printout(family, n, k, {name: _fact(name, facts[name], family, n) for name in facts})
    if not _fix_a_model(facts.keys()):
        wanted = "deviance= or chi_square=" if facts.keys() <= SAME_THING[0] else "null_deviance="
        wanted = "events= or ll_null=" if family == "binomial" and "null" in wanted else wanted
        raise ValueError(
            "It takes two facts of different kinds to fix both log-likelihoods, and you gave "
            f"{quoted_list(facts) or 'none'}. Add another, such as {wanted}."
        )
    if not printout.is_possible():
        given = ", ".join(f"{name}={value:.10g}" for name, value in printout.facts.items())
        raise ValueError(f"No {family} model with n={n} has {given}. {next(_slips(printout))}")
    null_deviance, g, _, doubt = printout.solve()
    # An index that was rounded to zero tells almost nothing.
    telling = {name for name in facts if facts[name] or name in LIKELIHOODS}
    if doubt.max() > MOST_DOUBT or not _fix_a_model(telling):
        raise ValueError(
            "These numbers are too rounded to fix both log-likelihoods. Give more digits, or add "
            "the number of events or a log-likelihood."
        )
    if family == "binomial" and null_deviance > (most := 2 * n * np.log(2)):  # by rounding
        null_deviance, g, *_ = replace(printout, facts=printout.facts | {"events": n // 2}).solve()
        null_deviance = min(null_deviance, most)
    g_rounding = float(doubt[1] * null_deviance)
    if k == 0 and g > g_rounding:
        raise ValueError("A model with k=0 slopes gains nothing. Give the df of its chi-square.")
    remarks = ["From a printout, so the indices that need each row's prediction are left out."]
    if (in_mcfadden := doubt[1] + doubt[0] * g / null_deviance) > 0.002:
        remarks.append(f"Its rounding leaves McFadden's index uncertain by {in_mcfadden:.3f}.")
    return Fit(
        family=family,
        link=link,
        n=n,
        k=k,
        ll_null=float(-null_deviance / 2),
        ll_full=float(np.clip(g, 0, null_deviance) - null_deviance) / 2,
        base_rate=printout.facts["events"] / n if "events" in facts else None,
        remarks=(" ".join(remarks),),
        g_rounding=g_rounding if g_rounding > NEGLIGIBLE else 0,
    )


def _fix_a_model(names: Set[str]) -> bool:
    return len(names) > 1 and not any(names <= group for group in SAME_THING)


def _fact(name: str, value: float, family: str, n: int) -> float:
    """Return one fact, if it could be true by itself."""
    kind = FAMILIES[family]
    names = [*LIKELIHOODS, *kind.indices, "information_gain", *["events"] * (family == "binomial")]
    names = [known for known in names if known not in FROM_PREDICTIONS]
    if name not in names:
        raise TypeError(f"{name}= is not a fact about a {family} model: use {', '.join(names)}.")
    if name == "events":
        return whole_number(name, value, 1, n - 1, " (a count, not a share)")
    value = number_between(name, value, -np.inf, np.inf)
    if name in AS_DEVIANCE.values() and not kind.can_be_certain:
        raise ValueError(
            f"The deviance of a {family} model is not -2 times its log-likelihood. Give ll_full= "
            "(in R, logLik), and as chi_square= the difference between the two deviances."
        )
    if name in AS_DEVIANCE and value > 0:
        raise ValueError(
            f"A log-likelihood is negative, and {name} is {value:g}. If that is -2 log-likelihood, "
            f"or a deviance, pass it as {AS_DEVIANCE[name]}=."
        )
    if value < 0 and name not in (*AS_DEVIANCE, "mcfadden_adj"):
        hint = " If it is a log-likelihood, pass it as ll_null= or ll_full=." * (
            name in LIKELIHOODS
        )
        raise ValueError(f"{name} cannot be negative; got {value:g}.{hint}")
    if name in kind.indices and value > 1:
        raise ValueError(f"{name} is at most 1. If {value:g} is a percentage, divide it by 100.")
    return value


def _slips(printout: Printout) -> Iterator[str]:
    """Yield each common slip whose repair makes the facts possible, and then general advice."""
    facts = printout.facts

    def repaired(changes: dict[str, float], *dropped: str) -> bool:
        kept = {name: value for name, value in facts.items() if name not in dropped}
        return replace(printout, facts=changes | kept).is_possible()

    for a, b in (
        ("ll_null", "ll_full"),
        ("null_deviance", "deviance"),
        ("cox_snell", "nagelkerke"),
    ):
        if {a, b} <= facts.keys() and repaired({a: facts[b], b: facts[a]}, a, b):
            yield f"Are {a} and {b} the wrong way round?"
    as_ll = {deviance: ll for ll, deviance in AS_DEVIANCE.items()}
    for other_name, advice in (
        (AS_DEVIANCE, "Is {} a -2 log-likelihood? Then pass it without its sign, as {}=."),
        (as_ll, "Is {} a log-likelihood without its sign? Then pass it, negative, as {}=."),
    ):
        present = [name for name in other_name if name in facts]
        for names in [present] * bool(present) + [[name] for name in present]:
            if repaired({other_name[name]: -facts[name] for name in names}, *names):
                yield advice.format(" and ".join(names), "= and ".join(map(other_name.get, names)))  # type: ignore[arg-type]
    if "events" in facts and _fix_a_model(facts.keys() - {"events"}) and repaired({}, "events"):
        others = replace(printout, facts={name: facts[name] for name in facts.keys() - {"events"}})
        count = round(printout.n * rarer_share(printout.n, -others.solve().null_deviance / 2))
        yield (
            f"The other facts give events of about {count:,}, or {printout.n - count:,}. If yours "
            "is right, check n, and which index the program prints."
        )
    g = facts.get("null_deviance", 0) - facts.get("deviance", np.inf)
    if printout.family == "binomial" and g > 0:
        yield (
            "If the rows were groups, these deviances are not -2 log-likelihoods: pass "
            f"chi_square={g:.6g} in their place, with the trials as n= and their events=. "
            "Otherwise check n, which leaves out rows with missing values."
        )
    yield (
        "Check that they are all from one model and step, that n leaves out rows with missing "
        "values, and which index the program prints. With an offset or survey weights, or for "
        "an outcome that is not binary, name another family=."
    )
