"""Read a class's notebooks from a folder or a zip. Nothing is unpacked, and nothing is changed."""

import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from .layouts import Parts, is_notebook, owners, without_clutter
from .work import NO_NOTEBOOK, SEVERAL, UNREADABLE, Problem, Work, read_work

ZIP_BYTES = 2**30
ZIP_ENTRIES = 20_000
NOTEBOOK_BYTES = 50 * 2**20


@dataclass(frozen=True)
class Entry:
    """A file or a folder in the download."""

    path: Parts
    open: Callable[[], IO[bytes]]

    def __str__(self) -> str:
        return "/".join(self.path)


@contextmanager
def open_class(source: Path) -> Iterator[tuple[dict[str, list[Entry]], list[Entry]]]:
    """Each student's files, and the files that are nobody's."""
    if source.is_dir():
        yield _by_student(source, list(_folder_entries(source)), None)
    elif zipfile.is_zipfile(source):
        try:
            archive = zipfile.ZipFile(source)
        except zipfile.BadZipFile as error:
            raise ValueError(f"{source} is a damaged zip ({error}). Download it again.") from error
        with archive:
            yield _by_student(source, _zip_entries(archive), source.stem)
    else:
        problem = "is neither a folder nor a whole zip" if source.exists() else "does not exist"
        raise ValueError(f"{source} {problem}.")


def read_submission(files: list[Entry]) -> Work | Problem:
    """A student's one notebook, or why there is none to mark."""
    notebooks = [entry for entry in files if is_notebook(entry.path)]
    notebooks = [entry for entry in notebooks if "-checkpoint." not in entry.path[-1]] or notebooks
    if not notebooks:
        return Problem(NO_NOTEBOOK, f"found {_listed(files) or 'an empty folder'}")
    if len(notebooks) > 1:
        return Problem(SEVERAL, f"found {_listed(notebooks)}")
    try:
        with notebooks[0].open() as file:
            content = file.read(NOTEBOOK_BYTES + 1)
        if len(content) > NOTEBOOK_BYTES:
            raise ValueError(f"the file is over {NOTEBOOK_BYTES // 2**20} MiB")
        return read_work(content)
    except Exception as error:  # each of a zip's codecs raises its own kind
        return Problem(UNREADABLE, f"{notebooks[0]}: {getattr(error, 'strerror', None) or error}")


def _listed(files: list[Entry]) -> str:
    return ", ".join(str(entry) for entry in files[:10]) + (", …" if files[10:] else "")


def _by_student(
    source: Path, entries: list[Entry], zip_name: str | None
) -> tuple[dict[str, list[Entry]], list[Entry]]:
    entries = sorted((Entry(without_clutter(e.path), e.open) for e in entries), key=str)
    students: dict[str, list[Entry]] = {}
    strays: list[Entry] = []
    for entry, owner in zip(entries, owners([e.path for e in entries], zip_name), strict=True):
        files = students.setdefault(owner, []) if owner else strays
        if entry.path[-1]:
            files.append(entry)
    if not students:
        raise ValueError(f"{source} holds no submissions.")
    return students, strays


def _parts(name: str) -> Parts:
    """A path's parts, spelt alike on every system, so that a student keeps one name."""
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    *folders, last = name.replace("\\", "/").split("/")
    return (*(folder for folder in folders if folder not in ("", ".", "..")), last)


def _folder_entries(folder: Path) -> Iterator[Entry]:
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix() + ("/" if path.is_dir() else "")
        yield Entry(_parts(name), partial(_open_inside, path, folder))


def _open_inside(path: Path, folder: Path) -> IO[bytes]:
    if path.resolve() != folder.resolve() / path.relative_to(folder) or not path.is_file():
        raise ValueError("it is a link or a device, not a file")
    return path.open("rb")


def _zip_entries(archive: zipfile.ZipFile) -> list[Entry]:
    members = archive.infolist()
    if len(members) > ZIP_ENTRIES or sum(member.file_size for member in members) > ZIP_BYTES:
        raise ValueError(
            f"{archive.filename} is too large: the limit is {ZIP_BYTES // 2**30} GiB unpacked "
            f"and {ZIP_ENTRIES:,} files. If you trust it, unpack it and give the folder."
        )
    return [Entry(_parts(member.filename), partial(archive.open, member)) for member in members]
