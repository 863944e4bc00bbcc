"""Numbers that are on marked sheets, and so are kept off practice pages and off the same student's later sheets."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from bayesquiz.exercises.draws.dealer import identity
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.formulas.values import store
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.record import Record, Sheet, variants_of
from bayesquiz.grader.roster.joining import earlier_selves
from bayesquiz.grader.roster.students import Student

Stored = Mapping[str, object]
"""Some or all of a variant's drawn values, as a record holds them."""


class Withheld:
    """The values that are on marked sheets. Under another story they are the same sum, so stories are ignored."""

    def __init__(self) -> None:
        self._values: dict[str, list[Stored]] = {}

    def add(self, template: str, values: Iterable[Stored]) -> None:
        self._values.setdefault(template, []).extend(values)

    def add_pinned(self, exercise: Exercise) -> None:
        if exercise.pinned or not exercise.graph.draws:
            self.add(exercise.template.name, [{name: store(value) for name, value in exercise.pinned.items()}])

    def add_set(self, record: Record) -> None:
        for at, exercise in enumerate(record.exercises):
            self.add(exercise.name, (each.values for each in variants_of(at, (*record.sheets, *record.retired))))

    def of(self, exercise: Exercise) -> dict[tuple[str, ...], set[bytes]]:
        """For each group of draws, the identities that they must not have."""
        groups: dict[tuple[str, ...], set[bytes]] = {}
        telling = telling_draws(exercise)
        for values in self._values.get(exercise.template.name, ()):
            names = tuple(name for name in exercise.graph.draws if name in values and name not in telling)
            if names or not exercise.graph.draws:
                groups.setdefault(names, set()).add(identity({name: values[name] for name in names}))
        return groups

    def test_for(self, exercise: Exercise) -> Callable[[Variant], bool]:
        """Tells whether a variant of this exercise has withheld values."""
        groups = self.of(exercise)
        return lambda variant: any(
            identity({name: store(variant.values[name]) for name in names}) in group for names, group in groups.items()
        )


class NumbersHad:
    """What each student of a class was dealt in other sets, under whichever id they had there."""

    def __init__(self, students: Sequence[Student] = (), records: Iterable[Record] = ()) -> None:
        self._of: defaultdict[str, Withheld] = defaultdict(Withheld)
        for record in records:
            earlier = earlier_selves(students, record.everyone)
            now = {known.id: student for student, known in earlier.items()}
            for sheet in (*record.sheets, *record.retired):
                if sheet.owner in now:
                    self.add(now[sheet.owner], record, sheet)

    def add(self, student: str, record: Record, sheet: Sheet) -> None:
        for at, variant in sheet.dealt.items():
            self._of[student].add(record.exercises[at].name, [variant.values])

    def by(self, student: str, exercise: Exercise) -> Callable[[Variant], bool]:
        """Tells whether the student has had a variant of this exercise."""
        return self._of[student].test_for(exercise) if student in self._of else lambda _: False


def telling_draws(exercise: Exercise) -> set[str]:
    """The draws that only say how the question is told: its form, and a story that no key depends on."""
    graph = exercise.graph
    names = {"form"} & set(graph.draws)
    for name, stories in graph.stories.items():
        if all(_is_words(field) for story in stories.values() for field in story.fields.values()):
            names.add(name)
    # With nothing else drawn, the story is the question.
    return set() if names == set(graph.draws) else names


def _is_words(value: object) -> bool:
    return all(map(_is_words, value)) if isinstance(value, tuple | list) else isinstance(value, str)
