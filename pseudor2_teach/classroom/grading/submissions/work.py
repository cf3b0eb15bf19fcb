"""Read a student's notebook into the little that marking needs, trusting none of it."""

import json
from dataclasses import dataclass
from typing import Any

from ..masters.cells import MARKER_NOTE, MASTER_ONLY, STAMP

UNREADABLE = "unreadable"
WRONG_SET = "wrong set"
SEVERAL = "several notebooks"
NO_NOTEBOOK = "no notebook"
NOT_HANDED_IN = "not handed in"

CELLS = 2000
PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")
OUTPUT_LENGTH = 10_000


@dataclass(frozen=True)
class WorkCell:
    """A submitted cell. ``pictures`` maps the names of pasted images to ``data:`` addresses.

    ``printed`` and ``plots`` are its outputs as the student saved them. They earn no points.
    """

    grade_id: str
    cell_id: str
    is_code: bool
    source: str
    pictures: dict[str, str]
    printed: str = ""
    plots: tuple[str, ...] = ()


@dataclass(frozen=True)
class Work:
    """A submitted notebook: the name of the set that it was released as, and its cells."""

    stamp: str
    cells: list[WorkCell]


@dataclass(frozen=True)
class Problem:
    """Why a submission cannot be marked: one of the statuses above, and the details."""

    status: str
    note: str


def read_work(content: bytes) -> Work:
    """Parse a notebook file, ignoring its kernel. A ValueError says why not."""
    try:
        data = json.loads(content)
        cells = [_cell(cell) for cell in data["cells"] if not _from_a_master(cell)]
        stamp = _text(_metadata(data).get(STAMP))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise ValueError("the file is damaged, or is not a Jupyter notebook") from error
    if len(cells) > CELLS:
        raise ValueError(f"the notebook has more than {CELLS:,} cells")
    return Work(stamp, cells)


def _cell(cell: dict[str, Any]) -> WorkCell:
    labels = _metadata(cell).get("nbgrader")
    outputs = [output for output in cell.get("outputs") or [] if isinstance(output, dict)]
    pictures = {
        _text(name): address
        for name, bundle in (cell.get("attachments") or {}).items()
        for address in _addresses(bundle)
    }
    return WorkCell(
        grade_id=_text(labels.get("grade_id")) if isinstance(labels, dict) else "",
        cell_id=_text(cell.get("id")),
        is_code=cell.get("cell_type") == "code",
        source=_text(cell.get("source")).replace("\r\n", "\n").strip("\n"),
        pictures=pictures,
        printed=_printed(outputs),
        plots=tuple(address for o in outputs for address in _addresses(o.get("data") or {})[:1]),
    )


def _addresses(bundle: dict[str, Any]) -> list[str]:
    return [f"data:{kind};base64,{_text(bundle[kind])}" for kind in PICTURES if kind in bundle]


def _printed(outputs: list[dict[str, Any]]) -> str:
    texts = [
        _text(output.get("text") or data.get("text/plain")).rstrip("\n")
        for output in outputs
        if not _addresses(data := output.get("data") or {})
    ]
    return "\n".join(filter(None, texts))[:OUTPUT_LENGTH]


def _from_a_master(cell: dict[str, Any]) -> bool:
    return any(tag in (MASTER_ONLY, MARKER_NOTE) for tag in _metadata(cell).get("tags") or [])


def _metadata(node: dict[str, Any]) -> dict[str, Any]:
    return node.get("metadata") or {}


def _text(value: object) -> str:
    return "".join(value) if isinstance(value, list) else str(value or "")
