"""Start kernels under bubblewrap, which shows them Python and nothing else."""

import json
import shutil
import socket
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .session import PACKAGE, Session, environment
from .warden import WRITABLE

SYSTEM = (
    "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/share/zoneinfo "
    "/etc/alternatives /etc/ld.so.cache"
)
ADVICE = (
    "Students' code runs confined by bubblewrap, on Linux. "
    "With --no-sandbox it runs without, and can read and change whatever you can."
)
APPARMOR = (
    " On Ubuntu 24.04 and later, AppArmor blocks it until it has a profile. Run: sudo apt install "
    "apparmor-profiles && sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict "
    "/etc/apparmor.d/ && sudo systemctl reload apparmor ."
)


def exposed() -> list[Path]:
    """The files and folders that a sandbox can read. A clone shows only its package folder."""
    prefixes = (Path(sys.base_prefix), Path(sys.base_prefix).resolve())
    paths = [Path(path) for path in SYSTEM.split()]
    paths += [prefix / name for prefix in prefixes for name in ("lib", "lib64")]
    paths += [Path(path) for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
    return [path for path in dict.fromkeys([*paths, _python(), PACKAGE]) if path.exists()]


def _python() -> Path:
    """The interpreter itself, behind a virtual environment's links or copies."""
    return Path(sys.base_prefix, "bin", f"python{sysconfig.get_python_version()}").resolve()


def _command(*arguments: str) -> list[str]:
    bwrap = shutil.which("bwrap") or "bwrap"
    command = [bwrap, "--unshare-all", "--cap-drop", "ALL", "--new-session", "--as-pid-1"]
    command += ["--proc", "/proc", "--dev", "/dev"]
    for folder in WRITABLE:
        command += ["--tmpfs", folder]
    paths = exposed()
    for path in paths:
        if not set(path.parents) & set(paths):
            command += ["--ro-bind", str(path), str(path)]
    command += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", WRITABLE[0]]
    return [*command, str(_python()), "-P", *arguments]


def _why_unavailable() -> str | None:
    if shutil.which("bwrap") is None:
        return "bubblewrap is not installed (sudo apt install bubblewrap)."
    trial = subprocess.run(_command("-c", ""), env={}, capture_output=True, text=True)
    complaint = " ".join(trial.stderr.split())
    if not trial.returncode:
        return None
    switch = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
    restricted = switch.exists() and switch.read_text().strip() == "1"
    denied = restricted or "uid map" in complaint or "RTM_NEWADDR" in complaint
    return f"bubblewrap cannot run here ({complaint})." + (APPARMOR if denied else "")


def sandbox_available() -> bool:
    """Say whether students' code can be confined on this machine.

    Returns
    -------
    bool
        True if bubblewrap is installed and allowed to run.

    Examples
    --------
    >>> from pseudor2_teach.classroom.grading import sandbox_available
    >>> sandbox = sandbox_available()  # to pass to grade() or Marker()
    """
    return _why_unavailable() is None


class Warden:
    """The grader's hold on one sandbox, which ends when this is closed."""

    def __init__(self, modules: list[str]) -> None:
        self.control, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                _command("-m", f"{__package__}.warden"),
                env=environment(WRITABLE[0]) | {"PATH": f"{_python().parent}:/usr/bin:/bin"},
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        if not self.ask(json.dumps(modules).encode() + b"\n"):
            raise OSError(f"Python did not start in the sandbox ({self.close()}). {ADVICE}")

    def ask(self, message: bytes) -> bool:
        """Send a message, and learn whether the sandbox is ready for a run."""
        with suppress(OSError):
            self.control.sendall(message)
            return self.control.recv(1) == b"r"
        return False

    def close(self) -> str:
        """End the sandbox, and give the last line of its complaints."""
        self.control.close()
        return self.process.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]


class Sandboxes:
    """Kernels in sandboxes, as many at once as there are threads that ask."""

    def __init__(self, private: Iterable[Path]) -> None:
        if reason := _why_unavailable():
            raise OSError(f"{reason} {ADVICE}")
        for path in private:
            for folder in exposed():
                if path.resolve().is_relative_to(folder.resolve()):
                    raise ValueError(f"Students' code can read {folder}. Move {path} out of it.")
        self.modules: list[str] = []
        self.idle: list[Warden] = []

    def preload(self, modules: list[str]) -> None:
        """Have later kernels start with these modules imported."""
        self.close()
        self.modules = modules

    @contextmanager
    def session(self) -> Iterator[Session]:
        """A fresh kernel, alone in a clean sandbox."""
        try:
            warden = self.idle.pop()
        except IndexError:
            warden = Warden(self.modules)
        ours, theirs = socket.socketpair()

        def abort() -> None:
            with suppress(OSError):
                ours.shutdown(socket.SHUT_RDWR)

        try:
            with ours, ours.makefile("rb") as replies, ours.makefile("wb", 0) as requests:
                with theirs:
                    socket.send_fds(warden.control, [b"k"], [theirs.fileno()])
                yield Session(requests, replies, abort, warden.process.pid)  # type: ignore[arg-type]
        finally:
            if warden.ask(b"e"):
                self.idle.append(warden)
            else:
                warden.close()

    def close(self) -> None:
        """End the idle sandboxes."""
        while self.idle:
            self.idle.pop().close()
