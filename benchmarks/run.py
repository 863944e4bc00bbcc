"""Time each command, each format and the Python interface, as whole processes.

    python benchmarks/run.py [--sizes 30 300 3000 30000] [--only WORD] [--seed N] [--quizzes N]

Prints Markdown tables, and times nbgrader too if it is on the PATH.
Needs a Unix, for the peak memory of a process; on Linux its helpers are counted too.
"""

import argparse
import compileall
import json
import os
import platform
import random
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import bayesquiz

BAYESQUIZ = [sys.executable, "-m", "bayesquiz"]
INPUTS = [sys.executable, str(Path(__file__).with_name("inputs.py"))]
LIMITS = [sys.executable, str(Path(__file__).with_name("limits.py"))]
FIVE = ["beta-posterior", "mean-and-map", "three-coins", "update-again", "ghost-data"]
FORMATS = ["html", "class", "ipynb", "moodle", "canvas", "pdf"]
LARGE = 3_000
"""Above this, only the main jobs are timed, and no PDFs."""


class Timing(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def megabytes_held(process: int) -> float:
    """By a process and its helpers, with each shared page counted once."""
    try:
        own = re.findall(r"^Pss: +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text(), re.MULTILINE)
        helpers = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:
        return 0
    return sum(map(int, own)) / 2**10 + sum(megabytes_held(int(helper)) for helper in helpers)


def watch_memory(process: subprocess.Popen[bytes], samples: list[float]) -> None:
    """Once a second, since looking more often would slow what is being timed."""
    while process.returncode is None:
        time.sleep(1)
        samples.append(megabytes_held(process.pid))


def timed(command: list[str], folder: Path, before: Callable[[], object] = lambda: None) -> Timing:
    """The median of three runs, or one run if it takes over 15 seconds."""
    runs: list[Timing] = []
    while len(runs) < 3 and sum(run.seconds for run in runs[:1]) < 15:
        before()
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        samples = [0.0]
        threading.Thread(target=watch_memory, args=(process, samples), daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{' '.join(command)} failed")
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        runs.append(Timing(seconds, usage.ru_utime + usage.ru_stime, max(peak, *samples)))
    return statistics.median_low(runs)


def output(command: list[str], folder: Path) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def class_jobs(folder: Path, exercises: list[str], size: int, only: str) -> Iterator[tuple[str, Timing]]:
    (folder / "quiz.yaml").write_text(f"title: Benchmark\nexercises: [{', '.join(exercises)}]\n")
    people = "".join(f"{n:06},Student {n},s{n}@example.edu\n" for n in range(size))
    (folder / "roster.csv").write_text(f"id,name,email\n{people}")
    make = [*BAYESQUIZ, "make", "quiz.yaml", "--roster", "roster.csv", "--out"]
    python = [sys.executable, "-c"]
    call = "import bayesquiz; bayesquiz."
    making = {f"make, {name}": [*make, "out", "--format", name] for name in FORMATS if name != "pdf" or size <= LARGE}
    grading = {
        "grade, table": [*BAYESQUIZ, "grade", "set", "answers.csv", "--out", "out"],
        "grade, notebooks": [*BAYESQUIZ, "grade", "set", "notebooks", "--out", "out"],
    }
    if size <= LARGE:
        output([*INPUTS, "plain", *exercises], folder)
        for name in ("moodle", "canvas"):
            making[f"make, {name}, without figures"] = [*make[:4], "plain.yaml", *make[5:], "out", "--format", name]
    if size <= LARGE and exercises == FIVE:
        making["make, html, from Python"] = [*python, call + "make('quiz.yaml', roster='roster.csv', out='out')"]
        grading["grade, table, from Python"] = [*python, call + "grade('set', 'answers.csv', out='out')"]
        grading["grade, answers files"] = [*BAYESQUIZ, "grade", "set", "files", "--out", "out"]
    if any(only in name for name in grading):
        output([*make, "set", "--format", "ipynb"], folder)
        output([*INPUTS, "answers", "set"], folder)
    for name, command in (making | grading).items():
        if only in name:
            yield name, timed(command, folder, lambda: shutil.rmtree(folder / "out", ignore_errors=True))


def class_table(title: str, exercises: list[str], options: argparse.Namespace) -> None:
    rows: dict[str, dict[int, str]] = {}
    sizes = [size for size in options.sizes if exercises == FIVE or size <= LARGE]
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            for name, (seconds, cpu, megabytes) in class_jobs(Path(folder), exercises, size, options.only):
                each = f"{1000 * seconds / size:.2f} ({1000 * cpu / size:.2f}) ms"
                rows.setdefault(name, {})[size] = f"{f'{seconds:.2f} s' if size < 100 else each}, {megabytes:.0f} MB"
                print(name, size, rows[name][size], file=sys.stderr)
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
    parser.add_argument("--sizes", type=int, nargs="+", default=[30, 300, 3_000, 30_000])
    parser.add_argument(
        "--only", default="", help="`commands`, `limits`, or a word in the names of the class jobs to time"
    )
    parser.add_argument("--seed", type=int, default=1, help="picks the quizzes that are drawn from the bank")
    parser.add_argument("--quizzes", type=int, default=2, help="how many of those")
    options = parser.parse_args()
    # As pip does when it installs, so that no run is timed compiling.
    for part in ("", "exercises", "grader"):
        compileall.compile_dir(Path(bayesquiz.__file__).parent / part, quiet=1)
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name, jobs in (("commands", single_jobs), ("limits", limit_jobs)):
        if options.only in ("", name):
            job_table(jobs)
    if options.only in ("commands", "limits"):
        return
    bank = output([*INPUTS, "bank"], Path.cwd()).split()
    class_table("The five-exercise quiz", FIVE, options)
    chance = random.Random(options.seed)
    for _ in range(options.quizzes):
        exercises = chance.sample(bank, 5)
        class_table(", ".join(exercises), exercises, options)


if __name__ == "__main__":
    main()
