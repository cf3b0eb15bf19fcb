"""Give a student a copy of the course, and open it in JupyterLab."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
COURSE_FOLDERS = ("notebooks", "exercises")

# Holds {"version": 1, "files": {path: SHA-256 of the file as it was handed out}}. It is how an
# untouched file from an older release is told from one that the student has changed.
RECORD = ".pseudor2-teach.json"


@dataclass
class Copy:
    """What `copy_course` did."""

    folder: Path
    written: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        lines = [f"The course is in {self.folder} (files written: {len(self.written)})."]
        if self.kept:
            lines.append("Kept your version of these. For a fresh copy, rename yours and rerun:")
        return "\n  ".join(["\n".join(lines), *self.kept])


def course_files() -> dict[str, Path]:
    """Return the lessons and exercises, from the installed package or else from the checkout."""
    root = PACKAGE / "_course" if (PACKAGE / "_course").is_dir() else PACKAGE.parent
    paths = (path for folder in COURSE_FOLDERS for path in sorted((root / folder).glob("[!.]*")))
    return {path.relative_to(root).as_posix(): path for path in paths if path.is_file()}


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def _handed_out(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}  # then every file that differs counts as the student's


def copy_course(folder: Path) -> Copy:
    """Copy the course into `folder`. Untouched files are updated; changed ones are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    record, copy = _handed_out(folder), Copy(folder)
    for name, source in course_files().items():
        target, fresh = folder / name, _digest(source)
        present = _digest(target) if target.is_file() else None
        if present != fresh:
            if os.path.lexists(target) and (present is None or present != record.get(name)):
                copy.kept.append(name)
                continue
            target.parent.mkdir(exist_ok=True)
            target.write_bytes(source.read_bytes())
            copy.written.append(name)
        record[name] = fresh
    (folder / RECORD).write_text(json.dumps({"version": 1, "files": record}, indent=1))
    return copy


def open_lab(folder: Path, *, port: int, browser: bool) -> int:
    """Run JupyterLab on `folder`, on loopback and with its default token, until it is stopped."""
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        "--ip=127.0.0.1",
        f"--port={port}",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{next(iter(course_files()))}",
    ]
    if not browser:
        command.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        command.append("--allow-root")
    # These settings hide nbgrader's menus, should the grading extra share the environment, and
    # bind the keys that page through a deck, whose own bindings never fire in today's JupyterLab.
    settings = [str(PACKAGE / "classroom" / "jupyter"), os.environ.get("JUPYTER_CONFIG_PATH")]
    environment = os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(filter(None, settings))}
    if os.name == "posix":  # become the server, so that signals reach it
        os.execve(sys.executable, command, environment)
    return subprocess.call(command, env=environment)
