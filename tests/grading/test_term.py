"""A term of marking: whatever happens in whatever order, nothing is lost."""

import errno
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

import nbformat
import pytest
from filelock import FileLock
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    Bundle,
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

pytestmark = pytest.mark.usefixtures("quick_marking")

WRONG = {"mcfadden-answer": "def mcfadden(a, b):\n    return 0.25"}
STUDENTS = ("one_1001", "two_1002", "three_1003")
MCFADDEN_POINTS = {"right": 2, "wrong": 0}  # and 4 from the other two tests
KINDS = (*MCFADDEN_POINTS, "truncated", "pdf", "another set")


def lenient(cells, _):
    cells["mcfadden"].source = "assert mcfadden(-100, -75) == 0.25"


def test_any_term_gives_the_grades_of_a_simple_model(new_course, master, sample, edited):
    corrected = edited(lenient)

    def file_of(kind, number):
        notebook = master.answered(WRONG if kind == "wrong" else {})
        notebook.metadata["saved"] = number  # no two files are the same
        text = nbformat.writes(notebook)
        others = {"truncated": f"{number} {text[:900]}", "pdf": f"%PDF {number}"}
        others["another set"] = f'{{"cells": [], "number": {number}}}'
        return ".pdf" if kind == "pdf" else ".ipynb", others.get(kind, text)

    class Term(RuleBasedStateMachine):
        """The model: the files seen, in order, and the marks typed."""

        downloads, copies = Bundle("downloads"), Bundle("copies")

        def __init__(self):
            super().__init__()
            self.course, self.master, self.numbers = new_course(), sample, count(5000)
            self.on_site, self.seen, self.marks, self.sheets, self.scores = {}, [], {}, set(), {}

        def counted(self, student):
            """The last readable file seen, unless the site puts it before one seen earlier."""
            kind, latest = None, 0
            for who, order, its_kind, _ in self.seen:
                if who == student and its_kind in MCFADDEN_POINTS and (order or latest) >= latest:
                    kind, latest = its_kind, order or latest
            return kind

        def run(self, source, files, stop_at, **options):
            if self.course.sheet.exists():
                self.sheets.add(self.course.sheet.read_bytes())
            if stop_at is not None:
                with pytest.MonkeyPatch.context() as patch, suppress(KeyboardInterrupt):
                    patch.setattr(os, "fsync", interrupting(stop_at))
                    self.course.grade(self.master, source=source, **options)
            changes = self.course.grade(self.master, source=source, **options).changes
            self.seen += [file for file in files if file not in self.seen]
            before, self.scores = self.scores, self.expected()
            rows = self.course.grades()
            assert {name: (r["score"], r["total"]) for name, r in rows.items()} == self.scores
            if before and stop_at is None:
                changed = {name for name, now in self.scores.items() if now != before.get(name)}
                assert changed <= {line.partition(":")[0] for line in changes}
            kept = {path.read_bytes() for path in self.course.out.glob("store/*/*")}
            assert {file[-1].encode() for file in self.seen} | self.sheets <= kept

        def expected(self):
            scores = {}
            for student in {file[0] for file in self.seen}:
                scores[student] = ("", "")
                if kind := self.counted(student):
                    auto = 2 if self.master == corrected else MCFADDEN_POINTS[kind]
                    own = self.marks.get(student, {})
                    score = 4 + own.get("mcfadden", auto)
                    written = [own.get("ceiling"), own.get("verdict")]
                    total = "" if None in written else str(score + sum(written))
                    scores[student] = (str(score), total)
            return scores

        interruptions = st.none() | st.integers(0, 12)

        @initialize(target=downloads)
        def first_download(self):
            download = self.download([("one_1001", "wrong"), ("two_1002", "truncated")])
            self.run(*download, None)
            self.mark("one_1001", "verdict", 1)
            return download

        @rule(
            target=downloads,
            new=st.lists(st.tuples(st.sampled_from(STUDENTS), st.sampled_from(KINDS)), max_size=3),
        )
        def download(self, new):
            for student, kind in new:
                self.on_site[student] = (number := next(self.numbers), kind, *file_of(kind, number))
            site = self.on_site.items()
            named = {f"{who}_{n}_set{ending}": text for who, (n, _, ending, text) in site}
            return self.course.zip(named), [
                (who, n, kind, text) for who, (n, kind, _, text) in site
            ]

        @rule(download=downloads, stop_at=interruptions)
        def grade_a_download(self, download, stop_at):
            self.run(*download, stop_at)

        @rule(student=st.sampled_from(STUDENTS), kind=st.sampled_from(KINDS), stop_at=interruptions)
        def grade_late_work(self, student, kind, stop_at):
            ending, text = file_of(kind, next(self.numbers))
            path = self.course.folder / f"by-email{ending}"
            path.write_text(text, "utf-8")
            self.run(path, [(student, None, kind, text)], stop_at, student=student)

        @rule(stop_at=interruptions)
        def change_the_master(self, stop_at):
            self.master = corrected if self.master == sample else sample
            self.run(None, [], stop_at)

        @rule(
            student=st.sampled_from(STUDENTS),
            question=st.sampled_from(["ceiling", "verdict", "mcfadden"]),
            points=st.none() | st.integers(0, 2),
        )
        def mark(self, student, question, points):
            if self.counted(student):
                self.course.enter(student, question, mark="" if points is None else points)
                own = self.marks.get(student, {}) | {question: points}
                self.marks[student] = {name: n for name, n in own.items() if n is not None}

        @rule(target=copies)
        def keep_a_copy_of_the_sheet(self):
            self.run(None, [], None)
            return self.course.sheet.read_bytes()

        @precondition(lambda self: self.marks)
        @rule(copy=copies, stop_at=interruptions)
        def save_an_old_copy_over_the_sheet(self, copy, stop_at):
            self.run(None, [], None)
            self.course.sheet.write_bytes(copy)
            self.run(None, [], stop_at)

    examples = int(os.environ.get("PSEUDOR2_TERMS", 12))
    run_state_machine_as_test(
        Term, settings=settings(max_examples=examples, stateful_step_count=15)
    )


def interrupting(stop_at):
    """Return a stand-in for `fsync` that interrupts the run as it writes its nth file."""
    writes = count()

    def fsync(_):
        if next(writes) == stop_at:
            raise KeyboardInterrupt

    return fsync


def test_each_change_is_listed_with_its_reason(course, master, edited):
    first = course.zip({"one_1001_5001_set.ipynb": master.answered(WRONG)})
    assert course.grade(source=first).changes == []
    assert course.grade(edited(lenient), source=None).changes == [
        "one_1001: 4 autograded -> 6 autograded (the master or the time limit changed)"
    ]
    course.grade(source=None)
    assert course.grade(
        source=course.zip({"one_1001_5002_b.ipynb": master.answered()})
    ).changes == ["one_1001: 4 autograded -> 6 autograded (one_1001_5002_b.ipynb now counts)"]
    assert course.grade(source=first).changes == []
    course.enter("one_1001", "cox-snell", mark="1.5", comment="It calls the package.")
    assert course.grade(source=None).changes == [
        "one_1001: 6 autograded -> 4.5 autograded (your mark for cox-snell, none to 1.5)"
    ]
    page = course.page("feedback/one_1001.html")
    assert "The tests gave 3, and your instructor changed that to 1.5" in page
    assert "It calls the package." in page
    assert course.page("changes.txt").count("one_1001: ") == 4


def test_a_mark_is_checked_only_while_its_question_differs(course, master, edited):
    course.hand_in("a.ipynb", master.answered())
    course.grade()
    course.enter("a", "ceiling", mark="2")
    course.enter("a", "verdict", mark="1")
    course.grade()
    summary = course.grade(edited(lambda c, _: c["ceiling"].metadata.nbgrader.update(points=6)))
    assert summary.changes == ["a: 9 of 11 -> 9 of 14 (the master or the time limit changed)"]
    assert summary.rows[0]["note"] == "ceiling changed after it was marked"
    assert course.grade().rows[0]["note"] == ""

    [row] = course.grade(
        edited(lambda _, notebook: notebook.update(cells=notebook.cells[:-3]))
    ).rows
    assert (row["total"], row["max_total"], row["note"]) == (8, 9, "")


def test_a_damaged_resubmission_is_a_note(course, master):
    course.grade(source=course.zip({"a.ipynb": master.answered()}))
    [row] = course.grade(source=course.zip({"a.ipynb": '{"cells": ['})).rows
    assert row["score"] == 6 and "a later file does not count (unreadable" in row["note"]


def test_an_old_sheet_saved_over_the_real_one_is_named(course, master):
    course.hand_in("a.ipynb", master.answered())
    course.grade()
    unmarked = course.sheet.read_bytes()
    course.enter("a", "ceiling", mark="2")
    course.grade()
    course.sheet.write_bytes(unmarked)
    course.enter("a", "verdict", mark="1")
    summary = course.grade()
    assert summary.rows[0]["total"] == 9 and "a, ceiling stays 2" in str(summary)


def test_a_second_run_on_one_folder_stops_clearly(course, master):
    course.hand_in("a.ipynb", master.answered())
    course.grade()
    with FileLock(course.out / ".lock"), pytest.raises(ValueError, match="Another run is grading"):
        course.grade()


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_folder_that_cannot_be_written_to_is_named(course, master, monkeypatch, number):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    course.hand_in("a.ipynb", master.answered())
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(OSError, match=f"Cannot write to .*out: {os.strerror(number)}"):
        course.grade()
