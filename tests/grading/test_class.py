"""A whole class, from the download to the grades, over several runs."""

import json
import shutil
import zipfile

import nbformat
import pytest

from pseudor2_teach.classroom.grading import Marker, batch, grade, sandbox_available

WRONG = {"mcfadden-answer": "def mcfadden(a, b):\n    return 0.25"}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_student_gets_a_row_and_a_page(course, master, capsys):
    course.hand_in("right/renamed.ipynb", master.answered())
    course.hand_in("wrong/set.ipynb", master.answered(WRONG | {"ceiling": "My own words."}))
    course.hand_in("blank/set.ipynb", master.blank())
    course.hand_in("damaged/set.ipynb", '{"cells": [')
    course.hand_in("other/set.ipynb", nbformat.v4.new_notebook())
    course.hand_in("two/a.ipynb", master.answered())
    course.hand_in("two/b.ipynb", master.blank())
    before = contents(course.submissions)
    printed = [line.split() for line in str(course.grade()).splitlines()]

    grades = course.grades()
    assert {name: (row["status"], row["score"]) for name, row in grades.items()} == {
        "right": ("graded", "6"),
        "wrong": ("graded", "4"),
        "blank": ("graded", "0"),
        "damaged": ("unreadable", ""),
        "other": ("wrong set", ""),
        "two": ("several notebooks", ""),
    }
    assert [grades["wrong"][name] for name in ("mcfadden", "cox-snell")] == ["0", "3"]
    assert {(row["max_score"], row["total"]) for row in grades.values()} == {("6", "")}
    assert ["mcfadden", "2", "0.67", "33%"] in printed
    assert "3/3" in capsys.readouterr().err
    assert contents(course.submissions) == before

    assert "two/a.ipynb, two/b.ipynb" in course.page(grades["two"]["feedback"])
    assert "wrong for other log-likelihoods" in course.page("feedback/wrong.html")
    for name in ("wrong", "blank"):
        page = course.page(f"feedback/{name}.html")
        secrets = ["8642", "7531", "isclose", "ll_full /", "perfect model", "states the", "G = 19"]
        assert [secret for secret in secrets if secret in page] == []
    written = course.page("written/ceiling.html")
    assert "My own words." in written and "states the bound" in written


def test_marks_flow_through_late_work_and_a_corrected_master(course, master, edited):
    course.hand_in("a.ipynb", master.answered(WRONG))
    course.hand_in("b.ipynb", master.answered())
    course.grade()
    course.enter("a", "ceiling", mark="2.5", comment="State the <bound>.")
    course.enter("a", "verdict", mark="0")
    course.enter("b", "ceiling", mark="3")
    course.grade()
    a, b = course.grades().values()
    assert (a["score"], a["written_score"], a["total"], a["max_total"]) == ("4", "2.5", "6.5", "11")
    assert (b["ceiling"], b["verdict"], b["unmarked"], b["total"]) == ("3", "", "1", "")
    assert "Total: 6.5 of 11.</strong>\nAutograded: 4" in course.page("feedback/a.html")
    assert "State the &lt;bound&gt;." in course.page("feedback/a.html")

    shutil.rmtree(course.submissions)
    course.hand_in("b.ipynb", master.answered({"ceiling": "Second thoughts."}))
    course.hand_in("late.ipynb", master.answered())
    course.grade(edited(lambda cells, _: cells["mcfadden"].update(source="assert mcfadden")))
    a, b, late = course.grades().values()
    assert (a["total"], b["ceiling"], late["score"]) == ("8.5", "3", "6")
    assert b["note"] == "ceiling changed after it was marked"

    renamed = edited(lambda cells, _: cells["ceiling"].metadata.nbgrader.update(grade_id="bound"))
    assert "are kept: 2" in str(course.grade(renamed))
    course.grade()
    assert course.grades()["a"]["total"] == "6.5"


def test_an_interrupted_run_resumes(course, master, monkeypatch):
    for name in "abc":
        course.hand_in(f"{name}.ipynb", master.answered({"verdict": name}))
    marked, mark_work = [], Marker.mark_work

    def interrupted(self, work):
        if len(marked) == 2 and not resumed:
            raise KeyboardInterrupt
        marked.append(work.cells[-1].source)
        return mark_work(self, work)

    monkeypatch.setattr(Marker, "mark_work", interrupted)
    monkeypatch.setattr(batch, "MOST_WORKERS", 1)
    resumed = False
    with pytest.raises(KeyboardInterrupt):
        course.grade()
    resumed = True
    course.grade()
    assert marked == ["a", "b", "c"]
    assert [row["score"] for row in course.grades().values()] == ["6"] * 3


def test_a_faulty_sheet_stops_the_run_and_changes_nothing(course, master):
    course.hand_in("a.ipynb", master.answered())
    course.grade()
    course.enter("a", "ceiling", mark="good")
    before = contents(course.out)
    with pytest.raises(ValueError, match="row 2: the mark 'good'"):
        course.grade()
    assert contents(course.out) == before


def test_names_and_messages_stay_text_and_inside_the_folder(course, master, sample, tmp_path):
    script = "<script>alert(1)</script>"
    notebook = master.answered({"statistic-answer": f"raise ValueError('{script}\\ud800')"})
    names = ["../../up", "/root-level", "=1+1", "<img src=x>", "Case", "case", "red\x1b[31m"]
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for name in names:
            archive.writestr(
                f"{name}/set.ipynb", "" if "red" in name else nbformat.writes(notebook)
            )
    out = tmp_path / "deep" / "er" / "out"
    summary = grade(sample, tmp_path / "in.zip", out, sandbox=sandbox_available(), layout="folders")

    assert [path.name for path in contents(tmp_path) if out not in path.parents] == ["in.zip"]
    assert len({path.name.lower() for path in (out / "feedback").iterdir()}) == len(names)
    pages = "".join(path.read_text("utf-8") for path in out.rglob("*.html"))
    assert "&lt;script&gt;" in pages and "<script" not in pages and "<img" not in pages
    for sheet in ("grades.csv", "marks.csv"):
        assert "\n'=1+1," in (out / sheet).read_text("utf-8")
    assert "\x1b" not in str(summary)


def test_an_output_folder_that_is_not_this_sets_is_refused(course, master, sample, edited):
    course.hand_in("a.ipynb", master.answered())
    with pytest.raises(ValueError, match="inside the submissions"):
        grade(sample, course.submissions, course.submissions / "out")
    course.out.mkdir()
    (course.out / "grades.csv").write_text("last year's")
    with pytest.raises(ValueError, match="already has grades.csv"):
        course.grade()
    (course.out / "grades.csv").unlink()
    course.grade()
    with pytest.raises(ValueError, match="holds the marks for sample-set"):
        course.grade(edited(lambda cells, _: cells["title"].update(source="# Two"), "two"))
    (course.out / "store" / "manifest.json").write_text('{"version": 3}')
    with pytest.raises(ValueError, match="stored in version 3"):
        course.grade()


def test_a_folder_stored_in_version_1_opens(course, master):
    cells = [
        {"grade_id": name, "cell_id": name, "is_code": code, "source": source, "pictures": {}}
        for name, code, source in [
            ("statistic-answer", True, "statistic = 19"),
            ("ceiling", False, "Because."),
        ]
    ]
    files = {
        "manifest.json": {"version": 1, "set": "sample-set", "title": "Sample set: two indices"},
        "students/a.json": {"student": "a", "work": {"stamp": "sample-set", "cells": cells}},
        "students/b.json": {"student": "b", "result": {"status": "unreadable", "note": "damaged"}},
    }
    (course.out / "store" / "students").mkdir(parents=True)
    for name, record in files.items():
        (course.out / "store" / name).write_text(json.dumps(record))
    course.sheet.write_text(
        "student,question,out_of,mark,comment,note,key\na,ceiling,3,2,,,k4ed4e065dd9d-df69114d\n"
    )
    course.hand_in("c.ipynb", master.blank())
    course.grade()
    a, b, _ = course.grades().values()
    assert (a["score"], a["ceiling"], b["status"]) == ("1", "2", "unreadable")
    assert "changed after it was marked" not in a["note"]
