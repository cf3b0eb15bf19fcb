"""Decide once, for a whole download, whose file is whose. Where that is unclear, ask."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import takewhile

from .sites import (
    NUMBERED,
    SITES,
    Files,
    Owner,
    Owners,
    Parts,
    as_one_canvas_zip,
    canvas_name,
    site_id,
    under_known_titles,
)

LAYOUTS = (*SITES, "files", "folders")
NOTEBOOK = re.compile(r"(.+?)(?:-checkpoint)?\.ipynb(?:\.txt|\.json)?", re.IGNORECASE)
EXPORT = re.compile(r"(.+?)(?:\.ipynb)?\.(?:pdf|html|py|docx|zip)", re.IGNORECASE)
CLUTTER = re.compile(r"__MACOSX|__pycache__|\..*|Thumbs\.db|desktop\.ini")
COPY_MARK = re.compile(r"(?: ?\(\d+\)|-copy\d*| -? ?copy(?: \d+)?)+$")
MOST_FOR_ONE_STUDENT = 5  # notebooks in a lone folder


def without_clutter(path: Parts) -> Parts:
    """A path or, for what Jupyter or an operating system left, the folder that holds it."""
    kept = tuple(takewhile(lambda part: not CLUTTER.fullmatch(part), path))
    return path if kept == path else (*kept, "")


def is_notebook(name: str) -> bool:
    """Whether a file is named as a notebook. Some browsers add ``.txt`` or ``.json``."""
    return bool(NOTEBOOK.fullmatch(name))


@dataclass(frozen=True)
class Clues:
    """What is known besides the paths: the set, the students so far, and the instructor's word."""

    set_name: str
    known: Mapping[str, str] = field(default_factory=dict)  # with the name of a file of theirs
    layout: str | None = None
    student: str | None = None


def find_owners(files: Files, clues: Clues, zip_name: str | None = None) -> Owners:
    """Return the owners of each path that has any. A folder's path ends in an empty part."""
    if clues.student:
        _require_the_name_on_record(clues.student, clues)
        return {path: [Owner(clues.student)] for path in files}
    work = [path for path in files if is_notebook(path[-1])]
    work = work or [
        path for path in files if EXPORT.fullmatch(path[-1]) and path != ("index.html",)
    ]
    for site, read_names in SITES.items():
        owners = read_names(files) if clues.layout in (None, site) else {}
        if owners.keys().isdisjoint(work):
            continue
        if clues.layout or site != "canvas" or _is_really_canvas(work, clues):
            _require_one_layout(site, [path for path in work if path not in owners], clues)
            owners = as_one_canvas_zip(owners) if site == "canvas" and zip_name else owners
            owners = under_known_titles(owners, clues.known) if site == "blackboard" else owners
            return _under_known_names(owners, clues.known) if site in NUMBERED else owners
    if top := _class_folder(work, clues, zip_name):
        inner = {path[1:]: read for path, read in files.items() if path[0] == top}
        return {(top, *path): owners for path, owners in find_owners(inner, clues).items()}
    if clues.layout in SITES:
        raise ValueError(f"No file is named as {clues.layout.title()} names them.")
    owners = {path: [Owner(name)] for path in files if (name := _plain_owner(path))}
    if not clues.layout:
        _require_distinct_names({found[0].student for found in owners.values()}, clues)
    return owners


def _require_the_name_on_record(student: str, clues: Clues) -> None:
    for name in () if student in clues.known or clues.layout else clues.known:
        if student.casefold() in (name.casefold(), name.casefold().rpartition("_")[0]):
            raise ValueError(
                f"Is {student!r} the student {name!r}? If so, pass --student {name!r}. If not, "
                "add --layout files."
            )


def _plain_owner(path: Parts) -> str | None:
    if len(path) > 1:
        return path[0]
    named = NOTEBOOK.fullmatch(path[0]) or EXPORT.fullmatch(path[0])
    return named[1] if named else None


def _is_really_canvas(work: list[Parts], clues: Clues) -> bool:
    """Other names have two numbers in them too, as ``hw_1_1001_kim.ipynb`` does."""
    by_user = defaultdict(list)
    for found in filter(None, (canvas_name(path[0]) for path in work if len(path) == 1)):
        by_user[found["id"]].append(found)
    if any(len({found["name"] for found in same}) > 1 for same in by_user.values()):
        return False
    for user, same in by_user.items():
        doubtful = len(same) > 1 if len(user) < 3 else len(same) > 2 and len(by_user) == 1
        if doubtful and f"{same[0]['name']}_{user}" not in clues.known:
            raise ValueError(
                f"Are {same[0][0]} and {same[1][0]} two attempts by one student, from Canvas? "
                "If so, pass --layout canvas. If each file is a student, pass --layout files."
            )
    return True


def _require_one_layout(site: str, others: list[Parts], clues: Clues) -> None:
    if others and not clues.layout:
        raise ValueError(
            f"Most of this download looks like {site.title()}'s, but {'/'.join(others[0])} does "
            "not. Whose is it? Move it out, and grade it alone with --student NAME. Or pass "
            f"--layout {site} to ignore it, or --layout files if each file is a student."
        )


def _under_known_names(owners: Owners, known: Collection[str]) -> Owners:
    """A student who changes their name on the site keeps their ID, and so their record."""
    by_id = {number: student for student in known if (number := site_id(student))}

    def name(student: str) -> str:
        return student if student in known else by_id.get(site_id(student) or "", student)

    return {
        path: [o._replace(student=name(o.student)) for o in found] for path, found in owners.items()
    }


def _class_folder(work: list[Parts], clues: Clues, zip_name: str | None) -> str | None:
    """Return the one folder that holds everything, if it is the class's and not one student's."""
    tops = {path[0] for path in work}
    if len(tops) != 1 or any(len(path) == 1 for path in work):
        return None
    (top,), inner = tops, [path[1:] for path in work]
    if clues.layout in (*SITES, "files"):
        return top
    names = {_plain_owner(path) for path in inner}
    if top in clues.known:
        return None
    if names & set(clues.known) or any(map(_is_named_by_a_site, inner)):
        return top
    if all(len(path) > 1 for path in inner):
        return top if len(names) > 1 or top == zip_name else None
    if len(names) == 1 or clues.layout:
        return None
    if top == zip_name and not any(clues.set_name in (name or "") for name in names):
        return top
    if top == zip_name or len(names) > MOST_FOR_ONE_STUDENT:
        raise ValueError(
            f"Is the folder {top!r} one student's, or the whole class's? Pass --layout folders "
            "if it is one student's, or --layout files if each notebook in it is a student."
        )
    return None


def _is_named_by_a_site(path: Parts) -> bool:
    by_gradescope = len(path) > 1 and re.fullmatch(r"submission_\d+", path[0])
    return bool(by_gradescope) or any(site({path: bytes}) for site in SITES.values())


def _require_distinct_names(students: set[str], clues: Clues) -> None:
    def bare(name: str) -> str:
        return COPY_MARK.sub("", name.casefold().strip())

    seen = {bare(name): name for name in clues.known}
    for name in sorted(students.difference(clues.known)):
        if bare(name) == clues.set_name.casefold():
            raise ValueError(
                f"{name!r} is the name of the set. Whose work is it? Pass --student NAME."
            )
        if (other := seen.setdefault(bare(name), name)) != name:
            raise ValueError(
                f"Are {other!r} and {name!r} one student? If so, move the later work out, and "
                f"grade it alone with --student {other!r}. If not, pass --layout files."
            )
