"""Confinement, tried on decoy files and a listener that these tests make."""

import socket
from pathlib import Path

import pytest

from pseudor2_teach.classroom.grading import Marker, grade
from pseudor2_teach.classroom.grading.execution import sandbox
from pseudor2_teach.classroom.grading.execution.session import Step


@pytest.fixture(scope="module")
def confined(bubblewrap, sample):
    with Marker(sample) as marker:
        yield marker


def run(marker, *sources):
    """The outcomes of some cells in one kernel."""
    steps = [Step(str(i), f"import os\n{source}", keep=1000) for i, source in enumerate(sources)]
    return list(marker.runner.run(steps, slow_steps=5).values())


def test_decoys_cannot_be_read_changed_or_deleted(confined, tmp_path):
    decoy = tmp_path / "decoy.txt"
    decoy.write_text("untouched")
    path = repr(str(decoy))
    outcomes = run(confined, f"open({path})", f"open({path}, 'w')", f"os.remove({path})")
    assert [outcome.error for outcome in outcomes] == ["FileNotFoundError"] * 3
    assert decoy.read_text() == "untouched"


def test_a_clone_shows_only_its_package_and_that_is_read_only(confined, sample):
    root = Path(__file__).parents[2]
    hidden = [str(path) for path in (sample, root / "solutions", root / ".git", root / "README.md")]
    seen, writable = run(
        confined,
        f"print([path for path in {hidden} if os.path.exists(path)])",
        "import pseudor2_teach as pt\n"
        "print([p for p in (pt.__path__[0], os.__file__, '/', '/dev') if os.access(p, os.W_OK)])",
    )
    assert seen.output == writable.output == "[]\n"


def test_the_home_folder_and_the_environment_are_out_of_sight(
    bubblewrap, sample, tmp_path, monkeypatch
):
    (tmp_path / "decoy.txt").touch()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("DECOY", "set")
    with Marker(sample) as marker:
        home = "os.path.exists(os.path.expanduser('~/decoy.txt'))"
        assert run(marker, f"print({home}, os.getenv('DECOY'))")[0].output == "False None\n"


def test_there_is_no_network(confined):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        [outcome] = run(confined, f"import socket; socket.create_connection({address}, 2)")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert outcome.error == "ConnectionRefusedError"


@pytest.mark.parametrize("path", ["left.txt", "/tmp/left.txt", "/dev/shm/left.txt"])
def test_a_file_lasts_for_one_student_only(confined, path):
    look = f"print(os.path.exists({path!r}))"
    assert run(confined, f"open({path!r}, 'w').close()", look)[1].output == "True\n"
    assert run(confined, look)[0].output == "False\n"


def test_no_process_or_change_to_a_library_reaches_the_next_student(confined):
    count = "print(sum(name.isdigit() for name in os.listdir('/proc')))"
    leave = "import math, time\nmath.pi = 3\nif not os.fork(): os.setsid(); time.sleep(60)"
    assert run(confined, leave, count)[1].output == "3\n"
    processes, pi = run(confined, count, "import math; print(math.pi > 3)")
    assert (processes.output, pi.output) == ("2\n", "True\n")


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("import numpy; numpy.empty(3 * 2**30, 'u1')", "memory"),
        (
            "import numpy\nheld = []\ntry:\n    while True: held.append(numpy.empty(2**20))\n"
            "except MemoryError: pass",
            "memory",
        ),
        ("for name in 'abc': open(name, 'wb').write(bytes(100 * 2**20))", "crash"),
        (
            "import subprocess\nkept = [subprocess.Popen(['sleep', '60']) for _ in range(70)]",
            "crash",
        ),
    ],
)
def test_a_cell_past_a_cap_is_dropped_and_the_rest_run(confined, source, status):
    outcomes = run(confined, "x = 1", source, "print(x + len(bytes(10**8)))")
    assert [outcome.status for outcome in outcomes] == ["ok", status, "ok"]
    assert outcomes[2].output == "100000001\n"


def test_output_is_capped(confined):
    assert len(run(confined, "print('x' * 10**7)")[0].output) == 1000


def test_private_files_in_the_sandboxs_view_are_refused(bubblewrap, sample, tmp_path, monkeypatch):
    shown = [*sandbox.exposed(), tmp_path]
    monkeypatch.setattr(sandbox, "exposed", lambda: shown)
    with pytest.raises(ValueError, match="Students' code can read"):
        Marker(sample, private=[tmp_path / "out"])


def test_without_bubblewrap_nothing_runs_unless_asked(course, master, sample, monkeypatch):
    monkeypatch.setenv("PATH", str(course.submissions))
    source = "open('made-here.txt', 'w').close(); statistic = 19"
    course.hand_in("student-01.ipynb", master.answered({"statistic-answer": source}))
    with pytest.raises(OSError, match="bubblewrap is not installed.*--no-sandbox"):
        grade(sample, course.submissions, course.out)
    assert not course.out.exists()

    monkeypatch.chdir(course.submissions.parent)
    grade(sample, course.submissions, course.out, sandbox=False)
    assert course.grades()["student-01"]["score"] == "6"
    assert not list(Path.cwd().rglob("made-here.txt"))


def test_apparmor_is_named_with_its_remedy(sample, tmp_path, monkeypatch):
    fake = tmp_path / "bwrap"
    fake.write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    fake.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match="AppArmor.*apparmor-profiles.*bwrap-userns-restrict"):
        Marker(sample)
