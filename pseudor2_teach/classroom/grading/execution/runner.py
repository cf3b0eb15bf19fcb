"""Run a notebook's steps to the end, whatever any one of them does."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from .sandbox import Sandboxes
from .session import GRACE, Outcome, Session, Step
from .unconfined import unconfined_session

FATAL = ("crash", "hang", "memory")


class Runner:
    """Runs lists of steps, from any number of threads. ``private`` must stay out of sight."""

    def __init__(self, sandbox: bool, timeout: float, private: Iterable[Path]) -> None:
        self.timeout = timeout
        self.sandboxes = Sandboxes(private) if sandbox else None
        self.live: set[Session] = set()
        self.stopped = False

    def run(self, steps: Sequence[Step], slow_steps: int) -> dict[str, Outcome]:
        """The first outcome of each step that ran, in the time of ``slow_steps`` timeouts.

        A step that takes the kernel down is dropped, and the rest replay in a new kernel.
        """
        deadline = time.monotonic() + slow_steps * (self.timeout + GRACE)
        outcomes: dict[str, Outcome] = {}
        while any(step.name not in outcomes for step in steps) and time.monotonic() < deadline:
            with self.sandboxes.session() if self.sandboxes else unconfined_session() as session:
                self.live.add(session)
                try:
                    steps = self._until_fatal(session, steps, outcomes, deadline)
                finally:
                    self.live.remove(session)
            if self.stopped:
                raise InterruptedError("Grading was stopped.")
        return outcomes

    def _until_fatal(
        self, session: Session, steps: Sequence[Step], outcomes: dict[str, Outcome], deadline: float
    ) -> Sequence[Step]:
        """Add to ``outcomes``, and give the steps that a replay should take."""
        for step in steps:
            if self.stopped or time.monotonic() > deadline:
                break
            outcome = session.run(step, self.timeout)
            outcomes.setdefault(step.name, outcome)
            if outcome.status in FATAL:
                return [other for other in steps if other is not step]
        return steps

    def stop(self) -> None:
        """Abandon the runs in progress, and refuse new ones."""
        self.stopped = True
        for session in list(self.live):
            session.abort()

    def close(self) -> None:
        """Release the sandboxes, once no run is in progress."""
        if self.sandboxes:
            self.sandboxes.close()
