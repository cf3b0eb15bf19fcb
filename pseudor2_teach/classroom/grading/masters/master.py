"""Read a master: its cells, its questions and the copy that students get."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode, ValidationError

from .cells import MASTER_ONLY, STAMP, Cell, role_of
from .handout import handout, released_cell
from .validation import form_fault, question_fault


@dataclass(frozen=True)
class Master:
    """A checked problem set. ``cells`` leaves out the worked explanations."""

    name: str
    title: str
    cells: tuple[Cell, ...]
    notebook: NotebookNode

    @property
    def tests(self) -> list[Cell]:
        """The autograded questions."""
        return [cell for cell in self.cells if cell.role.is_test]

    @property
    def written(self) -> list[Cell]:
        """The questions that the instructor marks."""
        return [cell for cell in self.cells if cell.role.is_written_answer]

    def blank(self) -> NotebookNode:
        """The set as students get it."""
        return handout(self.notebook, self.name)

    def answered(self, answers: dict[str, str] | None = None) -> NotebookNode:
        """The students' copy with the model answers filled in.

        ``answers`` maps the identifiers of answer cells to sources that replace the model's.
        """
        model = {cell.name: cell.source for cell in self.cells if cell.role.is_code_answer}
        model |= {cell.name: cell.model_and_rubric()[0] for cell in self.written}
        if unknown := sorted(set(answers or {}) - set(model)):
            raise ValueError(f"{self.name} has no answer cell {unknown}; it has {list(model)}.")
        model |= answers or {}
        notebook = self.blank()
        for cell in notebook.cells:
            cell.source = model.get(_name(cell), cell.source)
        return notebook


def read_master(path: str | Path) -> Master:
    """Read and check a master, without running it.

    A ValueError names the faulty cell and its fault.

    Parameters
    ----------
    path : path
        A notebook with the questions, answers and tests of one problem set.

    Returns
    -------
    Master
        It lists its `tests` and its `written` questions, and makes the `blank()` copy.

    Examples
    --------
    >>> from pseudor2_teach.classroom.grading import read_master
    >>> read_master("solutions/set1-likelihood.ipynb").name
    'set1-likelihood'
    """
    path = Path(path)
    notebook = _read_notebook(path)
    if STAMP in notebook.metadata:
        raise ValueError(f"{path} is the students' copy of a set. Give its master, with answers.")
    cells: list[Cell] = []
    headings = []
    for number, node in enumerate(notebook.cells, 1):
        if not (fault := form_fault(node)) and MASTER_ONLY not in node.metadata.get("tags", []):
            role, released = role_of(node), released_cell(node).source
            if role.is_text:
                headings += re.findall(r"(?m)^#+ +(.+)$", released)
            points = node.metadata.nbgrader.points if role.has_points else 0
            heading = headings[-1] if headings else ""
            source = node.source.strip("\n")
            cells.append(Cell(_name(node), node.id, role, source, released, points, heading))
            fault = question_fault(cells[-1])
        if fault:
            raise ValueError(f"{path}, cell {number} ({_name(node)}): {fault}")
    for name, count in Counter(cell.name for cell in cells).items():
        if count > 1:
            raise ValueError(f"{path}: {count} cells have the identifier {name!r}.")
    master = Master(path.stem, headings[0] if headings else path.stem, tuple(cells), notebook)
    if not master.tests and not master.written:
        raise ValueError(f"{path} is not a master: no cell has nbgrader points.")
    return master


def _read_notebook(path: Path) -> NotebookNode:
    try:
        data = json.loads(path.read_bytes())
        for number, cell in enumerate(data["cells"], 1):
            cell.setdefault("id", f"cell-{number}")  # nbformat would draw one at random
        data["nbformat_minor"] = 5
        nbformat.validate(data)
    except (ValueError, TypeError, KeyError, AttributeError, ValidationError) as error:
        reason = str(error).splitlines()[0]
        raise ValueError(f"{path} is not a readable notebook ({reason}).") from error
    return nbformat.v4.to_notebook_json(data)


def _name(node: NotebookNode) -> str:
    return node.metadata.get("nbgrader", {}).get("grade_id") or node.id
