"""Run a notebook's steps to the end, whatever any one of them does."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .sandbox import Sandboxes
from .session import Outcome, Session, Step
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
        allowed = slow_steps * self.timeout
        outcomes: dict[str, Outcome] = {}
        charged: list[float] = []
        while any(step.name not in outcomes for step in steps) and sum(charged) < allowed:
            with self._session() as session:
                for step in steps:
                    if self.stopped or sum(charged) >= allowed:
                        break
                    outcome = session.run(step, self.timeout)
                    outcomes.setdefault(step.name, outcome)
                    charged.append(self.timeout if outcome.status in FATAL else outcome.seconds)
                    if outcome.status in FATAL:
                        steps = [other for other in steps if other is not step]
                        break
            if self.stopped:
                raise InterruptedError("Grading was stopped.")
        return outcomes

    @contextmanager
    def _session(self) -> Iterator[Session]:
        with self.sandboxes.session() if self.sandboxes else unconfined_session() as session:
            self.live.add(session)
            try:
                yield session
            finally:
                self.live.remove(session)

    def stop(self) -> None:
        """Abandon the runs in progress, and refuse new ones."""
        self.stopped = True
        for session in list(self.live):
            session.abort()

    def close(self) -> None:
        """Release the sandboxes, once no run is in progress."""
        if self.sandboxes:
            self.sandboxes.close()
