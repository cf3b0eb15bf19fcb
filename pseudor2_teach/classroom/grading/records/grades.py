"""The rows of ``grades.csv``, and the class's results by question."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..marking.result import GRADED, Result
from ..masters.master import Master
from ..submissions.work import NOT_HANDED_IN, Problem
from .attempts import Counted
from .marks_sheet import Mark

FIRST = ("student", "score", "max_score", "status")
LAST = (
    "written_score",
    "written_max",
    "unmarked",
    "total",
    "max_total",
    "note",
    "feedback",
    "attempt",
    "file",
)


def columns(master: Master) -> list[str]:
    """The headings of ``grades.csv``."""
    return [*FIRST, *(cell.name for cell in (*master.tests, *master.written)), *LAST]


def check_question_names(master: Master) -> None:
    """Refuse a question whose name is already a heading of ``grades.csv``."""
    if taken := [name for name, count in Counter(columns(master)).items() if count > 1]:
        raise ValueError(f"{taken[0]!r} is a column of grades.csv. Rename that question.")


def grade_row(
    master: Master,
    student: str,
    counted: Counted | Problem,
    result: Result | Problem,
    marks: dict[str, Mark],
) -> dict[str, Any]:
    """A student's points. A sum that lacks any of its parts is left out, not made smaller."""
    max_score = sum(cell.points for cell in master.tests)
    written_max = sum(cell.points for cell in master.written)
    notes = [f"{name} changed after it was marked" for name, mark in marks.items() if mark.changed]
    notes += [counted.note] if isinstance(counted, Counted) else []
    row: dict[str, Any] = {
        "student": student,
        "status": result.status,
        "max_score": max_score,
        "written_max": written_max,
        "max_total": max_score + written_max,
        "note": "; ".join(filter(None, [result.note, *notes])),
    }
    if isinstance(result, Result) and isinstance(counted, Counted):
        points = result.points | {
            n: mark.points for n, mark in marks.items() if mark.points is not None
        }
        written = [points[cell.name] for cell in master.written if cell.name in points]
        row |= points | {"attempt": counted.file.name, "file": f"store/{counted.file.stored}"}
        row["score"] = sum(points[cell.name] for cell in master.tests)
        row["unmarked"] = len(master.written) - len(written)
        if not row["unmarked"]:
            row |= {"written_score": sum(written), "total": row["score"] + sum(written)}
    return row


@dataclass(frozen=True)
class Summary:
    """A graded class: the rows of ``grades.csv``. Printing it gives the results by question."""

    master: Master
    rows: list[dict[str, Any]]
    changes: list[str]
    remarks: list[str]

    def _by_question(self) -> pd.DataFrame:
        questions = [*self.master.tests, *self.master.written]
        out_of = pd.Series({cell.name: cell.points for cell in questions})
        graded = [row for row in self.rows if row["status"] == GRADED]
        points = pd.DataFrame(graded, columns=out_of.index, dtype=float)
        full = (points == out_of).sum() / points.count()
        columns = {
            "out of": out_of.map("{:g}".format),
            "mean": points.mean().map("{:.2f}".format, na_action="ignore"),
            "full marks": full.map("{:.0%}".format, na_action="ignore"),
            "unmarked": points.isna().sum().map(lambda count: count or ""),
        }
        return pd.DataFrame(columns).rename_axis(columns="question")

    def __str__(self) -> str:
        counts = Counter(row["status"] for row in self.rows)
        lines = [self.master.title, ", ".join(f"{n} {status}" for status, n in counts.items()), ""]
        lines += self._by_question().to_string(na_rep="–").splitlines()
        lines.append("")
        lines += [f"{r['student']}: {r['status']} ({r['note']})" for r in self.rows if r["note"]]
        if absent := [row["student"] for row in self.rows if row["status"] == NOT_HANDED_IN]:
            lines.append(f"Not handed in: {'; '.join(absent)}")
        lines += (
            ["Changed since the last run:", *(f"  {line}" for line in self.changes)]
            if self.changes
            else []
        )
        # A file's name may hold a terminal's control codes.
        return "\n".join(
            "".join(c if c.isprintable() else "?" for c in line).rstrip()
            for line in lines + self.remarks
        )
