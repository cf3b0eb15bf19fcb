"""Process 1 of a sandbox: import the libraries once, then fork a kernel for each run.

Importing takes longer than marking, so a sandbox serves one run after another. The warden never
reads a student's code. After a run it ends every other process in the sandbox, and it takes
another run only if this one left no trace.
"""

import ctypes
import gc
import importlib
import json
import os
import select
import signal
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

from . import kernel

WRITABLE = ("/scratch", "/tmp", "/dev/shm")
PROCESSES = 64
FILES = 10_000
PR_SET_DUMPABLE = 4


def main() -> None:
    """Serve the grader, which holds the other end of the socket that is standard input."""
    if os.getpid() != 1:
        raise SystemExit("The warden runs only as process 1 of a sandbox.")
    control = socket.socket(fileno=os.dup(0))
    _warm_up(json.loads(control.makefile("rb").readline()))
    # Process 1 ignores signals that it does not handle, and cannot be traced unless dumpable.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    pristine = _traces()
    while _traces() == pristine:
        control.sendall(b"r")
        _, channels, _, _ = socket.recv_fds(control, 1, 1)
        if not channels:
            return
        if os.fork() == 0:
            try:
                control.close()
                ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 1, 0, 0, 0)
                kernel.serve(channels[0], channels[0], _over_budget)
            finally:
                os._exit(0)
        os.close(channels[0])
        while not select.select([control], [], [], 0.1)[0]:
            if _over_budget():
                _end_run()
        _end_run()
        if not control.recv(1):
            return


def _warm_up(modules: list[str]) -> None:
    kernel.shell()
    tempfile.gettempdir()
    os.dup2(1, 2)  # the grader reads standard error only to learn why a sandbox did not start
    for module in modules:
        with suppress(Exception):
            importlib.import_module(module)
    gc.freeze()


def _end_run() -> None:
    """Kill every process in this sandbox's namespace but the warden, and wait for them."""
    with suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            os.wait()


def _over_budget() -> bool:
    """Whether the run's processes and files, taken together, pass the caps."""
    processes = list(Path("/proc").glob("[0-9]*"))
    pages = 0
    for process in processes:
        with suppress(OSError):
            pages += int((process / "statm").read_text().split()[1])
    disks = [os.statvfs(folder) for folder in WRITABLE]
    return (
        len(processes) > PROCESSES
        or pages * os.sysconf("SC_PAGE_SIZE") > 2 * kernel.MEMORY
        or sum((disk.f_blocks - disk.f_bfree) * disk.f_frsize for disk in disks) > kernel.DISK
        or sum(disk.f_files - disk.f_ffree for disk in disks) > FILES
    )


def _traces() -> list[object]:
    """What one run could change and the next could see: files, shared memory, inherited limits."""
    traces: list[object] = [os.getpriority(os.PRIO_PROCESS, 0), os.sched_getaffinity(0)]
    traces += [os.sched_getscheduler(0), Path("/proc/self/limits").read_text()]
    traces += [path.read_text() for path in sorted(Path("/proc/sysvipc").glob("*"))]
    for top in WRITABLE:
        for folder, folders, files in os.walk(top):
            traces += [folder, os.stat(folder).st_mode, sorted(folders)]
            traces += [(name, os.lstat(f"{folder}/{name}").st_ctime_ns) for name in sorted(files)]
            folders[:] = sorted(name for name in folders if not os.path.ismount(f"{folder}/{name}"))
    return traces


if __name__ == "__main__":
    main()
