"""A time limit that does not depend on how busy the machine is."""

import threading
import time
from collections.abc import Callable
from typing import Self

TICK = 0.25  # seconds
IDLE_SHARE = 0.01  # of one processor


class TimeLimit:
    """Call `stop` once the block has used this many seconds of processor time, or idled that long.

    Code that is only waiting its turn for a processor is charged for neither. `clock` gives the
    processor time so far. It is first read after one tick, which most cells never reach.
    """

    def __init__(
        self, seconds: float, clock: Callable[[], float], stop: Callable[[], None]
    ) -> None:
        self.seconds, self.clock, self.stop = seconds, clock, stop
        self.charged, self.passed = 0.0, False
        self._finished = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._finished.set()

    def _watch(self) -> None:
        if self._finished.wait(TICK):
            return
        first = self.clock()
        idle_since, used_by_then = time.monotonic(), first
        while not self._finished.wait(TICK):
            now, used = time.monotonic(), self.clock()
            if used - used_by_then > IDLE_SHARE * self.seconds:
                idle_since, used_by_then = now, used
            self.charged = max(used - first, now - idle_since)
            if self.charged > self.seconds and not self._finished.is_set():
                self.passed = True
                return self.stop()
