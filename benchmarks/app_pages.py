"""Time the app's pages for a large class, in processor time.

    python benchmarks/app_pages.py [--students 1000] [--sets 3]

The course is made in a temporary folder, with one answers file for each student in each set. Prints a Markdown table.
A POST is work that a page asks for once it is on the screen, and shows the progress of.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from deciding import FIVE
from inputs import answers_file

import bayesquiz
from bayesquiz.app.safety import Access
from bayesquiz.app.site import create_site
from bayesquiz.grader.tables import write_csv
from bayesquiz.simulation import simulated_class

SET_PAGES = ("handout", "collect", "review", "written", "students", "students/00001", "results")
PAGES = ("/", "/roster", "/quizzes/new", "/quizzes/week1.yaml", "/term", "/settings", "/followup")
FILLED_LATER = ("/sets/week1/results/files", "/term/totals")


def make_course(root: Path, students: int, sets: int) -> None:
    names = [f"week{number + 1}" for number in range(sets)]
    people = [(f"{n:05}", f"Student {n}", f"s{n}@example.edu") for n in range(students)]
    write_csv(root / "roster.csv", ("id", "name", "email"), people)
    groups = f"{{Homework: {{weight: 100%, sets: [{', '.join(names)}]}}}}"
    (root / "course.yaml").write_text(f"title: Benchmark\nroster: roster.csv\ngroups: {groups}\n")
    for name in names:
        (root / f"{name}.yaml").write_text(f"title: {name}\nseed: benchmark\nexercises: [{FIVE}]\n")
        bayesquiz.make(root / f"{name}.yaml", out=root / name, formats="class")
        week = bayesquiz.open_set(root / name)
        record = week.problem_set.record
        week.folder.submissions.mkdir()
        for sheet, (owner, typed) in zip(record.sheets, simulated_class(week.problem_set), strict=True):
            (week.folder.submissions / f"answers-{owner}.json").write_text(answers_file(record, sheet, typed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--sets", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        make_course(root := Path(folder).resolve(), options.students, options.sets)
        started = time.process_time()
        client = create_site(root, Access(80, "secret")).test_client()
        print(f"Starting: {1000 * (time.process_time() - started):,.0f} ms\n")
        client.get("/static/app.css?secret=secret")

        def milliseconds(method: str, url: str) -> float:
            start = time.process_time()
            if (status := client.open(url, method=method, headers={"Sec-Fetch-Dest": "document"}).status_code) != 200:
                raise SystemExit(f"{url} answered {status}")
            return 1000 * (time.process_time() - start)

        print("| Request | First, ms | Afterwards, ms |\n|---|---|---|")
        names = (f"week{number + 1}" for number in range(options.sets))
        for method, url in (
            *(("GET", url) for url in (*PAGES, "/sets/week1/results")),
            ("POST", "/marking/week1"),
            *(("GET", f"/sets/week1/{name}") for name in SET_PAGES),
            *(("POST", url) for url in (*FILLED_LATER, *(f"/standing/{name}" for name in names))),
            *(("GET", url) for url in ("/", "/sets/week1/results")),
        ):
            first, *rest = (milliseconds(method, url) for _ in range(4))
            print(f"| `{method} {url}` | {first:,.0f} | {statistics.median(rest):,.0f} |")


if __name__ == "__main__":
    main()
