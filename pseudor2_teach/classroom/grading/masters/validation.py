"""Refuse a master's cell that would leak an answer or give wrong marks."""

import ast
import re
from difflib import get_close_matches

from nbformat import NotebookNode
from nbgrader import utils
from nbgrader.nbgraderformat import MetadataValidator, ValidationError

from .cells import MARKER_NOTE, MASTER_ONLY, Cell
from .handout import is_private

REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")
PREDICATES = ("agree", "all", "allclose", "any", "array_equal", "equals", "isclose", "isinstance")
LIKE_A_MARKER = re.compile(r"(?im)^\s*[#=]+\s*(?:begin|end)[\s_-]*(?:solution|hidden|mark).*$")
PRIVATE_TAGS = (MASTER_ONLY, MARKER_NOTE)
LIKE_A_PRIVATE_TAG = re.compile(
    r"(?i)master|marker|solution|instructor|teacher|rubric|remove.?cell"
)
LIKE_AN_ANSWER = re.compile(r"(?i)\W*(worked (explanation|answer)|model answer|solution)\**[.:]")


def form_fault(cell: NotebookNode) -> str | None:
    """Say what is wrong with a cell's nbgrader metadata, its tags or its markers, if anything."""
    try:
        MetadataValidator().validate_cell(cell)
    except ValidationError as error:
        return error.message
    if utils.is_task(cell):
        return "task cells are not supported; make it a manually graded answer"
    if is_private(cell) and (utils.is_grade(cell) or utils.is_solution(cell)):
        return "an answer or a test cannot be tagged as withheld from students"
    if MARKER_NOTE in cell.metadata.get("tags", []) and cell.cell_type != "code":
        return f"only a code cell can be tagged {MARKER_NOTE}"
    for line in LIKE_A_MARKER.findall(cell.source):
        if not re.search(f"(BEGIN|END) ({'|'.join(REGIONS)})", line):
            return f"the marker {line.strip()!r} is misspelt"
    for region in REGIONS:
        marks = re.findall(f"(BEGIN|END) {region}", cell.source)
        if marks != ["BEGIN", "END"] * (len(marks) // 2):
            return f"BEGIN {region} and END {region} do not pair up"
    if is_private(cell):
        return None
    if not (utils.is_grade(cell) or utils.is_solution(cell)):
        for tag in cell.metadata.get("tags", []):
            if LIKE_A_PRIVATE_TAG.search(tag) or get_close_matches(
                tag.lower(), PRIVATE_TAGS, cutoff=0.7
            ):
                return f"the tag {tag!r} does not withhold a cell; use {' or '.join(PRIVATE_TAGS)}"
        if LIKE_AN_ANSWER.match(cell.source):
            return f"this reads like an answer; make it an answer cell, or tag it {MASTER_ONLY}"
    if "BEGIN MARK SCHEME" in cell.source and not utils.is_grade(cell):
        return "a rubric is in a cell that students would get; make it a manually graded answer"
    if "BEGIN SOLUTION" in cell.source and not utils.is_solution(cell):
        return "a solution region is in a non-solution cell; make it an answer cell"
    if "BEGIN HIDDEN TESTS" in cell.source and not utils.is_grade(cell):
        return "hidden tests are in a non-grade cell; make it a cell of autograder tests"
    return None


def question_fault(cell: Cell) -> str | None:
    """Say why a cell cannot run, a test cannot fail, or a written question cannot be marked."""
    if cell.role.is_written_answer and not all(cell.model_and_rubric()):
        return (
            "a written question needs a model answer, and a rubric between "
            "=== BEGIN MARK SCHEME === and === END MARK SCHEME ==="
        )
    if not cell.role.is_code:
        return None
    try:  # a magic in a test could swallow its failures, so a test must be plain Python
        tree = ast.parse(cell.source) if cell.role.is_test else cell.syntax_tree()
    except SyntaxError as error:
        return f"a syntax error in line {error.lineno}: {error.msg}"
    if not cell.role.is_test:
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and _is_a_condition(node.value):
            code = ast.unparse(node)
            return f"the expression `{code}` passes even when it is false; write an assert"
    return None if tree.body else "the test is empty"


def _is_a_condition(value: ast.expr) -> bool:
    if isinstance(value, ast.Call):
        return ast.unparse(value.func).rpartition(".")[2] in PREDICATES
    return not isinstance(value, ast.Constant)  # which may be a docstring
