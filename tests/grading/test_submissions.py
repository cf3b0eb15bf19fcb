"""Folders and zips, as people and course sites make them."""

import zipfile

import pytest

from pseudor2_teach.classroom.grading.submissions import download
from pseudor2_teach.classroom.grading.submissions.download import open_download
from pseudor2_teach.classroom.grading.submissions.layouts import Clues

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
    "Canvas, in other scripts, and a group": {
        "विद्यार्थी_1001_55501_set.ipynb": "विद्यार्थी_1001",
        "นักเรียน_1002_55502_set.ipynb": "นักเรียน_1002",
        "team_2_1003_55503_set.ipynb": "team_2_1003",
    },
    "numbers that are not Canvas's": {
        "hw_1_1001_a.ipynb": "hw_1_1001_a",
        "hw_1_1002_b.ipynb": "hw_1_1002_b",
    },
    "Blackboard": {
        "Set_1_s_one_attempt_2026-03-29-12-05-01_set.ipynb": "s_one",
        "Set_1_two_attempt_2026-03-29-13-00-00_my_set.ipynb": "two",
    },
    "Brightspace": {
        "13394-80551 - Student One - Mar 29, 2026 1205 PM - set.ipynb": "Student One_13394",
        "13395-80551 - Student Two-Three - Mar 2, 2026 905 AM/a.ipynb": "Student Two-Three_13395",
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


def attempts(source, **clues):
    with open_download(source, Clues("set", **clues)) as found:
        return [(who.student, list(map(str, files))) for who, files in found.attempts.items()]


@pytest.mark.parametrize("form", ["folder", "zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_notebook_finds_its_student(tmp_path, layout, form):
    source = pack(tmp_path, [*LAYOUTS[layout], *CLUTTER], form)
    expected = [(student, [path]) for path, student in LAYOUTS[layout].items()]
    if layout.startswith("numbers"):
        with pytest.raises(ValueError, match="two attempts by one student.*--layout files"):
            attempts(source)
        assert sorted(attempts(source, layout="files")) == sorted(expected)
    else:
        assert sorted(attempts(source)) == sorted(expected)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("s_1001_9999_b.ipynb", "s_1001_10000_a.ipynb"),
        (
            "Set_s_attempt_2026-03-29-12-05-01_b.ipynb",
            "Set_s_attempt_2026-04-01-08-00-00_a.ipynb",
        ),
        ("1-2 - S - Mar 29, 2026 905 AM - a.ipynb", "1-2 - S - Mar 29, 2026 1205 PM - a.ipynb"),
        ("1-2 - S - Mar 29, 2026 1205 PM - a.ipynb", "1-2 - S - Apr 1, 2026 105 AM - a.ipynb"),
    ],
)
def test_attempts_come_in_the_sites_order(tmp_path, earlier, later):
    (first, [one]), (second, [two]) = attempts(pack(tmp_path, [later, earlier], "folder"))
    assert (first, one, two) == (second, earlier, later)


def test_blackboards_receipt_and_brightspaces_index_are_no_students(tmp_path):
    stem = "Set_s_one_attempt_2026-03-29-12-05-01"
    source = pack(tmp_path, [f"{stem}_a.ipynb"], "folder")
    (source / f"{stem}.txt").write_text("Name: Student One (s_one)\nAssignment: Set\n")
    assert attempts(source) == [("s_one", [f"{stem}_a.ipynb"])]
    name = "1-2 - S - Mar 29, 2026 905 AM - a.ipynb"
    assert attempts(pack(tmp_path, [name, "index.html"])) == [("S_1", [name])]


def test_gradescope_names_each_member_of_a_group(tmp_path):
    source = pack(
        tmp_path, ["export/submission_7/a.ipynb", "export/submission_8/a.ipynb"], "folder"
    )
    (source / "export" / "submission_metadata.yml").write_text(
        "---\nsubmission_7:\n  :submitters:\n  - :name: One\n    :email: one@example.org\n"
        "  - :name: Two\n    :email: two@example.org\n  :created_at: 2026-03-29 12:05:01 Z\n"
        "submission_8:\n  :submitters:\n  - :name: Three\n"
    )
    assert dict(attempts(source)) == {
        "one@example.org": ["export/submission_7/a.ipynb"],
        "two@example.org": ["export/submission_7/a.ipynb"],
        "Three": ["export/submission_8/a.ipynb"],
    }


@pytest.mark.parametrize(
    ("names", "question"),
    [
        (["s.ipynb", "S.ipynb"], "Are 'S' and 's' one student"),
        (["s.ipynb", "s (1).ipynb"], "one student"),
        (["set.ipynb"], "Whose work is it"),
        (["s_1001_55501_set.ipynb", "t.ipynb"], "t.ipynb does not. Whose is it"),
        (["in/set.ipynb", "in/draft.ipynb", "in/old.ipynb"], "one student's, or the whole class's"),
    ],
)
def test_a_doubt_is_a_question(tmp_path, names, question):
    with pytest.raises(ValueError, match=question):
        attempts(pack(tmp_path, names))


def test_a_student_keeps_their_record(tmp_path):
    source = pack(tmp_path, ["newname_1001_55501_set.ipynb"])
    assert attempts(source, known={"oldname_1001": ""})[0][0] == "oldname_1001"
    with pytest.raises(ValueError, match="Are 's' and 'S' one student"):
        attempts(pack(tmp_path, ["S.ipynb"]), known={"s": ""})
    with pytest.raises(ValueError, match="Is 'oldname' the student 'oldname_1001'"):
        attempts(source, known={"oldname_1001": ""}, student="oldname")


def test_one_late_file_from_blackboard_finds_its_student(tmp_path):
    name = "Set_{}_attempt_2026-03-29-12-05-01_a.ipynb".format
    for user in ("s_one", "t_one"):
        found = attempts(pack(tmp_path, [name(user)]), known={"one": name("one")})
        assert found == [(user, [name(user)])]


def test_files_in_one_zip_from_canvas_were_handed_in_together(course, master, quick_marking):
    files = {
        "s_1001_5001_final.ipynb": master.answered(),
        "s_1001_5002_draft.ipynb": master.blank(),
    }
    files |= {"t_1002_5003_set.ipynb": master.answered(), "t_1002_5004_set.pdf": "%PDF"}
    files |= {"u_1003_5005_set.ipynb": master.blank(), "u_1003_5006_set-1.ipynb": master.answered()}
    summary = course.grade(source=course.zip(files))
    s, t, u = summary.rows
    assert (s["status"], t["score"], t["note"], u["score"]) == ("several notebooks", 6, "", 6)
    assert "u_1003 has 2 attempts in this download" in str(summary)


def test_another_sets_download_is_refused_whole(course, quick_marking):
    with pytest.raises(ValueError, match="another set's download"):
        course.grade(source=course.zip(dict.fromkeys(["a.ipynb", "b.ipynb"], '{"cells": [{}]}')))
    assert not (course.out / "store").exists()


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_every_student_is_reported(course, master, quick_marking, tmp_path, form):
    names = ["b/x.pdf", "c/.ipynb_checkpoints/x-checkpoint.ipynb", "f.pdf", "roster.csv"]
    names += ["g/x.ipynb", "g/x-checkpoint.ipynb", "g/data.csv"]
    summary = course.grade(source=pack(tmp_path, names, form))
    assert {row["student"]: row["status"] for row in summary.rows} == {
        **dict.fromkeys("bcf", "no notebook"),
        "g": "wrong set",
    }
    assert "Ignored, as no student's: roster.csv" in summary.remarks


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_a_lone_student_with_three_notebooks_is_not_a_class(tmp_path, form):
    names = ["a/x.ipynb", "a/y.ipynb", "a/z.ipynb"]
    assert attempts(pack(tmp_path, names, form)) == [("a", names)]


def test_a_zipped_folder_of_notebooks_is_a_class(tmp_path):
    assert list(dict(attempts(pack(tmp_path, ["in/a.ipynb", "in/b.ipynb"])))) == ["a", "b"]


def test_a_link_is_not_followed(course, master, sample, quick_marking):
    course.hand_in("a.ipynb", master.answered())
    (course.submissions / "b.ipynb").symlink_to(sample)
    assert [row["status"] for row in course.grade().rows] == ["graded", "unreadable"]


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [1]}', '{"cells": [', "[" * 100_000])
def test_a_damaged_notebook_is_unreadable(course, quick_marking, text):
    course.hand_in("a.ipynb", text)
    assert course.grade().rows[0]["status"] == "unreadable"


def test_size_limits(course, quick_marking, tmp_path, monkeypatch):
    source = pack(tmp_path, ["a.ipynb", "b.ipynb"])
    monkeypatch.setattr(download, "FILE_BYTES", len(NOTEBOOK) - 1)
    assert {row["status"] for row in course.grade(source=source).rows} == {"unreadable"}
    monkeypatch.setattr(download, "ZIP_BYTES", 2 * len(NOTEBOOK) - 1)
    with pytest.raises(ValueError, match="too large"):
        attempts(source)


def test_what_is_not_a_class_is_refused(tmp_path):
    with pytest.raises(ValueError, match="no submissions"):
        attempts(tmp_path)
    (tmp_path / "in.zip").write_text("PK")
    with pytest.raises(ValueError, match="damaged zip"):
        attempts(tmp_path / "in.zip")
