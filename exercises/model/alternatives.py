"""A quiz's `one_of`: several exercises of equal worth, of which each student gets one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import asdict, replace

from bayesquiz.exercises.loading.fields import ExerciseSpec, QuizEntry, QuizSpec
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import Source, Where
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.keys.scheme import total_points


class Use(NamedTuple):
    """One exercise of a quiz, and where the quiz names it."""

    spec: ExerciseSpec
    where: Where

    @property
    def entry(self) -> Where:
        """The place of its entry under `exercises`, which alternatives share."""
        return self.where[:2]


def uses_in(spec: QuizSpec, source: Source, errors: LoadErrors) -> Iterator[Use]:
    """Every exercise, alternatives included, in the order in which they are numbered."""
    for at, entry in enumerate(spec.exercises):
        where = ("exercises", at)
        if isinstance(entry, str) or not entry.one_of:
            yield Use(_as_exercise(entry), where)
            continue
        with errors.gathering():
            if entry != QuizEntry(template="", one_of=entry.one_of, points=entry.points):
                raise source.error(
                    where, "only `points` can stand beside `one_of`; put the rest in each of its entries"
                )
            if len(entry.one_of) < 2:
                raise source.error((*where, "one_of"), "`one_of` needs at least two exercises")
        for place, use in enumerate(map(_as_exercise, entry.one_of)):
            yield Use(replace(use, points=entry.points or use.points), (*where, "one_of", place))


def _as_exercise(entry: str | ExerciseSpec) -> ExerciseSpec:
    if isinstance(entry, str):
        return ExerciseSpec(template=entry)
    return ExerciseSpec(**{name: value for name, value in asdict(entry).items() if name != "one_of"})


def alternatives(uses: Sequence[Use], exercises: Sequence[Exercise], source: Source) -> tuple[tuple[int, ...], ...]:
    """The indexes of the exercises under each `one_of`."""
    groups: dict[Where, list[int]] = {}
    for at, use in enumerate(uses):
        groups.setdefault(use.entry, []).append(at)
    for where, group in groups.items():
        worths = [total_points(exercises[at].scheme.blanks) for at in group]
        if len(set(worths)) > 1:
            each = (
                f"{exercises[at].template.name} {points_text(worth)}" for at, worth in zip(group, worths, strict=True)
            )
            cause = f"these must be worth the same, but their points are: {', '.join(each)}"
            raise source.error(where, f"{cause}; put `points: {points_text(max(worths))}` beside `one_of`")
    return tuple(tuple(group) for group in groups.values() if len(group) > 1)
