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
CHANGE_NOTE = "The {} changed after you marked it. Check the mark, then delete this note."
CHANGED = re.compile(CHANGE_NOTE.format("(answer|maximum)"))


def row_identity(student: str, question: str) -> str:
    return f"k{fingerprint(student, question)[:12]}"


class MarkHistory:
    """By identity: the `student`, the `question`, the last `answer` and `out_of`, and `states`.

    While a mark is in doubt, `marked` holds the answer and the maximum that it was given for.
    """

    def __init__(self, rows: dict[str, Any]) -> None:
        self.rows = rows
        self.out_of_date: list[str] = []  # in words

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
            row.pop("marked", None)
            row["answer"] = key["answer"]  # the one that the instructor had before them
            if CHANGED.search(since[0].get("note", "")):
                state["note"] = CHANGED.sub("", state.get("note", "")).strip()
        if any(not _same(name, typed[name], state.get(name, "")) for name in ("mark", "comment")):
            kept = f"{row['student']}, {row['question']} stays {state.get('mark') or 'unmarked'}"
            self.out_of_date.insert(0 if typed["mark"] else len(self.out_of_date), kept)
        if edits:
            states.append(state)

    def current(self, student: str, question: str, answer: str, out_of: float) -> dict[str, str]:
        """Return a row's cells and key, with a note if its answer or maximum has changed."""
        identity = row_identity(student, question)
        row = self._row(identity, student, question, answer)
        state, last = row["states"][-1], [row["answer"], row.get("out_of", out_of)]
        note = state.get("note", "")
        if CHANGED.search(note):
            if row.get("marked") == [answer, out_of]:
                row["states"].append(state | {"note": CHANGED.sub("", note).strip()})
        elif state.get("mark") and last != [answer, out_of]:
            added = CHANGE_NOTE.format("answer" if last[0] != answer else "maximum")
            row["states"].append(state | {"note": f"{added} {note}".strip()})
            row["marked"] = last
        row.update(student=student, answer=answer, out_of=out_of)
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
