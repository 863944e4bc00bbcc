"""The variants that a page offers for an exercise, and those that it must not publish."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy

from bayesquiz.exercises.draws.dealer import MAX_DRAWS, TAKEN, Dealer, identity
from bayesquiz.exercises.draws.distractors import deal_options
from bayesquiz.exercises.draws.fairness import Rejection
from bayesquiz.exercises.draws.reserve import ONE_IN, first_in_share, is_for_practice
from bayesquiz.exercises.draws.withheld import Withheld as Withheld, telling_draws
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.cost import MAX_WORK
from bayesquiz.grader.keys.variant import Variant


def unpinned(exercise: Exercise) -> Exercise:
    """The exercise with its numbers free again, but told as the teacher chose."""
    free, telling = copy(exercise), telling_draws(exercise)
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
    is_withheld = withheld.test_for(exercise)
    seen = {identity(variant.stored().values) for variant in shown}

    def objection(variant: Variant, drawn: bytes) -> Rejection | None:
        is_taken = drawn in seen or not is_allowed(variant) or is_withheld(variant)
        seen.add(drawn)
        return TAKEN if is_taken else dealer.fairness.rejection(variant, dealer.standard)

    def search() -> Variant | None:
        for variant, drawn in dealer.redraws(chance, objection, ONE_IN * MAX_DRAWS, ONE_IN * MAX_WORK):
            if not isinstance(drawn, Rejection):
                deal_options(exercise, variant, Chance("practice", drawn.decode()))
                return variant
        return None

    return iter(search, None)
