"""Make the students' copy of a master, with nbgrader's own steps."""

import copy
import logging

import nbformat
from nbformat import NotebookNode
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, ClearSolutions, LockCells

from .cells import MARKER_NOTE, MASTER_ONLY, STAMP

CODE_STUB = (
    '# YOUR CODE HERE\nraise NotImplementedError("Not answered yet: put your code in this place.")'
)
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def released_cell(cell: NotebookNode) -> NotebookNode:
    """A cell without its solutions, hidden tests, rubric, outputs or incidental metadata."""
    cell = copy.deepcopy(cell)
    cell.metadata = {key: cell.metadata[key] for key in ("nbgrader",) if key in cell.metadata}
    if cell.cell_type == "code":
        cell.update(outputs=[], execution_count=None)
    silent = logging.Logger("release", logging.CRITICAL)
    for step in (
        LockCells(),
        ClearSolutions(code_stub={"python": CODE_STUB}, enforce_metadata=False, log=silent),
        ClearHiddenTests(enforce_metadata=False),
        ClearMarkScheme(enforce_metadata=False),
    ):
        step.preprocess_cell(cell, {"language": "python"}, 0)
    cell.source = cell.source.strip("\n")
    attachments = cell.pop("attachments", {})
    if shown := {name: data for name, data in attachments.items() if name in cell.source}:
        cell.attachments = shown
    return cell


def is_private(cell: NotebookNode) -> bool:
    """Whether the whole cell is withheld from students."""
    return bool({MASTER_ONLY, MARKER_NOTE} & set(cell.metadata.get("tags", [])))


def handout(notebook: NotebookNode, name: str) -> NotebookNode:
    """The students' copy of a master notebook, stamped with the set's name."""
    return nbformat.from_dict(
        {
            "cells": [released_cell(cell) for cell in notebook.cells if not is_private(cell)],
            "metadata": {"kernelspec": KERNEL, "language_info": {"name": "python"}, STAMP: name},
            "nbformat": 4,
            "nbformat_minor": 5,
        }
    )
