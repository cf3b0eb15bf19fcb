import csv
import os
import zipfile
from contextlib import ExitStack, nullcontext
from pathlib import Path

import nbformat
import pytest

from pseudor2_teach.classroom.grading import Marker, batch, grade, read_master, sandbox_available

SAMPLE = Path(__file__).with_name("sample-set.ipynb")
SANDBOX = sandbox_available()


@pytest.fixture(scope="session")
def sample():
    return SAMPLE


@pytest.fixture(scope="session")
def master():
    return read_master(SAMPLE)


@pytest.fixture(scope="session")
def bubblewrap():
    if not SANDBOX:
        if os.environ.get("PSEUDOR2_REQUIRE_SANDBOX") == "1":
            pytest.fail("PSEUDOR2_REQUIRE_SANDBOX is set, and bubblewrap cannot run.")
        pytest.skip("needs bubblewrap")


@pytest.fixture(scope="session")
def marker():
    with Marker(SAMPLE, sandbox=SANDBOX) as marker:
        yield marker


@pytest.fixture(scope="session")
def _started_markers():
    with ExitStack() as stack:
        yield stack, {}


@pytest.fixture
def quick_marking(_started_markers, monkeypatch):
    """Start the real marker once for each master, and run each distinct notebook once."""
    stack, markers = _started_markers

    def reused(master, **options):
        if (key := Path(master).read_bytes()) not in markers:
            marker = markers[key] = stack.enter_context(Marker(master, **options))
            results, mark_work = {}, marker.mark_work
            marker.mark_work = lambda work: (
                results.get(repr(work)) or results.setdefault(repr(work), mark_work(work))
            )
        markers[key].runner.stopped = False
        return nullcontext(markers[key])

    monkeypatch.setattr(batch, "Marker", reused)


@pytest.fixture
def edited(tmp_path):
    """Write the sample master, after `edit(cells by identifier, notebook)`, and give its path."""

    def write(edit, name="sample-set"):
        notebook = nbformat.read(SAMPLE, 4)
        edit({cell.id: cell for cell in notebook.cells}, notebook)
        path = tmp_path / "masters" / f"{name}.ipynb"
        path.parent.mkdir(exist_ok=True)
        nbformat.write(notebook, path)
        return path

    return write


class Course:
    """A folder of submissions and an output folder."""

    def __init__(self, folder):
        self.folder = folder
        self.submissions, self.out = folder / "submissions", folder / "out"
        self.sheet = self.out / "marks.csv"

    def hand_in(self, name, notebook):
        path = self.submissions / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = notebook if isinstance(notebook, str) else nbformat.writes(notebook)
        path.write_text(text, "utf-8")

    def zip(self, files):
        """Write a download of notebooks, or of text, by name."""
        path = self.folder / f"download-{len(list(self.folder.glob('*.zip')))}.zip"
        with zipfile.ZipFile(path, "w") as archive:
            for name, file in files.items():
                archive.writestr(name, file if isinstance(file, str) else nbformat.writes(file))
        return path

    def grade(self, master=SAMPLE, **options):
        source = options.pop("source", self.submissions)
        return grade(master, source, self.out, sandbox=SANDBOX, **options)

    def table(self, name):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def grades(self):
        return {row["student"]: row for row in self.table("grades.csv")}

    def page(self, name):
        return (self.out / name).read_text("utf-8")

    def enter(self, student, question, **values):
        rows = self.table("marks.csv")
        [row] = [r for r in rows if (r["student"], r["question"]) == (student, question)]
        row.update(values)
        with self.sheet.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, list(row))
            writer.writeheader()
            writer.writerows(rows)


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.fixture
def new_course(tmp_path_factory):
    return lambda: Course(tmp_path_factory.mktemp("course"))
