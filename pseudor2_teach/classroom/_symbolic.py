"""Evaluate an answer that a student gave in SymPy."""

from collections.abc import Mapping

import sympy


def evaluate_expression(expression: object, values: Mapping[str, float]) -> complex:
    """Return the value of an expression, or of an equation's right side.

    Symbols are matched by name, whatever assumptions the student declared them with. A symbol
    that is left over raises ValueError.
    """
    names = {name: sympy.Symbol(name) for name in values}
    try:
        parsed = sympy.sympify(getattr(expression, "rhs", expression), names)
        known = {symbol: values[symbol.name] for symbol in parsed.free_symbols}
        return complex(parsed.doit().subs(known))
    except (TypeError, AttributeError, KeyError) as error:
        raise ValueError(f"Cannot evaluate {expression!r}.") from error
