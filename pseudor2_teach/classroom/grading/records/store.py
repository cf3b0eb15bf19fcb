"""What the output folder remembers between runs: each student's cells, and their result."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..marking.result import Result
from ..masters.master import Master
from ..submissions.work import Problem, Work, WorkCell

VERSION = 1
OURS = ("grades.csv", "marks.csv", "feedback", "written", "store")


def fingerprint(*values: object) -> str:
    """A digest of values that JSON can hold."""
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


def file_stem(student: str) -> str:
    """A file name that is safe, and this student's alone even where case is ignored."""
    plain = re.sub(r"[^\w-]+", "-", student)[:50].strip("-")
    if plain == student and student.isascii() and student == student.lower():
        return plain
    return f"{plain or 'student'}.{fingerprint(student)[:10]}"


def write_whole(path: Path, pieces: Iterable[str]) -> None:
    """Replace a file in one step, so that an interruption leaves the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.part")
    try:
        with partial.open("w", encoding="utf-8", errors="replace", newline="") as file:
            file.writelines(pieces)
        partial.replace(path)
    except PermissionError as error:
        raise PermissionError(f"Cannot write {path}. If it is open in Excel, close it.") from error
    finally:
        partial.unlink(missing_ok=True)


class Store:
    """The ``store`` folder of an output folder, which belongs to one set."""

    def __init__(self, out: Path, master: Master) -> None:
        self.folder = out / "store"
        manifest = self.folder / "manifest.json"
        if manifest.exists():
            found = _load(manifest)
            if found.get("version") != VERSION:
                raise ValueError(
                    f"{out} is stored in version {found.get('version')}, and this release reads "
                    f"version {VERSION}. Upgrade pseudor2-teach."
                )
            if found["set"] != master.name and found["title"] != master.title:
                raise ValueError(f"{out} holds the marks for {found['set']}. Use another --out.")
        elif taken := [name for name in OURS if (out / name).exists()]:
            raise ValueError(f"{out} already has {taken[0]}, from elsewhere. Use another --out.")
        _save(manifest, {"version": VERSION, "set": master.name, "title": master.title})

    def submit(self, student: str, submission: Work | Problem) -> None:
        """Record what a student handed in, or why there is nothing to mark."""
        kind = "work" if isinstance(submission, Work) else "result"
        record = {"student": student, kind: asdict(submission)}
        path = self._path(student)
        if kind == "result" or not path.exists() or _load(path).get("work") != record["work"]:
            _save(path, record)

    def students(self) -> list[str]:
        """Everyone on record, from this run or an earlier one."""
        return sorted(_load(path)["student"] for path in self.folder.glob("students/*.json"))

    def is_marked(self, student: str, scheme: str) -> bool:
        """Whether the result stands for the master and settings that ``scheme`` digests."""
        record = _load(self._path(student))
        return "work" not in record or record.get("scheme") == scheme

    def work(self, student: str) -> Work:
        """The student's cells."""
        work = _load(self._path(student))["work"]
        return Work(work["stamp"], [WorkCell(**cell) for cell in work["cells"]])

    def record(self, student: str, scheme: str, result: Result | Problem) -> None:
        """Keep the result of marking the student's cells."""
        path = self._path(student)
        _save(
            path,
            _load(path) | {"scheme": scheme, "result": asdict(result) | {"status": result.status}},
        )

    def result(self, student: str) -> Result | Problem:
        """The student's latest result."""
        fields = _load(self._path(student))["result"]
        status = fields.pop("status")
        return Result(**fields) if status == Result.status else Problem(status, fields["note"])

    def _path(self, student: str) -> Path:
        return self.folder / "students" / f"{file_stem(student)}.json"


def _load(path: Path) -> dict[str, Any]:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path} is damaged. Restore it from a backup, or delete it.") from error


def _save(path: Path, record: dict[str, Any]) -> None:
    write_whole(path, [json.dumps(record)])
