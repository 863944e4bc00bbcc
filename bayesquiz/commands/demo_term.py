"""The demo's short term: a few sets, answered by simulated students who each keep their habits from week to week."""

from collections.abc import Iterator, Sequence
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


def simulated_term(root: Path, people: Sequence[Sequence[str]]) -> dict[Path, str]:
    """Make, answer, mark and add up a course for these ids, names and emails. Gives the files worth a look."""
    make_folder(root)
    for path in sorted((DATA / "demo" / "course").iterdir()):
        if not (root / path.name).exists():
            write_whole(root / path.name, path.read_bytes())
    rows = ((*person, ("Monday", "Thursday")[at % 2]) for at, person in enumerate(people))
    write_csv(root / "roster.csv", ("id", "name", "email", "section"), rows)
    course = load_course(root)
    for week, name in enumerate(each.name for group in course.groups for each in group.sets):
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
    rows = ([owner, *map(typed.get, labels)] for owner, typed in _answers(problem_set, week))
    write_csv(folder.submissions / "answers.csv", ("student", *labels), rows)
    grade(folder.path, replace=True)


def _answers(problem_set: ProblemSet, week: int) -> Iterator[tuple[str, dict[str, str]]]:
    for sheet in problem_set.record.sheets:
        if sheet.owner == _LEAVING and week > 1:
            continue
        skill = (
            0.95 - 0.25 * week
            if sheet.owner == _FADING
            else 0.5 + Chance("skill", sheet.owner).below(45) / 100 + 0.03 * week
        )
        held = [PLANTED] if sheet.owner in PLANTED.students else []
        typed: dict[str, str] = {}
        for exercise, variant in problem_set.variants(sheet):
            # The same chances on meeting a template again, so that a mistake lasts until their skill outgrows it.
            chance = Chance("term", sheet.owner, exercise.template.name)
            typed |= simulated_answers(exercise, variant, chance, skill, held)
        yield sheet.owner, typed
