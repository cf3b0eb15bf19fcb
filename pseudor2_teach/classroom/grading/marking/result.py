"""What marking one student's notebook gives."""

from dataclasses import dataclass, field
from typing import ClassVar

from ..submissions.work import WorkCell

GRADED = "graded"


@dataclass(frozen=True)
class Result:
    """The points and the answers of a notebook that was marked, by question.

    ``reasons`` says why a test failed, and ``code`` is the student's code above that test.
    ``answer_cells`` holds the cells of each written answer, and ``for_marker``
    what the master's notes printed above each.
    """

    status: ClassVar[str] = GRADED
    note: str = ""
    points: dict[str, float] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)
    code: dict[str, str] = field(default_factory=dict)
    answer_cells: dict[str, list[WorkCell]] = field(default_factory=dict)
    for_marker: dict[str, str] = field(default_factory=dict)

    @property
    def answers(self) -> dict[str, str]:
        """The text of each written answer."""
        return {
            name: "\n\n".join(f"````\n{c.source}\n````" if c.is_code else c.source for c in cells)
            for name, cells in self.answer_cells.items()
        }
