"""Lay a student's cells over the master, so that an accident with a cell costs nothing.

The master's cells come in the master's order, once each. Answers are the student's; tests and
locked cells are the master's. Any other cell stays after the cell that it followed.
"""

import re
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import pairwise

from ..masters.cells import Cell
from ..masters.handout import CODE_STUB
from ..masters.master import Master
from ..submissions.work import Work, WorkCell

IMPORT = re.compile(r"(?m)^(?:import [\w., ]+|from [\w.]+ import [\w, *]+)(?= *(?:#.*)?$)")
STUB_ABOVE_CODE = re.compile(
    rf"(?m)^( *){re.escape(CODE_STUB.splitlines()[-1])}(?=(?: *(?:#.*)?\n)+(?P<next>\1[^\s#].*))"
)


@dataclass
class Place:
    """A master's cell, the student's version of it, and the cells added before and after."""

    cell: Cell
    own: WorkCell | None = None
    before: list[WorkCell] = field(default_factory=list)
    after: list[WorkCell] = field(default_factory=list)

    def is_unanswered(self) -> bool:
        """Whether this is a code answer that the student left as it was, or deleted."""
        untouched = self.own is None or self.own.source == self.cell.released
        return self.cell.role.is_code_answer and untouched

    def _without_dead_stubs(self) -> str:
        """Return the student's code, less a stub's ``raise`` that they typed their answer under."""
        assert self.own
        given = set(self.cell.released.splitlines())

        def drop(stub: re.Match[str]) -> str:
            return stub[0] if stub["next"] in given else ""

        return STUB_ABOVE_CODE.sub(drop, self.own.source)

    def code(self) -> list[tuple[str, str]]:
        """The name and source of each piece of code to run here, without hidden tests."""
        name, role = self.cell.name, self.cell.role
        main = []
        if role.runs_students_code:
            main = [(name, self._without_dead_stubs() if self.own else self.cell.released)]
        elif role.runs_masters_code and not role.is_withheld:
            # Some editors ignore locks, and students add imports to the cell that has the others.
            typed = IMPORT.findall(self.own.source) if self.own else []
            extra = [line for line in typed if line not in IMPORT.findall(self.cell.source)]
            main = [(f"{name} import {i}", line) for i, line in enumerate(extra)]
            main.append((name, self.cell.released))
        before, after = (
            [(f"{name} {side} {i}", cell.source) for i, cell in enumerate(cells) if cell.is_code]
            for side, cells in (("before", self.before), ("after", self.after))
        )
        return before + main + after


def is_this_set(work: Work, master: Master) -> bool:
    """Whether the work shares half the master's text, or else its name and its answer cells."""
    sources = {cell.source for cell in work.cells}
    fixed = [c.released in sources for c in master.cells if c.role.is_text or c.role.is_test]
    names = {cell.grade_id for cell in work.cells}
    answers = [cell.name in names for cell in master.cells if cell.role.expects_answer]
    if 2 * sum(fixed) > len(fixed):
        return True
    if work.stamp:
        return work.stamp == master.name and any(answers)
    return 2 * sum(answers) > len(answers)


def reworded(work: Work, master: Master) -> list[str]:
    """The tests whose question, the last text above them, is not in the work."""
    shown = " ".join(word for cell in work.cells for word in cell.source.split())
    question, tests = "", []
    for cell in master.cells:
        if cell.role.is_text:
            question = " ".join(cell.released.split())
        elif cell.role.is_test and question not in shown:
            tests.append(cell.name)
    return tests


def align(work: Work, master: Master) -> list[Place]:
    """A place for each of the master's cells, filled from the work."""
    places = [Place(cell) for cell in master.cells]
    origins = [_origin(cell, places) for cell in work.cells]
    for place in places:
        copies = [cell for cell, origin in zip(work.cells, origins, strict=True) if origin is place]
        # Of several copies of an answer, one that was filled in beats one that was not.
        copies.sort(
            key=lambda c: (c.source == place.cell.released, c.cell_id != place.cell.cell_id)
        )
        place.own = copies[0] if copies else None
    added = places[0].before
    for cell, origin in zip(work.cells, origins, strict=True):
        if origin and origin.own is cell:
            added = origin.after
        elif not (
            origin and origin.own and cell.source in (origin.own.source, origin.cell.released)
        ):
            added.append(cell)
    for above, place in pairwise(places):
        if place.is_unanswered() and not above.cell.role.is_written_answer:
            # The stub goes first, or it would undo an answer typed in a new cell above it.
            above.after, place.after = [], above.after + place.after
    for place, below in pairwise(places):
        if place.is_unanswered() and below.cell.role.is_test:
            # The test waits for an answer typed in a new cell under it.
            place.after, below.after = place.after + below.after, []
    return places


def written_answer(places: list[Place], index: int) -> list[WorkCell]:
    """A written answer's own cell and whatever was added beside it, less the placeholder."""
    place = places[index]
    earlier = [other for other in places[:index] if not other.cell.role.is_withheld]
    question = earlier[-1] if earlier and earlier[-1].cell.role.is_text else Place(place.cell)
    after = _above_a_dropped_question(place.after, {other.cell.name for other in places})
    cells = [*question.after, *([place.own] if place.own else []), *after]
    cells = [cell for cell in cells if cell.source.strip() not in ("", place.cell.released)]
    if question.own and (typed := _typed_into(question.cell.released, question.own.source)):
        return [replace(question.own, source=typed), *cells]
    return cells


def _above_a_dropped_question(cells: list[WorkCell], names: set[str]) -> list[WorkCell]:
    """Leave out a question that the master no longer has, from its heading down."""
    dropped = [i for i, cell in enumerate(cells) if cell.grade_id and cell.grade_id not in names]
    if not dropped:
        return cells
    headings = [i for i in range(dropped[0]) if not cells[i].is_code and cells[i].source[:1] == "#"]
    return cells[: (headings or dropped[:1])[-1]]


def _typed_into(question: str, source: str) -> str:
    """Return what a student added to a question's own cell. Another wording of it is no answer."""
    asked, typed, kept = [line for line in question.splitlines() if line.strip()], [], 0
    for line in source.splitlines():
        start = max((own for own in asked if line.startswith(own)), key=len, default=None)
        if start or get_close_matches(line, asked, n=1, cutoff=0.8):
            kept += 1
            line = line.removeprefix(start) if start else ""
        typed.append(line)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(typed)).strip() if 2 * kept >= len(asked) else ""


def _origin(cell: WorkCell, places: list[Place]) -> Place | None:
    """The place that a cell came from, known by its label, its identifier or its text."""
    released = [place for place in places if not place.cell.role.is_withheld]
    labelled = [place for place in released if place.cell.name == cell.grade_id]
    same_id = [
        place
        for place in released
        if place.cell.cell_id == cell.cell_id and not (cell.is_code and place.cell.role.is_text)
    ]
    same_text = [place for place in released if place.cell.released == cell.source]
    return next(iter(labelled or same_id or (same_text if len(same_text) == 1 else [])), None)
