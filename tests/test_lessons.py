"""What every lesson must hold. nbval checks the outputs themselves."""

import re

import nbformat
import pytest
from course import LESSONS

from pseudor2_teach.classroom.practice.feedback import all_questions

WIDGET = "application/vnd.jupyter.widget-view+json"
pytestmark = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name[:2])


def cells(path, kind=None):
    return [cell for cell in nbformat.read(path, 4).cells if kind in (None, cell.cell_type)]


def links(text):
    return re.findall(r"\]\(([^)#]+)", text)


def test_links_lead_to_the_neighbours_and_nowhere_missing(path):
    place, prose = LESSONS.index(path), [cell.source for cell in cells(path, "markdown")]
    neighbours = {LESSONS[i].name for i in (place - 1, place + 1) if 0 <= i < len(LESSONS)}
    assert neighbours <= set(links(prose[0])) & set(links(prose[-1]))
    for target in links("\n".join(prose)):
        assert target.startswith("https://") or (path.parent / target).exists(), target


def test_practice_questions_are_blank_and_have_a_hint_and_a_worked_answer(path):
    sources = [cell.source for cell in cells(path)]
    asked = {}
    for i, cell in enumerate(cells(path)):
        if found := re.search(r'pt\.check\("([\d.]+)", \.\.\.\)', cell.source):
            # In two cells, since a double click shows all of a cell's source.
            asked[found[1]] = [re.findall("<summary>(.*)<", sources[i + j]) for j in (1, 2)]
            assert "raises-exception" in cell.metadata.tags  # so that Run All goes past a slip
    assert list(asked) == [label for label in all_questions() if label[:2] == path.name[:2]]
    assert len(asked) >= 3
    assert all(folds == [["Hint"], ["Worked answer"]] for folds in asked.values())


def test_stored_outputs_read_well_without_a_kernel(path):
    outputs = [output for cell in cells(path, "code") for output in cell.outputs]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    explorers = [output for output in outputs if WIDGET in output.get("data", {})]
    assert explorers and all(explorer in pictures for explorer in explorers)
    assert all(len(picture.metadata["image/png"]["alt"]) > 20 for picture in pictures)
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert "widgets" not in nbformat.read(path, 4).metadata
    assert path.stat().st_size < 1_000_000


def test_every_cell_has_its_place_in_the_deck_and_is_compared_by_nbval(path):
    for cell in cells(path):
        assert cell.metadata["slideshow"]["slide_type"] in ("slide", "fragment", "notes", "skip")
        assert "nbval" not in f"{cell.source} {cell.metadata}".lower()
