"""What worked with release 0.1.0 still does. That release wrote every file in this folder."""

import csv
import inspect
import os
import shutil
import subprocess
import sys
from operator import attrgetter
from pathlib import Path

import pytest
from course import LESSONS, ROOT

import pseudor2_teach as pt
from pseudor2_teach.classroom.grading import grade, read_master, sandbox_available
from pseudor2_teach.cli import main

HERE = Path(__file__).parent


@pytest.mark.parametrize("page", sorted(HERE.glob("examples/*.txt")), ids=lambda page: page.stem)
def test_its_documented_examples_run(page, tmp_path):
    script = shutil.copy(page, tmp_path / "example.py")
    environment = os.environ | {"MPLBACKEND": "Agg", "PYTHONUTF8": "1"}
    run = subprocess.run([sys.executable, script], cwd=ROOT, env=environment, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()


def test_its_public_names_keep_their_arguments():
    for name, *arguments in map(str.split, (HERE / "names.txt").read_text().splitlines()):
        thing = attrgetter(name)(pt)
        if arguments:
            assert [a for a in inspect.signature(thing).parameters if a in arguments] == arguments


def test_its_documented_attributes_remain(spector):
    names = """n k ll_null ll_full family link outcome event n_events base_rate dropped y p eta
    weights rows X coefficients standard_errors separated nested overdispersed notes"""
    assert [name for name in names.split() if getattr(spector, name) is None] == []
    assert (spector.family, spector.n_events, spector.dispersion) == ("binomial", 11, None)
    assert pt.mcfadden(pt.Fit(n=100, k=2, ll_null=-60, ll_full=-45)) == 0.25


def test_its_course_folder_is_updated_without_losing_a_students_work(tmp_path):
    (tmp_path / "notebooks").mkdir()
    shutil.copy(HERE / "course-record.json", tmp_path / ".pseudor2-teach.json")
    untouched, changed = (tmp_path / "notebooks" / lesson.name for lesson in LESSONS[:2])
    untouched.write_bytes(b"As the first release handed it out.\n")
    changed.write_text("My notes.")
    assert main(["init", str(tmp_path)]) == 0
    assert untouched.read_bytes() == LESSONS[0].read_bytes()
    assert changed.read_text() == "My notes."


def test_its_grading_folder_opens_with_every_grade_mark_and_picture(tmp_path):
    def grades(folder):
        with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    master, out = HERE / "sample-set.ipynb", shutil.copytree(HERE / "marks", tmp_path / "marks")
    (tmp_path / "late").mkdir()
    shutil.copy(master, tmp_path / "late" / "student-04.ipynb")
    grade(master, tmp_path / "late", out, sandbox=sandbox_available())
    before, after = grades(HERE / "marks"), grades(out)
    for student, row in before.items():
        assert {name: after[student][name] for name in row} == row
    assert float(after["student-04"]["score"]) == sum(t.points for t in read_master(master).tests)
    page = (out / before["studentone_1001"]["feedback"]).read_text("utf-8")
    assert "Très bien: χ² too." in page and "data:image/png;base64,iVBOR" in page
