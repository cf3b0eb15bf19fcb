"""Grade a class: collect its notebooks, mark those that are new, and write the results."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from pathlib import Path
from typing import Any

from joblib import cpu_count
from tqdm import tqdm

from .marking.marker import Marker
from .marking.result import Result
from .masters.master import Master
from .records.grades import Summary, check_question_names, columns, grade_row
from .records.marks_sheet import Sheet
from .records.pages import write_answers, write_feedback
from .records.spreadsheet import write_rows
from .records.store import Store, file_stem, fingerprint
from .submissions.download import open_class, read_submission

MOST_WORKERS = 4


def grade(
    master: str | Path,
    submissions: str | Path,
    out: str | Path,
    *,
    sandbox: bool = True,
    timeout: float | None = None,
) -> Summary:
    """Grade a folder or a zip of notebooks against a master, and write the results to ``out``.

    Parameters
    ----------
    master, submissions, out : Path
        A second run with the same ``out`` marks only what changed, and keeps the written marks.
    sandbox : bool
        Whether to confine students' code with bubblewrap.
    timeout : float, optional
        The seconds that a cell may take; 30 by default.

    Returns
    -------
    Summary
        The rows of ``grades.csv``. Printed, it gives the class's results by question.

    Examples
    --------
    >>> import pathlib, shutil, tempfile
    >>> from pseudor2_teach.classroom.grading import grade, sandbox_available
    >>> master = "tests/grading/sample-set.ipynb"
    >>> with tempfile.TemporaryDirectory() as work, tempfile.TemporaryDirectory() as out:
    ...     _ = shutil.copy(master, pathlib.Path(work, "student-01.ipynb"))
    ...     grade(master, work, out, sandbox=sandbox_available()).rows[0]["score"]
    6
    """
    submissions, out = Path(submissions), Path(out)
    if out.resolve().is_relative_to(submissions.resolve()):
        raise ValueError(f"{out} lies inside the submissions. Choose an --out beside them.")
    with (
        open_class(submissions) as (files, strays),
        Marker(master, sandbox=sandbox, timeout=timeout, private=(submissions, out)) as marker,
    ):
        check_question_names(marker.master)
        store = Store(out, marker.master)
        # Read now, so that a fault in the sheet is reported before the wait.
        sheet = Sheet(out / "marks.csv", marker.master.written, sorted({*store.students(), *files}))
        for student in files:
            store.submit(student, read_submission(files[student]))
        _mark_class(marker, store)
    sheet.reload()  # the instructor may have gone on marking
    summary = _publish(marker.master, store, sheet, out)
    if earlier := len(summary.rows) - len(files):
        summary.remarks.insert(0, f"Students kept from earlier runs: {earlier}.")
    summary.remarks[:0] = [f"Ignored, as no student's: {entry}" for entry in strays]
    return summary


def _mark_class(marker: Marker, store: Store) -> None:
    """Mark whoever lacks a result under this master, and store each result as it comes."""
    master = marker.master
    scheme = fingerprint(master.name, [asdict(cell) for cell in master.cells], marker.timeout)
    students = store.students()
    waiting = [student for student in students if not store.is_marked(student, scheme)]

    def mark(student: str) -> None:
        store.record(student, scheme, marker.mark_work(store.work(student)))

    done = len(students) - len(waiting)
    with (
        tqdm(desc="Grading", unit="student", total=len(students), initial=done) as bar,
        ThreadPoolExecutor(min(cpu_count(), MOST_WORKERS)) as pool,
    ):
        try:
            for future in as_completed([pool.submit(mark, student) for student in waiting]):
                future.result()
                bar.update()
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            marker.runner.stop()
            raise


def _publish(master: Master, store: Store, sheet: Sheet, out: Path) -> Summary:
    """Write the feedback, the two sheets and the pages of written answers."""
    students = store.students()
    marks = {student: sheet.marks(student, store.result(student)) for student in students}
    sheet.save()
    rows: list[dict[str, Any]] = []
    for student in students:
        result, page = store.result(student), f"feedback/{file_stem(student)}.html"
        row = grade_row(master, result, marks[student]) | {"student": student, "feedback": page}
        write_feedback(out / page, master, result, marks[student], row)
        rows.append(row)
    write_rows(out / "grades.csv", columns(master), rows)
    for question in master.written:
        results = ((row, store.result(row["student"])) for row in rows)
        graded = ((row, result) for row, result in results if isinstance(result, Result))
        write_answers(out / "written" / f"{question.name}.html", master, question, graded)
    remarks = [f"Grades are in {out / 'grades.csv'}, and pages to return in {out / 'feedback'}."]
    if unmarked := sum(row.get("unmarked", 0) for row in rows):
        remarks.append(
            f"Written answers to mark: {unmarked}. Read them in {out / 'written'}, fill in "
            f"{sheet.path}, and run this command again."
        )
    if uncounted := sheet.uncounted():
        remarks.append(
            f"Marks in {sheet.path} that match no graded answer, and are kept: {uncounted}."
        )
    return Summary(master, rows, remarks)
