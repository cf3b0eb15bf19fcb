"""Write a folder of problem sets from a folder of masters."""

import json
from pathlib import Path

import nbformat

from ..._files import write_whole
from .execution.sandbox import sandbox_available
from .marking.marker import Marker
from .marking.result import Result
from .masters.cells import STAMP
from .masters.stated_points import points_fault


def release(masters: str | Path, out: str | Path) -> list[Path]:
    """Write the students' copy of each master in a folder.

    Each master is run first, and nothing is written if any is faulty. Sets whose master has gone
    are removed. A notebook that has been run, or was not made here, is never replaced or removed.

    Parameters
    ----------
    masters, out : path
        The folder of masters, and the folder to write to.

    Returns
    -------
    list of Path
        The files written.

    Examples
    --------
    >>> import tempfile
    >>> from pseudor2_teach.classroom.grading import release
    >>> with tempfile.TemporaryDirectory() as out:
    ...     [path.name for path in release("tests/grading", out)]
    ['sample-set.ipynb']
    """
    masters, out = Path(masters), Path(out)
    if not masters.is_dir():
        raise ValueError(f"{masters} is not a folder of masters.")
    sets = {out / path.name: _checked_copy(path) for path in sorted(masters.glob("*.ipynb"))}
    earlier = [path for path in out.glob("*.ipynb") if _is_untouched_set(path)]
    for path in sets:
        if path.exists() and path not in earlier:
            raise ValueError(f"{path} holds work that a release would overwrite. Move it first.")
    out.mkdir(parents=True, exist_ok=True)
    for path in set(earlier) - set(sets):
        path.unlink()
    for path, notebook in sets.items():
        write_whole(path, f"{nbformat.writes(notebook)}\n".encode())
    return list(sets)


def _checked_copy(path: Path) -> nbformat.NotebookNode:
    """Return the students' copy, if the master passes its own tests and that copy passes none."""
    with Marker(path, sandbox=sandbox_available()) as marker:
        if fault := points_fault(marker.master):
            raise ValueError(f"{path}: {fault}.")
        blank = marker.master.blank()
        result = marker.mark(blank)
    if isinstance(result, Result) and (free := [name for name, n in result.points.items() if n]):
        raise ValueError(
            f"{path}: the students' copy passes the test {free[0]} as it stands. Its answer may be "
            "in a cell that is not marked as an answer."
        )
    return blank


def _is_untouched_set(path: Path) -> bool:
    try:
        data = json.loads(path.read_bytes())
    except ValueError:
        return False
    stamped = data.get("metadata", {}).get(STAMP) == path.stem
    return stamped and not any(cell.get("execution_count") for cell in data["cells"])
