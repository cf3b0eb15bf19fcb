"""Work out whose file is whose, from the paths in a download."""

import re
from collections.abc import Sequence
from itertools import takewhile

Parts = tuple[str, ...]

# Canvas: name_[LATE_]user_attachment_file, or [LATE_]anon_id_attachment_file.
CANVAS = re.compile(
    r"(?:(?:LATE_)?(anon)_([^\W_]+)|(\w+?)_(?:LATE_)?([1-9]\d*))"
    r"_(?:[1-9]\d*_.+|text\.html|link\.html)"
)
# Moodle: Full Name_participant_assignsubmission_file, as a folder or before the file's name.
MOODLE = re.compile(r"(.+?)_assignsubmission_.*")
NOTEBOOK = re.compile(r"(.+?)(?:-checkpoint)?\.ipynb(?:\.txt|\.json)?", re.IGNORECASE)
EXPORT = re.compile(r"(.+?)(?:\.ipynb)?\.(?:pdf|html|py|docx|zip)", re.IGNORECASE)
CLUTTER = re.compile(r"__MACOSX|__pycache__|\..*|Thumbs\.db|desktop\.ini")


def without_clutter(path: Parts) -> Parts:
    """A path or, for what Jupyter or an operating system left, the folder that holds it."""
    kept = tuple(takewhile(lambda part: not CLUTTER.fullmatch(part), path))
    return path if kept == path else (*kept, "")


def is_notebook(path: Parts) -> bool:
    """Whether a file is named as a notebook. Some browsers add ``.txt`` or ``.json``."""
    return bool(NOTEBOOK.fullmatch(path[-1]))


def owners(paths: Sequence[Parts], zip_name: str | None) -> list[str | None]:
    """The student for each path, or None. A folder's path ends in an empty part."""
    while _is_wrapped(paths, zip_name):
        paths, zip_name = [path[1:] for path in paths], None
    return [_owner(path) for path in paths]


def _owner(path: Parts) -> str | None:
    if not path:
        return None
    if moodle := MOODLE.fullmatch(path[0]):
        return moodle[1]
    if len(path) > 1:
        return path[0]
    if canvas := CANVAS.fullmatch(path[0]):
        return "_".join(filter(None, canvas.groups()))
    named = NOTEBOOK.fullmatch(path[0]) or EXPORT.fullmatch(path[0])
    return named[1] if named else None


def _is_wrapped(paths: Sequence[Parts], zip_name: str | None) -> bool:
    """Whether everything lies in one folder that is the class's, and not one student's."""
    owned = [path for path in paths if _owner(path)]
    tops = {path[0] for path in owned}
    if len(tops) != 1 or any(len(path) == 1 for path in owned) or MOODLE.fullmatch(owned[0][0]):
        return False
    inner = [path[1:] for path in owned if is_notebook(path)]
    if any(MOODLE.fullmatch(path[0]) or CANVAS.fullmatch(path[0]) for path in inner):
        return True
    count, nested = len({path[0] for path in inner}), all(len(path) > 1 for path in inner)
    if tops == {zip_name}:
        return count > 1 or (count == 1 and nested)
    return (count > 1 and nested) or (count > 2 and zip_name is not None)
