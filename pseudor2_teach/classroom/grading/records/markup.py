"""Render Markdown as JupyterLab does, into HTML that runs no script and loads nothing.

nbconvert's renderer makes the HTML, maths becomes MathML, and nh3 then removes whatever is unsafe.
"""

import html
import re
from contextlib import suppress
from urllib.parse import quote, unquote

import nh3
from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

LONGEST = 20_000  # characters, besides pictures
MATHML = (
    "math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mroot mrow mspace msqrt "
    "mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"
)
MATHML_ATTRIBUTES = (
    "accent columnalign display displaystyle fence form linethickness lspace mathcolor mathvariant "
    "movablelimits notation rspace stretchy width"
)
MACRO = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|let|DeclareMathOperator)\b")
CODE_OR_BRACKETED_MATHS = re.compile(r"(?<!`)(`+)(?!`)(?s:.+?)\1|(?<!\\)\\\((.+?)\\\)")
PICTURE = re.compile(r"data:image/(?:png|jpe?g|gif|webp|svg\+xml);base64,[\w+/=\s]+")
ELSEWHERE = "data:image/svg+xml," + quote(
    '<svg xmlns="http://www.w3.org/2000/svg" width="290" height="22"><text y="16" '
    'font-family="sans-serif">[an image that is not in the notebook]</text></svg>'
)
# MathJax's environments, as those that the MathML converter knows.
ENVIRONMENTS = {
    r"(?:aligned|align|eqnarray|flalign)\*?": "align*",
    r"(?:gathered|gather|equation|multline|displaymath)\*?": "matrix",
}


class _Renderer(IPythonRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f'<img alt="{html.escape(text)}" src="{html.escape(url)}">'  # resolved by `render`

    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        lines = rf"\begin{{gather}}{body}\end{{gather}}"
        return _mathml(lines if r"\\" in body and r"\begin" not in body else body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")


def _mathml(tex: str, display: str) -> str:
    """Return a formula as MathML or, if it does not convert, as it was typed."""
    known = tex
    for names, name in ENVIRONMENTS.items():
        known = re.sub(rf"(\\(?:begin|end))\{{{names}\}}", rf"\1{{{name}}}", known)
    if not MACRO.search(tex):  # which could expand without end
        with suppress(Exception):  # the converter has a class for each kind of mistake
            maths = convert(known.replace("<", r"\lt ").replace(">", r"\gt "), display=display)
            maths = (
                maths.replace("<mtable", '<mtable displaystyle="true"') if known != tex else maths
            )
            return re.sub(
                r"<mi>(ln|log|exp)</mi>", r'<mo lspace="0.17em" rspace="0.17em">\1</mo>', maths
            )
    return f"<code>{html.escape(tex)}</code>"


def render(text: str, pictures: dict[str, str] | None = None, allow_html: bool = True) -> Markup:
    """Return HTML for a Markdown cell. One that is too long or too tangled is shown as typed."""
    pictures = dict(pictures or {})

    def set_aside(picture: re.Match[str]) -> str:
        pictures[name := f"inline-{len(pictures)}"] = picture[0].strip()
        return f"attachment:{name}"

    def safe_value(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            address = pictures.get(unquote(value).removeprefix("attachment:"), "")
            return address if PICTURE.fullmatch(address) else ELSEWHERE
        return None if attribute == "href" and not re.match("https?:|mailto:", value) else value

    source = PICTURE.sub(set_aside, text)
    if len(source) <= LONGEST:
        source = CODE_OR_BRACKETED_MATHS.sub(lambda m: f"${m[2]}$" if m[2] else m[0], source)
        with suppress(RecursionError):
            renderer = _Renderer(escape=not allow_html, exclude_anchor_links=True)
            return Markup(
                nh3.clean(
                    MarkdownWithMath(renderer=renderer).render(source),
                    tags=nh3.ALLOWED_TAGS - {"area", "map"} | {"font", *MATHML.split()},
                    attributes=nh3.ALLOWED_ATTRIBUTES
                    | {"*": {"style"}, "font": {"color"}}
                    | dict.fromkeys(MATHML.split(), set(MATHML_ATTRIBUTES.split())),
                    attribute_filter=safe_value,
                    url_schemes={"attachment", "data", "file", "http", "https", "mailto"},
                    filter_style_properties={
                        "color",
                        "background-color",
                        "font-weight",
                        "text-align",
                    },
                )
            )
    return Markup("<pre>{}</pre>").format(source)


def render_line(text: str) -> Markup:
    """Return HTML for a heading's text, in which a leading number does not start a list."""
    return Markup(render(f"# {text}").strip().removeprefix("<h1>").removesuffix("</h1>"))
