"""What the tests in the problem sets share. It holds no answers.

A visible test calls `expect` or `screen`, which explain a failure. A hidden test asserts `agree`,
with a message of its own.
"""

from __future__ import annotations

import copy
import sys
from collections.abc import Callable, Mapping
from types import FrameType
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

if TYPE_CHECKING:
    from statsmodels.discrete.discrete_model import LogitResults

T = TypeVar("T")

TOLERANCE = 1e-4
ROUNDED = 1e-3  # for answers that are typed to three decimals
PACKAGE, CLASSROOM = "pseudor2_teach.", "pseudor2_teach.classroom."


def numbers(answer: object) -> np.ndarray:
    """Read an answer as an array, or fail the test with a message that says why not.

    Parameters
    ----------
    answer : object
        The student's number, or numbers in any container.

    Returns
    -------
    ndarray
        The values as floats, with at least one dimension.

    Examples
    --------
    >>> from pseudor2_teach.classroom import checks
    >>> checks.numbers({"a": 1, "b": 2}).tolist()
    [1.0, 2.0]
    """
    assert answer is not None, "Your answer is None. Does your function end with `return`?"
    try:
        values = list(answer.values()) if isinstance(answer, Mapping) else answer
        return np.atleast_1d(np.asarray(values, dtype=float).squeeze())
    except (TypeError, ValueError):
        kind = type(answer).__name__
        raise AssertionError(f"Your answer, of type {kind}, cannot be read as numbers.") from None


def agree(answer: object, right: object, tolerance: float = TOLERANCE) -> bool:
    """Say whether an answer matches the right one. A hidden test asserts this.

    Parameters
    ----------
    answer : object
        The student's number, or numbers in any container.
    right : object
        The right number or numbers.
    tolerance : float
        The gap that is allowed.

    Returns
    -------
    bool
        True if there are as many values as there should be, and each matches.

    Examples
    --------
    >>> from pseudor2_teach.classroom import checks
    >>> checks.agree((0.25, 1), [0.25, 1.0])
    True
    """
    got, wanted = numbers(answer), numbers(right)
    return got.shape == wanted.shape and np.allclose(got, wanted, rtol=TOLERANCE, atol=tolerance)


def expect(answer: object, right: object, mistakes: Mapping[Any, str] | None = None) -> None:
    """Fail a visible test unless an answer is right, showing both values.

    Parameters
    ----------
    answer : object
        The student's number, or numbers in any container.
    right : object
        The right number or numbers, which the student may see.
    mistakes : dict, optional
        The usual wrong values, each with its cause.

    Examples
    --------
    >>> from pseudor2_teach.classroom import checks
    >>> checks.expect(0.75, 0.25, {0.75: "Subtract from 1."})
    Traceback (most recent call last):
    AssertionError: On this test's example you get 0.75, and should get 0.25. Subtract from 1.
    """
    if agree(answer, right):
        return
    causes = [cause for wrong, cause in (mistakes or {}).items() if agree(answer, wrong)]
    got = np.array2string(numbers(answer).squeeze(), precision=4, threshold=20, separator=", ")
    raise AssertionError(
        " ".join([f"On this test's example you get {got}, and should get {right}.", *causes[:1]])
    )


def screen(
    answer: object, count: int, mistakes: Mapping[float, str], at_most: float = np.inf
) -> None:
    """Fail a visible test if an answer is plainly wrong, without giving the right one away.

    Parameters
    ----------
    answer : object
        The student's number, or numbers in any container.
    count : int
        How many values the question asks for.
    mistakes : dict
        The usual wrong values, each with its cause.
    at_most : float
        The largest value that makes sense.

    Examples
    --------
    >>> from pseudor2_teach.classroom import checks
    >>> checks.screen([0.2, 0.3], 2, {0.8: "Subtract from 1."}, at_most=1)
    """
    got = numbers(answer)
    assert got.shape == (count,), f"The question asks for {count} values, and you gave {got.size}."
    assert np.isfinite(got).all(), "One of your values is infinite, or is not a number."
    assert got.max() <= at_most, f"No value can be above {at_most}. Have you given a percentage?"
    for wrong, cause in mistakes.items():
        assert not any(agree(value, wrong, ROUNDED) for value in got), cause


def evaluate(expression: object, **values: float) -> float:
    """Give the value of a student's formula at some values of its symbols.

    Parameters
    ----------
    expression : SymPy expression or str
        The formula. An equation stands for its right side.
    **values : float
        Each symbol's value, by name.

    Returns
    -------
    float
        The value.

    Examples
    --------
    >>> from pseudor2_teach.classroom import checks
    >>> checks.evaluate("G / (G + N)", G=50, N=150)
    0.25
    """
    import sympy as sp

    from ._symbolic import evaluate_expression

    # `sp.solve` gives a list, and a quadratic form gives a matrix.
    if isinstance(expression, list | tuple | sp.MatrixBase):
        assert len(expression) == 1, f"Give one expression, and not {len(expression)} of them."
        [expression] = expression
    try:
        return float(np.real_if_close(evaluate_expression(expression, values)).item())
    except (TypeError, ValueError):
        raise AssertionError(
            f"Give one real SymPy expression, with no symbols other than {', '.join(values)}."
        ) from None


def unaided(function: Callable[..., T], *arguments: object) -> T:
    """Call a student's function, and fail the test if it uses this package.

    Calls are watched as they run, so the name under which a function was imported does not matter.

    Parameters
    ----------
    function : callable
        The student's function.
    *arguments
        It is given copies of these.

    Returns
    -------
    object
        Whatever the function returned.

    Examples
    --------
    >>> from pseudor2_teach.classroom import checks
    >>> checks.unaided(lambda ll_null, ll: 1 - ll / ll_null, -100, -75)
    0.25
    """
    callers: set[str] = set()

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            callers.add(frame.f_globals.get("__name__") or "")

    arguments, earlier = copy.deepcopy(arguments), sys.getprofile()
    sys.setprofile(watch)
    try:
        result = function(*arguments)
    finally:
        sys.setprofile(earlier)
    # During marking, even a `print` passes through the classroom's own code.
    used = [name for name in callers if name.startswith(PACKAGE) and not name.startswith(CLASSROOM)]
    assert not used, "Write this one yourself: your function may not call the course's package."
    return result


def example_fit(seed: int, n: int, slopes: list[float], intercept: float = 0.0) -> LogitResults:
    """Fit a logit model to made-up data, so that a test can take expected values from it.

    Parameters
    ----------
    seed, n : int
        The seed and the number of rows.
    slopes : list of float
        The true slope of each standard normal predictor.
    intercept : float
        The true intercept.

    Returns
    -------
    LogitResults
        statsmodels' result.

    Examples
    --------
    >>> from pseudor2_teach.classroom import checks
    >>> print(checks.example_fit(1, 200, [0.5, -1]).df_model)
    2.0
    """
    from statsmodels.discrete.discrete_model import Logit

    rng = np.random.default_rng(seed)
    X = np.column_stack([np.ones(n), rng.standard_normal((n, len(slopes)))])
    y = X @ [intercept, *slopes] + rng.logistic(size=n) > 0
    return Logit(y.astype(int), X).fit(disp=0)
