"""Lay out a report's words and tables, as HTML in a notebook and as text elsewhere."""

import textwrap
from dataclasses import dataclass

import jinja2
import pandas as pd
from markupsafe import Markup, escape

from .._text import Printable


def _literal(text: str) -> Markup:
    """Escape text for HTML. MathJax does not pair delimiters that sit in different elements."""
    for delimiter in "$\\":
        text = escape(text).replace(delimiter, Markup("<span>{}</span>").format(delimiter))
    return Markup(text)


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__), autoescape=True, trim_blocks=True
)
_TEMPLATES.filters["literal"] = _literal


@dataclass(frozen=True, eq=False)
class Report(Printable):
    """What `report` returns. `sentence` is ready to paste into a paper."""

    title: str
    facts: list[str]
    notes: tuple[str, ...]
    tables: list[pd.DataFrame]
    sentence: str

    def __repr__(self) -> str:
        def wrap(text: str) -> str:
            return textwrap.fill(text, 88, break_on_hyphens=False)

        head = [self.title, wrap("; ".join(self.facts)), *(wrap(f"Note: {n}") for n in self.notes)]
        tables = (table.to_string() for table in self.tables)
        return "\n\n".join(["\n".join(head), *tables, wrap(self.sentence)])

    def _repr_html_(self) -> str:
        return _TEMPLATES.get_template("card.html").render(vars(self))
