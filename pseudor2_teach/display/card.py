"""Lay out a report's words and tables, as HTML in a notebook and as text elsewhere."""

import re
import textwrap
from dataclasses import dataclass

import jinja2
import pandas as pd
from markupsafe import Markup, escape

from .._text import Printable
from .number_formats import degrees, fixed, p_value, with_limits


def _literal(text: str) -> Markup:
    """Escape text for HTML. MathJax does not pair delimiters that sit in different elements."""
    for delimiter in "$\\":
        text = escape(text).replace(delimiter, Markup("<span>{}</span>").format(delimiter))
    return Markup(text)


def _with_italics(text: str) -> Markup:
    """Escape a sentence, and set its statistical symbols in italics, as APA style does."""
    return Markup(re.sub(r"\b[NpRF](?=[²(]| = | &lt; )", r"<i>\g<0></i>", str(_literal(text))))


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__), autoescape=True, trim_blocks=True
)
_TEMPLATES.filters |= {"literal": _literal, "with_italics": _with_italics}


@dataclass(frozen=True, eq=False)
class Report(Printable):
    """What `report` returns. `sentence` is ready to paste into a paper, and `tables` to export."""

    title: str
    facts: list[str]
    verdict: str
    notes: tuple[str, ...]
    tables: dict[str, pd.DataFrame]
    level: float
    sentence: str

    def _as_text(self) -> list[pd.DataFrame]:
        """Return the tables as they are shown: rounded, and with each interval in one cell."""
        shown = []
        for name, table in self.tables.items():
            rows = [FORMATS[name](row, f"{100 * self.level:g}% CI") for _, row in table.iterrows()]
            kept = [label for label, row in zip(table.index, rows, strict=True) if row]
            cells = pd.DataFrame(filter(None, rows), kept).rename_axis(columns=table.index.name)
            shown += [cells] if kept else []
        return shown

    def __repr__(self) -> str:
        def wrap(text: str) -> str:
            whole = re.sub(r" ([=<]) ", "\0\\1\0", text)  # so that "N = 32" stays on one line
            return textwrap.fill(whole, 88, break_on_hyphens=False).replace("\0", " ")

        head = [self.title, wrap("; ".join(self.facts)), *(wrap(f"Note: {n}") for n in self.notes)]
        tables = (table.to_string() for table in self._as_text())
        return "\n\n".join(["\n".join(head), wrap(self.verdict), *tables, wrap(self.sentence)])

    def _repr_html_(self) -> str:
        return _TEMPLATES.get_template("card.html").render(vars(self), tables=self._as_text())


def _span(low: str, high: str) -> str:
    return low if low == "–" else f"{low} to {high}"


def _index_cells(row: pd.Series, ci: str) -> dict[str, str]:
    cells = {"Estimate": fixed(row["Estimate"])}
    if "Lower" in row:
        cells[ci] = _span(fixed(row["Lower"]), fixed(row["Upper"]))
    return cells | ({"Ceiling": fixed(row["Ceiling"])} if "Ceiling" in row else {})


def _test_cells(row: pd.Series, _: str) -> dict[str, str]:
    df = ", ".join(map(degrees, row.filter(like="df").dropna()))
    return {"Statistic": fixed(row["Statistic"], 2), "df": df, "p": p_value(row["p"])}


def _coefficient_cells(row: pd.Series, ci: str) -> dict[str, str]:
    ratio = next((name for name in row.index if name.endswith("ratio")), None)
    if ratio and pd.isna(row[ratio]) and pd.notna(row["B"]):
        return {}  # an intercept
    value, low, high = with_limits(row[ratio or "B"], row["Lower"], row["Upper"], bool(ratio))
    return {ratio or "Coefficient": value, ci: _span(low, high), "p": p_value(row["p"])}


FORMATS = {"indices": _index_cells, "tests": _test_cells, "coefficients": _coefficient_cells}
