"""The grader's end of a kernel: send a cell, and wait a limited time to hear how it ended."""

import json
import os
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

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


class Session:
    """A fresh kernel. ``abort`` cuts it off, and may be called from any thread."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes], abort: Callable[[], None]) -> None:
        self.requests, self.replies, self.abort = requests, replies, abort
        if replies.readline() != b"ready\n":
            raise OSError("Python did not start for a student's notebook.")

    def run(self, step: Step, seconds: float) -> Outcome:
        """Run a step. A kernel that ignores its own interrupt is cut off shortly afterwards."""
        overdue = threading.Event()

        def cut_off() -> None:
            overdue.set()
            self.abort()

        alarm = threading.Timer(seconds + GRACE, cut_off)
        alarm.start()
        try:
            self.requests.write(json.dumps(vars(step) | {"seconds": seconds}).encode() + b"\n")
            self.requests.flush()
            outcome = _parse(self.replies.readline(REPLY_LENGTH), step)
        except (OSError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
            outcome = Outcome("crash")
        finally:
            alarm.cancel()
        return Outcome("hang") if overdue.is_set() else outcome


def _parse(line: bytes, step: Step) -> Outcome:
    """Read a reply with suspicion: the student's code runs in the process that wrote it."""
    reply = json.loads(line)
    if reply["name"] != step.name or reply["status"] not in ("ok", "error", "timeout", "memory"):
        raise ValueError("The reply does not answer the request.")
    frames = tuple((str(name), int(number)) for name, number in reply["frames"])
    output = str(reply["output"])[: step.keep]
    return Outcome(reply["status"], str(reply["error"]), str(reply["message"]), frames, output)


def environment(scratch: str) -> dict[str, str]:
    """The variables that a kernel needs: a home in its scratch folder, no screen, one thread."""
    paths = [path for path in sys.path if os.path.isabs(path)]
    threads = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "LOKY_MAX_CPU_COUNT")
    return (
        dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), scratch)
        | dict.fromkeys(threads, "1")
        | {
            "PYTHONPATH": os.pathsep.join([*paths, str(PACKAGE.parent)]),
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
            "MPLBACKEND": "agg",
            "MALLOC_ARENA_MAX": "1",
        }
    )
