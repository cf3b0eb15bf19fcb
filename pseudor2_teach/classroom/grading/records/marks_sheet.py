"""The sheet on which the instructor marks the written answers. Nothing typed on it is dropped.

A row is known by its key, because a spreadsheet turns a name like 00123 into a number. The key's
first half stands for the student and the question, and its second half for the answer.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from ..marking.result import Result
from ..masters.cells import Cell
from ..submissions.work import Problem
from .spreadsheet import read_rows, write_rows
from .store import fingerprint

COLUMNS = ("student", "question", "out_of", "mark", "comment", "note", "key")
CHANGED = "The answer changed after you marked it. Check the mark, then delete this note."


@dataclass(frozen=True)
class Mark:
    """The instructor's word on one answer. ``points`` is None until it is marked."""

    points: float | None
    comment: str
    changed: bool


def _identity(student: str, question: str) -> str:
    return f"k{fingerprint(student, question)[:12]}"


class Sheet:
    """``marks.csv``, with any deleted rows restored. A ValueError names a faulty row."""

    def __init__(self, path: Path, questions: list[Cell], students: list[str]) -> None:
        self.path, self.questions = path, questions
        self.backup = path.parent / "store" / path.name
        self.known = {_identity(s, q.name): (s, q) for q in questions for s in students}
        self.current: set[str] = set()
        self.delimiter = ","
        self.reload()

    def reload(self) -> None:
        """Read the sheet as it is now."""
        self.rows: dict[str, dict[str, str]] = {}
        if self.path.exists():
            self._refuse_a_newer_workbook()
            self.delimiter = self._read(self.path)
        self.saved = [dict(row) for row in self.rows.values()]
        if self.backup.exists():
            self._read(self.backup)

    def _read(self, path: Path) -> str:
        """Take the rows that are not here already, and give the file's delimiter."""
        here = set(self.rows)
        delimiter, rows = read_rows(path, COLUMNS)
        for number, row in rows.items():
            try:
                if row["key"].partition("-")[0] not in here:
                    self._take(row)
            except ValueError as error:
                raise ValueError(f"{path}, row {number}: {error}") from None
        return delimiter

    def _refuse_a_newer_workbook(self) -> None:
        for suffix in (".xlsx", ".xls", ".ods", ".numbers"):
            other = self.path.with_suffix(suffix)
            if other.exists() and other.stat().st_mtime > self.path.stat().st_mtime:
                raise ValueError(
                    f"{other} is newer than {self.path.name}, which is the file that is read. "
                    f"Save it as “CSV UTF-8” over {self.path.name}, or move it away."
                )

    def _take(self, row: dict[str, str]) -> None:
        if not re.fullmatch(r"k[0-9a-f]{12}-[0-9a-f]{8}", row["key"]):
            raise ValueError(f"the key {row['key']!r} is missing or altered. Restore it.")
        identity = row["key"].partition("-")[0]
        named = _identity(row["student"], row["question"])
        if named != identity and named in self.known:
            raise ValueError("the key belongs to another row. Sort whole rows, not one column.")
        if identity in self.rows:
            raise ValueError(f"a second row for {row['student']}, {row['question']}. Keep one.")
        points = _parse_mark(row["mark"])
        if points is not None and identity in self.known:
            most = self.known[identity][1].points
            if points > most:
                raise ValueError(f"the mark {row['mark']} is more than the question's {most:g}.")
        self.rows[identity] = row

    def marks(self, student: str, result: Result | Problem) -> dict[str, Mark]:
        """The student's marks by question. Adds any missing rows, and notes changed answers."""
        marks = {}
        for question in self.questions:
            if isinstance(result, Problem) or question.name not in result.answers:
                continue
            identity = _identity(student, question.name)
            answer = fingerprint(result.answers[question.name], result.pictures[question.name])
            key = f"{identity}-{answer[:8]}"
            row = self.rows.setdefault(identity, dict.fromkeys(COLUMNS, ""))
            if row["mark"] and row["key"] != key and CHANGED not in row["note"]:
                row["note"] = f"{CHANGED} {row['note']}".strip()
            out_of = f"{question.points:g}"
            row.update(student=student, question=question.name, out_of=out_of, key=key)
            self.current.add(identity)
            marks[question.name] = Mark(
                _parse_mark(row["mark"]), row["comment"], CHANGED in row["note"]
            )
        return marks

    def uncounted(self) -> int:
        """How many marks belong to no answer that was seen by ``marks``."""
        return sum(bool(self.rows[key]["mark"]) for key in set(self.rows) - self.current)

    def save(self) -> None:
        """Write the sheet by question, if any row has changed, and keep a copy."""
        kept = {key: row for key, row in self.rows.items() if key in self.current or _typed(row)}
        rows = [kept[key] for key in dict.fromkeys([*self.known, *kept]) if key in kept]
        columns = list(dict.fromkeys(name for row in rows for name in row)) or list(COLUMNS)
        if list(kept.values()) != self.saved:
            write_rows(self.path, columns, rows, self.delimiter)
        write_rows(self.backup, columns, rows)


def _typed(row: dict[str, str]) -> bool:
    return any(row[name] for name in row if name not in ("student", "question", "out_of", "key"))


def _parse_mark(text: str) -> float | None:
    if not text:
        return None
    if not re.fullmatch(r"(\d+[.,]?|\d*[.,]\d+)([eE][+-]?\d+)?", text):
        raise ValueError(f"the mark {text!r} is not a number from 0 up, such as 2 or 1.5.")
    return float(text.replace(",", "."))
