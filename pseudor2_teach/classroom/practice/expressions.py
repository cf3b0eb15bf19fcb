"""Read mathematics as a student types it: ``2Hm/(1 + e^{-x})``, ``LN 2``, ``y = √N``, ``25%``."""

import cmath
import re
from collections.abc import Mapping
from contextlib import suppress
from tokenize import TokenError
from typing import Any

SIGNS = str.maketrans(
    dict(zip("−–×·÷[]{}", "--**/()()", strict=True))
    | {"√": " sqrt ", "π": " pi ", "%": "/100", "²": "**2", "³": "**3", "\\": " ", "$": ""}
)
FUNCTIONS: dict[str, Any] = {
    "e": cmath.e,
    "pi": cmath.pi,
    "exp": cmath.exp,
    "sqrt": cmath.sqrt,
    "ln": cmath.log,
    "log": cmath.log,
    "log2": lambda x: cmath.log(x, 2),
    "log10": cmath.log10,
}


def value_of(text: str, values: Mapping[str, float]) -> complex:
    """Evaluate `text`, or the side of an equation that can be, or else raise ValueError."""
    for side in [] if "!=" in text else reversed(re.split("[=<>≈≤≥~]", text)):
        with suppress(SyntaxError, TokenError, TypeError, NameError, AttributeError, LookupError):
            try:
                return _evaluate(side, values)
            except ArithmeticError:
                return complex("nan")
    raise ValueError(f"Cannot evaluate {text!r}.")


def _evaluate(text: str, values: Mapping[str, float]) -> complex:
    """SymPy supplies the missing signs. The arithmetic is in floats, so none of it can be slow."""
    from sympy.parsing import sympy_parser as parser

    names = FUNCTIONS | {name.lower(): value for name, value in values.items()}
    known = "|".join(sorted(names, key=len, reverse=True))

    def spaced(token: re.Match[str]) -> str:
        """Split names that were run together, as in Nln(x)."""
        word = token["word"]
        if word and re.fullmatch(rf"(?:{known}|\d)+", word):
            return " " + " ".join(re.findall(rf"{known}|\d+", word))
        return token[0]

    text = re.sub(r"\\frac\s*(\{[^{}]*\})\s*(\{[^{}]*\})", r"(\1/\2)", text.lower())
    text = re.sub(r"\b(np|sp|sympy|math)\.", "", text.translate(SIGNS))
    text = re.sub(r"[\d.]+(?:e[-+]?\d+)?|(?P<word>[a-z]\w*)", spaced, text)
    rules = (
        parser.auto_number,
        parser.convert_xor,
        parser.implicit_multiplication,
        parser.implicit_application,
    )
    numbers = {"__builtins__": {}, "Integer": float, "Float": float}
    return complex(eval(parser.stringify_expr(text.strip(), names, numbers, rules), numbers, names))
