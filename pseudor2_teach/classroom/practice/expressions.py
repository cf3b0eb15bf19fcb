"""Read mathematics as a student types it: ``2Hm/(1 + e^-x)``, ``ln 2``, ``y = √N``, ``25%``."""

import re
from collections.abc import Mapping
from tokenize import TokenError

SIGNS = str.maketrans(
    {"−": "-", "×": "*", "·": "*", "[": "(", "]": ")", "√": " sqrt ", "%": "/100"}
)


def value_of(text: str, values: Mapping[str, float]) -> complex:
    """Evaluate `text` with these values for its symbols, or raise ValueError."""
    from sympy import E, Symbol, exp, log, pi, sqrt
    from sympy.parsing import sympy_parser as parser

    from .._symbolic import evaluate_expression

    names = {"e": E, "E": E, "pi": pi, "exp": exp, "sqrt": sqrt, "ln": log, "log": log}
    names |= {"log2": lambda x: log(x, 2), "log10": lambda x: log(x, 10)}
    for spelling in (str.lower, str.upper, str):
        names |= {spelling(name): Symbol(name) for name in values}
    known = "|".join(sorted(names, key=len, reverse=True))

    def spaced(token: re.Match[str]) -> str:
        """Split names that were run together, as in Nln(x)."""
        word = token["word"]
        if word and re.fullmatch(rf"(?:{known}|\d)+", word):
            return " " + " ".join(re.findall(rf"{known}|\d+", word))
        return token[0]

    text = re.split("[=<>]", text)[-1].translate(SIGNS).replace("R²", "R2").replace("²", "**2")
    text = re.sub(r"\b(np|sp|sympy|math)\.", "", text)
    text = re.sub(r"[\d.]+(?:[eE][-+]?\d+)?|(?P<word>[A-Za-z]\w*)", spaced, text)
    rules = (*parser.standard_transformations, parser.convert_xor)
    rules += (parser.implicit_multiplication, parser.implicit_application)
    try:
        return evaluate_expression(parser.parse_expr(text.strip(), names, rules), values)
    except (SyntaxError, TokenError, TypeError, AttributeError, IndexError) as error:
        raise ValueError(f"Cannot evaluate {text!r}.") from error
