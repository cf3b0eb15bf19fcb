"""Bring a folder stored in version 1 up to version 2. An interrupted migration can be rerun."""

import json
from contextlib import suppress
from typing import Any

from ...._files import write_whole
from ..masters.cells import STAMP
from .mark_history import MarkHistory
from .marks_sheet import COLUMNS
from .spreadsheet import read_rows
from .store import Attempt, Store, StoredFile


def migrate(store: Store) -> None:
    """Make each student's cells a first attempt, and the last sheet the marks' history."""
    if store.load("manifest").get("version") != 1:
        return
    originals = store.folder / "version-1"
    for path in store.folder.glob("students/*.json"):
        record = store.load(f"students/{path.stem}")
        if "attempts" in record:
            continue
        write_whole(originals / path.name, path.read_bytes())
        if "work" in record:
            stored = store.keep("files", "work.ipynb", _as_notebook(record["work"]))
            file = StoredFile(f"{record['student']}.ipynb", stored)
        else:
            file = StoredFile(record["result"]["status"], fault=record["result"]["note"])
        store.save_attempts(record["student"], [Attempt((file,), from_version_1=True)])

    history = MarkHistory({})
    if (sheet := store.folder / "marks.csv").exists():
        for row in read_rows(sheet.read_bytes(), sheet, COLUMNS).rows.values():
            history.take(row)
    store.save("marks", history.rows)
    with suppress(OSError, ValueError):  # this only lets the first run say which grades changed
        grades = store.out / "grades.csv"
        rows = read_rows(grades.read_bytes(), grades, ("student", "status")).rows.values()
        kept = ("status", "score", "total")
        store.save("grades", {row["student"]: {name: row[name] for name in kept} for row in rows})
    store.save("manifest", store.load("manifest") | {"version": 2})


def _as_notebook(work: dict[str, Any]) -> bytes:
    cells: list[dict[str, Any]] = []
    for cell in work["cells"]:
        attachments = {}
        for name, address in cell["pictures"].items():
            kind, _, data = address.removeprefix("data:").partition(";base64,")
            attachments[name] = {kind: data}
        metadata = {"nbgrader": {"grade_id": cell["grade_id"]}} if cell["grade_id"] else {}
        node = {"id": cell["cell_id"], "metadata": metadata, "source": cell["source"]}
        if cell["is_code"]:
            cells.append(node | {"cell_type": "code", "outputs": [], "execution_count": None})
        else:
            cells.append(node | {"cell_type": "markdown", "attachments": attachments})
    notebook = {
        "cells": cells,
        "metadata": {STAMP: work["stamp"]},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook).encode()
