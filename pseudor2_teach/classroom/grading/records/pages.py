"""Make the students' feedback pages, and the instructor's page for each written question."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import jinja2

from ..marking.result import Result
from ..masters.cells import Cell
from ..masters.master import Master
from ..submissions.work import Problem
from .marks_sheet import Mark
from .markup import render, render_line

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"markdown": render, "heading": render_line, "points": "{:g}".format}


def feedback_page(
    master: Master,
    result: Result | Problem,
    marks: dict[str, Mark],
    row: dict[str, Any],
) -> bytes:
    """One student's page. The template is given no source from the master."""
    questions = [
        {"name": cell.name, "heading": cell.heading, "out_of": cell.points}
        for cell in master.cells
        if cell.role.has_points
    ]
    page = TEMPLATES.get_template("feedback.html").render(
        title=master.title, questions=questions, result=result, marks=marks, row=row
    )
    return page.encode(errors="replace")


def answers_page(
    master: Master, question: Cell, students: Iterable[tuple[dict[str, Any], Result | Problem]]
) -> bytes:
    """Every student's answer to one question, beside its rubric."""
    shown = [cell for cell in master.cells if not cell.role.is_withheld]
    asked = [a.released for a, b in pairwise(shown) if b is question and a.role.is_text]
    model, rubric = question.model_and_rubric()
    page = TEMPLATES.get_template("written.html").render(
        title=master.title,
        question=question,
        asked="".join(asked),
        model=model,
        rubric=rubric,
        students=students,
    )
    return page.encode(errors="replace")
