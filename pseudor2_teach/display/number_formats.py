"""Numbers as a report prints them."""

import math


def fixed(value: float, digits: int = 3) -> str:
    if math.isnan(value):
        return "–"
    if abs(value) >= 1e12:
        return f"{value:.3g}"
    # The first rounding keeps a value such as 0.3125 from tipping either way between machines.
    return f"{round(float(value), 9):z,.{digits}f}"


def small(value: float) -> str:
    """Give three decimals, or up to six where those would show no two figures."""
    return fixed(value, next((d for d in (3, 4, 5) if not 0 < abs(value) < 10.0 ** (1 - d)), 6))


def apa(text: str) -> str:
    """Drop the leading zero, as APA style does for a number that cannot pass 1."""
    return text.replace("0.", ".", 1) if text.lstrip("-< ").startswith("0.") else text


def with_limits(value: float, low: float, high: float, is_ratio: bool) -> list[str]:
    """Format an estimate and its limits, with enough decimals to tell them apart."""
    digits = next((d for d in range(2, 9) if not high - low < 10.0 ** (1 - d)), 9)
    return [
        f"{v:.2g}" if is_ratio and (v < 0.1 or v >= 1e5) else fixed(v, digits)
        for v in (value, low, high)
    ]


def degrees(df: float) -> str:
    """Give degrees of freedom, which are fractions in some adjusted tests."""
    return f"{df:.2f}".removesuffix(".00")


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else fixed(p)
