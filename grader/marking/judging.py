"""What the keys say while submissions are being sorted out: which scores more, and whose numbers some answers fit."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational
from bayesquiz.grader.decisions.model import Decisions
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.kinds import Box, Compound, Kind
from bayesquiz.grader.marking.rulings import Ruling, Rulings
from bayesquiz.grader.marking.whole_class import SubmissionMarker, lateness_of
from bayesquiz.grader.record import Record, Sheet
from bayesquiz.grader.roster.directory import Directory
from bayesquiz.grader.submissions.model import Entry, Judge, Score, Submission
from bayesquiz.grader.typed import Unreadable, readings

_Numbers = dict[str, str]
"""By label and place in the answer, to two figures: enough to tell whose they are, and quicker than marking."""

_SAMPLE_ROWS = 40
_FEWEST_NUMBERS = 3
_FEWEST_ROWS_ALONE, _FEWEST_NUMBERS_ALONE = 5, 20
"""With no other set to point to, it takes this much to doubt a table."""


class KeyJudge(Judge):
    """Judges by a set's keys. `neighbours` gives the teacher's other sets by name, and is asked only about a misfit."""

    def __init__(
        self,
        marker: SubmissionMarker,
        decisions: Decisions,
        neighbours: Callable[[], Iterable[tuple[str, Record]]],
        memo: Memo,
    ) -> None:
        self._marker, self._decisions, self._neighbours, self._memo = marker, decisions, neighbours, memo
        self._record = record = marker.record
        self._keys = memo.recall("keys", None, partial(_Keys, record))
        self._roster = memo.recall("roster", None, partial(Directory, record.roster.students))

    @cached_property
    def _rulings(self) -> Rulings:
        return Rulings(self._decisions, self._roster, self._memo)

    @cached_property
    def _other_sets(self) -> "list[tuple[str, _Keys]]":
        return [(name, _Keys(record)) for name, record in self._neighbours() if record.set_id != self._record.set_id]

    def score(self, submission: Submission) -> Score:
        student = submission.student
        is_enrolled = student.id in self._roster.by_id
        rulings = self._rulings if is_enrolled else Rulings(self._decisions, Directory([student]), self._memo)
        own = rulings.of(submission)
        step, inputs = ("score", student.id, submission.source), (self._marker, submission, own)
        return self._memo.recall(step, inputs, partial(self._score, submission, own))

    def _score(self, submission: Submission, rulings: Mapping[str, Ruling]) -> Score:
        result = self._marker.result(submission, rulings)
        undecided = (
            mark.blank.points * (1 - lateness_of(work, submission).share)
            for work in result.work.values()
            for mark in work.marks
            if mark.verdict == "review"
        )
        return Score(Q(sum(undecided, result.score or Q(0))), result.score or Q(0))

    def other_set(self, rows: Sequence[Submission]) -> str:
        sample = [(row.sheet_owner, self._keys.given(row.answers)) for row in rows[:: len(rows) // _SAMPLE_ROWS + 1]]
        given = sum(len(numbers) for _, numbers in sample)
        right = sum(self._keys.fitting(*row) for row in sample)
        if given < _FEWEST_NUMBERS or 3 * right > given:
            return ""
        for name, keys in self._other_sets:
            if 2 * (there := sum(keys.fitting(*row) for row in sample)) > given and there >= right + _FEWEST_NUMBERS:
                return (
                    f"fits the set {name}, not this one: of {given} numbers, {there} are right there and {right} here"
                )
        # A class that all gave the same answers has shared them, which is no reason to doubt the table.
        different = len({frozenset(numbers.items()) for _, numbers in sample if numbers})
        if different >= _FEWEST_ROWS_ALONE and given >= _FEWEST_NUMBERS_ALONE and 10 * right < given:
            return (
                f"may be another set's table, or have its ids on the wrong rows: {right} of {given} numbers are right"
            )
        return ""

    def other_copy(self, submission: Submission) -> str:
        if not self._keys.sheets[submission.sheet_owner].coded:
            return ""
        numbers = self._keys.given(submission.answers)
        right = self._keys.fitting(submission.sheet_owner, numbers)
        # The more copies there are, the more of them a few wrong answers fit by accident.
        needed = max(right + max(_FEWEST_NUMBERS, len(self._keys.sheets).bit_length()), len(numbers) / 3)
        if needed > len(numbers):
            return ""
        fits = Counter(code for number in numbers.items() for code in self._keys.copies_with.get(number, ()))
        return next((code for code, count in fits.most_common(1) if count >= needed), "")

    def fits_earlier_sheet(self, submission: Submission) -> bool:
        owner = submission.sheet_owner
        if not (earlier := [sheet for sheet in self._record.retired if sheet.owner == owner]):
            return False
        numbers = self._keys.given(submission.answers)
        return max(self._keys.fitting_sheet(sheet, numbers) for sheet in earlier) > self._keys.fitting(owner, numbers)


class _Keys:
    """A set's numerical keys, for comparing answers with."""

    def __init__(self, record: Record) -> None:
        self.sheets = {sheet.owner: sheet for sheet in record.sheets}
        self._blanks = {
            blank.label: (at, blank)
            for at, exercise in enumerate(record.exercises)
            for blank in exercise.scheme.blanks
            if isinstance(blank.kind, Compound) or (blank.kind.is_scalar and blank.kind.box is not Box.WRITING)
        }

    def given(self, answers: Mapping[str, Entry]) -> _Numbers:
        numbers: _Numbers = {}
        for label, entry in answers.items():
            with suppress(Unreadable, OverflowError, IndexError):
                if label in self._blanks and entry.typed:
                    kind = self._blanks[label][1].kind
                    meanings = (
                        kind.read(entry.typed) if isinstance(kind, Compound) else readings(entry.typed, odds=True)
                    )
                    numbers |= _numbers_in(label, kind, meanings[0][0])
        return numbers

    def fitting(self, owner: str, numbers: _Numbers) -> int:
        """How many of the numbers are keys of this owner's sheet."""
        return self.fitting_sheet(self.sheets[owner], numbers) if owner in self.sheets else 0

    def fitting_sheet(self, sheet: Sheet, numbers: _Numbers) -> int:
        return len(numbers.items() & set(self._of(sheet)))

    @cached_property
    def copies_with(self) -> Mapping[tuple[str, str], list[str]]:
        """For a label and a number, the codes of the copies whose key it is."""
        codes = defaultdict(list)
        for sheet in self.sheets.values():
            for key in self._of(sheet) if sheet.coded else ():
                codes[key].append(sheet.owner)
        return codes

    def _of(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        for label, (at, blank) in self._blanks.items():
            if variant := sheet.variants[at]:
                with suppress(OverflowError):
                    yield from _numbers_in(label, blank.kind, blank.kind.restore(variant.keys[blank.name])).items()


def _numbers_in(label: str, kind: Kind, value: Value) -> _Numbers:
    items = kind.own_items(value) if isinstance(kind, Compound) else [value]
    return {
        f"{label} {at}": _rounded(as_rational(each))
        for at, each in enumerate(items)
        if isinstance(each, Q | int | float)
    }


def _rounded(value: Q) -> str:
    return f"{value.numerator / value.denominator:.2g}"
