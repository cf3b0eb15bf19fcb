"""What the tests of the lessons share."""

from pathlib import Path

from sympy import sympify

from pseudor2_teach.classroom.practice.answers import FormulaQuestion

ROOT = Path(__file__).parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def other_forms(question):
    """Return the right answer in forms other than the one that the question stores."""
    right = question.right
    if isinstance(question, FormulaQuestion):
        symbols = {name: sympify(f"Symbol('{name}')") for name in question.symbols}
        return [f"y = {right}".replace("**", "^"), sympify(right, symbols).expand()]
    if isinstance(right, str):
        return [right.upper(), list(reversed(right)), " and ".join(f"({c})" for c in right)]
    return [str(float(right)), [right], float(f"{right:.3g}")]
