"""Time each command, each format and the Python interface, as whole processes on one core.

    python benchmarks/run.py [--sizes 30 300 1000 10000] [--only WORD] [--against PYTHON] [--seed N] [--quizzes N]

Prints Markdown tables, and times nbgrader too if it is on the PATH. Needs Linux, to keep to one core.
"""

import argparse
import compileall
import json
import os
import platform
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import bayesquiz

BAYESQUIZ = [sys.executable, "-m", "bayesquiz"]
INPUTS = [sys.executable, str(Path(__file__).with_name("inputs.py"))]
DECIDING = [sys.executable, str(Path(__file__).with_name("deciding.py"))]
LIMITS = [sys.executable, str(Path(__file__).with_name("limits.py"))]
FIVE = ["beta-posterior", "mean-and-map", "three-coins", "update-again", "ghost-data"]
FORMATS = ["html", "class", "scorm", "ipynb", "moodle", "canvas", "pdf"]
FROM_FILES = "grade, answers files"
LARGE = 1_000
"""Above this, only the main jobs are timed, and no PDFs."""


class Timing(NamedTuple):
    seconds: float
    megabytes: float


def timed(command: list[str], folder: Path, before: Callable[[], object] = lambda: None) -> Timing:
    """The median of three runs, or one run if it takes over 15 seconds."""
    runs: list[Timing] = []
    while len(runs) < 3 and sum(run.seconds for run in runs[:1]) < 15:
        before()
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{' '.join(command)} failed")
        runs.append(Timing(seconds, usage.ru_maxrss / 2**10))
    return statistics.median_low(runs)


def output(command: list[str], folder: Path) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def class_jobs(folder: Path, exercises: list[str], size: int, only: str, python: str) -> dict[str, Timing]:
    """By the job's name, for the bayesquiz that is installed beside this `python`."""
    (folder / "quiz.yaml").write_text(f"title: Benchmark\nseed: benchmark\nexercises: [{', '.join(exercises)}]\n")
    people = "".join(f"{n:06},Student {n},s{n}@example.edu\n" for n in range(size))
    (folder / "roster.csv").write_text(f"id,name,email\n{people}")
    command, call = [python, "-m", "bayesquiz"], "import bayesquiz; bayesquiz."
    make = [*command, "make", "quiz.yaml", "--roster", "roster.csv", "--out"]
    making = {f"make, {name}": [*make, "out", "--format", name] for name in FORMATS if name != "pdf" or size <= LARGE}
    grading = {
        "grade, table": [*command, "grade", "set", "answers.csv", "--out", "out"],
        "grade, notebooks": [*command, "grade", "set", "notebooks", "--out", "out"],
    }
    if size <= LARGE and exercises == FIVE:
        making["make, html, from Python"] = [python, "-c", call + "make('quiz.yaml', roster='roster.csv', out='out')"]
        grading["grade, table, from Python"] = [python, "-c", call + "grade('set', 'answers.csv', out='out')"]
        grading[FROM_FILES] = [*command, "grade", "set", "files", "--out", "out"]
    if "scorm" not in output([*command, "make", "--help"], folder):
        # The version to compare with may be older than this format.
        del making["make, scorm"]
    if any(only in name for name in grading):
        output([*make, "set", "--format", "ipynb"], folder)
        output([*INPUTS, "answers", "set"], folder)
    timings = {
        name: timed(job, folder, lambda: shutil.rmtree(folder / "out", ignore_errors=True))
        for name, job in (making | grading).items()
        if only in name
    }
    return timings | (second_runs(folder, grading[FROM_FILES]) if FROM_FILES in timings else {})


def second_runs(folder: Path, grade: list[str]) -> dict[str, Timing]:
    """With the last run's results in place. Each run has a change that is new to it."""
    files, decisions = sorted((folder / "files").iterdir()), folder / "set" / "decisions" / "marker.csv"
    # The version to compare with may not make this folder.
    decisions.parent.mkdir(exist_ok=True)
    held_back = [path.rename(folder / path.name) for path in files[:3]]
    output([*grade, "--replace"], folder)
    students = (path.stem.removeprefix("answers-") for path in files[3:])
    rows = ["student,blank,typed,read_as,points,note"]

    def submit() -> None:
        path = held_back.pop()
        path.rename(folder / "files" / path.name)

    def decide() -> None:
        rows.append(f"{next(students)},1a,,7,,")
        decisions.write_text("\n".join(rows))

    return {
        "the same, after one new submission": timed(grade, folder, submit),
        "the same, after one new decision": timed(grade, folder, decide),
    }


def class_table(title: str, exercises: list[str], options: argparse.Namespace) -> None:
    def jobs(size: int, python: str) -> dict[str, Timing]:
        with tempfile.TemporaryDirectory() as folder:
            return class_jobs(Path(folder), exercises, size, options.only, python)

    rows: dict[str, dict[int, str]] = {}
    sizes = [size for size in options.sizes if exercises == FIVE or size <= LARGE]
    for size in sizes:
        # Another version may lack some of the bank.
        theirs = jobs(size, options.against) if options.against and exercises == FIVE else {}
        for name, (seconds, megabytes) in jobs(size, sys.executable).items():
            ratio = f", {seconds / theirs[name].seconds:.2f} of the other's time" if name in theirs else ""
            rows.setdefault(name, {})[size] = f"{seconds:.2f} s, {megabytes:.0f} MB{ratio}"
    print(f"\n{title}\n\n| Students | {' | '.join(f'{size:,}' for size in sizes)} |")
    print("|---" * (len(sizes) + 1) + "|")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells.get(size, '') for size in sizes)} |", flush=True)


def single_jobs(folder: Path) -> Iterator[tuple[str, str]]:
    notes = output([*INPUTS, "notes"], folder)
    commands = {
        "--help": ["--help"],
        "init": ["init", "out"],
        "list": ["list"],
        "show three-coins": ["show", "three-coins"],
        "check three-coins": ["check", "three-coins"],
        "selfcheck, the coin notes": ["selfcheck", notes, "--out", "page.html"],
        "demo": ["demo", "out"],
    }
    for name, arguments in commands.items():
        timing = timed([*BAYESQUIZ, *arguments], folder, lambda: shutil.rmtree(folder / "out", ignore_errors=True))
        yield name, f"{timing.seconds:.2f} s"
    update = "from bayesquiz import Beta; Beta(3, 3).update(heads=6, tails=2).mean"
    yield "importing Beta and updating it", f"{timed([sys.executable, '-c', update], folder).seconds:.2f} s"
    yield "reading a typed number and matching it to its bands", output([*INPUTS, "typed"], folder)
    if nbgrader := shutil.which("nbgrader"):
        students = int(output([*INPUTS, "nbgrader"], folder))
        output([nbgrader, "generate_assignment", "set", "--quiet"], folder)
        timing = timed([nbgrader, "autograde", "set", "--force", "--quiet"], folder)
        yield f"nbgrader autograde, {students} notebooks of 20 answers", f"{timing.seconds / students:.2f} s a notebook"


def deciding_jobs(folder: Path) -> Iterator[tuple[str, str]]:
    for name, figure in json.loads(output(DECIDING, folder)):
        yield f"an open set of 1,000 students: {name}", figure


def limit_jobs(folder: Path) -> Iterator[tuple[str, str]]:
    """Each runs under a cap of 1 GB, and must say what the case expects. One that expects nothing must succeed."""

    def capped(arguments: list[str], words: str) -> float:
        shutil.rmtree(folder / "out", ignore_errors=True)
        start = time.perf_counter()
        done = subprocess.run(
            [*BAYESQUIZ, *arguments],
            cwd=folder,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9)),
        )
        seconds = time.perf_counter() - start
        review = "".join(path.read_text("utf-8-sig") for path in folder.glob("out/review.csv"))
        said = done.stdout + done.stderr + review
        if "Traceback" in said or not (words in said if words else done.returncode == 0 and review.count("\n") < 2):
            raise SystemExit(f"{' '.join(arguments)} said: {said[:500]}")
        return seconds

    for name, arguments, words in json.loads(output(LIMITS, folder)):
        seconds = statistics.median(capped(arguments, words) for _ in range(3))
        yield name, f"{'refused' if words else 'done'} in {seconds:.2f} s"


def job_table(jobs: Callable[[Path], Iterator[tuple[str, str]]]) -> None:
    print("\n| Job | Time |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, figure in jobs(Path(folder)):
            print(f"| {name} | {figure} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[30, 300, 1_000, 10_000])
    parser.add_argument("--against", metavar="PYTHON", help="of an environment with another version, to compare with")
    parser.add_argument(
        "--only", default="", help="`commands`, `limits`, `deciding`, or a word in the names of the class jobs"
    )
    parser.add_argument("--seed", type=int, default=1, help="picks the quizzes that are drawn from the bank")
    parser.add_argument("--quizzes", type=int, default=2, help="how many of those")
    options = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    # As pip does when it installs, so that no run is timed compiling.
    for part in ("", "exercises", "grader"):
        compileall.compile_dir(Path(bayesquiz.__file__).parent / part, quiet=1)
    print(f"{platform.system()} {platform.machine()}, one core, Python {platform.python_version()}")
    for name, jobs in (("commands", single_jobs), ("limits", limit_jobs), ("deciding", deciding_jobs)):
        if options.only in ("", name):
            job_table(jobs)
    if options.only in ("commands", "limits", "deciding"):
        return
    bank = output([*INPUTS, "bank"], Path.cwd()).split()
    class_table("The five-exercise quiz", FIVE, options)
    chance = random.Random(options.seed)
    for _ in range(options.quizzes):
        exercises = chance.sample(bank, 5)
        class_table(", ".join(exercises), exercises, options)


if __name__ == "__main__":
    main()
