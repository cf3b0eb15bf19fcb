"""Tell a student why a step failed, without giving away a hidden test.

Code that has seen a hidden test can put it in any message. So a message is quoted only from a
run without hidden tests, and a failure among them is described in the master's fixed words.
"""

import ast
import builtins

from ..execution.session import Outcome
from ..masters.cells import Cell

UNANSWERED = "Not answered."


def unfinished(outcome: Outcome | None, timeout: float) -> str:
    """Why a step did not finish, or nothing if it passed or raised an error."""
    if outcome is None:
        return "It did not run, because the notebook had used up its time."
    slow = f"It passed the time limit of {timeout:g} s. Look for a loop that never ends."
    return {
        "timeout": slow,
        "hang": slow,
        "memory": "It ran out of memory.",
        "crash": "It crashed Python, or passed a limit on memory, files or processes.",
    }.get(outcome.status, "")


def visible_failure(outcome: Outcome, own: dict[str, str]) -> str:
    """An error from a run without hidden tests. ``own`` holds the student's code by step."""
    if outcome.error == "NotImplementedError":
        return UNANSWERED
    if outcome.error == "AssertionError":
        return outcome.message.strip() or "An assertion failed."
    return f"{outcome.error}: {outcome.message}".removesuffix(": ") + _own_line(outcome, own)


def hidden_failure(outcome: Outcome, own: dict[str, str], master: dict[str, Cell]) -> str:
    """An error from a run with hidden tests, in words that the student's code cannot choose."""
    if outcome.error == "NotImplementedError":
        return UNANSWERED
    for name, line in outcome.frames[-1:]:
        raised_by_master = name in master and master[name].role.runs_masters_code
        if raised_by_master and (message := _message(master[name].source, line, outcome.error)):
            return f"A hidden test failed: {message}"
    if outcome.error == "AssertionError":
        return "A hidden test, on other data, failed."
    error = (
        outcome.error if isinstance(getattr(builtins, outcome.error, None), type) else "an error"
    )
    return f"A hidden test, on other data, raised {error}." + _own_line(outcome, own)


def combined(cells: list[str], test: str) -> str:
    """One account from the failures of the cells above a test, and that of the test itself."""
    if UNANSWERED in (*cells, test) and (test == UNANSWERED or test.startswith("NameError")):
        return UNANSWERED
    lines = [f"Your cell did not finish. {why}" for why in cells if why and why != UNANSWERED]
    return "\n\n".join([*lines[:3], f"The test: {test}" if lines else test])


def _own_line(outcome: Outcome, own: dict[str, str]) -> str:
    for name, number in reversed(outcome.frames):
        for line in own.get(name, "").split("\n")[number - 1 : number]:
            if line.strip():
                return f"\nIn your line: {line.strip()}"
    return ""


def _message(source: str, line: int, error: str) -> str:
    """The text of the ``assert`` or ``raise`` at a line, with … for each computed part."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:  # a locked cell may hold a magic
        return ""
    for node in nodes:
        match node:
            case ast.Assert(msg=text) if error == "AssertionError":
                pass
            case ast.Raise(exc=ast.Call(args=[text, *_])):
                pass
            case _:
                continue
        if text and node.lineno <= line <= (node.end_lineno or node.lineno):
            parts = text.values if isinstance(text, ast.JoinedStr) else [text]
            words = "".join(str(p.value) if isinstance(p, ast.Constant) else "…" for p in parts)
            return "" if words == "…" else words
    return ""
