"""A small class with one of each thing that needs a person. Everyone's keys are 9, 5 and 9/14."""

import shutil

import bayesquiz
from support.classes import read_csv, write_rows
from support.marked import RIGHT, Course

NAMES = {
    "0042": "Ana Peña",
    "0057": "Ben Ito",
    "0113": "Cho Min",
    "0200": "Dev Rao",
    "0311": "Eva Lund",
    "0420": "Fay Okoro",
}
ROSTER = "id,name\n" + "".join(f"{student},{name}\n" for student, name in NAMES.items())
ANSWERS = {
    "0042": ("9", "5 or 6", "9/14", "More heads."),
    "0057": ("9", "5 or 6", "9/14", "more  heads."),
    "0113": ("9", "5", "64.3", "<script>alert(1)</script> The prior."),
    "0200": (*RIGHT, "The data outweigh the prior."),
    "0312": (*RIGHT, ""),
}
"""The last is Eva's, with a slip in her id. Fay has sent nothing."""


def handed_in(folder):
    course = Course(folder, ROSTER, settings="due: 2021-01-08 17:00\ntimezone: Europe/London")
    (course.set / "submissions").mkdir(exist_ok=True)
    course.table(ANSWERS, "set/submissions/answers.csv")
    return course


def copy_of(course, folder):
    """Making a set takes far longer than copying one."""
    shutil.copytree(course.folder, folder / "course")
    copy = object.__new__(Course)
    copy.folder, copy.set = folder / "course", folder / "course" / "set"
    copy.results, copy.decisions = copy.set / "results", copy.set / "decisions"
    return copy


def send(course, name, student, typed):
    write_rows(course.set / "submissions" / name, [{"student": student, **typed}])


def graded_points(course, label):
    """By student, as the command line finds them from the files alone. None while the entry waits."""
    bayesquiz.grade(course.set, replace=True)
    rows = [row for row in read_csv(course.results / "answers.csv") if row["blank"] == label]
    return {row["student"]: None if row["verdict"] == "review" else row["points"] for row in rows}
