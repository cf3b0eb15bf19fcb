"""The package as a class gets it: built, and used from outside the checkout."""

import os
import subprocess
import sys
import zipfile

import pandas as pd
import pytest
from course import LESSONS, ROOT


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site-packages")
    return folder / "site-packages"


def python(installed, folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(installed), "PYTHONUTF8": "1"}
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")


def test_the_wheel_hands_out_the_course_and_holds_no_solution(installed, tmp_path):
    where = python(installed, tmp_path, "-c", "import pseudor2_teach as pt; print(pt.__file__)")
    assert where.startswith(str(installed))
    python(installed, tmp_path, "-m", "pseudor2_teach", "init", "course")
    expected = [*LESSONS, *(ROOT / "exercises").glob("*.ipynb")]
    assert sorted(path.name for path in tmp_path.rglob("*.ipynb")) == sorted(
        path.name for path in expected
    )
    assert not list(installed.rglob("solutions"))
    for path in installed.rglob("*.ipynb"):
        assert b"BEGIN SOLUTION" not in path.read_bytes()
        assert b"BEGIN HIDDEN" not in path.read_bytes()


def test_replicate_writes_every_table_and_figure(installed, tmp_path):
    printed = python(installed, tmp_path, "-m", "pseudor2_teach", "replicate", "--out", "a/b")
    assert printed.count("the paper's branches") == 2
    tables = {f"table{i}.csv" for i in range(1, 6)} | {"eta_squared.csv"}
    figures = {f"figure{i}.{kind}" for i in range(1, 7) for kind in ("png", "pdf")}
    assert {path.name for path in (tmp_path / "a/b").glob("[!.]*")} == tables | figures
    table2 = pd.read_csv(tmp_path / "a/b/table2.csv", index_col="index")
    assert table2.loc["nagelkerke", "mean"] == pytest.approx(0.40, abs=0.01)


def test_help_imports_nothing_heavy(installed, tmp_path):
    script = "import sys, pseudor2_teach.cli; print('numpy' in sys.modules)"
    assert python(installed, tmp_path, "-c", script).strip() == "False"
