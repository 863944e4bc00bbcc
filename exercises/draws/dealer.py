"""Dealing an exercise's variants: fair, different for each student, and the same on every run."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec

from bayesquiz.exercises.draws.distractors import deal_options
from bayesquiz.exercises.draws.fairness import FairnessCheck, Rejection, Standard, drawn_text, undefined
from bayesquiz.exercises.draws.likeness import likeness
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.compiler import CHANCE
from bayesquiz.grader.formulas.cost import MAX_WORK, Metered, spend
from bayesquiz.grader.formulas.values import store
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.notices import Notice

MAX_DRAWS = 1_000
"""Without one usable variant in so many draws, an exercise is refused."""
MAX_REDRAWS = 4_000
"""For one student, in search of a variant that nobody else has."""
MAX_SEARCH_WORK = 2 * MAX_WORK
"""Costly draws get fewer tries, so that a refusal still comes quickly."""
_RANK_TRIES = 12
_UNLIKE_TRIES = 100


TAKEN = Rejection("taken", "", "", "somebody has it already")

Attempt = tuple[Variant, bytes | Rejection]
"""A draw, with its identity or else why it cannot be used."""
Objection = Callable[[Variant, bytes], Rejection | None]


def identity(values: Mapping[str, object]) -> bytes:
    """What makes two variants the same: their drawn values, as stored."""
    return msgspec.json.encode(values)


class _Candidate(NamedTuple):
    is_old: bool
    """The student had these numbers in another set."""
    is_repeat: bool
    likeness: tuple[Q, Q]
    missed: int
    """How far its options miss the ranks that were drawn for their keys."""
    variant: Variant
    identity: bytes

    @property
    def is_ideal(self) -> bool:
        return not (self.is_old or self.missed or any(self.likeness))


class Drawer:
    """Raw draws, fair or not."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.fairness = FairnessCheck(exercise)
        self._size = sum(len(step.formula) for step in exercise.scheme.steps) / 20

    def draw(self, chance: Chance) -> Attempt:
        """One draw, and its identity unless it failed. It has not been examined."""
        graph = self.exercise.graph
        values = graph.values(self.exercise.pinned)
        values[CHANCE] = chance
        variant, stored, name = Variant(graph, values), {}, ""
        spend(self._size)
        try:
            for name in graph.draws:
                stored[name] = store(values[name])
        except UNDEFINED as error:
            return variant, undefined(self.exercise, values, name, error)
        return variant, identity(stored)

    def objection_at(self, standard: Standard) -> Objection:
        return lambda variant, _: self.fairness.rejection(variant, standard)

    def redraws(self, chance: Chance, objection: Objection, most: int, most_work: float) -> Iterator[Attempt]:
        """Draw after draw, until so many are made or so much work is done. Every search for a variant uses this."""
        meter = Metered()
        for _ in range(most):
            if meter.used > most_work:
                return
            with meter:
                variant, drawn = self.draw(chance)
                outcome = drawn if isinstance(drawn, Rejection) else objection(variant, drawn) or drawn
            yield variant, outcome


class Dealer(Drawer):
    """Gives each student a fair variant of one exercise, and nobody else's while there are enough to go round.

    `stream` names the draws: marked sheets and practice pages use different ones.
    """

    avoids_practice = False
    """Whether it deals no numbers that are reserved for practice."""

    def __init__(self, exercise: Exercise, *stream: str) -> None:
        super().__init__(exercise)
        self.taken: set[bytes] = set()
        self.repeats = 0
        self.old_numbers = 0
        self.notices: list[Notice] = []
        self._stream = stream
        self.is_fixed = set(exercise.graph.draws) <= set(exercise.pinned)
        self._exhausted = self.is_fixed
        self._rejections: dict[bytes, Rejection | None] = {}
        self.standard, self.sample = self._first_variant()
        deal_options(exercise, self.sample, Chance("sample"))
        for _, words in () if exercise.is_known_sound else exercise.wording.pieces:
            with Metered():
                words(self.sample)

    def deal(
        self, owner: str, unlike: Sequence[Variant] = (), is_old: Callable[[Variant], bool] = lambda _: False
    ) -> Variant:
        """The variant for a student, sharing as few keys as it can with those that it should be `unlike`.

        One that `is_old` to them is dealt only if no other turns up.
        Deal in sorted order, so that clashes between students are settled alike.
        """
        best: _Candidate | None = None
        tries, most_tries = 0, _UNLIKE_TRIES if unlike else _RANK_TRIES

        def objection(variant: Variant, drawn: bytes) -> Rejection | None:
            # One repeat is kept in hand, in case nothing new turns up.
            is_of_no_use = best and not best.is_old and drawn in self.taken and not self._exhausted
            return TAKEN if is_of_no_use else self.rejection(variant, drawn)

        for variant, drawn in self.redraws(Chance(*self._stream, owner), objection, MAX_REDRAWS, 4 * MAX_SEARCH_WORK):
            if isinstance(drawn, Rejection):
                continue
            missed = deal_options(self.exercise, variant, Chance(*self._stream, owner, "options"))
            candidate = _Candidate(
                is_old(variant), drawn in self.taken, likeness(variant, unlike), missed, variant, drawn
            )
            if best is None or candidate[:4] < best[:4]:
                best = candidate
            if best.is_old or not candidate.is_repeat or self._exhausted:
                tries += 1
                if candidate.is_ideal or tries >= (_UNLIKE_TRIES if best.is_old else most_tries) or self.is_fixed:
                    break
        return self._take(best)

    def _take(self, candidate: _Candidate | None) -> Variant:
        if candidate is None:
            self.repeats += 1
            return self.sample
        self.repeats += candidate.is_repeat and not self.is_fixed
        self.old_numbers += candidate.is_old and not self.is_fixed
        self._exhausted |= candidate.is_repeat
        self.taken.add(candidate.identity)
        candidate.variant.forget_tolerance()
        return candidate.variant

    def rejection(self, variant: Variant, drawn: bytes) -> Rejection | None:
        """Why this draw is dealt to nobody."""
        if drawn not in self._rejections:
            self._rejections[drawn] = self.fairness.rejection(variant, self.standard)
        return self._rejections[drawn]

    def _first_variant(self) -> tuple[Standard, Variant]:
        """The highest standard that the pinned values allow, found without reference to any student."""
        exercise = self.exercise
        may_relax = bool(exercise.pinned) or self.is_fixed
        for standard in reversed(Standard) if may_relax else [Standard.PREFERRED]:
            rejections: Counter[Rejection] = Counter()
            examples: dict[Rejection, str] = {}
            chance, most = Chance("first", exercise.template.name), 1 if self.is_fixed else MAX_DRAWS
            for variant, outcome in self.redraws(chance, self.objection_at(standard), most, MAX_SEARCH_WORK):
                if not isinstance(outcome, Rejection):
                    self._note_clashes(variant)
                    return standard, variant
                rejections[outcome] += 1
                if outcome not in examples:
                    examples[outcome] = drawn_text(exercise, variant.values)
            if all(rejection.step in exercise.builder.conditions["require"] for rejection in rejections):
                # No lower standard would let these draws through.
                break
        raise self._refusal(rejections, examples)

    def _note_clashes(self, variant: Variant) -> None:
        self.notices += [
            Notice(
                "variants",
                f"Exercise {self.exercise.position}: the pinned values allow no fair draw: {clash.cause}. "
                "It is recognised only when typed as its exact fraction, and not at all if it equals the key.",
            )
            for clash in self.fairness.clashes(variant)
        ]

    def _refusal(self, rejections: Counter[Rejection], examples: dict[Rejection, str]) -> InputError:
        exercise = self.exercise
        rejection, count = rejections.most_common(1)[0]
        error = exercise.template.source.error
        where = exercise.place(rejection.step, rejection.mistake)
        if exercise.pinned:
            fault = error(where, f"{rejection.cause} for {examples[rejection]}")
            return exercise.used_at.error(("with",), f"these values cannot be used ({fault}); change them")
        remedy = {
            "clash": "widen the draws, ask for more digits or remove the mistake",
            "condition": "loosen it or widen the draws",
        }
        share = (
            f"no usable variant in {rejections.total():,} draws; in {count:,} of them, " if not self.is_fixed else ""
        )
        return error(
            where,
            f"{share}{rejection.cause} (as with {examples[rejection]}); "
            + remedy.get(rejection.kind, "mend the formula or the draws"),
        )
