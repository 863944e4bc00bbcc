"""How long an open set takes from a decision to the next item that waits, in processor time.

    python benchmarks/deciding.py [STUDENTS]

Each student has sent a file with 28 numbers and a written answer, and one in five has sent another before it.
"""

import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from inputs import answers_file

import bayesquiz
from bayesquiz.grader.tables import write_csv
from bayesquiz.simulation import simulated_class

FIVE = "beta-posterior, mean-and-map, three-coins, update-again, ghost-data"
WRITTEN = """
title: In words
draw: {heads: "integer(2, 3000)"}
text: You see << heads >> heads.
parts:
  why: {ask: Why did your belief move?, kind: text, points: 2, answer: Because of the heads.}
"""
ESSAY = "The likelihood favours larger values, so the posterior moves up, though the prior still pulls it back. " * 3


def handed_in(folder: Path, size: int) -> Path:
    (folder / "words.yaml").write_text(WRITTEN)
    (folder / "quiz.yaml").write_text(f"title: Benchmark\nseed: benchmark\nexercises: [{FIVE}, words.yaml]\n")
    write_csv(folder / "roster.csv", ("id", "name"), [(f"{n:06}", f"Student {n}") for n in range(size)])
    made = bayesquiz.make(
        folder / "quiz.yaml", roster=folder / "roster.csv", out=folder / "set", formats="class"
    ).folder
    problem_set = bayesquiz.open_set(made).problem_set
    record = problem_set.record
    (made / "submissions").mkdir(exist_ok=True)
    for at, (owner, typed) in enumerate(simulated_class(problem_set)):
        final = typed | {"6a": f"{ESSAY}({owner})"}
        by_day = {2: final, 1: final | {"1a": ""}} if at % 5 == 0 else {2: final}
        for day, answers in by_day.items():
            line = answers_file(record, record.sheets[at], answers, saved=f"2021-01-0{day}T12:00:00Z")
            (made / "submissions" / f"{owner}-{day}.json").write_text(line)
    return made


def median_time(job: Callable[[], object], runs: int = 21) -> str:
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        job()
        seconds.append(time.process_time() - start)
    median, mean, longest = (f"{1000 * of(seconds):.0f}" for of in (statistics.median, statistics.mean, max))
    return f"{median} ms (mean {mean}, longest {longest})" if runs > 1 else f"{median} ms"


def timings(folder: Path) -> list[tuple[str, str]]:
    opened = bayesquiz.open_set(folder)
    students = [each.id for each in opened.students]

    runs = min(61, len(students) // 3)

    def decide() -> None:
        item = opened.waiting[-1]
        opened.decide(item.student, item.blank, points=1, note="Say what the prior does.")
        assert opened.waiting[-1] != item

    found = [("marking everyone", median_time(lambda: opened.waiting, 1))]
    # Files that were only just saved are read each time, in case their clock is coarse.
    time.sleep(3)
    found += [("looking for changed files", median_time(opened.refresh))]
    found += [("a decision, to the next item", median_time(decide, runs))]
    rows = [(student, label, "", "", "50%", "Allowed.") for student in students for label in ("1a", "2a", "3a")]
    write_csv(folder / "decisions" / "decisions.csv", ("student", "blank", "typed", "read_as", "points", "note"), rows)
    opened.refresh()
    decide()
    return [*found, (f"the same, with {len(rows):,} decisions saved", median_time(decide, runs))]


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 1000
    with tempfile.TemporaryDirectory() as temporary:
        print(json.dumps(timings(handed_in(Path(temporary), size)), indent=1))
