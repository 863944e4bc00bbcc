"""A small course whose marks can be worked out in one's head."""

import re

import bayesquiz
from support.classes import keys, read_csv, write_rows

TEMPLATE = """\
title: {title}
topic: {title} sums
draw: {{n: "integer(10, 9000)"}}
text: Take << n >>.
parts:
  first:
    ask: Multiply it by {times}.
    kind: exact
    answer: {times} * n
    mistakes:
      added_instead: {{answer: n + {times}, feedback: You added.}}
  second: {{ask: Take one from it., kind: exact, answer: n - 1}}
  third: {{ask: Take two from it., kind: exact, answer: n - 2}}
"""
TIMES = {"double": 2, "triple": 3, "tenfold": 10}
PAST, FUTURE = "2020-03-05 17:00", "2999-03-05 17:00"


class Course:
    """Each exercise has three blanks of a point each."""

    def __init__(self, folder, students="ab"):
        self.folder = folder
        for name, times in TIMES.items():
            (folder / f"{name}.yaml").write_text(TEMPLATE.format(title=name.title(), times=times))
        self.enrol(*({"id": each} for each in students))
        self.describe("{All: {weight: 100%, sets: [w1]}}")

    def enrol(self, *rows):
        write_rows(self.folder / "roster.csv", rows)

    def describe(self, groups, more=""):
        text = f"title: Stats\nroster: roster.csv\ntimezone: UTC\ngroups: {groups}\n{more}"
        (self.folder / "course.yaml").write_text(text)

    def make(self, name, exercises="double", settings="", **options):
        quiz = self.folder / f"{name}.yaml"
        listed = re.sub(rf"({'|'.join(TIMES)})\b(?!\.)", r"\1.yaml", exercises)
        quiz.write_text(f"title: Set {name}\nseed: test\nexercises: [{listed}]\n{settings}\n")
        return bayesquiz.make(quiz, out=self.folder / name, **options).folder

    def hand_in(self, name, work, times=None):
        """For each student, a letter for each of their blanks: right, wrong, the named mistake, empty or unclear."""
        right, rows = keys(self.folder / name), []
        for student, letters in work.items():
            row, own = {"student": student}, list(right[student].items())
            for at, (letter, (label, key)) in enumerate(zip(letters.replace(" ", ""), own, strict=True)):
                n = int(own[at - at % 3 + 1][1]) + 1
                row[label] = {"r": key, "w": "-77", "m": n + int(key) // n, "-": "", "?": "3 or 4"}[letter]
            rows.append(row | ({"timestamp": times[student]} if times else {}))
        (self.folder / name / "submissions").mkdir(exist_ok=True)
        write_rows(self.folder / name / "submissions" / "answers.csv", rows)

    def mark(self, name, work, times=None):
        self.hand_in(name, work, times)
        return bayesquiz.grade(self.folder / name)

    def week(self, name, work, exercises="double", settings="", times=None):
        self.make(name, exercises, settings)
        return self.mark(name, work, times)

    def decide(self, name, *rows):
        text = "\n".join(("student,blank,typed,read_as,points,note", *rows))
        (self.folder / name / "decisions" / "marker.csv").write_text(text)

    def term(self):
        return bayesquiz.term(self.folder / "course.yaml")

    def table(self, name="grades.csv"):
        return read_csv(self.folder / "term" / name)

    def page(self, name):
        return (self.folder / "term" / name).read_text("utf-8")
