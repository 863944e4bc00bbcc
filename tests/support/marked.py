"""A small set whose keys are known by heart, and a teacher who marks it."""

import bayesquiz
from support.classes import grades, read_csv, write_quiz, write_rows

COIN = """
title: A coin
draw:
  heads: integer(2, 30)
  tails: integer(1, 30)
text: From Beta(3, 3), you see << heads >> heads and << tails >> tails.
parts:
  a: {ask: Find a., kind: exact, answer: 3 + heads}
  b:
    ask: Find b.
    kind: exact
    answer: 3 + tails
  mean:
    ask: Find the mean.
    kind: probability
    points: 2
    answer: a / (a + b)
    mistakes: [map_for_mean]
  why: {ask: Why did it move?, kind: text, points: 2, answer: Because of the << heads >> heads.}
solution: The posterior is Beta(<< a >>, << b >>).
"""
PINNED = "{template: coin.yaml, with: {heads: 6, tails: 2}}"
ROSTER = "id,name,email\n0042,Ana Peña,ana@uni.example\n0057,Ben Ito,ben@uni.example\n0113,Cho Min,cho@uni.example\n"
RIGHT = ("9", "5", "9/14")
"""Worth 4 of the exercise's 6 points; the other two are for 1d, a written answer."""
COLUMNS = ("student", "blank", "typed", "read_as", "points", "note")


class Course:
    def __init__(self, folder, roster=ROSTER, exercises=(PINNED,), settings="", template=COIN):
        self.folder, self.set = folder, folder / "set"
        self.results, self.decisions = self.set / "results", self.set / "decisions"
        folder.mkdir(exist_ok=True)
        (folder / "roster.csv").write_text(roster, "utf-8")
        write_quiz(folder, exercises, settings)
        self.make(template)

    def make(self, template, **options):
        (self.folder / "coin.yaml").write_text(template, "utf-8")
        bayesquiz.make(self.folder / "quiz.yaml", roster=self.folder / "roster.csv", out=self.set, **options)

    def table(self, answers, name="answers.csv"):
        """Each student's entries for 1a, 1b, 1c and 1d."""
        labels = ("1a", "1b", "1c", "1d")
        rows = [{"student": who, **dict(zip(labels, typed, strict=False))} for who, typed in answers.items()]
        return write_rows(self.folder / name, rows)

    def grade(self, answers, **options):
        return bayesquiz.grade(self.set, self.table(answers), **options)

    def decide(self, *rows, name="marker.csv"):
        write_rows(self.decisions / name, [dict(zip(COLUMNS, row, strict=False)) | _rest(row) for row in rows])

    def rows(self, name):
        return read_csv(self.results / name)

    def marks(self, student):
        return [(row["verdict"], row["points"]) for row in self.rows("answers.csv") if row["student"] == student]

    def standing(self):
        return {student: (row["score"], row["status"]) for student, row in grades(self.set).items()}

    def page(self, student):
        return (self.results / "feedback" / f"{student}.html").read_text("utf-8")

    def snapshot(self):
        return {path: path.read_bytes() for path in self.results.rglob("*") if path.is_file()}


def _rest(row):
    return dict.fromkeys(COLUMNS[len(row) :], "")
