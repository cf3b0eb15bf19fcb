"""Folders and zips, as people and course sites make them."""

import zipfile

import pytest

from pseudor2_teach.classroom.grading.submissions import download
from pseudor2_teach.classroom.grading.submissions.download import open_class, read_submission

NOTEBOOK = '{"cells": []}'
LAYOUTS = {
    "a notebook each": {"a.ipynb": "a", "b c.IPYNB": "b c", "d.ipynb.txt": "d"},
    "a folder each": {"a/Untitled (1).ipynb": "a", "b/work/x.ipynb": "b"},
    "one student": {"a/x.ipynb": "a"},
    "in a class folder": {"class/a/x.ipynb": "a", "class/b/x.ipynb": "b"},
    "Canvas": {
        "studentone_1001_55501_set_1_final-2.ipynb": "studentone_1001",
        "studenttwo_LATE_1002_55502_set_1_2_x.ipynb": "studenttwo_1002",
        "studenttwo_1003_55503_set.ipynb": "studenttwo_1003",
        "LATE_anon_aB3xZ_55504_set.ipynb": "anon_aB3xZ",
        "studentfive_1005_55505_set-checkpoint.ipynb": "studentfive_1005",
    },
    "Canvas, in a folder": {"download/studentone_1001_55501_set.ipynb": "studentone_1001"},
    "Moodle": {
        "Student Öne_71_assignsubmission_file_/set.ipynb": "Student Öne_71",
        "Participant_72_assignsubmission_file/set.ipynb": "Participant_72",
    },
    "Moodle, without folders": {"Student One_71_assignsubmission_file_set.ipynb": "Student One_71"},
}
CLUTTER = ["__MACOSX/a/._x.ipynb", ".DS_Store", ".ipynb_checkpoints/a-checkpoint.ipynb"]


def pack(tmp_path, names, form="zip"):
    if form == "zip":
        with zipfile.ZipFile(tmp_path / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name in names:
                archive.writestr(name, NOTEBOOK)
        return tmp_path / "in.zip"
    for name in names:
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(NOTEBOOK)
    return tmp_path / "in"


def statuses(source):
    with open_class(source) as (files, _):
        return {name: getattr(read_submission(files[name]), "status", "read") for name in files}


@pytest.mark.parametrize("form", ["folder", "zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_notebook_finds_its_student(tmp_path, layout, form):
    source = pack(tmp_path, [*LAYOUTS[layout], *CLUTTER], form)
    assert statuses(source) == dict.fromkeys(LAYOUTS[layout].values(), "read")


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_every_student_is_reported_and_nothing_is_guessed(tmp_path, form):
    names = ["a/x.ipynb", "a/old/x.ipynb", "b/x.pdf", "c/.ipynb_checkpoints/x-checkpoint.ipynb"]
    names += ["d_1_5_x.ipynb", "d_1_6_y.ipynb", "e_2_text.html", "f.pdf", "roster.csv"]
    names += ["g/x.ipynb", "g/x-checkpoint.ipynb", "g/data.csv"]
    assert statuses(pack(tmp_path, names, form)) == {
        **dict.fromkeys(["a", "d_1"], "several notebooks"),
        **dict.fromkeys(["b", "c", "e_2", "f"], "no notebook"),
        "g": "read",
    }


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_a_lone_student_with_two_notebooks_is_not_a_class(tmp_path, form):
    source = pack(tmp_path, ["a/x.ipynb", "a/y.ipynb"], form)
    assert statuses(source) == {"a": "several notebooks"}


def test_a_zipped_folder_of_notebooks_is_a_class(tmp_path):
    assert statuses(pack(tmp_path, ["in/a.ipynb", "in/b.ipynb"])) == {"a": "read", "b": "read"}


def test_a_link_is_not_followed(tmp_path, sample):
    source = pack(tmp_path, ["a.ipynb"], "folder")
    (source / "b.ipynb").symlink_to(sample)
    assert statuses(source) == {"a": "read", "b": "unreadable"}


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [1]}', '{"cells": [', "[" * 100_000])
def test_a_damaged_notebook_is_unreadable(tmp_path, text):
    (tmp_path / "a.ipynb").write_text(text)
    assert statuses(tmp_path) == {"a": "unreadable"}


def test_size_limits(tmp_path, monkeypatch):
    source = pack(tmp_path, ["a.ipynb", "b.ipynb"])
    monkeypatch.setattr(download, "NOTEBOOK_BYTES", len(NOTEBOOK) - 1)
    assert set(statuses(source).values()) == {"unreadable"}
    monkeypatch.setattr(download, "ZIP_BYTES", 2 * len(NOTEBOOK) - 1)
    with pytest.raises(ValueError, match="too large"):
        statuses(source)


def test_what_is_not_a_class_is_refused(tmp_path, sample):
    for source, message in [(tmp_path, "no submissions"), (sample, "neither a folder")]:
        with pytest.raises(ValueError, match=message):
            statuses(source)
