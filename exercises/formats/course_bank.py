"""A set as a course system's bank of variants, and what to tell the teacher that the system cannot carry."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from bayesquiz.exercises.exercise import Exercise
from bayesquiz.exercises.handout import Handout
from bayesquiz.exercises.phrases import counted
from bayesquiz.grader.parallel import shared_out
from bayesquiz.grader.record import Sheet
from bayesquiz.grader.variant import Variant
from bayesquiz.grader.variant_codes import variant_code, variant_name

R = TypeVar("R")

_NO_RIGHT_OPTION = "exercise {} is left out where its corrected key is not among the options."
_ASKS_ANOTHER_FORM = re.compile(
    r"\b(?:as|or|give|type|enter|write) (?:an? )?(?:exact )?(?:fraction|ratio|percent)"
    r"|(?:such as|like|form) \$?\w+ ?[:/] ?\w",
    re.IGNORECASE,
)


class Dealt(NamedTuple):
    variant: Variant
    code: str
    name: str
    """For students to see."""
    title: str
    """For the teacher's list of questions. A copy's code leads to its rows of key.csv."""


class Bank:
    def __init__(self, handout: Handout, system: str) -> None:
        self._handout, self._system = handout, system
        self._lost: list[tuple[str, str]] = []
        self._losses: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def lose(self, message: str, label: str) -> None:
        """Note what the variant in hand loses. `message` has {} where the blanks are named."""
        self._lost.append((message, label))

    def each(
        self, exercise: Exercise, work: Callable[[Dealt], R], meanwhile: Callable[[], object] = lambda: None
    ) -> Iterator[R]:
        """`work` on each sheet's variant of the exercise, perhaps in another process."""
        record, position = self._handout.record, exercise.position

        def one(sheet: Sheet) -> tuple[list[R], list[tuple[str, str]]]:
            variant = Variant.restored(exercise.graph, sheet.variants[position - 1])
            if not variant.can_be_answered():
                return [], [(_NO_RIGHT_OPTION, str(position))]
            code = variant_code(record.set_id, sheet.owner, sheet.fingerprint)
            name, self._lost = variant_name(position, code), []
            return [
                work(Dealt(variant, code, name, f"{name} (sheet {sheet.owner})" if sheet.coded else name))
            ], self._lost

        stage = f"Writing exercise {position} for {self._system}"
        for results, lost in shared_out(one, record.sheets, stage, meanwhile=meanwhile):
            for message, label in dict.fromkeys(lost):
                self._losses[message][label] += 1
            yield from results

    def notices(self) -> Iterator[str]:
        sheets = self._handout.record.sheets
        for message, counts in self._losses.items():
            blanks = (
                label if count == len(sheets) else f"{label} ({counted(count, 'variant')})"
                for label, count in sorted(counts.items(), key=lambda each: _in_order(each[0]))
            )
            yield f"{self._system}: {message.format(', '.join(blanks))}"
        for place, wording in self._wordings():
            if found := _ASKS_ANOTHER_FORM.search(wording):
                yield (
                    f'{self._system}: its number boxes read only decimals, but "{found[0]}..." is in {place}. '
                    "Reword it if that tells students how to answer."
                )
        if not all(sheet.coded for sheet in sheets):
            yield (
                f"{self._system}: variants are drawn at random, so students will not get their own sheets' numbers and "
                "may see a classmate's solution. Do not also hand out this set's sheets for marks."
            )

    def _wordings(self) -> Iterator[tuple[str, str]]:
        yield "the instructions", self._handout.record.quiz.instructions
        for exercise in self._handout.exercises:
            spec = exercise.template.spec
            asks = (part.ask for name, part in spec.parts.items() if name in (exercise.use.parts or spec.parts))
            yield f"exercise {exercise.position}", " ".join([spec.text, *asks])


def _in_order(label: str) -> tuple[int, int, str]:
    exercise, letters = re.findall(r"(\d+)([a-z]*)", label)[0]
    return int(exercise), len(letters), letters
