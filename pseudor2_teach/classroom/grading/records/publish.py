"""Write everything that the instructor and the students read, from what is stored."""

from datetime import datetime
from typing import Any

from ...._files import write_whole
from ..marking.result import Result
from ..masters.master import Master
from ..submissions.work import NOT_HANDED_IN, Problem
from .attempts import Counted
from .changes import describe_change, snapshot
from .gradebooks import Gradebook
from .grades import Summary, columns, grade_row
from .marks_sheet import Mark, Sheet
from .pages import answers_page, feedback_page
from .spreadsheet import table_bytes
from .store import Store, file_stem, fingerprint
from .upload import write_upload


def result_key(scheme: str, counted: Counted) -> str:
    """Return the key of the result for one notebook, marked in the way that `scheme` digests."""
    return fingerprint(scheme, counted.file.stored)


def publish(
    store: Store,
    master: Master,
    scheme: str,
    work: dict[str, Counted | Problem],
    sheet: Sheet,
    gradebook: Gradebook | None,
) -> Summary:
    """Write the sheets, the pages and the upload. `work` holds what counts for each student."""
    out = store.out
    if gradebook:
        work = dict(sorted((work | _absent(gradebook, list(work))).items()))

    def result_of(student: str) -> Result | Problem:
        counted = work[student]
        result = (
            store.result(result_key(scheme, counted)) if isinstance(counted, Counted) else counted
        )
        assert result
        return result

    rows: list[dict[str, Any]] = []
    marks: dict[str, dict[str, Mark]] = {}
    for student, counted in work.items():
        result = result_of(student)
        marks[student] = sheet.marks(student, result) if isinstance(result, Result) else {}
        row = grade_row(master, student, counted, result, marks[student])
        if row["status"] != NOT_HANDED_IN:
            row["feedback"] = f"feedback/{file_stem(student)}.html"
            write_whole(out / row["feedback"], feedback_page(master, result, marks[student], row))
        rows.append(row)
    sheet.save()
    write_whole(out / "grades.csv", table_bytes(columns(master), rows))
    for question in master.written:
        graded = ((row, result_of(row["student"])) for row in rows if "score" in row)
        write_whole(
            out / "written" / f"{question.name}.html", answers_page(master, question, graded)
        )

    remarks = [f"Grades are in {out / 'grades.csv'}, and pages to return in {out / 'feedback'}."]
    if unmarked := sum(row.get("unmarked", 0) for row in rows):
        remarks.append(
            f"Written answers to mark: {unmarked}. Read them in {out / 'written'}, fill in "
            f"{sheet.path}, and run this command again."
        )
    if gradebook:
        held = {student for student, own in marks.items() if any(m.changed for m in own.values())}
        remarks += write_upload(store, gradebook, rows, held)
    return Summary(
        master, rows, _record_changes(store, scheme, rows, marks), sheet.remarks + remarks
    )


def _absent(gradebook: Gradebook, students: list[str]) -> dict[str, Problem]:
    present = gradebook.student_of(students)
    return {
        f"{member.name}_{member.id}": Problem(NOT_HANDED_IN, "")
        for member in gradebook.members
        if member.id not in present
    }


def _record_changes(
    store: Store, scheme: str, rows: list[dict[str, Any]], marks: dict[str, dict[str, Mark]]
) -> list[str]:
    """Return the changes since the last finished run, and add them to ``changes.txt``."""
    rows = [row for row in rows if row["status"] != NOT_HANDED_IN]
    before = store.load("grades")
    after = {row["student"]: snapshot(row, marks[row["student"]], scheme) for row in rows}
    lines = (
        describe_change(s := row["student"], before.get(s), after[s], row.get("attempt", "nothing"))
        for row in rows
    )
    changes = [line for line in lines if line] if before else []
    if changes:
        with (store.out / "changes.txt").open("a", encoding="utf-8", errors="replace") as log:
            print(f"{datetime.now():%Y-%m-%d %H:%M}", *changes, "", sep="\n", file=log)
    store.save("grades", after)
    return changes
