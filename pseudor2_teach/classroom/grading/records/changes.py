"""Say which grades have changed since the last run, from what to what, and why."""

from typing import Any

from .marks_sheet import Mark


def snapshot(row: dict[str, Any], marks: dict[str, Mark], scheme: str) -> dict[str, Any]:
    """Return what the next run needs to know of one row of ``grades.csv``."""
    numbers = {name: f"{row[name]:g}" if name in row else "" for name in ("score", "total")}
    given = {name: mark.points for name, mark in marks.items() if mark.points is not None}
    return numbers | {
        "status": row["status"],
        "out_of": f"{row['max_total']:g}",
        "file": row.get("file"),
        "marks": given,
        "scheme": scheme,
    }


def describe_change(
    student: str, before: dict[str, Any] | None, after: dict[str, Any], attempt: str
) -> str | None:
    """Return a line for a student whose grade, or any mark, is not as it was."""
    if before is None:
        return f"{student}: new, {_grade(after)}"
    reasons = []
    if before.get("file", after["file"]) != after["file"]:
        reasons.append(f"{attempt} now counts")
    old = before.get("marks", after["marks"])
    for name in dict.fromkeys([*old, *after["marks"]]):
        marks = [f"{given[name]:g}" if name in given else "none" for given in (old, after["marks"])]
        if marks[0] != marks[1]:
            reasons.append(f"your mark for {name}, {marks[0]} to {marks[1]}")
    was, now = _grade(before), _grade(after)
    if after["total"] and before.get("out_of", after["out_of"]) != after["out_of"]:
        was, now = f"{was} of {before['out_of']}", f"{now} of {after['out_of']}"
    if was == now and not reasons:
        return None
    if "scheme" not in before:
        reasons.append("first run with this release: marked afresh, with any new work and marks")
    elif before["scheme"] != after["scheme"]:
        reasons.append("the master or the time limit changed")
    return f"{student}: {was} -> {now} ({'; '.join(reasons) or 'marked again'})"


def _grade(record: dict[str, Any]) -> str:
    if record["total"]:
        return record["total"]
    return f"{record['score']} autograded" if record["score"] else record["status"]
