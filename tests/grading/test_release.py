"""From a master to the students' copy, and the masters that are refused."""

import subprocess
import sys

import nbformat
import pytest
from nbgrader.nbgraderformat import MetadataValidator

from pseudor2_teach.classroom.grading import Marker, read_master, release


def test_the_release_holds_no_answer_test_rubric_or_output(edited, tmp_path):
    def run_it(cells, notebook):
        cells["setup"].outputs = [nbformat.v4.new_output("stream", text="an old output")]
        cells["setup"].metadata["execution"] = {"started": "some time"}
        cells["ceiling"].attachments = {"a.png": {"image/png": "c2tldGNo"}}
        notebook.metadata["widgets"] = {"state": "a widget"}

    [path] = release(edited(run_it).parent, tmp_path / "out")
    text = path.read_text("utf-8")
    secrets = ["ll_full / ll_null", "8642", "7531", "19.0", "perfect model", "states the bound"]
    secrets += ["Worked explanation", "G = {", "BEGIN", "old output", "some time", "c2tldGNo"]
    assert [secret for secret in [*secrets, "a widget"] if secret in text] == []
    assert "should be 0.25" in text and "Not answered yet" in text
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    MetadataValidator().validate_nb(notebook)


def test_a_master_without_cell_identifiers_releases_the_same_bytes(edited, tmp_path):
    def as_older_format(cells, notebook):
        notebook.nbformat_minor = 4
        for cell in notebook.cells:
            del cell["id"]

    masters = edited(as_older_format).parent
    [first], [second] = release(masters, tmp_path / "a"), release(masters, tmp_path / "b")
    assert first.read_bytes() == second.read_bytes()


def test_a_release_removes_stale_sets_and_nothing_else(edited, tmp_path):
    old, out = edited(lambda *_: None, "old"), tmp_path / "out"
    release(old.parent, out)
    nbformat.write(nbformat.v4.new_notebook(), out / "mine.ipynb")
    old.rename(old.with_name("new.ipynb"))
    release(old.parent, out)
    assert sorted(path.name for path in out.iterdir()) == ["mine.ipynb", "new.ipynb"]


def test_a_release_never_overwrites_its_masters(edited):
    path = edited(lambda *_: None)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="would overwrite"):
        release(path.parent, path.parent)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("cell", "source", "fault"),
    [
        ("statistic", "statistic == 19", "write an assert"),
        ("statistic", "math.isclose(statistic, 19)", "write an assert"),
        ("statistic", "checks.agree(statistic, 19)\nprint('Passed.')", "write an assert"),
        ("statistic", "# to do", "empty"),
        ("statistic", "%%capture\nassert statistic", "syntax"),
        ("statistic", "### BEGIN HIDDEN TEST\nassert 1\n### END HIDDEN TEST", "misspelt"),
        ("statistic", "assert statistic == 19\n### END HIDDEN TESTS", "do not pair"),
        ("statistic-answer", "### begin solution\nstatistic = 19\n### end solution", "misspelt"),
        ("setup", "### BEGIN SOLUTION\nx = 1\n### END SOLUTION", "non-solution cell"),
        ("setup", "### BEGIN HIDDEN TESTS\nassert 1\n### END HIDDEN TESTS", "non-grade cell"),
        ("ceiling", "An answer without a rubric.", "rubric"),
        ("ask-verdict", "**Model answer.** It does.", "reads like an answer"),
    ],
)
def test_a_faulty_cell_is_named_and_nothing_is_written(edited, tmp_path, cell, source, fault):
    path = edited(lambda cells, _: cells[cell].update(source=source))
    with pytest.raises(ValueError, match=rf"cell \d+ \({cell}\).*{fault}"):
        release(path.parent, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def unset(cell, source=None, **labels):
    cell.metadata.pop("nbgrader")
    if labels:
        defaults = {"grade": False, "solution": False, "schema_version": 3, "grade_id": cell.id}
        cell.metadata["nbgrader"] = defaults | labels
    cell.source = source or cell.source


def misspell_the_tag(cells, tag):
    cells["why-mcfadden"].update(metadata={"tags": [tag]}, source="It is the share that remains.")


LEAKS = {
    "kind unset": (lambda c: unset(c["ceiling"]), "a rubric is in a cell"),
    "read-only": (lambda c: unset(c["ceiling"], locked=True), "a rubric is in a cell"),
    "code, with no region": (
        lambda c: unset(c["statistic-answer"], "statistic = 19"),
        "passes the test statistic as it stands",
    ),
    "underscore in the tag": (lambda c: misspell_the_tag(c, "master_only"), "does not withhold"),
    "typo in the tag": (lambda c: misspell_the_tag(c, "mastr-only"), "does not withhold"),
    "stale hidden number": (
        lambda c: c["statistic"].update(source=c["statistic"].source.replace("19.0", "21.0")),
        "fails in cell statistic",
    ),
    "wrong total": (
        lambda c: c["title"].update(source=c["title"].source.replace("6 points", "7 points")),
        "points in the introduction",
    ),
    "wrong heading": (
        lambda c: c["ask-verdict"].update(source="## 5. A verdict (3 points)"),
        "questions worth 2",
    ),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_leak_or_a_stale_number_is_refused(edited, tmp_path, leak):
    edit, cause = LEAKS[leak]
    with pytest.raises(ValueError, match=cause):
        release(edited(lambda cells, _: edit(cells)).parent, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_test_may_end_in_a_check_that_raises(edited):
    path = edited(lambda cells, _: cells["statistic"].update(source="checks.expect(statistic, 19)"))
    assert read_master(path).tests[1].source == "checks.expect(statistic, 19)"


def test_two_questions_cannot_share_an_identifier(edited):
    path = edited(lambda cells, _: cells["statistic"].metadata.nbgrader.update(grade_id="mcfadden"))
    with pytest.raises(ValueError, match="2 cells have the identifier 'mcfadden'"):
        read_master(path)


def test_the_students_copy_is_not_a_master(sample, tmp_path):
    with pytest.raises(ValueError, match="students' copy"):
        read_master(release(sample.parent, tmp_path)[0])


def test_a_master_that_fails_its_own_test_marks_nobody(edited):
    path = edited(lambda cells, _: cells["statistic-answer"].update(source="statistic = 18"))
    with pytest.raises(ValueError, match="fails in cell statistic.*twice the gain"):
        Marker(path, sandbox=False)


def test_students_need_no_nbgrader_and_instructors_are_told_how_to_get_it():
    code = (
        "import sys; sys.modules['nbgrader'] = None\n"
        "import pseudor2_teach as pt; print(pt.mcfadden.__name__)\n"
        "import pseudor2_teach.classroom.grading"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.stdout.strip() == "mcfadden"
    assert 'pip install ".[grading]"' in run.stderr.splitlines()[-1]
