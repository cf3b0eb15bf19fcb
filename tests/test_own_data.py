"""Lesson 12 runs on a student's file when two lines change, and its explorer keeps the rows."""

import re

import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from course import ROOT
from nbclient import NotebookClient

import pseudor2_teach as pt

FORMULA = "readmitted ~ `days in ward` * ward + np.log(age)"


def patients(n):
    """A text outcome, a factor with one rare level, a name with spaces, and missing values."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"days in ward": rng.gamma(2, 2, n), "age": rng.uniform(18, 90, n)})
    table["ward"] = rng.choice(["heart", "lung", "bone"], n, p=[0.6, 0.37, 0.03])
    risk = 0.2 * table["days in ward"] + (table["ward"] == "lung") + rng.logistic(size=n)
    table["readmitted"] = np.where(risk > 3, "yes", "no")
    table.loc[::9, "age"] = np.nan
    return table


def by_statsmodels(terms, table):
    rows = table.dropna().rename(columns={"days in ward": "days"})
    return smf.logit(f"y ~ {terms}", rows.assign(y=(rows["readmitted"] == "yes") * 1)).fit(disp=0)


def run_lesson(folder, read, formula):
    """Change the two lines, run every cell in `folder`, and return all that was shown as text."""
    notebook = nbformat.read(ROOT / "notebooks" / "12-your-own-data.ipynb", 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for name, value in {"data": read, "formula": repr(formula)}.items():
        line = re.compile(rf"^{name} = .*$", re.MULTILINE)
        (cell,) = [cell for cell in cells if line.search(cell.source)]
        cell.source = line.sub(f"{name} = {value}", cell.source)
    before = set(folder.iterdir())
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    assert set(folder.iterdir()) == before
    outputs = [output for cell in cells for output in cell.outputs]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


def test_the_lesson_runs_on_a_large_untidy_file(tmp_path):
    table = patients(50_000)
    table.to_csv(tmp_path / "patients.csv", sep=";", decimal=",", index=False)
    shown = run_lesson(tmp_path, 'pt.read_table("patients.csv")', FORMULA)
    expected = by_statsmodels("days * ward + np.log(age)", table)
    assert f"N = {expected.nobs:,.0f}" in shown and "readmitted = yes" in shown
    assert f"G = {expected.llr:.1f}" in shown
    held_out = float(re.search(r"held out (\S+)", shown)[1])
    assert held_out == pytest.approx(expected.prsquared, abs=0.002)


def test_the_lesson_runs_on_a_tiny_separated_file_with_one_predictor(tmp_path):
    pd.DataFrame({"dose": range(8), "died": [0] * 5 + [1] * 3}).to_stata(tmp_path / "mice.dta")
    shown = run_lesson(tmp_path, 'pt.read_table("mice.dta")', "died ~ dose")
    null_deviance = -2 * (5 * np.log(5 / 8) + 3 * np.log(3 / 8))
    assert f"G = {null_deviance:.1f}" in shown and "data were separated" in shown


def test_unticking_a_term_keeps_the_rows_and_an_interaction_keeps_its_parts():
    table = patients(900)
    explorer = pt.explore.predictors(pt.logistic(FORMULA, table))
    ticks = {control.description: control for control in explorer.controls.values()}
    ticks["np.log(age)"].value = False  # the only column with missing values
    assert "N = 800" in explorer.caption
    expected = by_statsmodels("days * ward", table).prsquared
    assert f"was {expected:.3f}".replace("0.", ".") in explorer.caption
    ticks["ward"].value = False
    assert "days in ward:ward needs ward" in explorer.caption
    ticks["days in ward:ward"].value = False
    expected = by_statsmodels("days", table).prsquared
    assert f"was {expected:.3f}".replace("0.", ".") in explorer.caption
