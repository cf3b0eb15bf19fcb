"""Instant feedback on the lessons' practice questions."""

import pkgutil
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from markupsafe import Markup

from ..._text import Printable
from . import questions
from .answers import Question, UnreadableError

BORDERS = {"Correct.": "#2E9E6B", "Not yet.": "#D55E00"}
BOX = Markup('<div style="border-left: 4px solid {}; padding: 2px 10px"><b>{}</b> {}</div>')


@dataclass(frozen=True, repr=False)
class Feedback(Printable):
    """A verdict and its reason. It is true when the answer was right."""

    verdict: str
    message: str

    def __bool__(self) -> bool:
        return self.verdict == "Correct."

    def __repr__(self) -> str:
        return f"{self.verdict} {self.message}"

    def _repr_html_(self) -> str:
        return BOX.format(BORDERS.get(self.verdict, "#9AA5AE"), self.verdict, self.message)


@cache
def all_questions() -> dict[str, Question]:
    """Gather the `QUESTIONS` of every module in `questions`."""
    found: dict[str, Question] = {}
    for module in pkgutil.iter_modules(questions.__path__):
        found |= import_module(f"{questions.__name__}.{module.name}").QUESTIONS
    return found


def check(question: str, answer: object = ..., *more: object) -> Feedback:
    """Say whether an answer to a practice question is right and, if it is a usual mistake, which.

    No answer, and no wrong one, raises an error.

    Parameters
    ----------
    question : str
        Its label, such as ``"07.1"``.
    answer : number, str or SymPy expression
        A number may be rounded, or given as text (``"1/4"``, ``"25%"``). A formula may be text or
        SymPy. Letters may come in any case and order.
    *more
        Anything after a stray comma, which gets a message of its own.

    Returns
    -------
    Feedback
        The verdict and its reason. It is true if the answer was right.

    Examples
    --------
    >>> import pseudor2_teach as pt
    >>> bool(pt.check("07.1", 0.625))
    True
    """
    key = str(question).zfill(4)
    if key not in all_questions():
        raise ValueError(f"question must be a label such as '07.1'; there is no {question!r}.")
    if answer is ... or answer is None or (isinstance(answer, str) and not answer.strip(". ")):
        return Feedback("Not answered.", "Replace ... with your answer, and run the cell again.")
    if more:
        advice = "Give one answer. Write a number with no comma, and letters together in quotes."
        return Feedback("Could not read that.", advice)
    try:
        right, message = all_questions()[key].judge(answer)
    except UnreadableError as error:
        return Feedback("Could not read that.", str(error))
    return Feedback("Correct." if right else "Not yet.", message)
