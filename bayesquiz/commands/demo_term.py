"""The demo's short term: a few sets, answered by simulated students who each keep their habits from week to week."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from bayesquiz.commands.grade import grade
from bayesquiz.commands.make import make
from bayesquiz.commands.term import term
from bayesquiz.course.pages import STUDENTS
from bayesquiz.exercises.loading.bank import DATA
from bayesquiz.exercises.model.course import load_course
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.files.disk import make_folder, write_whole
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.record import load_record
from bayesquiz.grader.tables import write_csv
from bayesquiz.simulation import Misconception, simulated_answers

_FADING, _LEAVING = "0007", "0019"
"""One student's work gets worse each week, and one stops handing in."""
PLANTED = Misconception("mean-and-map", "mean", "a / (a + b + 1)", {f"{n:04}" for n in range(1, 30, 3)})
"""A mistake that the template does not name, for `grade` to find."""
_OPEN = "week4"
"""This set is not due yet, and has work for a person to review in the app."""
_EXPLANATIONS = (
    "The prior pulls it towards one half.",
    "The posterior mean is a weighted average of the prior mean, 1/2, and the share of heads.",
    "Because the coin is probably fair.",
    "The prior acts like tosses that I have already seen, half of them heads, so the real ones are diluted.",
    "There are not enough tosses.",
    "The mean is always lower than the MAP.",
)


def simulated_term(root: Path, people: Sequence[Sequence[str]]) -> dict[Path, str]:
    """Make, answer, mark and add up a course for these ids, names and emails. Gives the files worth a look."""
    make_folder(root)
    for path in sorted((DATA / "demo" / "course").iterdir()):
        if not (root / path.name).exists():
            due = f"due: {date.today() + timedelta(days=7)} 17:00\n" if path.stem == _OPEN else ""
            write_whole(root / path.name, due + path.read_text("utf-8"))
    rows = ((*person, ("Monday", "Thursday")[at % 2]) for at, person in enumerate(people))
    write_csv(root / "roster.csv", ("id", "name", "email", "section"), rows)
    course = load_course(root)
    for week, name in enumerate(sorted(course.set_names, key=lambda name: name == _OPEN)):
        make(root / f"{name}.yaml", out=root / name)
        _answer_and_mark(course.folder_of(name), week)
    folder = term(root).folder
    return {
        folder / ResultFile.REPORT: "the report on a short term",
        folder / STUDENTS / f"{people[0][0]}.html": "a student's page for that term",
    }


def _answer_and_mark(folder: SetFolder, week: int) -> None:
    problem_set = ProblemSet.restored(load_record(folder))
    labels = [blank.label for blank in problem_set.record.blanks]
    make_folder(folder.submissions)
    answers = _unfinished(problem_set) if folder.path.name == _OPEN else _answers(problem_set, week)
    rows = ([owner, *map(typed.get, labels)] for owner, typed in answers)
    write_csv(folder.submissions / "answers.csv", ("student", *labels), rows)
    grade(folder.path, replace=True)


def _unfinished(problem_set: ProblemSet) -> Iterator[tuple[str, dict[str, str]]]:
    """Those who are early, with their written answers and a few entries that cannot be read."""
    first, *_, written = (blank.label for blank in problem_set.record.blanks)
    for at, (owner, typed) in enumerate(islice(_answers(problem_set, 1), 3 * len(_EXPLANATIONS))):
        doubts = {first: f"{typed[first]} or so?"} if at % 5 == 1 else {}
        yield owner, typed | doubts | {written: _EXPLANATIONS[at % len(_EXPLANATIONS)]}


def _answers(problem_set: ProblemSet, week: int) -> Iterator[tuple[str, dict[str, str]]]:
    for sheet in problem_set.record.sheets:
        if sheet.owner == _LEAVING and week > 1:
            continue
        skill = _skill(sheet.owner, week)
        held = [PLANTED] if sheet.owner in PLANTED.students else []
        typed: dict[str, str] = {}
        for exercise, variant in problem_set.variants(sheet):
            # The same chances on meeting a template again, so that a mistake lasts until their skill outgrows it.
            chance = Chance("term", sheet.owner, exercise.template.name)
            typed |= simulated_answers(exercise, variant, chance, skill, held)
        yield sheet.owner, typed


def _skill(student: str, week: int) -> float:
    if student == _FADING:
        return 0.95 - 0.25 * week
    return 0.5 + Chance("skill", student).below(45) / 100 + 0.03 * week
