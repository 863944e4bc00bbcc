"""Times `term` and `followup` for a simulated course: python benchmarks/term.py [FOLDER] [--students N] [--sets N].

The course is made and marked first, which is not timed. Name a folder to keep it for the next run.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory

import bayesquiz
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from bayesquiz.grader.tables import write_csv
from bayesquiz.simulation import simulated_class

TEMPLATES = (
    *("beta-posterior", "mean-and-map", "three-coins", "update-again", "ghost-data", "screening-test"),
    *("next-toss", "odds", "gamma-poisson", "weighted-average", "dirichlet", "beta-prediction"),
)
EXERCISES = 5
RUNS = 3


def build(root: Path, students: int, names: list[str]) -> None:
    """Each week has five templates, of which four were in the week before."""
    root.mkdir(parents=True, exist_ok=True)
    people = [(f"{n:04}", f"Student {n}", f"Section {n % 4}") for n in range(students)]
    write_csv(root / "roster.csv", ("id", "name", "section"), people)
    groups = f"{{Homework: {{weight: 100%, sets: [{', '.join(names)}], drop: 1}}}}"
    (root / "course.yaml").write_text(f"title: Benchmark\nroster: roster.csv\ngroups: {groups}\n")
    for week, name in enumerate(names):
        folder, quiz = SetFolder(root / name), root / f"{name}.yaml"
        if folder.results.exists():
            continue
        exercises = ", ".join(TEMPLATES[(week + at) % len(TEMPLATES)] for at in range(EXERCISES))
        quiz.write_text(f"title: {name}\nseed: benchmark\nexercises: [{exercises}]\n")
        bayesquiz.make(quiz, out=folder.path)
        problem_set = ProblemSet.restored(load_record(folder))
        labels = [blank.label for blank in problem_set.record.blanks]
        rows = ([owner, *map(typed.get, labels)] for owner, typed in simulated_class(problem_set))
        folder.submissions.mkdir(exist_ok=True)
        write_csv(folder.submissions / "answers.csv", ("student", *labels), rows)
        bayesquiz.grade(folder.path)


def measure(root: Path, *arguments: str) -> None:
    """The median of several runs, each in a new process and into an empty folder."""
    runs = []
    for _ in range(RUNS):
        rmtree(root / "out", ignore_errors=True)
        before, start = os.times(), time.perf_counter()
        command = [sys.executable, "-m", "bayesquiz", *arguments, "--out", "out"]
        subprocess.run(command, cwd=root, check=True, stdout=subprocess.DEVNULL)
        runs.append((time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])))
    elapsed, processor = map(statistics.median, zip(*runs, strict=True))
    load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    print(f"{arguments[0]}: {elapsed:.1f} s elapsed, {processor:.1f} s of processor time{load}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?")
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--sets", type=int, default=12)
    options = parser.parse_args()
    names = [f"week{number}" for number in range(1, options.sets + 1)]
    with TemporaryDirectory() as scratch:
        root = Path(options.folder or scratch)
        build(root, options.students, names)
        measure(root, "term", "course.yaml")
        measure(root, "followup", *names)


if __name__ == "__main__":
    main()
