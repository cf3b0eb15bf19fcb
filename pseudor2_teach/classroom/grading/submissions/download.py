"""Read a class's work from a folder, a zip or one file. Nothing is unpacked or changed."""

import unicodedata
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from .layouts import Clues, find_owners, is_notebook, without_clutter
from .sites import Owner, Parts

ZIP_BYTES = 2**30
ZIP_ENTRIES = 20_000
FILE_BYTES = 50 * 2**20
MOST_FILES = 20  # in one attempt


@dataclass(frozen=True)
class Entry:
    """A file or a folder in the download."""

    path: Parts
    open: Callable[[], IO[bytes]]

    def __str__(self) -> str:
        return "/".join(self.path)

    def read(self) -> bytes:
        """Return the file's content. A ValueError says why there is none."""
        try:
            with self.open() as file:
                content = file.read(FILE_BYTES + 1)
        except Exception as error:  # each of a zip's codecs raises its own kind
            raise ValueError(getattr(error, "strerror", None) or str(error)) from error
        if len(content) > FILE_BYTES:
            raise ValueError(f"the file is over {FILE_BYTES // 2**20} MiB")
        return content


class Download(NamedTuple):
    """The files of each attempt, earliest first, and the files that are nobody's."""

    attempts: dict[Owner, list[Entry]]
    strays: list[Entry]

    def remarks(self) -> list[str]:
        """Say what was passed over."""
        counts = Counter(
            owner.student
            for owner, files in self.attempts.items()
            if any(is_notebook(file.path[-1]) for file in files)
        )
        return [f"Ignored, as no student's: {entry}" for entry in self.strays] + [
            f"{student} has {count} attempts in this download, and the last counts. If they were "
            "handed in together, grade the right one alone with --student."
            for student, count in counts.items()
            if count > 1
        ]


@contextmanager
def open_download(source: Path, clues: Clues) -> Iterator[Download]:
    """Sort the files by student and attempt. They can be read until the block ends."""
    with ExitStack() as stack:
        zip_name = None
        if source.is_dir():
            entries = list(_folder_entries(source))
        elif not source.exists():
            raise ValueError(f"{source} does not exist.")
        elif source.suffix.lower() != ".zip":
            entries = [Entry(_parts(source.name), lambda: source.open("rb"))]
        else:
            try:
                archive = stack.enter_context(zipfile.ZipFile(source))
            except zipfile.BadZipFile as error:
                raise ValueError(
                    f"{source} is a damaged zip ({error}). Download it again."
                ) from error
            entries, zip_name = _zip_entries(archive), source.stem
        download = _by_attempt(entries, clues, zip_name)
        if not download.attempts:
            raise ValueError(f"{source} holds no submissions.")
        yield download


def _by_attempt(entries: list[Entry], clues: Clues, zip_name: str | None) -> Download:
    entries = sorted((Entry(without_clutter(e.path), e.open) for e in entries), key=str)
    owners = find_owners({entry.path: entry.read for entry in entries}, clues, zip_name)
    attempts: dict[Owner, list[Entry]] = defaultdict(list)
    for entry in entries:
        for owner in owners.get(entry.path, ()):
            attempts[owner] += [entry] if entry.path[-1] else []
    in_order = sorted(attempts, key=lambda owner: owner.order or 0)
    strays = [entry for entry in entries if entry.path[-1] and entry.path not in owners]
    return Download({owner: _the_work(attempts[owner]) for owner in in_order}, strays)


def _the_work(files: list[Entry]) -> list[Entry]:
    """An attempt's notebooks or, if it has none, whatever it has."""
    notebooks = [entry for entry in files if is_notebook(entry.path[-1])]
    saved = [entry for entry in notebooks if "-checkpoint." not in entry.path[-1]]
    return (saved or notebooks or files)[:MOST_FILES]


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
