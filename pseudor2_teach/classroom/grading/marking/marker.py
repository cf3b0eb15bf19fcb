"""Mark one notebook against a master."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Self

from nbformat import NotebookNode

from ..execution.runner import Runner
from ..execution.session import Outcome, Step
from ..masters.master import Master, read_master
from ..submissions.work import WRONG_SET, Problem, Work, read_work
from . import reasons
from .alignment import Place, align, is_this_set, reworded, written_answer
from .result import Result

TIMEOUT = 30.0
NOTE_LENGTH = 4000
MODULES = Step("list modules", "print(*__import__('sys').modules)", keep=500_000)


def _master_steps(master: Master) -> dict[str, Step]:
    """The cells that run as the master has them, whatever a student did to their copy."""
    asked = tuple(name for c in master.cells if c.role.runs_students_code for name in c.names())
    return {
        cell.name: Step(
            cell.name,
            cell.source,
            keep=NOTE_LENGTH if cell.role.is_withheld else 0,
            isolated=cell.role.judges,
            is_given=not cell.role.judges,
            asked=asked,
            hidden=cell.names(hidden=True),
        )
        for cell in master.cells
        if cell.role.runs_masters_code
    }


class Marker:
    """Marks notebooks against one master. Use it in a ``with`` block, and reuse it.

    Parameters
    ----------
    master : path
        The master. It is run once, and refused unless its own answers pass every test.
    sandbox : bool
        Whether to confine the code with bubblewrap.
    timeout : float, optional
        The seconds that a cell may take; 30 by default.
    private : paths
        Files and folders, besides the master, that must lie outside the sandbox's view.

    Examples
    --------
    >>> from pseudor2_teach.classroom.grading import Marker, sandbox_available
    >>> with Marker("tests/grading/sample-set.ipynb", sandbox=sandbox_available()) as marker:
    ...     marker.mark(marker.master.answered()).points
    {'mcfadden': 2, 'statistic': 1, 'cox-snell': 3}
    """

    def __init__(
        self,
        master: str | Path,
        *,
        sandbox: bool = True,
        timeout: float | None = None,
        private: Iterable[Path] = (),
    ) -> None:
        self.timeout = TIMEOUT if timeout is None else timeout
        if not 0 < self.timeout <= 86_400:
            raise ValueError(f"timeout must be above 0 and at most 86,400 seconds, not {timeout}.")
        self.master = read_master(master)
        self.cells = {cell.name: cell for cell in self.master.cells}
        self._master_steps = _master_steps(self.master)
        self.runner = Runner(sandbox, self.timeout, [Path(master), *private])
        try:
            self._run_master()
        except BaseException:
            self.runner.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.runner.close()

    def mark(self, notebook: NotebookNode | str | Path) -> Result | Problem:
        """Mark a notebook, in memory or on disk. The result has ``points`` and ``reasons``."""
        if isinstance(notebook, dict):
            return self.mark_work(read_work(json.dumps(notebook).encode()))
        return self.mark_work(read_work(Path(notebook).read_bytes()))

    def mark_work(self, work: Work) -> Result | Problem:
        """Mark a notebook that has been read already."""
        if not is_this_set(work, self.master):
            return Problem(WRONG_SET, f"the notebook is not {self.master.title}")
        places = align(work, self.master)
        outcomes = self._run(self._steps(places))
        stops = {step.status for step in outcomes.values()} - {"ok", "error"}
        notes = ["a cell passed a limit or crashed"] if stops else []
        passed = {name for name, outcome in outcomes.items() if outcome.status == "ok"}
        if unseen := [name for name in reworded(work, self.master) if name not in passed]:
            notes.append(f"perhaps another version of the set: it differs at {', '.join(unseen)}")
        stopped_imports = (
            o.error in ("ImportError", "ModuleNotFoundError") for o in outcomes.values()
        )
        if any(stopped_imports) and any(test.name not in passed for test in self.master.tests):
            notes.append(
                "a cell stopped at an import that is not installed here, which may have cost points"
            )
        result = Result("; ".join(notes))
        self._add_tests(result, places, outcomes)
        self._add_written(result, places, outcomes)
        return result

    def _steps(self, places: list[Place], hidden: bool = True) -> list[Step]:
        """The student's code and the master's, with or without hidden tests and marker's notes."""
        steps = []
        for place in places:
            cell = place.cell
            if cell.role.is_withheld and hidden:
                steps.append(self._master_steps[cell.name])
            for name, source in place.code():
                step = self._master_steps.get(name, Step(name, source))
                steps.append(step if hidden else replace(step, source=source))
        return steps

    def _run(self, steps: list[Step]) -> dict[str, Outcome]:
        return self.runner.run(steps, slow_steps=2 * len(self.master.tests) + 10)

    def _run_master(self) -> None:
        """Run the model answers, and have later kernels start with the modules that they used."""
        model = read_work(json.dumps(self.master.answered()).encode())
        steps = [*self._steps(align(model, self.master)), MODULES]
        outcomes = self._run(steps)
        for step in steps:
            outcome = outcomes.get(step.name)
            if outcome is None or outcome.status != "ok":
                why = reasons.unfinished(outcome, self.timeout) or (
                    outcome and " ".join(f"{outcome.error}: {outcome.message}".split())
                )
                raise ValueError(f"The master {self.master.name} fails in cell {step.name}. {why}")
        if self.runner.sandboxes:
            self.runner.sandboxes.preload(outcomes[MODULES.name].output.split())

    def _run_visible(self, places: list[Place], outcomes: dict[str, Outcome]) -> dict[str, Outcome]:
        """Run again without hidden tests, as far as the last error that lay outside them."""
        steps = [
            step
            for step in self._steps(places, hidden=False)
            if step.name in outcomes and outcomes[step.name].status in ("ok", "error")
        ]
        while steps and not self._is_visible_error(outcomes[steps[-1].name]):
            steps.pop()
        return self._run(steps)

    def _is_visible_error(self, outcome: Outcome) -> bool:
        hidden = any(n in self.cells and self.cells[n].is_hidden(i) for n, i in outcome.frames[:1])
        return outcome.status == "error" and not hidden

    def _add_tests(self, result: Result, places: list[Place], outcomes: dict[str, Outcome]) -> None:
        passed = {name for name, outcome in outcomes.items() if outcome.status == "ok"}
        failed = {cell.name for cell in self.master.tests} - passed
        visible = self._run_visible(places, outcomes) if failed else {}
        own: dict[str, str] = {}
        above: list[str] = []

        def failure(name: str) -> str:
            if name in visible and visible[name].status == "error":
                return reasons.visible_failure(visible[name], own)
            return reasons.unfinished(outcomes.get(name), self.timeout)

        for name, source in (piece for place in places for piece in place.code()):
            cell = self.cells.get(name)
            if cell is None or cell.role.runs_students_code:
                own[name] = source
                above.append(name)
            elif cell.role.is_test:
                result.points[name] = 0 if name in failed else cell.points
                result.code[name] = "\n\n".join(own[step] for step in above)
                if name in failed:
                    why = failure(name) or reasons.hidden_failure(outcomes[name], own, self.cells)
                    earlier = [failure(step) for step in above]
                    result.reasons[name] = reasons.combined(earlier, why)
                above = []

    def _add_written(
        self, result: Result, places: list[Place], outcomes: dict[str, Outcome]
    ) -> None:
        printed = ""
        for index, place in enumerate(places):
            name = place.cell.name
            if place.cell.role.is_withheld:
                outcome = outcomes.get(name, Outcome("crash"))
                failed = "No figures: the note failed. Is the student's identifier missing?\n"
                printed += outcome.output if outcome.status == "ok" else failed
            elif place.cell.role.is_written_answer:
                result.answer_cells[name] = written_answer(places, index)
                result.for_marker[name], printed = printed.strip(), ""
