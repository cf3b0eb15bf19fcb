"""One notebook at a time: what earns marks, which accidents cost none, and what feedback says."""

import copy
from dataclasses import replace

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from pseudor2_teach.classroom.grading import Marker, sandbox_available
from pseudor2_teach.classroom.grading.execution.session import Session

FULL = {"mcfadden": 2, "statistic": 1, "cox-snell": 3}
CONSTANT = {"mcfadden-answer": "def mcfadden(a, b):\n    return 0.25"}


def at(notebook, name):
    return [cell.id for cell in notebook.cells].index(name)


def duplicate(notebook, name, offset=1, **changes):
    index = at(notebook, name)
    twin = copy.deepcopy(notebook.cells[index])
    twin.update(id="twin", **changes)
    notebook.cells.insert(index + offset, twin)


def add(notebook, after, source, make=new_code_cell):
    notebook.cells.insert(at(notebook, after) + 1, make(source))


def strip(notebook, *keys):
    for cell in notebook.cells:
        for key in keys:
            del cell[key]


def retype(notebook):
    add(notebook, "ask-statistic", notebook.cells.pop(at(notebook, "statistic-answer")).source)


def answer_under_the_test(notebook):
    answer = notebook.cells[at(notebook, "statistic-answer")]
    add(notebook, "statistic", answer.source)
    answer.source = STUB


def import_in_the_locked_cell(notebook):
    notebook.cells[at(notebook, "setup")].source += "\nfrom operator import mul"
    notebook.cells[at(notebook, "statistic-answer")].source = "statistic = mul(2, 9.5)"


def keep_only_answers(notebook):
    notebook.cells = [cell for cell in notebook.cells if cell.id.endswith("-answer")]


STUB = (
    '# YOUR CODE HERE\nraise NotImplementedError("Not answered yet: put your code in this place.")'
)
BLANK_MCFADDEN = "def mcfadden(ll_null, ll_full):\n    " + STUB.replace("\n", "\n    ")
ACCIDENTS = {
    "duplicated answer": lambda nb: duplicate(nb, "mcfadden-answer"),
    "blank copy of an answer": lambda nb: duplicate(nb, "mcfadden-answer", source=BLANK_MCFADDEN),
    "earlier attempt": lambda nb: duplicate(nb, "statistic-answer", 0, source="statistic = 1"),
    "duplicated test": lambda nb: duplicate(nb, "mcfadden"),
    "deleted test": lambda nb: nb.cells.pop(at(nb, "mcfadden")),
    "deleted set-up": lambda nb: nb.cells.pop(at(nb, "setup")),
    "all but the answers deleted": keep_only_answers,
    "answer retyped in a new cell": retype,
    "answer typed under its test": answer_under_the_test,
    "variable named as a test's module": lambda nb: add(nb, "setup", "checks = 3"),
    "test dragged to the top": lambda nb: nb.cells.insert(0, nb.cells.pop(at(nb, "cox-snell"))),
    "answer made Markdown": lambda nb: nb.cells[at(nb, "statistic-answer")].update(
        cell_type="markdown"
    ),
    "import in a locked cell": import_in_the_locked_cell,
    "metadata lost": lambda nb: strip(nb, "metadata"),
    "metadata and identifiers lost": lambda nb: strip(nb, "metadata", "id"),
    "another kernel": lambda nb: nb.metadata.update(kernelspec={"name": "conda-env-mine-py"}),
    "syntax error": lambda nb: add(nb, "setup", "this is not Python"),
    "magics": lambda nb: nb.cells[at(nb, "statistic-answer")].update(
        source="%%time\n%matplotlib inline\n!echo hello\ndisplay(1)\nstatistic = 19"
    ),
    "warning": lambda nb: add(
        nb,
        "cox-snell-answer",
        "import warnings\nf = cox_snell\ncox_snell = lambda g, n: warnings.warn('hm') or f(g, n)",
    ),
    "input": lambda nb: add(nb, "setup", "input('Name? ')"),
    "exit": lambda nb: add(nb, "setup", "exit()"),
    "sys.exit": lambda nb: add(nb, "setup", "import sys; sys.exit(1)"),
    "closed output": lambda nb: add(nb, "setup", "import sys; sys.stdout.close()"),
    "answer under the stub's raise": lambda nb: nb.cells[at(nb, "mcfadden-answer")].update(
        source=f"{BLANK_MCFADDEN}\n    return 1 - ll_full / ll_null"
    ),
    "flood of output": lambda nb: add(nb, "setup", "for _ in range(3000): print('x' * 10**6)"),
}


def test_the_master_earns_everything_and_the_blank_set_nothing(marker, master, sample):
    assert marker.mark(sample).points == marker.mark(master.answered()).points == FULL
    blank = marker.mark(master.blank())
    assert blank.points == dict.fromkeys(FULL, 0)
    assert set(blank.reasons.values()) == {"Not answered."}
    assert blank.answers == {"ceiling": "", "verdict": ""}


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_an_accident_costs_nothing(marker, master, accident):
    notebook = master.answered()
    ACCIDENTS[accident](notebook)
    assert marker.mark(notebook).points == FULL


@pytest.mark.parametrize(
    "source",
    [
        "import asyncio\nstatistic = await asyncio.sleep(0, 19)",
        "import sys\nstatistic = 19 * (sys.stdout.encoding.lower() == 'utf-8')",
        "statistic = _",
        "statistic = Out[max(Out)]",
        "import getpass\nstatistic = 19 * bool(getpass.getuser())",
    ],
)
def test_what_works_in_jupyter_works_here(marker, master, source):
    notebook = master.answered({"statistic-answer": source})
    add(notebook, "ask-statistic", "2 * 9.5")
    assert marker.mark(notebook).points == FULL


def test_a_column_of_text_leaves_the_student_their_memory(marker, master):
    notebook = master.answered()
    text = "import pandas as pd\npd.Series(['a']).str.upper()\nheld = bytes(800 * 2**20)"
    add(notebook, "setup", text)
    assert marker.mark(notebook).note == ""


def test_an_import_that_only_colab_has_is_noted(marker, master):
    source = "from google.colab import drive\nfrom operator import mul"
    notebook = master.answered({"statistic-answer": "statistic = mul(2, 9.5)"})
    add(notebook, "setup", source)
    result = marker.mark(notebook)
    assert result.points["statistic"] == 0 and "an import that is not installed" in result.note


@pytest.mark.parametrize("line", ["%pip install x", "!pip install x", "!python -m pip install x"])
def test_installing_does_nothing(sample, master, line):
    spy = "started = []\nget_ipython().system_piped = started.append"
    notebook = master.answered({"statistic-answer": f"{line}\nstatistic = 19 - len(started)"})
    add(notebook, "setup", spy)
    with Marker(sample, sandbox=False) as marker:
        assert marker.mark(notebook).points == FULL


@pytest.mark.parametrize(
    "change",
    [{"source": "pass"}, {"cell_type": "raw"}, {"metadata": {"tags": ["skip-execution"]}}],
)
def test_disabling_a_test_earns_nothing(marker, master, change):
    notebook = master.answered(CONSTANT)
    notebook.cells[at(notebook, "mcfadden")].update(change)
    assert marker.mark(notebook).points == FULL | {"mcfadden": 0}


def test_hidden_tests_leave_the_students_variables_alone(marker, master):
    notebook = master.answered({"statistic-answer": "statistic = other"})
    add(notebook, "setup", "other = 19")
    assert marker.mark(notebook).points == FULL


def test_a_hidden_tests_variable_does_not_replace_a_helper_while_it_runs(edited, master):
    hidden = "fit = -80\nassert mcfadden(fit, -40) == 0.5"
    source = f"### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    path = edited(lambda cells, _: cells["mcfadden"].update(source=source))
    answer = "def fit(a, b): return b / a\ndef mcfadden(a, b): return 1 - fit(a, b)"
    with Marker(path, sandbox=sandbox_available()) as marker:
        assert marker.mark(master.answered({"mcfadden-answer": answer})).points == FULL


def test_an_answer_may_take_a_given_or_built_in_name(edited):
    def edit(cells, _):
        cells["setup"].source += "\nstatistic = 0"
        cells["statistic-answer"].source = "statistic = max = 19"
        cells["statistic"].source = "assert statistic == max == 19"

    with Marker(edited(edit), sandbox=sandbox_available()) as marker:
        assert marker.mark(marker.master.answered()).points == FULL
        assert marker.mark(marker.master.blank()).points["statistic"] == 0


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return b / a", "mcfadden(-100, -75) should be 0.25, not 0.75."),
        ("return a / 0", "ZeroDivisionError: division by zero\nIn your line: return a / 0"),
        ("return 0.25", "wrong for other log-likelihoods: you gave …."),
        ("return {-100: 0.25}[a]", "raised KeyError.\nIn your line: return {-100: 0.25}[a]"),
        ("assert a == -100, a; return 0.25", "A hidden test, on other data, failed."),
    ],
)
def test_a_failure_is_explained_without_hidden_data(marker, master, body, reason):
    result = marker.mark(master.answered({"mcfadden-answer": f"def mcfadden(a, b):\n    {body}"}))
    assert result.points == FULL | {"mcfadden": 0}
    assert reason in result.reasons["mcfadden"]
    assert "8642" not in repr(result)


def test_a_later_error_cannot_repeat_what_a_hidden_test_passed_in(marker, master):
    answers = {
        "mcfadden-answer": "seen = []\ndef mcfadden(a, b):\n    seen.append(a); return 1 - b / a",
        "statistic-answer": "raise ValueError(seen)",
    }
    result = marker.mark(master.answered(answers))
    assert "ValueError: [-100]" in result.reasons["statistic"]
    assert "8642" not in repr(result)


def test_a_written_answer_is_found_beside_its_cell(marker, master):
    notebook = master.blank()
    add(notebook, "ceiling", "Below the placeholder.", new_markdown_cell)
    notebook.cells.pop(at(notebook, "verdict"))
    add(notebook, "ask-verdict", "In a new cell.", new_markdown_cell)
    answers = marker.mark(notebook).answers
    assert answers == {"ceiling": "Below the placeholder.", "verdict": "In a new cell."}


def test_a_written_answer_is_found_in_the_questions_own_cell(marker, master):
    notebook = master.blank()
    notebook.cells[at(notebook, "ask-verdict")].source += "\n\nIt does."
    notebook.cells[at(notebook, "ceiling") - 1].source = "An earlier wording."
    assert marker.mark(notebook).answers == {"ceiling": "", "verdict": "It does."}


def test_points_lost_to_another_version_of_the_set_are_noted(marker, master):
    notebook = master.answered({"statistic-answer": "statistic = 21"})
    assert marker.mark(notebook).note == ""
    question = notebook.cells[at(notebook, "ask-statistic")]
    question.source = question.source.replace("60.5", "59.5")
    assert marker.mark(notebook).note.endswith("version of the set: it differs at statistic")
    notebook.cells[at(notebook, "statistic-answer")].source = "statistic = 19"
    assert marker.mark(notebook).note == ""


def test_the_marker_sees_the_students_own_figures(marker, master):
    result = marker.mark(master.answered({"statistic-answer": "statistic = 2.5"}))
    assert result.for_marker == {"ceiling": "", "verdict": "G = 2.5"}


def test_another_set_with_the_same_identifiers_is_the_wrong_set(marker, master):
    notebook = master.answered()
    notebook.metadata.problem_set = "another-set"
    assert marker.mark(notebook).status == "graded"  # only the master's file was renamed
    for cell in notebook.cells[2:]:
        cell.source += "\n# Something else"
    assert marker.mark(notebook).status == "wrong set"


@pytest.fixture(scope="module", params=["sandbox", "no sandbox"])
def hasty(request, sample):
    if request.param == "sandbox":
        request.getfixturevalue("bubblewrap")
    with Marker(sample, sandbox=request.param == "sandbox") as marker:
        marker.runner.timeout = 2
        yield marker


DISASTERS = {
    "loop": ("while True: pass", "time limit"),
    "deaf loop": ("signal.signal(signal.SIGINT, signal.SIG_IGN); time.sleep(600)", "time limit"),
    "crash": ("ctypes.string_at(0)", "crashed"),
    "clean exit": ("os._exit(0)", "crashed"),
    "huge allocation": ("bytearray(2**50)", "memory"),
}


@pytest.mark.parametrize("disaster", DISASTERS)
def test_a_disaster_in_a_test_costs_that_question_only(hasty, master, disaster):
    line, reason = DISASTERS[disaster]
    source = f"import ctypes, os, signal, time\ndef mcfadden(a, b):\n    {line}"
    result = hasty.mark(master.answered({"mcfadden-answer": source}))
    assert result.points == FULL | {"mcfadden": 0}
    assert reason in result.reasons["mcfadden"]


def test_time_spent_waiting_for_a_processor_is_not_charged(hasty, master):
    # As on a machine so busy that this process gets a tenth of a processor: 3 s, against 2 allowed.
    starved = (
        "import time\nfor _ in range(30):\n    end = time.process_time() + 0.01\n"
        "    while time.process_time() < end: pass\n    time.sleep(0.09)\nstatistic = 19"
    )
    assert hasty.mark(master.answered({"statistic-answer": starved})).points == FULL


def test_a_test_that_did_not_run_earns_nothing(marker, master, monkeypatch):
    run = Session.run  # each cell is charged 160 s, and the notebook is allowed 480
    monkeypatch.setattr(Session, "run", lambda *given: replace(run(*given), seconds=160))
    result = marker.mark(master.answered())
    assert result.points == {"mcfadden": 2, "statistic": 0, "cox-snell": 0}
    assert "did not run" in result.reasons["cox-snell"]
