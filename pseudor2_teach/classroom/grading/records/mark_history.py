"""Every state that each row of the marks sheet has had.

A row's key reads ``k<student and question>-<answer>-<revision>``. The revision says which state
the row was written from. So a cell that the instructor changed can be told from one that is merely
out of date, and saving an old copy of the sheet over the real one undoes nothing.
"""

import re
from typing import Any

from .store import fingerprint

KEY = re.compile(r"(?P<identity>k[0-9a-f]{12})-(?P<answer>[0-9a-f]{8})(?:-(?P<revision>\d+))?")
WRITTEN_BY_US = ("student", "question", "out_of", "auto", "key")
CHANGED = "The answer changed after you marked it. Check the mark, then delete this note."


def row_identity(student: str, question: str) -> str:
    return f"k{fingerprint(student, question)[:12]}"


class MarkHistory:
    """By identity: the `student`, the `question`, the `answer` last seen, and the `states`."""

    def __init__(self, rows: dict[str, Any]) -> None:
        self.rows = rows
        self.out_of_date: set[str] = set()

    def _row(self, identity: str, student: str, question: str, answer: str) -> dict[str, Any]:
        fresh = {"student": student, "question": question, "answer": answer, "states": [{}]}
        return self.rows.setdefault(identity, fresh)

    def take(self, cells: dict[str, str]) -> None:
        """Apply whatever the instructor has changed in one row of the sheet."""
        key = KEY.fullmatch(cells["key"])
        assert key
        row = self._row(key["identity"], cells["student"], cells["question"], key["answer"])
        states = row["states"]
        since = states[min(int(key["revision"] or 0), len(states) - 1) :]
        typed = {name: value for name, value in cells.items() if name not in WRITTEN_BY_US}
        # A value that the cell has had since this copy was written is no new edit.
        edits = {
            name: value
            for name, value in typed.items()
            if not any(_same(name, value, state.get(name, "")) for state in since)
        }
        state = states[-1] | edits
        if "mark" in edits:
            row["answer"] = key["answer"]  # the one that the instructor had before them
            if CHANGED in since[0].get("note", ""):
                state["note"] = state.get("note", "").replace(CHANGED, "").strip()
        if any(not _same(name, typed[name], state.get(name, "")) for name in ("mark", "comment")):
            self.out_of_date.add(key["identity"])
        if edits:
            states.append(state)

    def current(self, student: str, question: str, answer: str) -> dict[str, str]:
        """Return a row's cells and key, with a note if it was marked for another answer."""
        identity = row_identity(student, question)
        row = self._row(identity, student, question, answer)
        state = row["states"][-1]
        if state.get("mark") and row["answer"] != answer and CHANGED not in state.get("note", ""):
            row["states"].append(state | {"note": f"{CHANGED} {state.get('note', '')}".strip()})
        row.update(student=student, answer=answer)
        return self.cells(identity)

    def cells(self, identity: str) -> dict[str, str]:
        row = self.rows[identity]
        key = f"{identity}-{row['answer']}-{len(row['states']) - 1}"
        return {"student": row["student"], "question": row["question"], "key": key} | row["states"][
            -1
        ]


def _same(column: str, found: str, stored: str) -> bool:
    """Whether a cell is as it was, but for what a spreadsheet does on saving it.

    It rewrites 1.5 as 1,50. Plain CSV replaces each character outside its code page with another.
    """
    if column == "mark" and found and stored:
        return float(found.replace(",", ".")) == float(stored.replace(",", "."))
    found, stored = found.replace("\r\n", "\n"), stored.replace("\r\n", "\n")
    pattern = "".join(
        re.escape(c) if c.isascii() else rf"(?:{re.escape(c)}|\?\??|[^\w\s]|[^\x00-\x7f])"
        for c in stored
    )
    return bool(re.fullmatch(pattern, found))
