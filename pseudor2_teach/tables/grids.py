"""Find the table among the cells of a text file or a sheet: its header, its rows, and no more."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from .._text import decode

TITLE_LINES = 30  # how far down the header may be
FOOTER = re.compile(
    r"((grand )?totals?|sum|summe|gesamt|average|mean|median|sd|min|max)\W*|(source|notes?):.*",
    re.I,
)
NUMBER = re.compile(r"[-+]?\d[\d.,]*")
AS_TYPED = {"header": None, "dtype": object, "keep_default_na": False}


def text_grid(path: Path, sep: str | None, encoding: str | None) -> tuple[pd.DataFrame, str]:
    """Return a text file's cells from its header down, by row number, and its separator."""
    if (decoded := decode(path.read_bytes(), encoding)) is None:
        raise ValueError(
            f"{path.name} is not text in {encoding or 'Unicode or a Western alphabet'}. Save it as "
            "“CSV UTF-8”, or name its `encoding`, such as 'cp1251'. If it is a workbook, or from "
            "SPSS, Stata or SAS, give it the ending of its format."
        )
    text = str(decoded)
    lines = list(islice(io.StringIO(text, newline=None), TITLE_LINES + 50))
    for skipped in range(min(TITLE_LINES, len(lines))):
        with suppress(ValueError, csv.Error):
            if found := _separator(lines[skipped:], sep):
                break
    else:
        raise ValueError(
            f"Found no table in the first {TITLE_LINES} rows of {path.name}. It needs a row of "
            "column names, and rows of data below it. If it has those, pass its separator as sep=."
        )
    file = io.StringIO(text, newline=None)
    for _ in range(skipped):
        file.readline()
    header, *rows = filter(
        None, csv.reader(lines[skipped:], delimiter=found, skipinitialspace=True)
    )
    try:
        # One spare column takes R's row names, or a separator at the end of each line.
        layout = {"sep": r"\s+" if found == " " else found, "names": range(len(header) + 1)}
        grid = pd.read_csv(
            file,
            index_col=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            **layout,
            **AS_TYPED,
        )
    except pd.errors.ParserError as error:
        raise ValueError(
            f"{path.name} has a row with more cells than headings, or an unclosed quote. Counting "
            f"its header as line 1: {str(error).rpartition('error: ')[2].strip()}"
        ) from None
    if all(len(row) > len(header) for row in rows) and any(row[-1] for row in rows):
        grid.iloc[0] = ["", *grid.iloc[0, :-1]]  # R's write.table gives the row names no heading
    return grid.set_axis(grid.index + skipped + 1), found


def _separator(lines: list[str], sep: str | None) -> str | None:
    """Return the separator that pandas finds in the first line, if that line heads a table."""
    if not lines[0].strip() or lines[0].startswith("sep="):
        return None
    if sep is None:
        line = lines[0].lstrip(" ")
        first = pd.read_csv(io.StringIO(line), sep=None, engine="python", **AS_TYPED).iat[0, 0]
        sep = line.replace('"', "").removeprefix(first.replace('"', ""))[:1]
    if not re.fullmatch(r"[^\w\n]", sep):
        return None
    header, *rows = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    # Rows may leave off their last blanks, unless spaces separate them: a title has spaces too.
    least = len(header) if sep == " " else max(2, len(header) / 2)
    long_enough = 2 * sum(len(row) >= least for row in rows) > sum(map(bool, rows))
    if rows and all(len(row) == len(header) + 1 and row[-1] for row in rows[:3]):
        header = ["", *header]
    return sep if long_enough and _is_header(header, rows) else None


def _is_header(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row names the columns that the rows below it fill. A title names fewer."""

    def filled(cells: list[str]) -> list[int]:
        return [j for j, cell in enumerate(cells) if cell.strip()]

    named, rows = filled(row), [cells for cells in below if filled(cells)]
    if len(named) < 2 or not rows:
        return False
    has_numbers = [any(map(NUMBER.fullmatch, map(str.strip, cells))) for cells in (row, *rows[:2])]
    if has_numbers == [True, False, True]:  # such as "Deaths, 2020", above the real header
        return False
    counts = Counter(j for cells in rows for j in filled(cells))
    used = sorted(j for j, count in counts.items() if 2 * count > len(rows))
    # A saved index has no name, and is the first column. A wide table may have a few more such.
    return 5 * len(set(used[1:]) - set(named)) < max(len(used), 1)


def spreadsheet_grid(path: Path, sheet: str | None) -> pd.DataFrame:
    """Return a sheet's cells from its header down, by row number."""
    from python_calamine import CalamineError

    try:
        sheets = pd.read_excel(path, sheet_name=None, engine="calamine", **AS_TYPED)
    except CalamineError as error:
        raise ValueError(f"{path.name} is not a readable workbook ({error}).") from None
    filled = [name for name, grid in sheets.items() if not grid.empty]
    if sheet not in filled and (sheet is not None or len(filled) != 1):
        names = ", ".join(map(repr, filled)) or "none"
        raise ValueError(
            f"The sheets of {path.name} that hold data are: {names}. Choose with sheet=."
        )
    grid = sheets[sheet or filled[0]]
    rows = grid.head(TITLE_LINES + 50).map(str).to_numpy().tolist()
    for skipped in range(min(TITLE_LINES, len(rows))):
        if _is_header(rows[skipped], rows[skipped + 1 :]):
            return grid.set_axis(grid.index + 1).iloc[skipped:]
    raise ValueError(
        f"Found no row of column names in the first {TITLE_LINES} rows of {path.name}."
    )


def trim_to_table(grid: pd.DataFrame, file: str) -> pd.DataFrame:
    """Name the columns, and leave out empty rows and columns, repeated headers and footnotes."""
    header, body = grid.iloc[0], grid.iloc[1:]
    if len(body) > 1 and '"ImportId"' in str(body.iat[1, 0]):  # Qualtrics has three header rows
        body = body.iloc[2:]
    filled = body != ""
    names = pd.Series([" ".join(str(name).split()) for name in header], grid.columns)
    kept = filled.any() | (names != "")
    names, body, filled = names[kept], body.loc[:, kept], filled.loc[:, kept]
    if names.iloc[-1] == "" and 2 * filled.iloc[:, -1].sum() < len(body):
        raise ValueError(
            f"Row {filled.iloc[:, -1].idxmax()} of {file} has more cells than there are headings. "
            "Put quotes round any value that holds the separator, or name the last column."
        )
    if (repeated := names[names.duplicated() & (names != "")]).any():
        raise ValueError(f"Row {grid.index[0]} of {file} names two columns {repeated.iloc[0]!r}.")
    if names.str.fullmatch(r"[-+]?[\d.,]*").all():
        raise ValueError(f"Row {grid.index[0]} of {file} holds numbers. Add a row of column names.")
    counts = filled.sum(axis=1)
    body = body[(counts > 0) & (body != header[kept]).any(axis=1)]
    end = len(body)
    while end > 1 and _is_footer(body.iloc[end - 1], body.iloc[: end - 1]):
        end -= 1
    return body.iloc[:end].set_axis([name or f"Unnamed: {j}" for j, name in names.items()], axis=1)


def _is_footer(row: pd.Series, above: pd.DataFrame) -> bool:
    """Whether a last row is a summary of the others, or a remark below the table."""
    cells = row[row != ""].astype(str).str.strip()
    first = cells.iloc[0]
    if row.iloc[0] == "" and len(above) > 3 and len(cells) > 1:  # sums may have no label
        sums = (pd.to_numeric(above[j], errors="coerce").sum() for j in cells.index)
        values = pd.to_numeric(cells, errors="coerce")
        return all(
            value > 1 and np.isclose(value, total)
            for value, total in zip(values, sums, strict=True)
        )
    if first in above[cells.index[0]].head(20).values:
        return False
    return bool(
        FOOTER.fullmatch(first) or (len(cells) == 1 and re.search(r"[^\W\d]{2}.* \S", first))
    )
