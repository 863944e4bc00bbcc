"""Dealing an exercise's variants: fair, different for each student, and the same on every run."""

from collections import Counter
from typing import Any

import msgspec

from bayesquiz.exercises.draws.distractors import deal_options
from bayesquiz.exercises.draws.fairness import FairnessCheck, Rejection, Standard, drawn_text, undefined
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.compiler import CHANCE
from bayesquiz.grader.formulas.cost import MAX_WORK, Metered, spend
from bayesquiz.grader.formulas.values import store
from bayesquiz.grader.keys.variant import StoredVariant, Variant
from bayesquiz.grader.notices import Notice

MAX_DRAWS = 1_000
"""Without one usable variant in so many draws, an exercise is refused."""
MAX_REDRAWS = 4_000
"""For one student, in search of a variant that nobody else has."""
_MAX_SEARCH_WORK = 2 * MAX_WORK
"""Costly draws get fewer tries, so that a refusal still comes quickly."""
_RANK_TRIES = 12


def identity(values: dict[str, Any]) -> bytes:
    """What makes two variants the same: their drawn values, as stored."""
    return msgspec.json.encode(values)


class Drawer:
    """Raw draws, fair or not."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.fairness = FairnessCheck(exercise)
        self._size = sum(len(step.formula) for step in exercise.scheme.steps) / 20

    def draw(self, chance: Chance) -> tuple[Variant, bytes | Rejection]:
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


class Dealer(Drawer):
    """`stream` names the draws: marked sheets and practice pages use different ones."""

    def __init__(self, exercise: Exercise, *stream: str) -> None:
        super().__init__(exercise)
        self.taken: set[bytes] = set()
        self.repeats = 0
        self.notices: list[Notice] = []
        self._stream = stream
        self._is_fixed = set(exercise.graph.draws) <= set(exercise.pinned)
        self._exhausted = self._is_fixed
        self._verdicts: dict[bytes, bool] = {}
        self.standard, self.sample = self._first_variant()
        deal_options(exercise, self.sample, Chance("sample"))
        for _, words in exercise.wording.pieces:
            with Metered():
                words(self.sample)

    def deal(self, owner: str) -> StoredVariant:
        """The variant for a student. Deal in sorted order, to settle clashes alike."""
        chance = Chance(*self._stream, owner)
        best: tuple[tuple[bool, int], Variant, bytes] | None = None
        candidates, meter = 0, Metered()
        for _ in range(MAX_REDRAWS):
            if meter.used > _MAX_SEARCH_WORK * 4:
                break
            with meter:
                variant, drawn = self.draw(chance)
                if isinstance(drawn, Rejection):
                    continue
                repeat = drawn in self.taken
                if (repeat and best and not self._exhausted) or not self._is_fair(variant, drawn):
                    continue
            missed = deal_options(self.exercise, variant, Chance(*self._stream, owner, "options"))
            if best is None or (repeat, missed) < best[0]:
                best = (repeat, missed), variant, drawn
            if not repeat or self._exhausted:
                candidates += 1
                if not missed or candidates >= _RANK_TRIES or self._is_fixed:
                    break
        if best is None:
            self.repeats += 1
            return self.sample.stored()
        (repeat, _), variant, drawn = best
        self.repeats += repeat and not self._is_fixed
        self._exhausted |= repeat
        self.taken.add(drawn)
        return variant.stored()

    def _is_fair(self, variant: Variant, drawn: bytes) -> bool:
        verdict = self._verdicts.get(drawn)
        if verdict is None:
            verdict = self._verdicts[drawn] = self.fairness.rejection(variant, self.standard) is None
        return verdict

    def _first_variant(self) -> tuple[Standard, Variant]:
        """The highest standard that the pinned values allow, found without reference to any student."""
        exercise = self.exercise
        may_relax = bool(exercise.pinned) or self._is_fixed
        for standard in reversed(Standard) if may_relax else [Standard.PREFERRED]:
            rejections: Counter[Rejection] = Counter()
            examples: dict[Rejection, str] = {}
            chance, meter = Chance("first", exercise.template.name), Metered()
            for _ in range(1 if self._is_fixed else MAX_DRAWS):
                if meter.used > _MAX_SEARCH_WORK:
                    break
                with meter:
                    variant, drawn = self.draw(chance)
                    rejection = drawn if isinstance(drawn, Rejection) else self.fairness.rejection(variant, standard)
                if rejection is None:
                    self._note_clashes(variant)
                    return standard, variant
                rejections[rejection] += 1
                if rejection not in examples:
                    examples[rejection] = drawn_text(exercise, variant.values)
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
            f"no usable variant in {rejections.total():,} draws; in {count:,} of them, " if not self._is_fixed else ""
        )
        return error(
            where,
            f"{share}{rejection.cause} (as with {examples[rejection]}); "
            + remedy.get(rejection.kind, "mend the formula or the draws"),
        )
