"""Canvas's gradebook export and Moodle's grading worksheet: a class list, and a file to fill in."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..masters.master import Master
from ..submissions.sites import site_id
from .spreadsheet import DELIMITERS, SavedFile, as_text, csv_bytes

NUMBER = r"\d+(?:[.,]\d+)?"


class Member(NamedTuple):
    """A student on the class list: the site's ID for them, their name, and their line's cells."""

    id: str
    name: str
    cells: list[str]


@dataclass(frozen=True)
class Gradebook:
    """The lines above the students, the students, and the `column` whose maximum is `out_of`."""

    head: list[list[str]]
    members: list[Member]
    column: int
    out_of: str
    delimiter: str

    def student_of(self, students: list[str]) -> dict[str, str]:
        """Return the student on record for each member who has one, by the member's ID."""
        by_id = {site_id(student): student for student in students}
        return {member.id: by_id[member.id] for member in self.members if member.id in by_id}

    def feedback_name(self, member: Member, attachment: int | None) -> str | None:
        """Return the name under which the site gives a page to this member."""
        raise NotImplementedError

    def columns_to_upload(self) -> list[int]:
        return list(range(len(self.head[0])))

    def filled(self, shares: dict[str, float]) -> bytes:
        """Return the file with each share of full marks scaled, and other students as they were."""
        lines = list(self.head)
        for member in self.members:
            cells = [
                as_text(cell) if cell and cell in member.name else cell for cell in member.cells
            ]
            if member.id in shares and cells[self.column].upper() != "EX":  # Canvas's "excused"
                grade = f"{shares[member.id] * float(self.out_of.replace(',', '.')):.2f}"
                cells[self.column] = grade.replace(".", ",") if "," in self.out_of else grade
            lines.append(cells)
        kept = self.columns_to_upload()
        return csv_bytes(([line[j] for j in kept] for line in lines), self.delimiter)


class CanvasGradebook(Gradebook):
    @classmethod
    def read(
        cls, lines: list[list[str]], delimiter: str, master: Master, assignment: str | None
    ) -> CanvasGradebook:
        header = lines[0]
        place = header.index("ID")
        head = [header, *(line for line in lines[1:] if not line[place].isdigit())]
        members = [
            Member(line[place], ", ".join(line[:place]), line)
            for line in lines[1:]
            if line[place].isdigit()
        ]
        points = next((line for line in head if "Points Possible" in line[0]), [""] * len(header))
        titles = {j: name for j, name in enumerate(header) if re.search(r" \(\d+\)$", name)}
        column = _choose_assignment(titles, master, assignment)
        if not re.fullmatch(NUMBER, points[column]) or not points[column].strip("0.,"):
            raise ValueError(
                f"{titles[column]!r} has no points possible. Set them, and export again."
            )
        return cls(head, members, column, points[column], delimiter)

    def columns_to_upload(self) -> list[int]:
        """Leave out the other assignments, or their grades would go back to those of the export."""
        return [*range(self.head[0].index("Section") + 1), self.column]

    def feedback_name(self, member: Member, attachment: int | None) -> str | None:
        """The first two numbers must be the user's ID, and that of a file that they handed in."""
        return f"feedback_{member.id}_{attachment}_page.html" if attachment else None


def _choose_assignment(titles: dict[int, str], master: Master, wanted: str | None) -> int:
    def words(text: str) -> str:
        return " ".join(["", *re.findall(r"[^\W\d_]+|\d+", text.casefold()), ""])

    bare = {j: words(title.rpartition(" (")[0]) for j, title in titles.items()}
    if wanted:
        found = [j for j in titles if words(wanted) in (bare[j], words(titles[j]))]
    else:
        found = [
            j
            for j in titles
            if any(words(n).startswith(bare[j]) for n in (master.title, master.name))
        ]
        found = found or list(titles)
    if len(found) != 1:
        names = ", ".join(map(repr, titles.values())) or "none"
        raise ValueError(f"Which assignment is this set? Pass --assignment with one of: {names}.")
    return found[0]


class MoodleWorksheet(Gradebook):
    """Its headings are translated, so its columns are known by what they hold."""

    @classmethod
    def read(cls, lines: list[list[str]]) -> MoodleWorksheet:
        header, *rows = lines
        # The grade is followed by its maximum, which is the same number in every row.
        maxima = [
            j
            for j in range(2, len(header))
            if {row[j] for row in rows} == {rows[0][j]}
            and re.fullmatch(NUMBER, rows[0][j])
            and all(re.fullmatch(f"{NUMBER}|-?", row[j - 1]) for row in rows)
        ]
        if not maxima:
            raise ValueError("The worksheet has no maximum grade. Grade in points, not on a scale.")
        members = [Member(re.findall(r"\d+", row[0])[-1], row[1], row) for row in rows]
        if len({member.name for member in members}) <= min(4, len(members) // 2):
            members = [
                m._replace(name=m.cells[0].removesuffix(m.id).strip()) for m in members
            ]  # anonymous
        return cls([header], members, maxima[-1] - 1, rows[0][maxima[-1]], ",")

    def student_of(self, students: list[str]) -> dict[str, str]:
        """A group's work is named for the group and its ID, which is no participant's."""

        def letters(text: str) -> str:
            return "".join(filter(str.isalnum, text))

        names = {student: letters(re.sub(r"_\d+$", "", student)) for student in students}
        by_name, by_id = (
            {name: student for student, name in names.items()},
            super().student_of(students),
        )
        own = {
            m.id: by_id[m.id]
            for m in self.members
            if names.get(by_id.get(m.id, "")) == letters(m.name)
        }
        in_each_column = (
            {m.id: by_name[name] for m in self.members if (name := letters(m.cells[j])) in by_name}
            for j in range(2, self.column)
        )
        if (
            by_group := {}
            if len(own) == len(students)
            else max(in_each_column, key=len, default={})
        ):
            return by_group | own
        # Where most names differ, and are not hidden, these IDs are from another course or site.
        hidden = len({m.name for m in self.members}) == 1 or len(set(names.values())) == 1 < len(
            names
        )
        return by_id if hidden or 2 * len(own) > len(by_id) else own

    def feedback_name(self, member: Member, attachment: int | None) -> str | None:
        return f"Participant_{member.id}_assignsubmission_file_/feedback.html"


def read_gradebook(content: bytes, path: Path, master: Master, assignment: str | None) -> Gradebook:
    """Read either site's file."""
    file = SavedFile.of(content, path)
    delimiter = max(DELIMITERS, key=file.text.partition("\n")[0].count)
    header, *rows = [line for line in file.lines(delimiter) if any(line)] or [[]]
    lines = [header, *(row + [""] * (len(header) - len(row)) for row in rows)]
    if "ID" in header[1:3] and "Section" in header:
        return CanvasGradebook.read(lines, delimiter, master, assignment)
    if rows and all(re.fullmatch(r"\D+\d+", row[0]) for row in rows):
        return MoodleWorksheet.read(lines)
    raise ValueError(
        f"{path} is neither Canvas's gradebook export nor Moodle's grading worksheet. In Moodle, "
        "download it from the assignment, not from the gradebook."
    )
