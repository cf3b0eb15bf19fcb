"""What the user calls a model's outcome and its rows, and which rows were left out."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from ..tables.outcomes import Label


class Labels(NamedTuple):
    """The outcome's name, the value that is its event, and the index of the rows used.

    `dropped` counts the rows that lacked a value, and `missing` how many each column lacked.
    `table_rows` counts the rows used, of which one may stand for many observations.
    """

    outcome: str | None = None
    event: Label | None = None
    rows: pd.Index | None = None
    dropped: int = 0
    missing: Mapping[str, int] = {}
    table_rows: int | None = None

    @property
    def event_in_words(self) -> str:
        """Such as ``GRADE = 1``."""
        return f"{self.outcome} = {self.event}" if self.outcome else str(self.event)

    @property
    def dropped_in_words(self) -> str:
        """Such as ``12 (missing: age 10, income 3)``."""
        counts = ", ".join(f"{name} {count:,}" for name, count in self.missing.items())
        return f"{self.dropped:,}" + (f" (missing: {counts})" if counts else "")

    def size_in_words(self, n: int) -> str:
        """Such as ``N = 300, from 3 rows of counts``."""
        counted = self.table_rows not in (None, n)
        return f"N = {n:,.0f}" + (f", from {self.table_rows:,} rows of counts" if counted else "")
