"""Check the points that a set's text promises against those that its cells carry."""

import re

from .master import Master

NUMBER = r"(\d+(?:\.\d+)?)"


def points_fault(master: Master) -> str | None:
    """Say where a heading or the introduction gives other points than the questions have."""
    questions = [*master.tests, *master.written]
    headings = [
        heading
        for cell in master.cells
        if cell.role.is_text
        for heading in re.findall(r"(?m)^#+ +(.+)$", cell.released)[-1:]
    ]
    for heading in headings:
        under = [cell.points for cell in questions if cell.heading == heading]
        stated = re.search(rf"\({NUMBER} points?\)", heading)
        is_a_part = not under and heading.partition(" ")[0].rstrip(".").replace(".", "").isalpha()
        if stated and not is_a_part and float(stated[1]) != sum(under):
            return f"the heading {heading!r} is over questions worth {sum(under):g}"
    tested, written = (
        sum(cell.points for cell in cells) for cells in (master.tests, master.written)
    )
    introduction = master.cells[0].released if master.cells[0].role.is_text else ""
    total = re.search(rf"(?i)\b(?:points|total)\W*:\W*{NUMBER}(.*)", introduction)
    parts = re.findall(rf"{NUMBER} points", introduction) + (
        re.findall(NUMBER, total[2]) if total else []
    )
    possible = {tested, written, tested + written, *(cell.points for cell in questions)}
    if (total and float(total[1]) != tested + written) or not set(map(float, parts)) <= possible:
        return (
            f"the points in the introduction are not those of its questions: {tested + written:g}, "
            f"of which {tested:g} are autograded and {written:g} are written"
        )
    return None
