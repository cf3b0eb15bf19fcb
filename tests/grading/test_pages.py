"""Written answers as HTML: maths is typeset, and the student's text stays text."""

import pytest
from bs4 import BeautifulSoup

from pseudor2_teach.classroom.grading.records.markup import render


def parsed(text, pictures=None):
    return BeautifulSoup(render(text, pictures), "html.parser")


def test_maths_is_typeset_without_a_script():
    page = parsed("So $a_1 * b_1 < c * d$ and\n$$\n\\frac{G}{N}\n- 1\n$$")
    assert [math["display"] for math in page("math")] == ["inline", "block"]
    assert page.math.text == "a1*b1<c*d"
    assert page.mfrac.text == "GN"


@pytest.mark.parametrize("name", ["equation", "align*"])
def test_an_environment_needs_no_dollar_signs(name):
    page = parsed(f"\\begin{{{name}}}\n\\frac{{G}}{{N}}\n= 3 \\ln 2\n\\end{{{name}}}")
    assert (page.math["display"], page.mfrac.text) == ("block", "GN")
    assert page.find("mo", string="ln")["rspace"]


@pytest.mark.parametrize("tex", [r"\left( x_", r"\def\a{\a\a}\a"])
def test_a_formula_that_does_not_convert_is_shown_as_typed(tex):
    assert parsed(f"${tex}$").code.text == tex


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<div onclick='alert(1)'>\n\nx</div>",
        "[x](javascript:alert(1)) ![x](picture.png) <img src=x>",
        r"$\text{<script>alert(1)</script>}$ $\text{&lt;script&gt;}$",
        r"$\href{javascript:alert(1)}{x}$ $\style{position:fixed}{x}$",
        '```"><script>\nx\n```',
        "> " * 5000 + "<script>",
        "<script>" * 5000,
    ],
)
def test_no_html_of_the_students_reaches_a_page(text):
    for tag in parsed(text).find_all():
        assert tag.name in ("p", "pre", "code", "blockquote") or tag.name.startswith("m")
        assert not {"href", "src", "style", "onclick"} & set(tag.attrs)


def test_a_pasted_picture_is_shown():
    address = "data:image/png;base64,AAAA"
    assert parsed("![](attachment:é.png)", {"é.png": address}).img["src"] == address
