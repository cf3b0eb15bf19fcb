"""The grader's end of a kernel: send a cell, and wait a limited time to hear how it ended."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil

from .time_limit import TimeLimit

PACKAGE = Path(__file__).parents[3]
GRACE = 2.0
REPLY_LENGTH = 2**20


@dataclass(frozen=True)
class Step:
    """Code to run, and the characters of its output to keep.

    An ``isolated`` step, such as a test, sees built-in names and those from steps that are
    ``is_given`` as they were before the student could rebind them. It takes only the ``asked``
    ones from the student, and keeps its ``hidden`` variables to itself.
    """

    name: str
    source: str
    keep: int = 0
    isolated: bool = False
    is_given: bool = False
    asked: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """How a step ended: ``ok``, ``error``, ``timeout``, ``memory``, ``crash`` or ``hang``.

    ``frames`` gives the step and line of each call that led to an error, outermost first.
    """

    status: str
    error: str = ""
    message: str = ""
    frames: tuple[tuple[str, int], ...] = ()
    output: str = ""
    seconds: float = 0.0  # as `TimeLimit` charges them


class Session:
    """A fresh kernel, somewhere under the process `pid`. Any thread may ``abort`` it."""

    def __init__(
        self, requests: IO[bytes], replies: IO[bytes], abort: Callable[[], None], pid: int
    ) -> None:
        self.requests, self.replies, self.abort, self.pid = requests, replies, abort, pid
        if replies.readline() != b"ready\n":
            raise OSError("Python did not start for a student's notebook.")

    def _processor_seconds(self) -> float:
        seconds = 0.0
        with suppress(psutil.Error):
            first = psutil.Process(self.pid)
            for process in first.children(recursive=True) or [first]:
                # A sandbox's warden works even while the kernel sleeps, so only the leaves count.
                seconds += 0 if process.children() else sum(process.cpu_times()[:2])
        return seconds

    def run(self, step: Step, seconds: float) -> Outcome:
        """Run a step. A kernel that ignores its own interrupt is cut off shortly afterwards."""
        with TimeLimit(seconds + GRACE, self._processor_seconds, self.abort) as limit:
            try:
                self.requests.write(json.dumps(vars(step) | {"seconds": seconds}).encode() + b"\n")
                self.requests.flush()
                outcome = _parse(self.replies.readline(REPLY_LENGTH), step)
            except (OSError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
                outcome = Outcome("crash")
        return Outcome("hang") if limit.passed else outcome


def _parse(line: bytes, step: Step) -> Outcome:
    """Read a reply with suspicion: the student's code runs in the process that wrote it."""
    reply = json.loads(line)
    if reply["name"] != step.name or reply["status"] not in ("ok", "error", "timeout", "memory"):
        raise ValueError("The reply does not answer the request.")
    frames = tuple((str(name), int(number)) for name, number in reply["frames"])
    output = str(reply["output"])[: step.keep]
    error, seconds = (str(reply["error"]), str(reply["message"])), max(0.0, float(reply["seconds"]))
    return Outcome(reply["status"], *error, frames, output, seconds)


def environment(scratch: str) -> dict[str, str]:
    """The variables that a kernel needs: a home in its scratch folder, no screen, one thread."""
    paths = [path for path in sys.path if os.path.isabs(path)]
    threads = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "LOKY_MAX_CPU_COUNT")
    return (
        dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), scratch)
        | dict.fromkeys(("USER", "LOGNAME", "USERNAME"), "student")
        | dict.fromkeys((*threads, "PIP_DRY_RUN", "PIP_NO_INDEX"), "1")
        | {
            "PYTHONPATH": os.pathsep.join([*paths, str(PACKAGE.parent)]),
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
            "MPLBACKEND": "agg",
            "MALLOC_ARENA_MAX": "1",
            # Arrow's own allocator, which pandas uses for text, reserves half the memory allowed.
            "ARROW_DEFAULT_MEMORY_POOL": "system",
        }
    )
