"""Turn Markdown with maths into HTML that needs no script or network, and holds no raw HTML."""

import html
import re
from contextlib import suppress
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import mistune
from latex2mathml.converter import convert_to_element
from markupsafe import Markup

# A formula's own attributes could otherwise carry a link or a style.
MATHML_ATTRIBUTES = {
    *("accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness"),
    *("mathvariant", "movablelimits", "stretchy", "width"),
}
INLINE_MATHS = r"\$\$(?P<display>[\s\S]+?)\$\$|\$(?P<inline>[^$]+?)\$"
# Jupyter typesets these without dollar signs.
DISPLAYED = re.compile(
    r"\$\$([\s\S]+?)\$\$|\\begin\{((?:equation|align)\*?)\}([\s\S]+?)\\end\{\2\}"
)
# A macro can expand without end.
MACRO = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|let|DeclareMathOperator)\b")
LONGEST = 20_000


class Renderer(mistune.HTMLRenderer):
    """Shows a link as text, and an image only if it was pasted into the cell."""

    def __init__(self, pictures: dict[str, str]) -> None:
        super().__init__(escape=True)
        self.pictures = pictures

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return f"{text} ({html.escape(url)})"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        picture = self.pictures.get(unquote(url).removeprefix("attachment:"))
        if picture is None:
            return f"[an image that is not in the notebook: {html.escape(url[:200])}]"
        return f'<img alt="a pasted image" src="{html.escape(picture)}">'

    def maths(self, tex: str, display: str) -> str:
        """A formula as MathML, or as its source if it does not convert."""
        if not MACRO.search(tex):
            with suppress(Exception):  # the converter has a class for each kind of mistake
                known = re.sub(r"(\\(?:begin|end))\{aligned\}", r"\1{align*}", tex)
                return _mathml(convert_to_element(known, display=display))
        return f"<code>{html.escape(tex)}</code>"


def _mathml(element: Element) -> str:
    attributes = "".join(
        f' {name}="{html.escape(value)}"'
        for name, value in element.attrib.items()
        if name in MATHML_ATTRIBUTES
    )
    text = html.escape(html.unescape(element.text or ""))
    if element.tag == "mi" and text in ("ln", "log", "exp"):  # an operator has space round it
        return f'<mo lspace="0.17em" rspace="0.17em">{text}</mo>'
    return f"<{element.tag}{attributes}>{text}{''.join(map(_mathml, element))}</{element.tag}>"


def _parse_maths(
    parser: mistune.InlineParser, match: re.Match[str], state: mistune.InlineState
) -> int:
    tex, display = (match["display"], "block") if match["display"] else (match["inline"], "inline")
    state.append_token({"type": "maths", "raw": tex, "attrs": {"display": display}})
    return match.end()


def _on_one_line(formula: re.Match[str]) -> str:
    """A displayed formula's lines may begin with - or =, which Markdown would take for its own."""
    tex = formula[1] or rf"\begin{{aligned}}{formula[3]}\end{{aligned}}"
    return "$$" + tex.replace("\n", " ") + "$$"


def render(text: str, pictures: dict[str, str] | None = None) -> Markup:
    """HTML for a Markdown cell. One that is too long or too tangled is shown as it was typed."""
    markdown = mistune.create_markdown(renderer=Renderer(pictures or {}), plugins=["table"])
    markdown.inline.register("maths", INLINE_MATHS, _parse_maths, before="link")
    if len(text) <= LONGEST:
        with suppress(RecursionError):
            return Markup(markdown(DISPLAYED.sub(_on_one_line, text)))
    return Markup("<pre>{}</pre>").format(text)


def render_line(text: str) -> Markup:
    """HTML for a heading's text, in which a leading number does not start a list."""
    return Markup(render(f"# {text}").strip().removeprefix("<h1>").removesuffix("</h1>"))
