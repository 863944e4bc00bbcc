"""A set as a course system's pool of variants, and what to tell the teacher that the system cannot carry."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.submissions.variant_codes import variant_code, variant_name

_NO_RIGHT_OPTION = "exercise {} is left out where its corrected key is not among the options."
_ASKS_ANOTHER_FORM = re.compile(
    r"\b(?:as|or|give|type|enter|write) (?:an? )?(?:exact )?(?:fraction|ratio|percent)"
    r"|(?:such as|like|form) \$?\w+ ?[:/] ?\w",
    re.IGNORECASE,
)


class PoolVariant(NamedTuple):
    variant: Variant
    code: str
    name: str
    """For students to see."""
    title: str
    """For the teacher's list of questions. A copy's code leads to its rows of key.csv."""


class QuestionPool:
    """The variants from which a course system draws each student's questions, and a count of what they lose there."""

    def __init__(self, problem_set: ProblemSet, system: str) -> None:
        self._problem_set, self._system = problem_set, system
        self._losses: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def lose(self, message: str, label: str) -> None:
        """Note what the variant in hand loses. `message` has {} where the blanks are named."""
        self._losses[message][label] += 1

    def leave_out(self, message: str, exercise: Exercise) -> None:
        """Note the loss of a whole exercise. `message` has {} where it is named."""
        self._losses[message.format("exercise {}")][str(exercise.position)] = len(self._problem_set.record.sheets)

    def groups(self) -> list[list[Exercise]]:
        """The exercises that any sheet has, with alternatives together."""
        record, exercises = self._problem_set.record, self._problem_set.exercises
        dealt = {at for sheet in record.sheets for at in sheet.dealt}
        return [own for group in record.exercise_groups if (own := [exercises[at] for at in group if at in dealt])]

    def variants(self, exercise: Exercise) -> Iterator[PoolVariant]:
        record, position = self._problem_set.record, exercise.position
        sheets = [sheet for sheet in record.sheets if sheet.variants[position - 1] is not None]
        for sheet in tracked(sheets, f"Writing exercise {position} for {self._system}"):
            variant = self._problem_set.variant(sheet, position - 1)
            if not (variant.can_be_answered() and variant.has_right_stand_ins()):
                self.lose(_NO_RIGHT_OPTION, str(position))
                continue
            code = variant_code(record.set_id, sheet.owner, sheet.fingerprint)
            name = variant_name(position, code)
            yield PoolVariant(variant, code, name, f"{name} (sheet {sheet.owner})" if sheet.coded else name)
            variant.forget_tolerance()

    def advice(self) -> Iterator[str]:
        sheets = self._problem_set.record.sheets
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
        yield "the instructions", self._problem_set.record.quiz.instructions
        for exercise in self._problem_set.exercises:
            spec = exercise.template.spec
            asks = (part.ask for name, part in spec.parts.items() if name in (exercise.use.parts or spec.parts))
            yield f"exercise {exercise.position}", " ".join([spec.text, *asks])


def _in_order(label: str) -> tuple[int, int, str]:
    exercise, letters = re.findall(r"(\d+)([a-z]*)", label)[0]
    return int(exercise), len(letters), letters
