"""Start kernels without a sandbox: each is a new process in a scratch folder of its own."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .session import Session, environment

INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")


@contextmanager
def unconfined_session() -> Iterator[Session]:
    """A fresh kernel, with all the rights of the user who runs the grader."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.kernel"],
            env={name: os.environ[name] for name in INHERITED if name in os.environ}
            | environment(scratch),
            cwd=scratch,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )

        def abort() -> None:
            with suppress(OSError):
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)

        assert process.stdin and process.stdout
        try:
            yield Session(process.stdin, process.stdout, abort, process.pid)
        finally:
            abort()
            process.wait()
            process.stdout.close()
            with suppress(OSError):
                process.stdin.close()
