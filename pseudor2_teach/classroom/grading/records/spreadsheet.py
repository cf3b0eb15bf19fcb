"""CSV as spreadsheets open and save it, in which text never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from .store import write_whole

FORMULA = r"(?=\s*[=+\-@])"


def write_rows(
    path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]], delimiter: str = ","
) -> None:
    """Write a table, with the byte-order mark that tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow([_cell(column) for column in columns])
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    write_whole(path, ["\ufeff", text.getvalue()])


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:g}"
    # An Excel that splits lines at semicolons would start a new cell after one.
    return re.sub(f"(^|[;\t\r\n]){FORMULA}", r"\1'", str(value or ""))


def read_rows(path: Path, required: Sequence[str]) -> tuple[str, dict[int, dict[str, str]]]:
    """A table's delimiter, and its rows by their number in a spreadsheet."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(
            f"{path} is not in UTF-8, as happens with Excel's plain “CSV”. Open it in Excel, "
            "and save it as “CSV UTF-8”. Your marks are still in it."
        ) from error
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    try:
        header, *lines = list(
            csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
        ) or [[]]
    except csv.Error as error:
        raise ValueError(f"{path} is not valid CSV ({error}). Check its quotes.") from error
    names = [name.strip() for name in header]
    names = [name.lower() if name.lower() in required else name for name in names]
    names = [name or f"column {number}" for number, name in enumerate(names, 1)]
    for name in (*required, *names):
        if names.count(name) != 1:
            raise ValueError(f"The first row of {path} must name the column {name!r} once.")
    rows = {}
    for number, line in enumerate(lines, 2):
        cells = [re.sub(f"(^|[;\t\r\n])'{FORMULA}", r"\1", cell).strip() for cell in line]
        if any(cells[len(names) :]):
            raise ValueError(
                f"{path}, row {number}, has more cells than there are headings. "
                f"Put quotes round a value that holds {delimiter!r}."
            )
        if any(cells):
            rows[number] = dict(zip(names, cells + [""] * len(names), strict=False))
    return delimiter, rows
