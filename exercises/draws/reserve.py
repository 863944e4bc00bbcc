"""The share of every template's numbers that is reserved for practice pages, and the dealer that leaves it alone.

Only the drawn numbers decide, so a page and a set that know nothing of each other still never share a question.
"""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b

from bayesquiz.exercises.draws.dealer import MAX_REDRAWS, MAX_SEARCH_WORK, Dealer
from bayesquiz.exercises.draws.distractors import deal_options
from bayesquiz.exercises.draws.fairness import Rejection
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Story
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.values import store
from bayesquiz.grader.keys.variant import Variant

ONE_IN = 5
"""Changing this, or what is hashed, would let new pages publish the sheets of existing sets."""

_OTHER_SHARE = Rejection("taken", "", "", "its numbers are reserved for another use")


def is_for_practice(variant: Variant) -> bool:
    """The same numbers in another order or another story are much the same sum, so they get the same answer."""
    drawn = [variant.values[name] for name in variant.graph.draws]
    # Where no number is drawn, the words are the question.
    parts = sorted(_numbers(drawn)) or [str(store(value)) for value in drawn]
    return bool(parts) and int.from_bytes(blake2b(" ".join(parts).encode(), digest_size=8).digest()) % ONE_IN == 0


def _numbers(values: Iterable[object]) -> list[str]:
    found: list[str] = []
    for value in values:
        if isinstance(value, Q):
            found.append(str(value))
        elif isinstance(value, float):
            # The last figures of an irrational number can differ between computers.
            found.append(f"{value:.9g}")
        elif isinstance(value, Story):
            found += _numbers_of_story(value)
        elif isinstance(value, (tuple, list)):
            found += _numbers(value)
    return found


@lru_cache(maxsize=1024)
def _numbers_of_story(story: Story) -> tuple[str, ...]:
    """A story has many words, and is drawn many times."""
    return tuple(_numbers(story.fields.values()))


def first_in_share(dealer: Dealer, *, practice: bool) -> Variant | None:
    """A usable variant for practice, or one for marked sheets. Pinned values or few draws can leave a share empty."""

    def objection(variant: Variant, drawn: bytes) -> Rejection | None:
        return dealer.rejection(variant, drawn) if is_for_practice(variant) == practice else _OTHER_SHARE

    if is_for_practice(dealer.sample) == practice:
        return dealer.sample
    most = 0 if dealer.is_fixed else MAX_REDRAWS
    for variant, drawn in dealer.redraws(Chance("share"), objection, most, MAX_SEARCH_WORK):
        if not isinstance(drawn, Rejection):
            deal_options(dealer.exercise, variant, Chance("sample"))
            return variant
    return None


class SheetDealer(Dealer):
    """Deals marked sheets. It repeats a variant sooner than use practice numbers, unless there are no others."""

    def __init__(self, exercise: Exercise, *stream: str) -> None:
        super().__init__(exercise, *stream)
        if sample := first_in_share(self, practice=False):
            self.sample, self.avoids_practice = sample, True

    def rejection(self, variant: Variant, drawn: bytes) -> Rejection | None:
        return _OTHER_SHARE if self.avoids_practice and is_for_practice(variant) else super().rejection(variant, drawn)
