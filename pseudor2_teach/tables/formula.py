"""Evaluate a formula with patsy, whatever the columns are called."""

import ast
import keyword
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
import patsy
import patsy.builtins

from ..estimation.design_matrix import DesignMatrix
from .columns import (
    checked_factor,
    finite_numbers,
    holds_dates,
    no_such_column,
    refuse_near_duplicates,
    refuse_numbers_as_text,
)
from .terms import formula_terms

MAX_COLUMNS = 1000
MAX_CELLS = 100_000_000

_TOKEN = re.compile(
    r"""`(?P<ticked>[^`]+)`
      | \bQ\(\s*(?P<quote>["'])(?P<quoted>.*?)(?P=quote)\s*\)
      | (?P<mark>["'])(?P<string>.*?)(?P=mark)
      | (?P<power>\^|(?<=[\w`])\s*\*\*)
      | (?<![\w.])(?P<word>[^\W\d][\w.]*)(?P<not_a_column>\s*\(|\s*=(?!=))?""",
    re.VERBOSE,
)
_ALIAS = re.compile(r"\b_column_\d+_")
_ARITHMETIC = re.compile(r"(I|np\.\w+)\((np\.\w+|_column_\d+_|[\d\s.,()<>=!&|*/+-])*\)")
_SUMMARY = re.compile(r"""[\w.\[\]'"]*\.(mean|median|std|min|max)\(""")


class ModelFormula:
    """A parsed formula. Each column that it names gets an alias that is a safe Python name.

    So ``class``, a column called ``C`` beside ``C(group)`` and `` `hours worked` `` all work.
    """

    def __init__(self, text: str, data: pd.DataFrame, scope: patsy.EvalEnvironment) -> None:
        if not isinstance(text, str) or "~" not in text:
            raise ValueError(f"formula must be text of the form 'y ~ x1 + x2'; got {text!r:.80}.")
        self.columns: dict[str, Any] = {}  # by alias
        self._text, self._data = text, data
        self._labels = {str(label): label for label in data.columns}
        self._scope = patsy.EvalEnvironment([scope.namespace, {"np": np, "pd": pd}])
        with self._plain_errors():
            self._parsed = patsy.ModelDesc.from_formula(_TOKEN.sub(self._rename, text))
        left, right = self._parsed.lhs_termlist, self._parsed.rhs_termlist
        if len(left) not in (1, 2) or any(len(term.factors) != 1 for term in left):
            raise ValueError("The left of ~ must be the outcome, or 'events + non_events'.")
        for part in (part for term in left + right for part in term.factors):
            if not _ALIAS.search(part.code):
                inner = re.search(r"\(\s*([^\W\d][\w.]*)\s*[-+*/,)<>=]", part.code)
                raise no_such_column(inner[1] if inner else part.code.strip("\"'"), data)
        if repeated := [term for term in left if term in right]:
            raise ValueError(
                f"The outcome {self._shown(repeated[0].name())!r} is also a predictor."
            )

    def _alias(self, name: str) -> str:
        if name not in self._labels:
            raise no_such_column(name, self._data)
        alias = f"_column_{list(self._labels).index(name)}_"
        self.columns[alias] = self._labels[name]
        return alias

    def _rename(self, token: re.Match[str]) -> str:
        if name := token["ticked"] or token["quoted"]:
            return self._alias(name)
        before = self._text[: token.start()]
        in_call = before.count("(") > before.count(")")
        if token["power"] == "^" or (token["power"] and not in_call):
            raise ValueError(
                "Write a power as I(x ** 2), and all two-way interactions as (a + b + c) ** 2. In "
                "a formula, ^ is Python's exclusive or, and x ** 2 without I() is just x."
            )
        if token["string"] in self._labels and not in_call:
            return self._alias(token["string"])
        if not (word := token["word"]):
            return token[0]
        if word in self._labels and not token["not_a_column"]:
            is_operator = in_call and word in ("in", "and", "or", "not", "if", "else", "is", "for")
            return token[0] if is_operator else self._alias(word)
        if keyword.iskeyword(word) and not in_call:
            raise no_such_column(word, self._data)
        owner, dot, _ = word.partition(".")  # as in x.mean()
        if dot and owner in self._labels and owner not in ("np", "pd"):
            return self._alias(owner) + token[0].removeprefix(owner)
        outside = self._scope.namespace.get(owner)
        is_data = isinstance(outside, pd.Series | pd.DataFrame) and len(outside) == len(self._data)
        if is_data and not (token["not_a_column"] or _SUMMARY.match(self._text, token.start())):
            raise ValueError(
                f"The formula takes {word!r} from outside the table, so its rows may not match. "
                "Make it a column of data, and write the column's name alone."
            )
        return token[0]

    def _shown(self, code: str) -> str:
        return _ALIAS.sub(lambda alias: str(self.columns[alias[0]]), code)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            with np.errstate(all="ignore"):
                yield
        except (patsy.PatsyError, SyntaxError) as error:
            unknown = error.__cause__.name if isinstance(error.__cause__, NameError) else None
            if unknown and not re.search(rf"\b{unknown}\s*\(", self._text):
                raise no_such_column(unknown, self._data) from None
            reason = self._shown(getattr(error, "message", "invalid syntax"))
            raise ValueError(
                f"Cannot evaluate the formula {self._text!r}: {reason}. Put a column name with "
                "spaces or punctuation in `backticks`. Write np.log(x) for a function, C(x) for a "
                "factor, 'events + non_events ~ x' for counts, and pass an offset as offset=."
            ) from None

    def _evaluate(self, part: patsy.EvalFactor, state: Any, table: Any) -> Any:
        """Evaluate one factor, guarding where Python's arithmetic is not a statistician's."""
        for node in ast.walk(ast.parse(part.code)):
            match node:
                case ast.BinOp(ast.Compare(), ast.Add(), ast.Compare()):
                    raise ValueError(
                        f"In {self._shown(part.code)!r}, + between two comparisons means 'or'. To "
                        "count those that hold, write 1 * (a > 0) + (b > 0); for 'or', write |."
                    )
        for alias in re.findall(rf"({_ALIAS.pattern})(?: [=!]=|\.isin)", part.code):
            if not pd.api.types.is_numeric_dtype(table[alias]):
                refuse_near_duplicates(table[alias].unique(), self._shown(alias))
        exact = "ib" if "+" in part.code else "i"  # integers overflow, and True + True is True
        for alias in _ALIAS.findall(part.code) if _ARITHMETIC.fullmatch(part.code) else ():
            if not pd.api.types.is_numeric_dtype(table[alias]):
                refuse_numbers_as_text(table[alias], self._shown(alias))
            elif table[alias].dtype.kind in exact and not re.search("[&|]", part.code):
                table = table | {alias: table[alias].astype(float)}
        return patsy.EvalFactor.eval(part, state, table)

    def outcomes(self, table: dict[str, pd.Series]) -> dict[str, pd.Series]:
        """Return the one or two columns on the left of the formula, by name."""
        found = {}
        for term in self._parsed.lhs_termlist:
            (part,), state = term.factors, dict[str, Any]()
            with self._plain_errors():
                part.memorize_passes_needed(state, self._scope)
                values = self._evaluate(part, state, table)
            values = values.data if hasattr(values, "contrast") else values  # C(y) is y
            found[self._shown(part.code)] = pd.Series(values)
        return found

    def design(self, table: dict[str, pd.Series], n: float) -> DesignMatrix:
        """Return the right of the formula as a matrix, refusing first one that is too large."""
        rows = len(next(iter(table.values())))
        written = self._parsed.rhs_termlist
        if not written:
            raise ValueError("The model has neither an intercept nor a predictor.")
        if written == [patsy.INTERCEPT]:
            return DesignMatrix(np.ones((rows, 1)), ["Intercept"], [])
        widths: dict[str, int] = {}
        shown, evaluate = self._shown, self._evaluate

        class Checked(patsy.EvalFactor):
            def name(self) -> str:
                return shown(self.code)

            def eval(self, state: Any, data: Any) -> Any:
                if "checked" not in state:
                    value = evaluate(self, state, data)
                    state["checked"], widths[self.code] = _predictor(value, self.name(), n)
                    columns = sum(
                        math.prod(widths.get(f.code, 1) for f in t.factors) for t in terms
                    )
                    _refuse_if_large(rows, columns)
                return state["checked"]

        terms = [patsy.Term([Checked(part.code) for part in term.factors]) for term in written]
        keep_all = patsy.NAAction(NA_types=[])
        with self._plain_errors():
            (spec,) = patsy.design_matrix_builders([terms], lambda: [table], self._scope, keep_all)
            _refuse_if_large(rows, len(spec.column_names))
            (x,) = patsy.build_design_matrices([spec], table, keep_all)
        names = spec.column_names
        return DesignMatrix(np.asarray(x), names, formula_terms(spec, terms, names))


def _predictor(value: Any, name: str, n: float) -> tuple[Any, int]:
    """Check one evaluated predictor. Return it as patsy should see it, with its width."""
    boxed = hasattr(value, "contrast")  # the result of C(...)
    values = value.data if boxed else value
    if np.ndim(values) == 2:
        finite_numbers(pd.Series(np.ravel(values)), name)
        return value, values.shape[1]
    values = pd.Series(values)
    if not boxed and holds_dates(values):
        raise ValueError(f"{name!r} holds dates or durations. Turn it into a number, such as days.")
    if values.dtype == bool:
        return value, 1
    if pd.api.types.is_numeric_dtype(values) and not boxed:
        return finite_numbers(values, name), 1
    if values.hasnans:
        raise ValueError(f"{name!r} puts some rows in no category. Give them one, or drop them.")
    if values.dtype.kind == "f":
        finite_numbers(values, name)
    levels = checked_factor(values, name, n, declared=boxed or values.dtype == "category")
    width = max(len(levels.categories) - 1, 1)
    if not boxed:
        return levels, width
    if value.levels is not None:
        return patsy.builtins.C(values.astype(object), value.contrast, value.levels), width
    return patsy.builtins.C(levels, value.contrast), width


def _refuse_if_large(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise ValueError(
            f"The model needs at least {columns:,} columns for {rows:,} rows. The limits are "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Use fewer levels or interactions, "
            "or collapse identical rows and pass their counts as weights=."
        )
