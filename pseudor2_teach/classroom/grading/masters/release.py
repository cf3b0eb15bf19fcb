"""Write a folder of problem sets from a folder of masters."""

import json
from pathlib import Path

import nbformat

from .cells import STAMP
from .master import read_master


def release(masters: str | Path, out: str | Path) -> list[Path]:
    """Write the students' copy of each master in a folder.

    Sets whose master has gone are removed. Nothing is written if any master is faulty. A notebook
    that has been run, or was not made here, is never replaced or removed.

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
    sets = {out / path.name: read_master(path).blank() for path in sorted(masters.glob("*.ipynb"))}
    earlier = [path for path in out.glob("*.ipynb") if _is_untouched_set(path)]
    for path in sets:
        if path.exists() and path not in earlier:
            raise ValueError(f"{path} holds work that a release would overwrite. Move it first.")
    out.mkdir(parents=True, exist_ok=True)
    for path in set(earlier) - set(sets):
        path.unlink()
    for path, notebook in sets.items():
        path.write_bytes(f"{nbformat.writes(notebook)}\n".encode())
    return list(sets)


def _is_untouched_set(path: Path) -> bool:
    try:
        data = json.loads(path.read_bytes())
    except ValueError:
        return False
    stamped = data.get("metadata", {}).get(STAMP) == path.stem
    return stamped and not any(cell.get("execution_count") for cell in data["cells"])
