"""What the output folder remembers between runs. No submission or mark ever leaves it.

``docs/grading.md`` describes the format.
"""

import hashlib
import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ...._files import write_whole
from ..marking.result import Result
from ..masters.master import Master
from ..submissions.download import Entry
from ..submissions.sites import Owner
from ..submissions.work import WorkCell

VERSION = 2
OUTPUTS = ("grades.csv", "marks.csv", "changes.txt", "feedback", "written", "upload", "store")


def fingerprint(*values: object) -> str:
    """A digest of values that JSON can hold."""
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


def file_stem(student: str) -> str:
    """A file name that is safe, and this student's alone even where case is ignored."""
    plain = re.sub(r"[^\w-]+", "-", student)[:50].strip("-")
    if plain == student and student.isascii() and student == student.lower():
        return plain
    return f"{plain or 'student'}.{fingerprint(student)[:10]}"


@dataclass(frozen=True)
class StoredFile:
    """A file's name in its download, and either its name in the store or why it has none."""

    name: str
    stored: str = ""
    fault: str = ""


@dataclass(frozen=True)
class Attempt:
    """What a student handed in at one time. `order` is its place in the site's own order."""

    files: tuple[StoredFile, ...]
    order: int | None = None
    from_version_1: bool = False

    @property
    def identity(self) -> str:
        """The same for the same attempt, whatever a later download calls its files."""
        return fingerprint(self.order, sorted(file.stored or file.fault for file in self.files))


class Store:
    """The ``store`` folder of an output folder, which belongs to one set."""

    def __init__(self, out: Path) -> None:
        self.out, self.folder = out, out / "store"

    def load(self, name: str) -> dict[str, Any]:
        """Return a record, which is empty until it has been saved."""
        path = self.folder / f"{name}.json"
        try:
            return json.loads(path.read_bytes()) if path.exists() else {}
        except ValueError as error:
            raise ValueError(f"{path} is damaged. Restore it from a backup.") from error

    def save(self, name: str, record: dict[str, Any]) -> None:
        if record != self.load(name):
            write_whole(self.folder / f"{name}.json", json.dumps(record).encode())

    def keep(self, folder: str, name: str, content: bytes) -> str:
        """Keep a copy of a file, named for its content, and return its name in the store."""
        ending = re.sub(r"[^.a-z0-9]", "", Path(name).suffix.lower())[:10]
        stored = f"{folder}/{hashlib.sha256(content).hexdigest()[:24]}{ending}"
        if not (self.folder / stored).exists():
            write_whole(self.folder / stored, content)
        return stored

    def read(self, stored: str) -> bytes:
        return (self.folder / stored).read_bytes()

    def check_belongs_to(self, master: Master) -> None:
        """Refuse a folder that is another set's, another program's, or a later release's."""
        manifest = self.load("manifest")
        if not manifest:
            taken = [name for name in OUTPUTS if (self.out / name).exists()]
            if taken and (taken != ["store"] or any(self.folder.glob("[!.]*"))):
                raise ValueError(
                    f"{self.out} already has {taken[0]}, from elsewhere. Use another --out."
                )
        elif manifest.get("version") not in range(1, VERSION + 1):
            raise ValueError(
                f"{self.out} is stored in version {manifest.get('version')}, and this release "
                f"reads up to version {VERSION}. Upgrade pseudor2-teach."
            )
        elif manifest["set"] != master.name and manifest["title"] != master.title:
            raise ValueError(
                f"{self.out} holds the marks for {manifest['set']}. Use another --out."
            )

    def students(self) -> list[str]:
        """Everyone who has handed something in, in this run or an earlier one."""
        names = (f"students/{path.stem}" for path in self.folder.glob("students/*.json"))
        return sorted(self.load(name)["student"] for name in names)

    def first_files(self) -> dict[str, str]:
        """The name of each student's first file, if they have any."""
        return {
            student: next((f.name for attempt in self.attempts(student) for f in attempt.files), "")
            for student in self.students()
        }

    def attempts(self, student: str) -> list[Attempt]:
        """The student's attempts, in the order in which they were first seen."""
        return [
            Attempt(**fields | {"files": tuple(StoredFile(**file) for file in fields["files"])})
            for fields in self.load(f"students/{file_stem(student)}").get("attempts", [])
        ]

    def save_attempts(self, student: str, attempts: list[Attempt]) -> None:
        record = {"student": student, "attempts": [asdict(attempt) for attempt in attempts]}
        self.save(f"students/{file_stem(student)}", record)

    def submit(self, owner: Owner, entries: list[Entry]) -> None:
        """Keep an attempt, unless it has been seen before."""
        files = []
        for entry in entries:
            try:
                content = entry.read()
            except ValueError as error:
                files.append(StoredFile(str(entry), fault=str(error)))
            else:
                files.append(StoredFile(str(entry), self.keep("files", str(entry), content)))
        attempt, attempts = Attempt(tuple(files), owner.order), self.attempts(owner.student)
        if attempt.identity not in {earlier.identity for earlier in attempts}:
            self.save_attempts(owner.student, [*attempts, attempt])

    def result(self, key: str) -> Result | None:
        """The result of marking some work in some way, which `key` digests, if that was done."""
        if not (fields := self.load(f"results/{key[:24]}")):
            return None
        cells = {name: [WorkCell(**c) for c in own] for name, own in fields["answer_cells"].items()}
        fields["answer_cells"] = cells
        return Result(**fields)

    def has_result(self, key: str) -> bool:
        return (self.folder / f"results/{key[:24]}.json").exists()

    def save_result(self, key: str, result: Result) -> None:
        self.save(f"results/{key[:24]}", asdict(result))
