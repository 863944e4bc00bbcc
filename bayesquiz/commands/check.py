"""Audit templates and quizzes over many draws."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bayesquiz.exercises.audit import Audit, Finding, audit
from bayesquiz.exercises.audit.prose import is_bad_maths
from bayesquiz.exercises.loading.bank import bundled, find_template, is_formula, load_template
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import read_yaml
from bayesquiz.exercises.model.course import load_course
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.quiz import load_exercise, load_quiz
from bayesquiz.grader.errors import Errors, InputError
from bayesquiz.grader.files.progress import Progress, reporting_to, tracked


@dataclass(frozen=True)
class Checked:
    """What `check` found."""

    audits: list[Audit]
    """One for each template, and for each exercise of a quiz."""

    @property
    def faults(self) -> list[Finding]:
        return [fault for each in self.audits for fault in each.faults]


def check(*targets: str | Path, progress: Progress | None = None) -> Checked:
    """Audit bank names, template files and quiz files; with none, the whole bank."""
    errors, loaded = Errors(), []
    for target in targets or bundled():
        with errors.gathering():
            loaded += _load(str(target))
    errors.raise_any()
    with reporting_to(progress):
        audits = [
            audit(exercise, name) if isinstance(exercise, Exercise) else Audit(name, exercise)
            for name, exercise in tracked(loaded, "Checking")
        ]
    return Checked(audits)


def _load(target: str) -> list[tuple[str, Exercise | list[Finding]]]:
    path = find_template(target, Path())
    data, _ = read_yaml(path, is_formula, LoadErrors())
    if isinstance(data, dict) and "groups" in data and not data.keys() & {"parts", "exercises"}:
        load_course(path)
        return [(target, [])]
    try:
        if isinstance(data, dict) and not data.keys() & {"parts", "draw", "text", "solution"}:
            exercises = load_quiz(path, load=partial(load_exercise, try_out=False)).exercises
            return [(f"{target}, exercise {each.position} ({each.template.name})", each) for each in exercises]
        return [(target, Exercise.alone(load_template(path)))]
    except InputError as error:
        if not all(map(is_bad_maths, error.errors)):
            raise
        return [(target, [Finding.of("maths", each) for each in error.errors])]
