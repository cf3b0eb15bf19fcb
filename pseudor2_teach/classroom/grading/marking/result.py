"""What marking one student's notebook gives."""

from dataclasses import dataclass, field
from typing import ClassVar

GRADED = "graded"


@dataclass(frozen=True)
class Result:
    """The points and the answers of a notebook that was marked, by question.

    ``reasons`` says why a test failed, and ``code`` is the student's code above that test.
    ``answers`` holds the written answers, ``pictures`` the images pasted into them, and
    ``for_marker`` what the master's notes printed above each.
    """

    status: ClassVar[str] = GRADED
    note: str = ""
    points: dict[str, float] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)
    code: dict[str, str] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, dict[str, str]] = field(default_factory=dict)
    for_marker: dict[str, str] = field(default_factory=dict)
