"""Name a model's columns for a reader: "race: black (against white)"."""

import re

from ..estimation.design_matrix import DesignMatrix, Term

QUOTED = re.compile(r"""Q\((["'])(.*?)\1\)|`(.*?)`""")
# A column declared to be a factor, perhaps with its reference level or its order.
DECLARED = re.compile(r"""(?:(?:C|relevel|(?:as\.)?factor)\()+(Q\(.*?\)|`.*?`|[^(),]+)[,)].*""")


def readable_names(design: DesignMatrix) -> list[str]:
    """Return a label for each column. One that has no plainer form keeps its name."""
    names = list(design.names)
    main_effects = {term.name: term for term in design.terms if len(term.factors) == 1}
    for term in design.terms:
        for column in term.columns:
            names[column] = _label(names[column], term, main_effects)
    # A spreadsheet would take a label that begins with one of these signs for a formula.
    return [f"“{name}”" if name.lstrip().startswith(tuple("=+-@")) else name for name in names]


def _label(name: str, term: Term, main_effects: dict[str, Term]) -> str:
    factors = "|".join(map(re.escape, sorted(term.factors, key=len, reverse=True)))
    part = rf"({factors})(?:\[(T\.)?(.*?)\])?(?=$|:(?:{factors}))"
    parts = list(re.finditer(part, name))
    if ":".join(found[0] for found in parts) != name:
        return name
    labels = []
    for found in parts:
        factor, is_against_reference, level = found.groups()
        levels = dict(main_effects[factor].levels) if factor in main_effects else {}
        if level is not None and not is_against_reference and level not in levels:
            labels.append(found[0])  # a column of a spline, or another kind of contrast
            continue
        label = _plain(factor) + ("" if level is None else f": {level}")
        reference = [other for other, coding in levels.items() if not any(coding)]
        labels.append(label + (f" (against {reference[0]})" if reference and not parts[1:] else ""))
    return " × ".join(labels)


def _plain(factor: str) -> str:
    inner = DECLARED.fullmatch(factor) or re.fullmatch(r"I\((.*)\)", factor)
    return QUOTED.sub(lambda found: found[2] or found[3], inner[1] if inner else factor)
