"""Written answers as HTML: maths is typeset, and the student's text stays text."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from pseudor2_teach.classroom.grading.records.markup import render

RED = "data:image/png;base64,AAAA"
HARMLESS = ("p", "pre", "code", "blockquote", "div", "a", "img")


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
        '<img src="https://example.org/a.png" srcset="b.png" onerror="alert(1)">',
        '<div style="background:url(a.png);position:fixed">x</div><style>p{}</style>',
        '<iframe src="a.html"></iframe><link rel="stylesheet" href="a.css"><video src="a.mp4">',
        '<meta http-equiv="refresh" content="0;a.html"><svg onload="alert(1)"></svg>',
        "> " * 5000 + "<script>",
        "<script>" * 5000,
    ],
)
def test_a_students_text_cannot_run_or_load_anything(text):
    for tag in parsed(text).find_all():
        assert tag.name in HARMLESS or tag.name.startswith("m") and tag.name != "meta"
        assert not any(name.startswith("on") for name in tag.attrs)
        assert not tag.get("href") and not tag.get("style")
        assert tag.get("src", "data:image/").startswith("data:image/")


@pytest.mark.parametrize(
    "text",
    [
        "![](attachment:é.png)",
        "![](attachment:%C3%A9.png)",
        '<img src="attachment:é.png" width="300">',
        f"![plot]({RED})",
        f'<img src="{RED}">',
    ],
)
def test_a_pasted_picture_is_shown(text):
    assert parsed(text, {"é.png": RED}).img["src"] == RED


@pytest.mark.parametrize(
    ("text", "selector", "shown"),
    [
        ("R<sup>2</sup>", "sup", "2"),
        ("a<br>b", "p:has(br)", "ab"),
        ("~~no~~ yes", "del", "no"),
        (r"so \(x_1\)", "msub", "x1"),
        (r"so \\(x_1\\)", "msub", "x1"),
        ("\\begin{gather}a \\\\ b\\end{gather}", "mtr:nth-child(2)", "b"),
        (r"$$a \\ b$$", "mtr:nth-child(2)", "b"),
        ("| a |\n|---|\n| $x^2$ |", "td msup", "x2"),
        (r"`\(x\)` and `$y$`", "code", r"\(x\)"),
    ],
)
def test_markup_is_as_in_jupyterlab(text, selector, shown):
    assert parsed(text).select_one(selector).text == shown


def test_the_marker_sees_all_that_was_written(course, master, quick_marking):
    notebook = master.blank()
    cells = {cell.id: cell for cell in notebook.cells}
    cells["ask-verdict"].source += "\n\nTyped under the question."
    picture = {"source": "![](attachment:image.png)"}
    cells["verdict"].update(picture, attachments={"image.png": {"image/png": "AAAA"}})
    outputs = [
        new_output("stream", text="p = 0.0123"),
        new_output("display_data", {"image/png": "CCCC"}),
    ]
    notebook.cells += [
        new_markdown_cell(**picture, attachments={"image.png": {"image/png": "BBBB"}}),
        new_code_cell("print(1)", outputs=outputs),
    ]
    course.hand_in("a.ipynb", notebook)
    course.grade()
    course.enter("a", "verdict", mark="1", comment=r"Compare with $\chi^2_1$.")
    course.grade()
    for name in ("written/verdict.html", "feedback/a.html"):
        page = BeautifulSoup(course.page(name), "html.parser")
        assert [image["src"][-4:] for image in page("img")] == ["AAAA", "BBBB", "CCCC"]
        assert "Typed under the question." in page.text and "p = 0.0123" in page.text
    assert page.select_one(".comment msubsup").text == "χ12"
