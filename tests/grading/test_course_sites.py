"""What goes back to Canvas and Moodle, read by the rules of their own importers.

Canvas: ``lib/gradebook_importer.rb``, and ``infer_comment_context_from_filename`` in
``app/models/assignment.rb``. Moodle: ``importgradeslib.php`` and ``importziplib.php``, under
``mod/assign/feedback``.
"""

import csv
import io
import re
import zipfile

import pytest

pytestmark = pytest.mark.usefixtures("quick_marking")

WRONG = {"mcfadden-answer": "def mcfadden(a, b):\n    return 0.25"}
CANVAS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    + ["Quiz (76)", "Sample set (77)", "Current Score"],
    ["", "", "", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "", "5.00", "20.00", "(read only)"],
    ["Öne, Student", "1001", "007", "s1", "A", "4.00", "", "80.00"],
    ["Two, Student", "1002", "008", "s2", "A", "3.00", "", "60.00"],
    ["Three, Student", "1003", "009", "s3", "B", "", "", ""],
    ["Four, Student", "1004", "010", "s4", "B", "", "EX", ""],
]
# Headings: identifier, name, status, group, grade, maximum, and when the grade was last modified.
LANGUAGES = {
    "English": (
        "Participant ",
        "100.00",
        "Identifier|Full name|Status|Group|Grade|Maximum|Changed",
    ),
    "German": ("Teilnehmer/in", "100,00", "ID|Name|Status|Gruppe|Bewertung|Bestwertung|Geändert"),
    "Japanese": ("参加者", "100.00", "ID|氏名|ステータス|グループ|評点|最大評点|最終更新日時"),
}


def write_csv(path, lines, delimiter=","):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(lines)
    return path


def uploaded_lines(course, delimiter=","):
    text = (course.out / "upload" / "grades.csv").read_text("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def uploaded_pages(course):
    with zipfile.ZipFile(course.out / "upload" / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def canvas_grades(course, delimiter=","):
    """Return the grades that Canvas would set, by assignment and user."""
    header, *lines = uploaded_lines(course, delimiter)
    assert "Student" in header[0] and "ID" in header[1]
    student_columns = 5 if header[2:4] == ["SIS User ID", "SIS Login ID"] else 3
    assert "Section" in header[student_columns - 1]
    students = [
        line
        for line in lines
        if "Points Possible" not in line[0]
        and not all(re.fullmatch(r"\s*(Muted|Manual Posting.*)?\s*", cell) for cell in line)
    ]
    return {
        int(re.search(r"\((\d+)\)$", title)[1]): {int(line[1]): line[j] for line in students}
        for j, title in enumerate(header)
        if j >= student_columns
    }


def canvas_comments(course):
    """Return the pages that Canvas would attach, by user and attachment."""
    return {
        tuple(int(part) for part in name.split("_") if part.isdigit())[:2]: page
        for name, page in uploaded_pages(course).items()
    }


def moodle_grades(course, language):
    participant, _, headings = LANGUAGES[language]
    identifier, *_, grade, _, modified = headings.split("|")
    header, *lines = uploaded_lines(course)
    rows = [dict(zip(header, line, strict=True)) for line in lines]
    assert modified in header
    return {int(row[identifier][len(participant) :]): row[grade] for row in rows}


def moodle_files(course):
    """Return the pages that Moodle would attach, by participant."""
    pages = {}
    for name, page in uploaded_pages(course).items():
        _, participant, *plugin = name.split("/")[0].split("_", 4)
        assert plugin[:2] == ["assignsubmission", "file"]
        pages[int(participant)] = page
    return pages


def worksheet(course, language, groups=None):
    participant, maximum, headings = LANGUAGES[language]
    lines = [headings.split("|")] + [
        [f"{participant}{70 + n}", f"Student {n}", "-", groups and groups[n - 1], "", maximum, "-"]
        for n in (1, 2, 3)
    ]
    kept = [j for j in range(7) if groups or j != 3]
    return write_csv(course.folder / "sheet.csv", [[line[j] for j in kept] for line in lines])


def mark_all(course, student):
    course.enter(student, "ceiling", mark="2.5")
    course.enter(student, "verdict", mark="2")


@pytest.mark.parametrize(("delimiter", "point"), [(",", "."), (";", ",")])
def test_a_cycle_with_canvas(course, master, delimiter, point):
    lines = [[re.sub(r"(?<=\d)\.", point, cell) for cell in line] for line in CANVAS]
    gradebook = write_csv(course.folder / "export.csv", lines, delimiter)
    files = {"önestudent_1001_5001_a.ipynb": master.answered(WRONG)}
    files |= {"twostudent_1002_5002_a.ipynb": master.answered()}
    files |= {"fourstudent_1004_5003_a.ipynb": master.answered()}
    course.grade(source=course.zip(files), gradebook=gradebook)
    absent = course.grades()["Three, Student_1003"]
    assert (absent["status"], absent["total"]) == ("not handed in", "")
    assert canvas_grades(course, delimiter) == {77: {1001: "", 1002: "", 1003: "", 1004: "EX"}}

    mark_all(course, "önestudent_1001")
    mark_all(course, "fourstudent_1004")
    course.enter("twostudent_1002", "ceiling", mark="3")
    gradebook.unlink()  # it is remembered
    course.grade(source=None)
    grade = f"{20 * 8.5 / 11:.2f}".replace(".", point)
    assert canvas_grades(course, delimiter) == {77: {1001: grade, 1002: "", 1003: "", 1004: "EX"}}
    assert set(canvas_comments(course)) == {(1001, 5001), (1004, 5003)}
    assert "Total: 8.5 of 11" in canvas_comments(course)[1001, 5001]

    # Canvas attaches a comment only to a file of the latest attempt, whichever one counts.
    course.grade(source=course.zip({"önestudent_1001_5009_a.pdf": "%PDF"}))
    assert "Total: 8.5 of 11" in canvas_comments(course)[1001, 5009]

    rewritten = master.answered({"ceiling": "Second thoughts."})
    summary = course.grade(source=course.zip({"önestudent_1001_5010_a.ipynb": rewritten}))
    assert canvas_grades(course, delimiter)[77][1001] == ""
    assert "marked or checked (2)" in str(summary)


def test_canvas_asks_which_assignment(course, master):
    lines = [[cell.replace("Sample set", "Homework 3") for cell in line] for line in CANVAS]
    options = {"gradebook": write_csv(course.folder / "export.csv", lines)}
    course.hand_in("a_1001_5001_a.ipynb", master.answered())
    with pytest.raises(ValueError, match="Pass --assignment.*'Homework 3 \\(77\\)'"):
        course.grade(**options)
    assert "'Quiz (76)', out of 5.00" in str(course.grade(**options, assignment="quiz"))
    course.grade()
    assert list(canvas_grades(course)) == [76]
    course.grade(gradebook=write_csv(course.folder / "export.csv", CANVAS))
    assert list(canvas_grades(course)) == [77]


def test_work_that_came_by_email_reaches_its_row(course, master):
    course.hand_in("a_1001_5001_a.ipynb", master.answered())
    course.grade(gradebook=write_csv(course.folder / "export.csv", CANVAS))
    course.grade(source=course.zip({"set.ipynb": master.answered()}), student="Three, Student_1003")
    mark_all(course, "Three, Student_1003")
    summary = course.grade(source=None)
    assert canvas_grades(course)[77][1003] == f"{20 * 10.5 / 11:.2f}"
    assert "return their page yourself (1): Three" in str(summary)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_cycle_with_moodle(course, master, language):
    course.hand_in("Student 1_71_assignsubmission_file/a.ipynb", master.answered(WRONG))
    course.hand_in("Student 2_72_assignsubmission_file_/a.ipynb", master.answered())
    course.grade(gradebook=worksheet(course, language))
    mark_all(course, "Student 1_71")
    course.grade()
    grade = "77,27" if language == "German" else "77.27"
    assert moodle_grades(course, language) == {71: grade, 72: "", 73: ""}
    assert list(moodle_files(course)) == [71] and "8.5 of 11" in moodle_files(course)[71]
    assert course.grades()["Student 3_73"]["status"] == "not handed in"


def test_a_moodle_groups_id_is_not_taken_for_a_participants(course, master):
    course.hand_in("Team A_73_assignsubmission_file/a.ipynb", master.answered(WRONG))
    course.grade(gradebook=worksheet(course, "English", ["Team A", "Team A", "Team B"]))
    mark_all(course, "Team A_73")
    course.grade()
    assert moodle_grades(course, "English") == {71: "77.27", 72: "77.27", 73: ""}
    assert list(moodle_files(course)) == [71, 72]
    course.grade(source=course.zip({"set.ipynb": master.answered()}), student="Student 2_72")
    mark_all(course, "Student 2_72")
    course.grade()
    assert moodle_grades(course, "English") == {71: "77.27", 72: "95.45", 73: ""}


@pytest.mark.parametrize(
    ("names", "grade"), [(["Other 1", "Other 2"], ""), (["Participant", "Participant"], "95.45")]
)
def test_moodles_ids_count_unless_the_names_say_otherwise(course, master, names, grade):
    for number, name in enumerate(names, 71):
        course.hand_in(f"{name}_{number}_assignsubmission_file/a.ipynb", master.answered())
    course.grade(gradebook=worksheet(course, "English"))
    mark_all(course, f"{names[0]}_71")
    course.grade()
    assert moodle_grades(course, "English")[71] == grade


def test_another_file_is_refused_before_any_work_is_stored(course, master):
    course.hand_in("a.ipynb", master.answered())
    with pytest.raises(ValueError, match="neither Canvas's gradebook export nor Moodle's"):
        course.grade(gradebook=write_csv(course.folder / "list.csv", [["name"], ["a"]]))
    assert not (course.out / "store").exists()
