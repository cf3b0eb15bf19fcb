"""``marks.csv``, on which the instructor marks written answers and overrides autograded ones.

A row is known by its key, because a spreadsheet turns a name like 00123 into a number.
"""

import re
from dataclasses import dataclass

from ...._files import write_whole
from ..marking.result import Result
from ..masters.master import Master
from .mark_history import CHANGED, KEY, MarkHistory, row_identity
from .spreadsheet import read_rows, table_bytes
from .store import Store, fingerprint

COLUMNS = ("student", "question", "out_of", "mark", "comment", "note", "key")
LAYOUT = (*COLUMNS[:3], "auto", *COLUMNS[3:])  # `auto` shows the points that the tests gave


@dataclass(frozen=True)
class Mark:
    """The instructor's word on one answer. ``points`` is None until they give any."""

    points: float | None
    comment: str
    changed: bool


class Sheet:
    """The sheet, merged with its history. A ValueError names a faulty row."""

    def __init__(self, store: Store, master: Master) -> None:
        self.store, self.path = store, store.out / "marks.csv"
        self.questions = {cell.name: cell for cell in (*master.written, *master.tests)}
        self.shown: dict[str, dict[str, object]] = {}
        self.remarks: list[str] = []
        self.history, self.delimiter, self.content = MarkHistory(store.load("marks")), ",", b""
        self.reload()

    def reload(self) -> None:
        """Take in the sheet as it is now."""
        if not self.path.exists() or (content := self.path.read_bytes()) == self.content:
            return
        self._refuse_a_newer_copy(content)
        rows, self.delimiter, is_unicode = read_rows(content, self.path, COLUMNS)
        seen: set[str] = set()
        for number, row in rows.items():
            if not row["key"] and row["question"] not in self.questions:
                continue  # a total or a remark of the instructor's own
            if fault := self._fault(row, seen):
                raise ValueError(f"{self.path}, row {number}: {fault}")
            self.history.take(row)
        self.content = content
        self.store.keep("sheets", self.path.name, content)
        if not is_unicode:
            self.remarks.append(
                f"{self.path.name} was saved as plain CSV, which cannot hold every character. "
                "Earlier comments are intact. Check any new ones, and save it as “CSV UTF-8”."
            )

    def _refuse_a_newer_copy(self, content: bytes) -> None:
        for other in self.path.parent.glob("marks*"):
            if (
                other.suffix in (".csv", ".xlsx", ".xls", ".ods", ".numbers")
                and other.stat().st_mtime > self.path.stat().st_mtime
                and (other.is_dir() or other.read_bytes() != content)
            ):
                raise ValueError(
                    f"{other} is newer than {self.path.name}, which is the file that is read. "
                    f"Save it as “CSV UTF-8” over {self.path.name}, or move it away."
                )

    def _fault(self, row: dict[str, str], seen: set[str]) -> str | None:
        if not (key := KEY.fullmatch(row["key"])):
            return f"the key {row['key']!r} is missing or altered. Restore it."
        identity, named = key["identity"], row_identity(row["student"], row["question"])
        if named != identity and named in self.history.rows:
            return "the key belongs to another row. Sort whole rows, not one column."
        if identity in seen:
            return f"a second row for {row['student']}, {row['question']}. Keep one."
        seen.add(identity)
        if row["mark"] and not re.fullmatch(r"(\d+[.,]?|\d*[.,]\d+)([eE][+-]?\d+)?", row["mark"]):
            return f"the mark {row['mark']!r} is not a number from 0 up, such as 2 or 1.5."
        question = self.questions.get(self.history.rows.get(identity, row)["question"])
        if question and (_points(row["mark"]) or 0) > question.points:
            return f"the mark {row['mark']} is more than the question's {question.points:g}."
        return None

    def marks(self, student: str, result: Result) -> dict[str, Mark]:
        """Return the student's marks by question, and give each question a row."""
        marks, answers = {}, result.answers
        for name, question in self.questions.items():
            pictures = {
                k: v for c in result.answer_cells.get(name, ()) for k, v in c.pictures.items()
            }
            answer = fingerprint(answers[name] if name in answers else result.code[name], pictures)
            cells = self.history.current(student, name, answer[:8], question.points)
            extra = {"out_of": question.points, "auto": result.points.get(name)}
            self.shown[row_identity(student, name)] = {**cells, **extra}
            points, note = _points(cells.get("mark", "")), cells.get("note", "")
            if points is not None and points > question.points:  # the master has lowered them
                points = None
            marks[name] = Mark(
                points, cells.get("comment", ""), points is not None and bool(CHANGED.search(note))
            )
        return marks

    def save(self) -> None:
        """Store the history, and write the sheet by question, with the written ones first."""
        self.store.save("marks", self.history.rows)
        places = list(self.questions)
        rows = sorted(self.shown.values(), key=lambda row: places.index(str(row["question"])))
        others = [
            key
            for key, row in self.history.rows.items()
            if key not in self.shown and any(row["states"][-1].values())
        ]
        rows += [dict(self.history.cells(key)) for key in others]
        if uncounted := sum(bool(self.history.cells(key).get("mark")) for key in others):
            self.remarks.append(
                f"Marks in {self.path} that match no graded answer, and are kept: {uncounted}."
            )
        if stale := list(dict.fromkeys(self.history.out_of_date)):
            rows_named = "; ".join(stale[:6]) + "; …" * (len(stale) > 6)
            self.remarks.append(
                f"{self.path.name} was an older copy of the sheet. Later marks or comments were "
                f"put back in {len(stale)} of its rows: {rows_named}. "
                "To change one, close the sheet and open it afresh."
            )
        columns = list(dict.fromkeys([*LAYOUT, *(name for row in rows for name in row)]))
        content = table_bytes(columns, rows, self.delimiter)
        self.store.keep("sheets", self.path.name, content)
        now = self.path.read_bytes() if self.path.exists() else self.content
        if now != self.content:
            self.remarks.append(
                f"{self.path.name} was saved during this run. Run again to count it."
            )
        elif content != self.content or not self.path.exists():
            write_whole(self.path, content)


def _points(text: str) -> float | None:
    return float(text.replace(",", ".")) if text else None
