"""Grade a class: store what is new, mark what counts, and write the results."""

import errno
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock, Timeout
from joblib import cpu_count
from tqdm import tqdm

from ..._arguments import one_of
from .marking.marker import Marker
from .marking.result import Result
from .masters.master import Master
from .records.attempts import Counted, counted_attempt, refuse_another_sets_download
from .records.gradebooks import Gradebook, read_gradebook
from .records.grades import Summary, check_question_names
from .records.marks_sheet import Sheet
from .records.migration import migrate
from .records.publish import publish, result_key
from .records.store import VERSION, Store, fingerprint
from .submissions.download import Download, open_download
from .submissions.layouts import LAYOUTS, Clues
from .submissions.work import read_work

MOST_WORKERS = 4
CANNOT_WRITE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOSPC, errno.EDQUOT)


def grade(
    master: str | Path,
    submissions: str | Path | None,
    out: str | Path,
    *,
    sandbox: bool = True,
    timeout: float | None = None,
    gradebook: str | Path | None = None,
    assignment: str | None = None,
    layout: str | None = None,
    student: str | None = None,
) -> Summary:
    """Grade a class's notebooks against a master, and write the results to a folder.

    Use the same folder for every run on one set. It keeps every submission and every mark, and
    remembers `timeout`, and `gradebook` with its `assignment`.

    Parameters
    ----------
    master : path
        The notebook with the answers and the tests.
    submissions : path or None
        A zip, a folder or one notebook. None regrades what is stored.
    out : path
        The folder for the results.
    sandbox : bool
        Whether to confine students' code with bubblewrap.
    timeout : float, optional
        The seconds of processor time that a cell may take; 30 by default.
    gradebook : path, optional
        Canvas's gradebook export or Moodle's grading worksheet, to fill in.
    assignment : str, optional
        Which column of Canvas's gradebook is this set.
    layout, student : str, optional
        Where the files' names leave a doubt: which site named them, or whose they all are.

    Returns
    -------
    Summary
        The rows of ``grades.csv``, and the `changes` to them. Print it for the class's results.

    Examples
    --------
    >>> import pathlib, shutil, tempfile
    >>> from pseudor2_teach.classroom.grading import grade, sandbox_available
    >>> master = "tests/grading/sample-set.ipynb"
    >>> with tempfile.TemporaryDirectory() as work, tempfile.TemporaryDirectory() as out:
    ...     _ = shutil.copy(master, pathlib.Path(work, "student-01.ipynb"))
    ...     grade(master, work, out, sandbox=sandbox_available()).rows[0]["score"]
    6
    """
    store = Store(Path(out))
    source = None if submissions is None else Path(submissions)
    if layout is not None:
        one_of("layout", layout, LAYOUTS)
    if source is None and not store.load("manifest"):
        raise ValueError(f"{out} holds no work to regrade. Give the submissions.")
    if source and store.out.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{out} lies inside the submissions. Choose an --out beside them.")
    timeout = store.load("manifest").get("timeout") if timeout is None else timeout
    private = [path for path in (source, store.out) if path]
    with ExitStack() as stack:
        marker = stack.enter_context(
            Marker(master, sandbox=sandbox, timeout=timeout, private=private)
        )
        problem_set = marker.master
        check_question_names(problem_set)
        stack.enter_context(_sole_use_of(store.out))
        store.check_belongs_to(problem_set)
        migrate(store)

        # Whatever can be refused is read before any work is stored, and before the wait.
        download = Download({}, [])
        if source:
            clues = Clues(problem_set.name, store.first_files(), layout, student)
            download = stack.enter_context(open_download(source, clues))
            refuse_another_sets_download(download, problem_set)
        class_list = _open_gradebook(store, marker, gradebook, assignment)
        sheet = Sheet(store, problem_set)

        for owner, entries in download.attempts.items():
            store.submit(owner, entries)
        work = {name: counted_attempt(store, name, problem_set) for name in store.students()}
        scheme = _scheme(problem_set, marker.timeout)
        _mark_class(marker, store, scheme, [c for c in work.values() if isinstance(c, Counted)])
        sheet.reload()  # the instructor may have gone on marking
        summary = publish(store, problem_set, scheme, work, sheet, class_list)
    summary.remarks[:0] = download.remarks()
    return summary


@contextmanager
def _sole_use_of(out: Path) -> Iterator[None]:
    """Keep other runs out of the folder, and name the cause if it cannot be written to."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        with FileLock(out / ".lock", timeout=0):
            yield
    except Timeout:
        raise ValueError(f"Another run is grading into {out}. Wait for it to finish.") from None
    except OSError as error:
        if error.errno not in CANNOT_WRITE:
            raise
        # Replacing a file is the step that fails while Windows has it open in another program.
        hint = f" If {error.filename2} is open in Excel, close it." if error.filename2 else ""
        raise OSError(f"Cannot write to {out}: {error.strerror}.{hint} Nothing is lost.") from error


def _open_gradebook(
    store: Store, marker: Marker, path: str | Path | None, assignment: str | None
) -> Gradebook | None:
    """Read the gradebook given now or earlier, and record this run's settings."""
    master, manifest = marker.master, store.load("manifest")
    assignment = assignment or (None if path else manifest.get("assignment"))
    content = None
    if path or "gradebook" in manifest:
        content = Path(path).read_bytes() if path else store.read(manifest["gradebook"])
    gradebook = (
        None
        if content is None
        else read_gradebook(content, Path(path or "gradebook"), master, assignment)
    )
    manifest |= {"version": VERSION, "set": master.name, "title": master.title}
    manifest |= {"timeout": marker.timeout, "assignment": assignment}
    store.save("manifest", manifest)
    if content is not None:
        store.save(
            "manifest", manifest | {"gradebook": store.keep("gradebooks", "gradebook.csv", content)}
        )
    return gradebook


def _scheme(master: Master, timeout: float) -> str:
    """Return a digest of whatever, besides a student's notebook, decides its result."""
    return fingerprint(master.name, [asdict(cell) for cell in master.cells], float(timeout))


def _mark_class(marker: Marker, store: Store, scheme: str, work: list[Counted]) -> None:
    """Mark each notebook that lacks a result under this scheme, and store each as it comes."""
    waiting = {
        key: counted for counted in work if not store.has_result(key := result_key(scheme, counted))
    }

    def mark(key: str) -> None:
        result = marker.mark_work(read_work(store.read(waiting[key].file.stored)))
        assert isinstance(result, Result)
        store.save_result(key, result)

    with (
        tqdm(
            desc="Grading", unit="student", total=len(work), initial=len(work) - len(waiting)
        ) as bar,
        ThreadPoolExecutor(min(cpu_count(), MOST_WORKERS)) as pool,
    ):
        try:
            for future in as_completed([pool.submit(mark, key) for key in waiting]):
                future.result()
                bar.update()
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            marker.runner.stop()
            raise
