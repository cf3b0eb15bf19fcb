"""The process that runs a student's cells: a line of JSON in, a line of JSON out, for each.

Each goes through IPython's own `run_cell`, so whatever works in Jupyter works here. Output is
dropped as it is written, apart from the few characters that a request asks to keep.
"""

import builtins
import io
import json
import mmap
import os
import re
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from .time_limit import TimeLimit

INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")
MEMORY = 2 * 2**30
HEADROOM = 256 * 2**20
DISK = 256 * 2**20
MESSAGE_LENGTH = 1000
# What the built-in names and those of the given cells meant before the student could rebind them.
GIVEN = {name: value for name, value in vars(builtins).items() if not name.startswith("_")}


class Compiler(CachingCompiler):
    """Names compiled code after the step that it is in, so that an error's frames can be placed."""

    step = ""

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        return f"<cell {self.step}>"


class Shell(InteractiveShell):
    """IPython with no screen to draw on, no session to leave, and no packages to install."""

    def init_magics(self) -> None:
        super().init_magics()
        for name in INSTALLERS:
            self.register_magic_function(lambda line: None, "line", name)

    def system(self, command: str) -> None:  # type: ignore[override]
        if not re.search(rf"\b({'|'.join(INSTALLERS)})[\d.]*\s.*\b(un)?install\b", command):
            self.system_piped(command)

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"

    def ask_exit(self) -> None:
        pass

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        pass


class Sink(io.StringIO):
    """A stream that keeps only its first characters."""

    encoding = "utf-8"

    def __init__(self, keep: int) -> None:
        super().__init__()
        self.keep = keep

    def write(self, text: str) -> int:
        super().write(text[: max(0, self.keep - self.tell())])
        return len(text)

    def close(self) -> None:
        pass

    def __setattr__(self, name: str, value: object) -> None:
        if name != "write":  # IPython would wrap this method, to keep a copy of all the output
            super().__setattr__(name, value)


def shell() -> Shell:
    """This process's one shell."""
    config = Config(HistoryManager={"enabled": False})
    return Shell.instance(config=config, compiler_class=Compiler)


def _execute(name: str, source: str, scope: dict[str, Any]) -> None:
    """Run code, and raise its error. A scope other than the notebook's own is beyond `run_cell`."""
    if scope is not shell().user_ns:
        return exec(compile(shell().transform_cell(source), f"<cell {name}>", "exec"), scope)
    Compiler.step = name
    shell().run_cell(source, store_history=True).raise_error()


def _interrupt() -> None:
    signal.raise_signal(signal.SIGINT)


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
    scope = namespace = shell().user_ns
    if isolated:  # so that neither side's variables replace the other's
        scope = namespace | {key: value for key, value in GIVEN.items() if key not in asked}
    before = dict(scope) if isolated or is_given else scope
    output = Sink(keep)
    reply: dict[str, Any] = {"status": "ok", "error": "", "message": "", "frames": []}
    signal.signal(signal.SIGINT, signal.default_int_handler)
    limit = TimeLimit(seconds, time.process_time, _interrupt)
    try:
        with limit, redirect_stdout(output), redirect_stderr(Sink(0)):
            _execute(name, source, scope)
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
    bound = {key: new for key, new in scope.items() if key not in before or before[key] is not new}
    if is_given:
        GIVEN.update({key: new for key, new in bound.items() if key not in shell().user_ns_hidden})
    namespace.update({key: new for key, new in bound.items() if key not in hidden})
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    try:  # a cell that leaves too little memory is at fault, not the next one to need some
        mmap.mmap(-1, HEADROOM).close()
    except OSError:
        reply["status"] = "memory"
    return reply | {"name": name, "output": output.getvalue(), "seconds": limit.charged}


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
