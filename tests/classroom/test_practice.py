import math

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from course import other_forms

import pseudor2_teach as pt
from pseudor2_teach.classroom.practice.feedback import all_questions

every_question = pytest.mark.parametrize("label", all_questions())


@every_question
def test_right_answer_passes_in_any_form(label):
    question = all_questions()[label]
    for answer in [question.right, *other_forms(question)]:
        assert pt.check(label, answer), answer


@every_question
def test_each_known_mistake_is_named(label):
    mistakes = all_questions()[label].mistakes
    assert mistakes
    for answer, reason in mistakes.items():
        feedback = pt.check(label, answer)
        assert not feedback
        assert feedback.message == reason


@every_question
def test_no_answer_raises(label):
    for blank in (..., None, "", "..."):
        assert pt.check(label, blank).verdict == "Not answered."
    for nonsense in (
        "what?",
        "1 +",
        "1/0",
        "sqrt(-1)",
        "1,234",
        {},
        object(),
        [1, 2],
        math.nan,
        print,
        "zz",
        np.eye(2),
    ):
        assert not pt.check(label, nonsense)


@pytest.mark.parametrize(
    "answer",
    [
        "5/8",
        "ln(e^5) / 8",
        "6.25e-1",
        "62.5%",
        "0,625",
        " .625",
        0.62,
        0.63,
        np.float32(0.625),
        sp.Rational(5, 8),
    ]
    + [pd.Series([0.625])],
)
def test_numbers_as_people_give_them(answer):
    assert pt.check("07.1", answer)


@pytest.mark.parametrize(
    ("factor", "word"), [(-1, "sign"), (0.5, "factor of 2"), (1 / math.log(2), "base")]
)
def test_usual_slips_are_named_for_any_number(factor, word):
    assert word in pt.check("07.2", 3600 * factor).message


@pytest.mark.parametrize(
    "answer", ["(2M(1-r))^0.5", "sqrt(2M - 2Mr)", "d = np.sqrt(2*m - 2*m*r)", "√(2·M·(1 − r))"]
)
def test_formulas_as_people_give_them(answer):
    assert pt.check("08.3", answer)


def test_a_comma_in_a_bare_number_is_named():
    assert "comma" in pt.check("07.2", 3, 600).message


def test_an_unknown_question_is_an_error():
    with pytest.raises(ValueError, match="99.9"):
        pt.check("99.9", 1)
