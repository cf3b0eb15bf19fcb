"""The cells of a problem set, and the part that each plays."""

import ast
import re
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbgrader import utils

MASTER_ONLY = "master-only"
MARKER_NOTE = "marker-note"
STAMP = "problem_set"


@dataclass(frozen=True)
class Role:
    """The part that a cell plays in a set. Other code asks these traits, never the name."""

    name: str
    is_code: bool = True
    runs_students_code: bool = False  # otherwise, if it is code, the master's version runs
    expects_answer: bool = False
    has_points: bool = False
    judges: bool = False  # it reads the student's variables, and must not disturb them
    is_withheld: bool = False  # students never see it

    @property
    def runs_masters_code(self) -> bool:
        return self.is_code and not self.runs_students_code

    @property
    def is_text(self) -> bool:
        return not self.is_code and not self.expects_answer

    @property
    def is_code_answer(self) -> bool:
        return self.is_code and self.expects_answer

    @property
    def is_written_answer(self) -> bool:
        return self.expects_answer and not self.is_code

    @property
    def is_test(self) -> bool:
        return self.is_code and self.has_points


TEXT = Role("text", is_code=False)
GIVEN_CODE = Role("given")
OTHER_CODE = Role("open", runs_students_code=True)
CODE_ANSWER = Role("answer", runs_students_code=True, expects_answer=True)
TEST = Role("test", has_points=True, judges=True)
WRITTEN_ANSWER = Role("written", is_code=False, expects_answer=True, has_points=True)
NOTE_FOR_MARKER = Role("note", judges=True, is_withheld=True)


def role_of(cell: NotebookNode) -> Role:
    """Read a cell's role from its nbgrader metadata and its tags."""
    if MARKER_NOTE in cell.metadata.get("tags", []):
        return NOTE_FOR_MARKER
    if utils.is_solution(cell):
        return WRITTEN_ANSWER if utils.is_grade(cell) else CODE_ANSWER
    if cell.cell_type != "code":
        return TEXT
    if utils.is_grade(cell):
        return TEST
    return GIVEN_CODE if utils.is_locked(cell) else OTHER_CODE


@dataclass(frozen=True)
class Cell:
    """One cell of a master.

    ``name`` is the nbgrader identifier, or else the cell's own. ``source`` is the master's text,
    ``released`` is what students get, and ``heading`` is the nearest heading above.
    """

    name: str
    cell_id: str
    role: Role
    source: str
    released: str
    points: float
    heading: str

    def is_hidden(self, line: int) -> bool:
        """Whether a line of ``source``, counted from 1, lies among the hidden tests."""
        above = "\n".join(self.source.split("\n")[:line])
        return above.count("BEGIN HIDDEN TESTS") > above.count("END HIDDEN TESTS")

    def syntax_tree(self) -> ast.Module:
        """The code, parsed after IPython's magics have been turned into Python."""
        return ast.parse(TransformerManager().transform_cell(self.source))

    def names(self, hidden: bool = False) -> tuple[str, ...]:
        """The names that the code assigns or defines, or only those that students never see."""
        return tuple(
            node.id if isinstance(node, ast.Name) else node.name
            for node in ast.walk(self.syntax_tree())
            if isinstance(node, ast.Name | ast.FunctionDef | ast.ClassDef)
            and not isinstance(getattr(node, "ctx", None), ast.Load)
            and (not hidden or self.role.is_withheld or self.is_hidden(node.lineno))
        )

    def model_and_rubric(self) -> tuple[str, str]:
        """A written question's model answer and its rubric, without their markers."""
        scheme = re.compile(
            r"^[^\n]*BEGIN MARK SCHEME[^\n]*$(.*?)^[^\n]*END MARK SCHEME[^\n]*$", re.M | re.S
        )
        model = re.sub(r"(?m)^.*(BEGIN|END) SOLUTION.*$", "", scheme.sub("", self.source))
        return model.strip(), "\n".join(scheme.findall(self.source)).strip()
