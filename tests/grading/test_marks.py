"""The marks sheet, as spreadsheets give it back."""

import os
import re

import pytest

from pseudor2_teach.classroom.grading.marking.result import Result
from pseudor2_teach.classroom.grading.records.marks_sheet import Sheet
from pseudor2_teach.classroom.grading.records.store import Store

STUDENTS = ["00123", "student-02"]
RESULT = Result(
    code=dict.fromkeys(["mcfadden", "statistic", "cox-snell"], ""),
    answer_cells={"ceiling": [], "verdict": []},
)
HEADER = "student,question,out_of,mark,comment,note,key\r\n"


@pytest.fixture
def read(tmp_path, master):
    """Put text in the sheet, with {0} and {1} for its keys, and give the first student's mark."""
    path = tmp_path / "marks.csv"

    def marks():
        sheet = Sheet(Store(tmp_path), master)
        found = [sheet.marks(student, RESULT)["ceiling"] for student in STUDENTS]
        sheet.save()
        return found[0]

    def read(text, encoding="utf-8-sig"):
        keys = re.findall(r"k\w{12}-\w{8}-\d+", path.read_text("utf-8"))
        path.write_bytes(text.format(*keys).encode(encoding, "replace"))
        mark = marks()
        assert marks() == mark  # whatever was rewritten reads the same
        return mark

    marks()
    return read


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "00123,ceiling,3,1.5,Très bien,,{0}\r\n",
        HEADER + "123,ceiling,3,1.50, Très bien ,,{0}\r\n,,,,,,\r\n",
        HEADER.replace(",", ";") + "123;ceiling;3;1,5;Très bien;;{0}\r\n",
        HEADER.replace(",", "\t") + "123\tceiling\t3\t1,5\tTrès bien\t\t{0}\r",
        "sep=;\r\n" + HEADER.replace(",", ";") + "123;ceiling;3;1,5;Très bien;;{0}\r\n",
        "Marks for set 1,,,,,,\r\n" + HEADER + "123,ceiling,3,1.5,Très bien,,{0}\r\n",
        HEADER + "123,ceiling,3,1.5,Très bien,,{0}\r\nTotal,,3,1.5,,,\r\n",
        "Key,Mark,Comment,student,question,out_of,note,,\n{0},1.5,Très bien\n",
    ],
)
def test_a_saved_sheet_reads_back(read, text):
    mark = read(text)
    assert (mark.points, mark.comment) == (1.5, "Très bien")


def test_zero_is_a_mark_and_an_empty_cell_is_not(read):
    assert read(HEADER + "00123,ceiling,3,0,,,{0}").points == 0
    assert read(HEADER + "00123,ceiling,3,,See me,,{0}").points is None


def test_a_deleted_row_comes_back_and_a_cleared_mark_does_not(read):
    read(HEADER + "00123,ceiling,3,2,,,{0}")
    assert read(HEADER).points == 2
    assert read(HEADER + "00123,ceiling,3,,,,{0}").points is None


def test_a_comment_survives_and_never_becomes_a_formula(read, tmp_path):
    comment = '- one, "two"\n=1+1;@three'
    quoted = comment.replace('"', '""')
    assert read(HEADER + f'00123,ceiling,3,1,"{quoted}",,{{0}}').comment == comment
    assert '"\'- one, ""two""\n\'=1+1;\'@three"' in (tmp_path / "marks.csv").read_text("utf-8")


def test_the_instructors_own_columns_are_kept(read, tmp_path):
    read(HEADER.replace("key", "key,Second marker") + "123,ceiling,3,1,,,{0},agrees")
    header, first, *_ = (tmp_path / "marks.csv").read_text("utf-8").splitlines()
    assert header.endswith(",Second marker") and first.endswith(",agrees")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("00123,ceiling,3,02-Mar,,,{0}", "row 2: the mark '02-Mar' is not a number"),
        ("00123,ceiling,3,-1,,,{0}", "not a number from 0 up"),
        ("00123,ceiling,3,nan,,,{0}", "not a number"),
        ("00123,ceiling,3,4,,,{0}", "more than the question's 3"),
        ("00123,ceiling,3,1,5,,,{0}", "more cells than there are headings"),
        ("00123,ceiling,3,1,,,", "key '' is missing"),
        ("00123,ceiling,3,1,,,{1}", "Sort whole rows"),
        ("00123,ceiling,3,1,,,{0}\n00123,ceiling,3,2,,,{0}", "row 3: a second row"),
        ('00123,ceiling,3,1,"open,,{0}', "quotes"),
    ],
)
def test_a_fault_is_named(read, rows, cause):
    with pytest.raises(ValueError, match=cause):
        read(HEADER + rows)


def test_excels_plain_csv_loses_no_character_of_an_earlier_comment(read):
    row = HEADER + "123,ceiling,3,{mark},Très bien: χ² ≥ 3.84,,{{0}}"
    read(row.format(mark=1))
    mark = read(row.format(mark=2), "cp1252")
    assert (mark.points, mark.comment) == (2, "Très bien: χ² ≥ 3.84")


def test_a_lost_column_is_named(read):
    with pytest.raises(ValueError, match="column 'mark'"):
        read(HEADER.replace("mark", "points"))


@pytest.mark.parametrize("name", ["marks.xlsx", "marks (1).csv"])
def test_marks_saved_under_another_name_are_not_overlooked(read, tmp_path, name):
    (tmp_path / name).touch()
    os.utime(tmp_path / name, (2**32, 2**32))
    with pytest.raises(ValueError, match=re.escape(f"{name} is newer")):
        read(HEADER)
