"""Time the grader against stock `nbgrader autograde`, or on a class ten times the size.

    python benchmarks/grading.py solutions/SET.ipynb
    python benchmarks/grading.py solutions/SET.ipynb --scale

Each simulated student gives the model answer to four questions in five, and leaves the rest.
Times are for whole commands, start-up included.
"""

import argparse
import csv
import os
import random
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
from nbgrader.api import Gradebook

from pseudor2_teach.classroom.grading import read_master


def hand_in(master_path: Path, course: Path, students: int) -> None:
    """Write a class in nbgrader's layout, which both graders read."""
    master, rng = read_master(master_path), random.Random(0)
    answers = [cell for cell in master.cells if cell.role.is_code_answer]
    for number in range(students):
        skipped = {cell.name: cell.released for cell in answers if rng.random() < 0.2}
        folder = course / "submitted" / f"student-{number:03}" / "set"
        folder.mkdir(parents=True)
        nbformat.write(master.answered(skipped), folder / master_path.name)


def measure(course: Path, *arguments: object) -> tuple[float, float, float]:
    """A Python command's seconds, and the peak resident MiB of its first process and of all."""
    start, first, everything = time.perf_counter(), 0, 0
    with tempfile.TemporaryFile("w+") as log:
        command = [sys.executable, *map(str, arguments)]
        process = psutil.Popen(command, cwd=course, stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error):
                sizes = [p.memory_info().rss for p in (process, *process.children(recursive=True))]
                first, everything = max(first, sizes[0]), max(everything, sum(sizes))
            time.sleep(0.1)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read())
    return time.perf_counter() - start, first / 2**20, everything / 2**20


def ours(master: Path, course: Path) -> tuple[float, float, float]:
    call = "import sys; from pseudor2_teach.classroom.grading import grade; grade(*sys.argv[1:])"
    return measure(course, "-c", call, master, "submitted", "out")


def compare(master: Path, course: Path, students: int) -> None:
    hand_in(master, course, students)
    (course / "source" / "set").mkdir(parents=True)
    shutil.copy(master, course / "source" / "set")
    measure(course, "-m", "nbgrader", "generate_assignment", "set")
    stock = measure(course, "-m", "nbgrader", "autograde", "set")[0]
    seconds = ours(master, course)[0]
    with (
        Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book,
        (course / "out" / "grades.csv").open(encoding="utf-8-sig") as file,
    ):
        same = sum(
            float(row["score"]) == book.find_submission("set", row["student"]).code_score
            for row in csv.DictReader(file)
        )
    print(f"nbgrader autograde  {stock:6.1f} s\npseudor2-teach      {seconds:6.1f} s")
    print(f"{stock / seconds:.1f} times as fast; the same score for {same} of {students} students")


def scale(master: Path, folder: Path, students: int) -> None:
    print("students  seconds  grader MiB  all processes MiB")
    runs = []
    for size in (students, 10 * students):
        hand_in(master, folder / str(size), size)
        runs.append(ours(master, folder / str(size)))
        print("{:8}  {:7.1f}  {:10.0f}  {:17.0f}".format(size, *runs[-1]))
    ratios = (large / small for small, large in zip(*runs, strict=True))
    print("   ratio  {:7.2f}  {:10.2f}  {:17.2f}".format(*ratios))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("master", type=Path)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--scale", action="store_true", help="also grade ten times as many")
    arguments = parser.parse_args()
    # nbgrader runs the alembic command, which lies beside this interpreter.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    print(f"{arguments.master.name}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        benchmark = scale if arguments.scale else compare
        benchmark(arguments.master.resolve(), Path(folder), arguments.students)


if __name__ == "__main__":
    main()
