"""Rewrite a formula as people type it, in R's spelling or patsy's, into code that patsy can parse.

Each column and each built-in function gets an alias that is a safe Python name. So ``class``, a
column called ``C`` beside ``C(group)``, `` `hours worked` `` and a variable ``I`` all work.
"""

import inspect
import keyword
import re
from collections.abc import Collection, Hashable, Mapping

import pandas as pd
import patsy

from .column_checks import no_such_column
from .formula_functions import FUNCTIONS

TOKEN = re.compile(
    r"""`(?P<ticked>[^`]+)`
      | \bQ\(\s*(?P<quote>["'])(?P<quoted>.*?)(?P=quote)\s*\)
      | (?P<mark>["'])(?P<string>.*?)(?P=mark)
      | (?P<number>\.?\d[\w.]*)
      | (?P<word>\.?[^\W\d][\w.]*)(?:(?=(?P<call>\s*\())|(?=(?P<argument>\s*=(?!=))))?
      | \*\* | %in% | \s+ | .""",
    re.VERBOSE | re.DOTALL,
)
ALIAS = re.compile(r"\b_(?:column|function)_\d+_")
SUMMARY = re.compile(r"""[\w.\[\]'"]*\.(mean|median|std|min|max)\(""")
REFUSALS = {
    "|": "In R, a bar as in (1 | id) asks for a random effect, and logistic() does not fit mixed "
    "models. To allow for rows that share an id, pass cluster='id'. For 'or', write "
    "I((a > 0) | (b > 0)).",
    "%in%": "Write x.isin(['a', 'b']) for R's %in%, or a / b for one factor nested in another.",
}


class FormulaText:
    """Translates the pieces of one formula, and back again for messages and names."""

    def __init__(self, data: pd.DataFrame, namespace: Mapping[str, object]) -> None:
        self._data, self._namespace = data, namespace
        self._aliases = {str(label): f"_column_{j}_" for j, label in enumerate(data.columns)}
        self._functions = {name: f"_function_{j}_" for j, name in enumerate(FUNCTIONS)}
        self.columns = {self._aliases[str(label)]: label for label in data.columns}
        self.functions = {alias: FUNCTIONS[name] for name, alias in self._functions.items()}
        self._names = {a: name for d in (self._aliases, self._functions) for name, a in d.items()}

    def shown(self, code: str) -> str:
        """Return code with the user's own names."""
        return ALIAS.sub(lambda alias: self._names[alias[0]], code)

    def columns_in(self, code: str) -> dict[str, Hashable]:
        """Return the columns that some code uses, by alias."""
        return {a: self.columns[a] for a in ALIAS.findall(code) if a in self.columns}

    def column(self, name: str) -> str:
        """Return a column's alias."""
        if name not in self._aliases:
            raise no_such_column(name, self._data)
        return self._aliases[name]

    def code(self, text: str, not_in_dot: Collection[str] = (), *, python: bool = False) -> str:
        """Translate one side of a formula or, if `python`, an expression such as an offset.

        Inside a call, operators are Python's. Outside, they combine terms, and a lone full stop
        stands for every column whose alias is not listed.
        """
        pieces: list[str] = []
        open_brackets: list[tuple[int, bool]] = []  # where each starts, and whether it is a call
        last_group, follows_value = "", False
        for token in TOKEN.finditer(text):
            piece, in_call = token[0], python or any(call for _, call in open_brackets)
            if piece.isspace():
                pieces.append(" ")
                continue
            group = ""
            if piece in "([":
                open_brackets.append((len(pieces), follows_value or piece == "["))
            elif piece in ")]" and open_brackets:
                start, is_call = open_brackets.pop()
                group = "" if is_call else "".join(pieces[start + 1 :])
            elif piece == "%in%" or (piece == "|" and not in_call):
                raise ValueError(REFUSALS[piece])
            elif piece in ("^", "**"):
                piece = "**"
                if not in_call:
                    _require_several_terms(last_group)
            elif piece == "." and not in_call:
                group = " + ".join(a for a in self.columns if a not in not_in_dot) or "1"
                piece = f"({group})"
            else:
                piece = self._name(token, text, in_call)
            pieces.append(piece)
            last_group, follows_value = group, bool(re.search(r"[\w)\]]$", piece))
        return "".join(pieces)

    def _name(self, token: re.Match[str], text: str, in_call: bool) -> str:
        if name := token["ticked"] or token["quoted"]:
            return self.column(name)
        if token["string"] in self._aliases and not in_call:
            return self.column(token["string"])
        if not (word := token["word"]) or token["argument"] or word[0] == ".":
            return token[0]
        if token["call"] and word in FUNCTIONS and not self._is_users_function(word):
            return self._functions[word]
        if word in self._aliases and not token["call"]:
            is_operator = in_call and word in ("in", "and", "or", "not", "if", "else", "is", "for")
            return word if is_operator else self.column(word)
        if word in ("TRUE", "FALSE") or (
            word in ("T", "F") and text[: token.start()].rstrip()[-1:] == "="
        ):
            return str(word[0] == "T")
        if keyword.iskeyword(word) and not in_call:
            raise no_such_column(word, self._data)
        owner, dot, _ = word.partition(".")  # as in x.mean()
        if dot and owner in self._aliases and owner not in ("np", "pd"):
            return self.column(owner) + word.removeprefix(owner)
        outside = self._namespace.get(owner)
        is_data = isinstance(outside, pd.Series | pd.DataFrame) and len(outside) == len(self._data)
        if is_data and not (token["call"] or SUMMARY.match(text, token.start())):
            raise ValueError(
                f"The formula takes {word!r} from outside the table, so its rows may not match. "
                "Make it a column of data, and write the column's name alone."
            )
        return word

    def _is_users_function(self, name: str) -> bool:
        """Whether the user wrote a function of this name. SymPy's and math's do not count."""
        function = self._namespace.get(name)
        return inspect.isfunction(function) and not str(function.__module__).startswith("sympy")


def _require_several_terms(group: str) -> None:
    """Refuse a power of one term, which a formula would read as the term itself."""
    terms = patsy.ModelDesc.from_formula(group).rhs_termlist
    if sum(bool(term.factors) for term in terms) < 2:
        raise ValueError(
            "Write a power as I(x ** 2). Outside I(), x ** 2 and x ^ 2 are just x, and "
            "(a + b + c) ** 2 means every two-way interaction."
        )
