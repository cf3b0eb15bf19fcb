"""Choose which of a student's attempts counts: the latest that can be marked."""

from contextlib import suppress
from typing import NamedTuple

from ..marking.alignment import is_this_set
from ..masters.master import Master
from ..submissions.download import Download
from ..submissions.layouts import is_notebook
from ..submissions.work import (
    NO_NOTEBOOK,
    NOT_HANDED_IN,
    SEVERAL,
    UNREADABLE,
    WRONG_SET,
    Problem,
    Work,
    read_work,
)
from .store import Attempt, Store, StoredFile, fingerprint


class Counted(NamedTuple):
    """The notebook that counts, and a note on any later attempt that could not."""

    file: StoredFile
    note: str = ""


def refuse_another_sets_download(download: Download, master: Master) -> None:
    """Stop before a download given by mistake enters every student's record."""
    others = 0
    for entry in (entry for files in download.attempts.values() for entry in files):
        with suppress(ValueError):
            if is_this_set(work := read_work(entry.read()), master):
                return
            others += bool(work.cells)
    if others > 1:
        raise ValueError(
            f"None of these {others} notebooks is {master.title}. Is it another set's download, "
            "or the wrong master? Nothing was stored."
        )


def counted_attempt(store: Store, student: str, master: Master) -> Counted | Problem:
    """Return the latest notebook that can be marked or, if none can, the latest attempt's problem.

    Attempts come in the order in which they were first seen, except that one is passed over if the
    site's own order puts it before another that counts.
    """
    chosen: tuple[StoredFile, str] | None = None
    latest_order, migrated_cells = 0, None
    problem = Problem(NOT_HANDED_IN, "")
    for attempt in store.attempts(student):
        if attempt.order is not None and attempt.order < latest_order:
            continue
        found = _notebook_of(attempt, store, master)
        if isinstance(found, Problem):
            # A site's text entry beside the notebook is no second attempt.
            is_aside = (
                chosen and attempt.order is None and latest_order and found.status == NO_NOTEBOOK
            )
            problem = problem if is_aside else found
            continue
        latest_order = attempt.order or latest_order
        file, cells = found
        if attempt.from_version_1:
            migrated_cells = cells
        elif cells == migrated_cells and chosen and chosen[1] != cells:
            continue  # the original of what version 1 kept, which later work has replaced
        chosen, problem = (file, cells), Problem(NOT_HANDED_IN, "")
    if chosen is None:
        return problem
    note = f"a later file does not count ({problem.status}: {problem.note})"
    return Counted(chosen[0], note if problem.note else "")


def _notebook_of(
    attempt: Attempt, store: Store, master: Master
) -> tuple[StoredFile, str] | Problem:
    """Return an attempt's one notebook of this set, and a digest of its cells."""
    if attempt.from_version_1 and attempt.files[0].fault:
        return Problem(attempt.files[0].name, attempt.files[0].fault)
    notebooks = [file for file in attempt.files if is_notebook(file.name)]
    if not notebooks:
        names = ", ".join(file.name for file in attempt.files)
        return Problem(NO_NOTEBOOK, f"found {names or 'an empty folder'}")
    versions: dict[str, StoredFile] = {}
    problem = Problem(WRONG_SET, f"{notebooks[0].name} is not {master.title}")
    for file in notebooks:
        work = _read(file, store)
        if isinstance(work, str):
            problem = Problem(UNREADABLE, f"{file.name}: {work}")
        elif is_this_set(work, master):
            versions.setdefault(fingerprint([cell.source for cell in work.cells]), file)
    if len(versions) > 1:
        return Problem(SEVERAL, f"found {', '.join(file.name for file in versions.values())}")
    return next(((file, cells) for cells, file in versions.items()), problem)


def _read(file: StoredFile, store: Store) -> Work | str:
    try:
        return file.fault or read_work(store.read(file.stored))
    except ValueError as error:
        return str(error)
