"""Making a set, answering it and reading the results, as a teacher's own script would."""

import csv
from collections import defaultdict

import bayesquiz

FIRST_FIVE = ["beta-posterior", "mean-and-map", "three-coins", "update-again", "ghost-data"]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_rows(path, rows):
    """Rows of dicts, which need not all have the same keys."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path


def write_quiz(folder, exercises, settings=""):
    """Each exercise is a line of YAML: a template's name, or `{template: ..., with: ...}`.

    The numbers are the same on every run, unless `settings` has an empty `seed:`.
    """
    path = folder / "quiz.yaml"
    entries = "".join(f"  - {each}\n" for each in exercises)
    seed = "" if "seed:" in settings else "seed: Test\n"
    path.write_text(f"title: Test\n{settings}\nexercises:\n{entries}{seed}", "utf-8")
    return path


def write_roster(folder, students):
    ids = [f"s{number:04}" for number in range(students)] if isinstance(students, int) else students
    return write_rows(folder / "roster.csv", [{"id": each} for each in ids])


def make_set(folder, exercises, students=3, settings="", **options):
    quiz, roster = write_quiz(folder, exercises, settings), write_roster(folder, students)
    return bayesquiz.make(quiz, roster=roster, out=folder / "set", **options).folder


def keys(folder):
    """Each student's right answers, by label."""
    found = defaultdict(dict)
    for row in read_csv(folder / "private" / "key.csv"):
        found[row["student"]][row["blank"]] = row["exact"] or row["decimal"]
    return dict(found)


def grade_answers(folder, answers, **options):
    """Mark a table of each student's answers. Gives the rows of answers.csv, by student and label."""
    table = write_rows(folder.parent / "answers.csv", [{"student": each, **row} for each, row in answers.items()])
    bayesquiz.grade(folder, table, **options)
    return {(row["student"], row["blank"]): row for row in read_csv(folder / "results" / "answers.csv")}


def grades(folder):
    return {row["student"]: row for row in read_csv(folder / "results" / "grades.csv")}
