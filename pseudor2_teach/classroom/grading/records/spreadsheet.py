"""CSV as spreadsheets open and save it, in which text never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ...._text import decode

FORMULA = r"(?=\s*[=+\-@])"
DELIMITERS = ",;\t"


def as_text(value: object) -> str:
    """Return a cell that a spreadsheet will not take for a formula."""
    if isinstance(value, int | float):
        return f"{value:g}"
    # An Excel that splits lines at semicolons would start a new cell after one.
    return re.sub(f"(^|[;\t\r\n]){FORMULA}", r"\1'", str(value or ""))


def csv_bytes(lines: Iterable[Sequence[str]], delimiter: str = ",") -> bytes:
    """Return a CSV file, with the byte-order mark that tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(lines)
    return text.getvalue().encode("utf-8-sig", "replace")


def table_bytes(
    columns: Sequence[str], rows: Iterable[Mapping[str, object]], delimiter: str = ","
) -> bytes:
    lines = [columns, *([row.get(column) for column in columns] for row in rows)]
    return csv_bytes(([as_text(cell) for cell in line] for line in lines), delimiter)


class SavedFile(NamedTuple):
    """A CSV file's text, and whether its encoding can hold every character."""

    path: Path
    text: str
    is_unicode: bool

    @classmethod
    def of(cls, content: bytes, path: Path) -> "SavedFile":
        if (decoded := decode(content)) is None:
            raise ValueError(f"{path} is not Unicode text. Save it as “CSV UTF-8”.")
        return cls(path, str(decoded), decoded.encoding.startswith("utf"))

    def lines(self, delimiter: str, skip: int = 0) -> list[list[str]]:
        text = io.StringIO(self.text, newline="")
        for _ in range(skip):
            text.readline()
        try:
            return list(csv.reader(text, delimiter=delimiter, strict=True))
        except csv.Error as error:
            raise ValueError(
                f"{self.path} is not valid CSV ({error}). Check its quotes."
            ) from error


class Rows(NamedTuple):
    """A table's rows, by their number in a spreadsheet, and how it was saved."""

    rows: dict[int, dict[str, str]]
    delimiter: str
    is_unicode: bool


def read_rows(content: bytes, path: Path, required: Sequence[str]) -> Rows:
    """Read a table whose header names the required columns. Lines above the header are skipped."""
    file = SavedFile.of(content, path)
    top = io.StringIO(file.text, newline="").readlines()[:20] or [""]
    header_line = max(
        top, key=lambda line: len(set(required) & set(re.findall(r"\w+", line.lower())))
    )
    skipped, delimiter = top.index(header_line), max(DELIMITERS, key=header_line.count)
    header, *lines = file.lines(delimiter, skipped) or [[]]
    names = [name.strip() for name in header]
    names = [name.lower() if name.lower() in required else name for name in names]
    names = [name or f"column {number}" for number, name in enumerate(names, 1)]
    for name in (*required, *names):
        if names.count(name) != 1:
            raise ValueError(f"The header of {path} must name the column {name!r} once.")
    rows = {}
    for number, line in enumerate(lines, skipped + 2):
        cells = [re.sub(f"(^|[;\t\r\n])'{FORMULA}", r"\1", cell).strip() for cell in line]
        if any(cells[len(names) :]):
            raise ValueError(
                f"{path}, row {number}, has more cells than there are headings. "
                f"Put quotes round a value that holds {delimiter!r}."
            )
        if any(cells):
            rows[number] = dict(zip(names, cells + [""] * len(names), strict=False))
    return Rows(rows, delimiter, file.is_unicode)
