"""Measure the copying check on simulated classes: python benchmarks/copying.py [CLASSES [STUDENTS]]"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from bayesquiz.exercises.model.quiz import Quiz, load_quiz
from bayesquiz.exercises.sets.creation import empty_record, with_sheets
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.decisions.model import Decisions
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.files.memory import Memory
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.marking.whole_class import SubmissionMarker, mark_class
from bayesquiz.grader.record import Record
from bayesquiz.grader.results.copying import check_copying
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.model import Entry, Inbox, Submission
from bayesquiz.simulation import simulated_class

QUIZ = "title: Copying\nexercises: [beta-posterior, mean-and-map, three-coins, update-again, ghost-data]\n"
COPIERS = 12


def flagged(record: Record, answers: dict[str, dict[str, str]]) -> set[tuple[str, str]]:
    counted = {
        owner: Submission(Student(owner), owner, owner, {label: Entry(text) for label, text in typed.items()})
        for owner, typed in answers.items()
    }
    marked = mark_class(SubmissionMarker(record, {}, Memory()), Inbox(counted), Decisions(), Memo())
    return {(each.student, each.other) for each in check_copying(marked)}


def one_class(quiz: Quiz, seed: str, students: int) -> Counter[str]:
    """The class is checked as it is, and again after some have copied a classmate's answers, slips and all."""
    record = with_sheets(empty_record(quiz, seed), quiz.exercises, students, []).record
    answers = dict(simulated_class(ProblemSet(record, quiz.exercises)))
    counts = Counter({"classes": 1, "honest classes flagged": int(bool(flagged(record, answers)))})
    chance = Chance("copiers", seed)
    people = chance.sample(list(answers), 2 * COPIERS)
    pairs = {pair: 2 + at % 4 for at, pair in enumerate(zip(people[::2], people[1::2], strict=True))}
    for (copier, source), copied in pairs.items():
        for exercise in chance.sample(quiz.exercises, copied):
            answers[copier] |= {blank.label: answers[source][blank.label] for blank in exercise.scheme.blanks}
    found = flagged(record, answers)
    for pair, copied in pairs.items():
        counts.update([f"copied {copied}", "copiers"] + [f"copied {copied}, found", "found"] * (pair in found))
    counts["other pairs listed"] = len(found - pairs.keys())
    return counts


def measure(classes: int, students: int) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "quiz.yaml")).write_text(QUIZ)
        quiz = load_quiz(path)
    counts: Counter[str] = Counter()
    for number in range(classes):
        counts.update(one_class(quiz, f"class {number}", students))
    return counts


if __name__ == "__main__":
    given = [int(argument) for argument in sys.argv[1:]]
    for name, count in sorted(measure(*given, *(300, 300)[len(given) :]).items()):
        print(f"{name}: {count}")
