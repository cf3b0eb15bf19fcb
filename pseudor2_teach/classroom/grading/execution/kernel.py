"""The process that runs a student's cells: a line of JSON in, a line of JSON out, for each.

IPython translates magics and shell escapes, as it does in Jupyter. Output is dropped as it is
written, apart from the few characters that a request asks to keep.
"""

import builtins
import io
import json
import linecache
import mmap
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

MEMORY = 2 * 2**30
HEADROOM = 256 * 2**20
DISK = 256 * 2**20
MESSAGE_LENGTH = 1000
# What the built-in names and those of the given cells meant before the student could rebind them.
GIVEN = {name: value for name, value in vars(builtins).items() if not name.startswith("_")}


class Shell(InteractiveShell):
    """IPython with no screen to draw on and no session to leave."""

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"

    def ask_exit(self) -> None:
        pass


class Sink(io.StringIO):
    """A stream that keeps only its first characters."""

    def __init__(self, keep: int) -> None:
        super().__init__()
        self.keep = keep

    def write(self, text: str) -> int:
        super().write(text[: max(0, self.keep - self.tell())])
        return len(text)


def shell() -> InteractiveShell:
    """This process's one shell."""
    return Shell.instance(config=Config(HistoryManager={"enabled": False}))


def run_cell(
    name: str,
    source: str,
    seconds: float,
    keep: int,
    isolated: bool,
    is_given: bool,
    asked: list[str],
    hidden: list[str],
) -> dict[str, Any]:
    """Run one cell, interrupting it after ``seconds``, and say how it ended."""
    filename = f"<cell {name}>"
    scope = namespace = shell().user_ns
    if isolated:  # so that neither side's variables replace the other's
        scope = namespace | {key: value for key, value in GIVEN.items() if key not in asked}
    before = dict(scope) if isolated or is_given else scope
    output = Sink(keep)
    reply: dict[str, Any] = {"status": "ok", "error": "", "message": "", "frames": []}
    signal.signal(signal.SIGINT, signal.default_int_handler)
    alarm = threading.Timer(seconds, signal.raise_signal, [signal.SIGINT])
    alarm.start()
    try:
        with redirect_stdout(output), redirect_stderr(Sink(0)):
            code = shell().transform_cell(source)
            linecache.cache[filename] = (len(code), None, code.splitlines(True), filename)
            exec(compile(code, filename, "exec"), scope)
    except KeyboardInterrupt:
        reply["status"] = "timeout"
    except MemoryError:
        reply["status"] = "memory"
    except BaseException as error:
        frames = [
            (frame.f_code.co_filename[6:-1], line)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename.startswith("<cell ")
        ]
        reply = {
            "status": "error",
            "error": type(error).__name__,
            "message": str(error)[:MESSAGE_LENGTH],
            "frames": frames[:1] + frames[1:][-20:],
        }
    finally:
        alarm.cancel()
    bound = {key: new for key, new in scope.items() if key not in before or before[key] is not new}
    if is_given:
        GIVEN.update(bound)
    namespace.update({key: new for key, new in bound.items() if key not in hidden})
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    try:  # a cell that leaves too little memory is at fault, not the next one to need some
        mmap.mmap(-1, HEADROOM).close()
    except OSError:
        reply["status"] = "memory"
    return reply | {"name": name, "output": "" if output.closed else output.getvalue()}


def serve(requests_fd: int, replies_fd: int, over_budget: Callable[[], bool]) -> None:
    """Answer requests until they end, or a cell leaves the run over its budget."""
    requests, replies = open(os.dup(requests_fd), "rb"), open(os.dup(replies_fd), "wb")  # noqa: SIM115
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_FSIZE, (DISK, DISK))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    shell()
    sys.path.append(os.getcwd())
    pid = os.getpid()
    replies.write(b"ready\n")
    replies.flush()
    for request in requests:
        reply = run_cell(**json.loads(request))
        if os.getpid() != pid or over_budget():  # if the cell forked, only the original answers
            break
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    serve(0, 1, over_budget=lambda: False)
