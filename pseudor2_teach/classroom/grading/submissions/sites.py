"""How each course site names the files in its download."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from os.path import commonprefix
from typing import NamedTuple

import yaml

Parts = tuple[str, ...]  # a path in the download
Files = Mapping[Parts, Callable[[], bytes]]

GRADESCOPE_LIST = ("submission_metadata.yml",)
# name_[LATE_]user_attachment_file. A group's name may end in a number, as team_2 does, so IDs of
# three digits or more are looked for first.
CANVAS = [
    re.compile(
        rf"(?P<name>[^\s.]+?)_(?:LATE_)?(?P<id>{n})_(?:(?P<order>{n})_.+|(?:text|link)\.html)"
    )
    for n in (r"[1-9]\d{2,}", r"[1-9]\d*")
]
CANVAS_ANONYMOUS = re.compile(
    r"(?:LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_(?:(?P<order>[1-9]\d*)_.+|(?:text|link)\.html)"
)
MOODLE = re.compile(r"(.+?)_assignsubmission_.*")
BLACKBOARD = re.compile(r"(.+_.+)_attempt_(\d{4}(?:-\d\d){5})(_.+|\.txt)")
BRIGHTSPACE = re.compile(r"(\d+)-\d+ - (.+?) ?- ([^-]*\b\d{4}\b[^-]*?)(?: - .+)?")


class Owner(NamedTuple):
    """Whose a file is, and its place in the site's own order of attempts if its name gives one."""

    student: str
    order: int | None = None


Owners = dict[Parts, list[Owner]]


def canvas_name(name: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(name) for form in (CANVAS_ANONYMOUS, *CANVAS))), None)


def canvas(files: Files) -> Owners:
    """Attachments are numbered as they are uploaded."""
    found = {path: canvas_name(path[0]) for path in files if len(path) == 1}
    return {
        path: [Owner(f"{m['name']}_{m['id']}", int(m["order"]) if m["order"] else None)]
        for path, m in found.items()
        if m
    }


def as_one_canvas_zip(owners: Owners) -> Owners:
    """Canvas's own zip has each student's last attempt alone, so their files go together.

    Only a file that comes again under the name that Canvas gives a resubmission is later work.
    """
    by_student = defaultdict(list)
    for path, (owner,) in owners.items():
        by_student[owner.student].append((path, owner))
    merged: Owners = {}
    for student, files in by_student.items():
        names = {
            re.sub(r"-\d+(?=\.\w+$)", "", path[0].partition(f"_{owner.order}_")[2])
            for path, owner in files
        }
        last = Owner(student, max(owner.order or 0 for _, owner in files) or None)
        merged |= {path: [last if len(names) > 1 else owner] for path, owner in files}
    return merged


def under_known_titles(owners: Owners, known: Mapping[str, str]) -> Owners:
    """One late file cannot show where Blackboard's title ends, but earlier files do."""
    earlier = ((BLACKBOARD.match(name.rpartition("/")[2]), user) for user, name in known.items())
    titles = {m[1].removesuffix(user) for m, user in earlier if m and m[1].endswith(f"_{user}")}

    def renamed(path: Parts, owner: Owner) -> Owner:
        both = path[0].rpartition("_attempt_")[0]
        title = max(filter(both.startswith, titles), key=len, default=None)
        return owner._replace(student=both.removeprefix(title)) if title else owner

    return {path: [renamed(path, owner) for owner in found] for path, found in owners.items()}


def moodle(files: Files) -> Owners:
    """A folder, or a file's name, begins ``Full Name_71_assignsubmission_``."""
    return {path: [Owner(m[1])] for path in files if (m := MOODLE.fullmatch(path[0]))}


def blackboard(files: Files) -> Owners:
    """``Title_user_attempt_time_file``. Both the title and the user may hold underscores."""
    found = {path: m for path in files if (m := BLACKBOARD.fullmatch(path[0]))}
    title = commonprefix([m[1] for m in found.values()]).rpartition("_")[0]
    users = {m[1]: m[1].removeprefix(f"{title}_") for m in found.values()}
    for path, m in found.items():
        if m[3] == ".txt":  # the attempt's receipt, which opens with "Name: Full Name (user)"
            named = re.match(r".*\((.+)\)\s*$", files[path]().decode(errors="replace"), re.M)
            if named and m[1].endswith(f"_{named[1]}"):
                users[m[1]] = named[1]
    return {path: [Owner(users[m[1]], int(m[2].replace("-", "")))] for path, m in found.items()}


def brightspace(files: Files) -> Owners:
    """``user-assignment - Name - Mar 29, 2026 1205 PM``, as a folder or before a file's name."""
    owners = {}
    for path in files:
        if m := BRIGHTSPACE.fullmatch(path[0]):
            order = None
            with suppress(ValueError):  # a date in another language gives no order
                padded = re.sub(r" (\d{3}) ", r" 0\1 ", m[3])
                order = int(f"{datetime.strptime(padded, '%b %d, %Y %I%M %p'):%Y%m%d%H%M}")
            owners[path] = [Owner(f"{m[2]}_{m[1]}", order)]
    return owners


def gradescope(files: Files) -> Owners:
    """Folders ``submission_N``, with a list of who submitted each. A group has several members."""
    if GRADESCOPE_LIST not in files:
        return {}
    owners = {}
    try:
        for folder, details in yaml.load(files[GRADESCOPE_LIST](), yaml.BaseLoader).items():
            order = int(re.sub(r"\D", "", folder))
            people = details[":submitters"]
            owners[folder] = [Owner(p.get(":email") or p[":name"], order) for p in people]
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
        raise ValueError(
            f"{GRADESCOPE_LIST[0]} is damaged. Export the submissions again."
        ) from error
    return {path: owners[path[0]] for path in files if owners.get(path[0])}


SITES = {site.__name__: site for site in (gradescope, moodle, blackboard, brightspace, canvas)}
NUMBERED = ("canvas", "moodle", "brightspace")  # a student's name ends in the site's ID for them


def site_id(student: str) -> str | None:
    """Return the site's ID at the end of a student's name, if there is one."""
    found = re.search(r"_(\d+)$", student)
    return found[1] if found else None
