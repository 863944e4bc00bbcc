"""Reading a quiz file."""

from dataclasses import dataclass
from pathlib import Path

from bayesquiz.exercises.document.parsing import parse
from bayesquiz.exercises.document.tex import RESERVED
from bayesquiz.exercises.document.tree import Passage, ProseError
from bayesquiz.exercises.loading.bank import find_template, load_template
from bayesquiz.exercises.loading.fields import ExerciseSpec, QuizSpec
from bayesquiz.exercises.loading.located_yaml import Source, read_yaml
from bayesquiz.exercises.loading.validation import number, validate
from bayesquiz.exercises.model.deadlines import with_deadlines
from bayesquiz.exercises.model.exercise import DEFAULT_DIGITS, Exercise
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.record import Settings

MAX_EXERCISES = 100


@dataclass(frozen=True)
class Quiz:
    """A quiz file with its exercises loaded and compiled."""

    spec: QuizSpec
    source: Source
    settings: Settings
    exercises: tuple[Exercise, ...]


def read_quiz_spec(path: Path) -> tuple[QuizSpec, Source]:
    data, source = read_yaml(path)
    if isinstance(data, dict) and "parts" in data:
        raise InputError(
            f"is a template, where a quiz is needed; write a file with `title:` and `exercises: [{path.name}]`", path
        )
    spec = validate(data, QuizSpec, source)
    if len(spec.exercises) > MAX_EXERCISES:
        raise source.error(("exercises",), f"a quiz can have at most {MAX_EXERCISES} exercises")
    return spec, source


def load_quiz(path: Path) -> Quiz:
    spec, source = read_quiz_spec(path)
    exercises = tuple(
        load_exercise(use, source.within("exercises", at), path.parent, at + 1, spec.digits or DEFAULT_DIGITS)
        for at, use in enumerate(spec.exercises)
    )
    return Quiz(spec, source, read_settings(spec, source), exercises)


def load_exercise(use: str | ExerciseSpec, used_at: Source, folder: Path, position: int, digits: int) -> Exercise:
    if isinstance(use, str):
        use = ExerciseSpec(template=use)
    try:
        path = find_template(use.template, folder)
    except InputError as error:
        raise used_at.error((), error.cause) from None
    return Exercise(load_template(path), use, used_at, position, digits)


def instructions(settings: Settings) -> Passage:
    return Passage(parse(RESERVED.sub("", settings.instructions)))


def read_settings(spec: QuizSpec, source: Source, earlier: Settings | None = None) -> Settings:
    """`earlier` are the settings of a set that is being made again, which keeps its time zone."""
    credits = Credits(*(number(getattr(spec, name), source, (name,), most=1) for name in ("carried", "coarse")))
    settings = Settings(spec.title.strip(), spec.seed, spec.instructions, None, credits, spec.hints, spec.paper)
    try:
        instructions(settings)
    except ProseError as error:
        raise source.error(("instructions",), str(error), error.offset) from error
    return with_deadlines(settings, spec, source, earlier)
