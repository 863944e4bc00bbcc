"""Reading a quiz file."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from bayesquiz.exercises.document.parsing import parse
from bayesquiz.exercises.document.tex import RESERVED
from bayesquiz.exercises.document.tree import Passage, ProseError
from bayesquiz.exercises.loading.bank import find_template, load_template
from bayesquiz.exercises.loading.fields import ExerciseSpec, QuizSpec
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import Source, read_yaml
from bayesquiz.exercises.loading.validation import number, validate
from bayesquiz.exercises.model.alternatives import Use, alternatives, uses_in
from bayesquiz.exercises.model.course import course_in
from bayesquiz.exercises.model.deadlines import with_deadlines
from bayesquiz.exercises.model.exercise import DEFAULT_DIGITS, Exercise
from bayesquiz.exercises.model.prose_pieces import located
from bayesquiz.grader.errors import Errors, InputError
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
    alternatives: tuple[tuple[int, ...], ...] = ()
    """The indexes of the exercises under each `one_of`."""

    @property
    def roster(self) -> Path | None:
        """The one that it names, or else its course does."""
        return Path(self.source.file).parent / self.spec.roster if self.spec.roster else None


ExerciseLoader = Callable[[ExerciseSpec, Source, Path, int, int], Exercise]
"""Takes what `load_exercise` does."""


def read_quiz_spec(path: Path, errors: LoadErrors | None = None) -> tuple[QuizSpec, Source]:
    data, source = read_yaml(path, errors=errors)
    if isinstance(data, dict) and "parts" in data:
        raise InputError(
            f"is a template, where a quiz is needed; write a file with `title:` and `exercises: [{path.name}]`", path
        )
    if isinstance(data, dict) and (course := course_in(path.parent)):
        data = course.settings_for(data)
    spec = validate(data, QuizSpec, source, errors)
    if len(list(uses_in(spec, source, LoadErrors()))) > MAX_EXERCISES:
        raise source.error(("exercises",), f"a quiz can have at most {MAX_EXERCISES} exercises")
    return spec, source


def is_quiz(path: Path) -> bool:
    """By its name, where notes or a set's folder could be given instead."""
    return path.suffix.lower() in (".yaml", ".yml")


def load_quiz(path: Path, *, load: ExerciseLoader | None = None, earlier: Settings | None = None) -> Quiz:
    """Raises the errors of the quiz and of all its templates at once. `earlier` is as for `read_settings`."""
    errors = LoadErrors()
    spec, source = read_quiz_spec(path, errors)
    with errors.gathering():
        settings = read_settings(spec, source, earlier)
    exercises, digits = [], spec.digits or DEFAULT_DIGITS
    uses = list(uses_in(spec, source, errors))
    for at, use in enumerate(uses):
        if not (errors.is_unread((*use.where, "template")) or errors.is_unread((*use.where, "one_of"))):
            with errors.gathering():
                used_at = source.within(*use.where)
                readable = _without_stand_ins(use, errors)
                exercises.append((load or load_exercise)(readable, used_at, path.parent, at + 1, digits))
    errors.raise_any(also=[failure for exercise in exercises for failure in exercise.failures])
    return Quiz(spec, source, settings, tuple(exercises), alternatives(uses, exercises, source))


def _without_stand_ins(use: Use, errors: LoadErrors) -> ExerciseSpec:
    """Or the template would be said to lack a part or a draw that the quiz never named."""
    spec, where = use
    lists: dict[str, list[str]] = {field: [] for field in ("parts", "choices") if errors.is_unread((*where, field))}
    pinned = {name: value for name, value in spec.pinned.items() if not errors.is_unread((*where, "with", name))}
    return replace(spec, pinned=pinned, **lists)


def load_exercise(
    use: ExerciseSpec, used_at: Source, folder: Path, position: int, digits: int, *, try_out: bool = True
) -> Exercise:
    try:
        path = find_template(use.template, folder)
    except InputError as error:
        raise used_at.error((), error.cause) from None
    return Exercise(load_template(path), use, used_at, position, digits, try_out=try_out)


def instructions(settings: Settings) -> Passage:
    return Passage(parse(RESERVED.sub("", settings.instructions)))


def read_settings(spec: QuizSpec, source: Source, earlier: Settings | None = None) -> Settings:
    """`earlier` are the settings of a set that is being made again, which keeps its time zone."""
    errors, shares = Errors(), []
    for name in ("carried", "coarse"):
        with errors.gathering():
            shares.append(number(getattr(spec, name), source, (name,), most=1))
    credits = Credits(*shares)
    settings = Settings(spec.title.strip(), spec.seed, spec.instructions, None, credits, spec.hints, spec.paper)
    settings = replace(settings, cover=spec.cover, room=spec.room)
    try:
        instructions(settings)
    except ProseError as error:
        errors.add(located(error, source, ("instructions",)))
    with errors.gathering():
        settings = with_deadlines(settings, spec, source, earlier)
    errors.raise_any()
    return settings
