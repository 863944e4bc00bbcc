"""The variants that a page offers for an exercise, and those that it must not publish."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy

from bayesquiz.exercises.draws.dealer import MAX_DRAWS, TAKEN, Dealer, identity
from bayesquiz.exercises.draws.distractors import deal_options
from bayesquiz.exercises.draws.fairness import Rejection
from bayesquiz.exercises.draws.reserve import ONE_IN, first_in_share, is_for_practice
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.cost import MAX_WORK
from bayesquiz.grader.formulas.values import store
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.record import Record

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
            self.add(exercise.name, (sheet.variants[at].values for sheet in (*record.sheets, *record.retired)))

    def of(self, exercise: Exercise) -> dict[tuple[str, ...], set[bytes]]:
        """For each group of draws, the identities that they must not have."""
        groups: dict[tuple[str, ...], set[bytes]] = {}
        telling = _telling(exercise)
        for values in self._values.get(exercise.template.name, ()):
            names = tuple(name for name in exercise.graph.draws if name in values and name not in telling)
            if names or not exercise.graph.draws:
                groups.setdefault(names, set()).add(identity({name: values[name] for name in names}))
        return groups


def _telling(exercise: Exercise) -> set[str]:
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


def unpinned(exercise: Exercise) -> Exercise:
    """The exercise with its numbers free again, but told as the teacher chose."""
    free, telling = copy(exercise), _telling(exercise)
    free.pinned = {name: value for name, value in exercise.pinned.items() if name in telling}
    return free


def opening_variant(exercise: Exercise) -> Variant:
    """The numbers that notes pin, with any that they leave free taken from the practice share if they can be."""
    dealer = Dealer(exercise, "practice")
    return first_in_share(dealer, practice=True) or dealer.sample


def fresh_variants(dealer: Dealer, chance: Chance, withheld: Withheld, shown: Iterable[Variant]) -> Iterator[Variant]:
    """Fair variants that no marked sheet is dealt, each different from the others and from those `shown`."""
    if not first_in_share(dealer, practice=False):
        # Marked sheets have nothing but the practice share to use.
        return iter(())
    return _variants(dealer, chance, withheld, shown, is_for_practice)


def any_variant(dealer: Dealer, chance: Chance, withheld: Withheld) -> Variant | None:
    """For notes, which need their exercise even if it has too few numbers to reserve any."""
    return next(_variants(dealer, chance, withheld, (), lambda _: True), None)


def _variants(
    dealer: Dealer, chance: Chance, withheld: Withheld, shown: Iterable[Variant], is_allowed: Callable[[Variant], bool]
) -> Iterator[Variant]:
    exercise = dealer.exercise
    groups = withheld.of(exercise)
    seen = {identity(variant.stored().values) for variant in shown}

    def is_withheld(values: Stored) -> bool:
        return any(identity({name: store(values[name]) for name in names}) in group for names, group in groups.items())

    def objection(variant: Variant, drawn: bytes) -> Rejection | None:
        is_taken = drawn in seen or not is_allowed(variant) or is_withheld(variant.values)
        seen.add(drawn)
        return TAKEN if is_taken else dealer.fairness.rejection(variant, dealer.standard)

    def search() -> Variant | None:
        for variant, drawn in dealer.redraws(chance, objection, ONE_IN * MAX_DRAWS, ONE_IN * MAX_WORK):
            if not isinstance(drawn, Rejection):
                deal_options(exercise, variant, Chance("practice", drawn.decode()))
                return variant
        return None

    return iter(search, None)
