"""Write what goes back to the course site: the gradebook filled in, and a zip of feedback."""

import io
import zipfile
from typing import Any

from ...._files import write_whole
from .gradebooks import Gradebook
from .store import Store


def write_upload(
    store: Store, gradebook: Gradebook, rows: list[dict[str, Any]], held: set[str]
) -> list[str]:
    """Upload only final totals. `held` names students with a mark to check. Return the remarks."""
    graded = {row["student"]: row for row in rows if row.get("file")}
    students = gradebook.student_of(list(graded))
    final = {
        member: row
        for member, student in students.items()
        if "total" in (row := graded[student]) and student not in held
    }
    shares = {member: row["total"] / row["max_total"] for member, row in final.items()}
    folder, pages, by_hand = store.out / "upload", io.BytesIO(), []
    with zipfile.ZipFile(pages, "w", zipfile.ZIP_DEFLATED) as archive:
        for member in (member for member in gradebook.members if member.id in final):
            row = final[member.id]
            latest = max(
                (attempt.order or 0 for attempt in store.attempts(row["student"])), default=0
            )
            if name := gradebook.feedback_name(member, latest):
                archive.writestr(
                    zipfile.ZipInfo(name),
                    (store.out / row["feedback"]).read_bytes(),
                    zipfile.ZIP_DEFLATED,
                )
            else:
                by_hand.append(row["student"])
    write_whole(folder / "grades.csv", gradebook.filled(shares))
    write_whole(folder / "feedback.zip", pages.getvalue())

    remarks = [
        f"Final grades to upload from {folder}: {len(final)} of {len(gradebook.members)}, in the "
        f"column {gradebook.head[0][gradebook.column]!r}, out of {gradebook.out_of}."
    ]
    groups = {
        "Left out until their answers are marked or checked": [
            s for m, s in students.items() if m not in final
        ],
        "Not on the class list, so not uploaded": sorted(set(graded) - set(students.values())),
        "Handed in outside the site, so return their page yourself": by_hand,
    }
    for title, names in groups.items():
        if names := list(dict.fromkeys(names)):
            remarks.append(
                f"{title} ({len(names)}): {', '.join(names[:8])}{', …' * (len(names) > 8)}"
            )
    return remarks
