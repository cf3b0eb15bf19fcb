"""The `pseudor2-teach` command. Each subcommand imports what it needs, so that help is instant."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path


def _init(args: argparse.Namespace) -> int:
    from .classroom.workspace import copy_course

    print(copy_course(args.dir), flush=True)
    return 0


def _lab(args: argparse.Namespace) -> int:
    from .classroom.workspace import open_lab

    _init(args)
    return open_lab(args.dir, port=args.port, browser=not args.no_browser)


def _replicate(args: argparse.Namespace) -> int:
    import matplotlib

    matplotlib.use("Agg")
    from .display.replication import replicate

    print(replicate(args.out, args.seed))
    return 0


def _grade(args: argparse.Namespace) -> int:
    from .classroom.grading import grade

    options = {
        name: getattr(args, name)
        for name in ("timeout", "gradebook", "assignment", "layout", "student")
    }
    print(grade(args.master, args.submissions, args.out, sandbox=not args.no_sandbox, **options))
    return 0


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 up, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pseudor2-teach",
        description="A course on pseudo-R² and information gain in logistic regression.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    init = command("init", "copy the lessons and exercises to DIR, keeping any that you changed")
    init.add_argument("dir", type=Path, metavar="DIR")
    init.set_defaults(run=_init)

    lab = command("lab", "copy the course where needed, and open it in JupyterLab")
    lab.add_argument(
        "dir",
        type=Path,
        metavar="DIR",
        nargs="?",
        default=Path("course"),
        help="your copy of the course (default: course)",
    )
    lab.add_argument("--port", type=int, default=8888, help="default: 8888, or the next one free")
    lab.add_argument("--no-browser", action="store_true", help="only print the address")
    lab.set_defaults(run=_lab)

    rerun = command("replicate", "rerun Smith & McKenna's study, beside their printed results")
    rerun.add_argument(
        "--out", type=Path, metavar="DIR", required=True, help="where the tables and figures go"
    )
    rerun.add_argument("--seed", type=_seed, default=1, help="default: 1, as in the lessons")
    rerun.set_defaults(run=_replicate)

    grade = command("grade", "mark a class's notebooks, and write grades and feedback")
    grade.add_argument("master", type=Path, metavar="MASTER", help="a notebook of solutions/")
    grade.add_argument(
        "submissions",
        type=Path,
        metavar="SUBMISSIONS",
        nargs="?",
        help="a zip, a folder or one notebook; leave it out to regrade what is stored",
    )
    grade.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        required=True,
        help="where grades and feedback go; reuse it for late work",
    )
    grade.add_argument(
        "--gradebook",
        type=Path,
        metavar="FILE",
        help="Canvas's gradebook export or Moodle's grading worksheet, to fill in",
    )
    grade.add_argument("--assignment", metavar="NAME", help="which column of Canvas's gradebook")
    grade.add_argument("--student", metavar="NAME", help="whose work all of SUBMISSIONS is")
    grade.add_argument(
        "--layout",
        help="canvas, moodle, blackboard, brightspace, gradescope, files or folders; only if asked",
    )
    grade.add_argument("--timeout", type=float, metavar="SECONDS", help="the time limit for a cell")
    grade.add_argument(
        "--no-sandbox",
        action="store_true",
        help="run students' code unconfined, with your files in its reach",
    )
    grade.set_defaults(run=_grade)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    args = _parser().parse_args(argv)
    try:
        return args.run(args)
    except (ValueError, OSError, ImportError) as error:
        print(f"pseudor2-teach: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\npseudor2-teach: stopped. The same command carries on safely.", file=sys.stderr)
        return 130
