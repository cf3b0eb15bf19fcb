"""What the user calls a model's outcome and its rows."""

from typing import NamedTuple

import pandas as pd

from ..tables.outcomes import Label


class Labels(NamedTuple):
    """The outcome's name, the value that is its event, and the index of the rows used.

    `dropped` counts the rows that were left out because they lacked a value.
    """

    outcome: str | None = None
    event: Label | None = None
    rows: pd.Index | None = None
    dropped: int = 0

    @property
    def event_in_words(self) -> str:
        """Such as ``GRADE = 1``."""
        return f"{self.outcome} = {self.event}" if self.outcome else str(self.event)
