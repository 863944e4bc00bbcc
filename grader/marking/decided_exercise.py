"""Marking one exercise of a submission under the markers' decisions, points given by hand and earlier keys."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from msgspec import structs

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.decisions.points import read_points
from bayesquiz.grader.decisions.worths import Worths
from bayesquiz.grader.files.memory import Memory
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.keys.scheme import Blank, total_points
from bayesquiz.grader.keys.variant import StoredVariant, Variant
from bayesquiz.grader.kinds import KINDS
from bayesquiz.grader.marking.one_exercise import Mark
from bayesquiz.grader.marking.rulings import Ruling, apply_rulings
from bayesquiz.grader.marking.scanned import confirmed_marks
from bayesquiz.grader.marking.stored_marks import SchemeJudge
from bayesquiz.grader.notices import with_steps
from bayesquiz.grader.record import Record, Sheet
from bayesquiz.grader.submissions.model import Entry, Submission, points_label
from bayesquiz.grader.typed import Unreadable, is_blank

_ZERO = Q(0)
_NOTHING = Entry("")
_MISLABELLED = "This exercise has no answers, but one that is not on their sheet has ({})"
_RELABEL = "If they belong here, add a row for each blank with its `read_as`; or give points, or 0."
_WORTH_CHANGED = (
    "This exercise's worth has changed, and the table does not say what these points are out of. "
    "Give them again, or head their column {}."
)
_NO_POINTS_GIVEN = (
    "Other exercises have points given by hand, but this one has neither points nor answers. Give its points, or 0."
)


@dataclass(frozen=True, slots=True)
class Work:
    """One student's marks for one exercise."""

    sheet: Sheet
    """Whose numbers they answered."""
    variant: Variant
    marks: list[Mark]
    """One for each blank, or a single one where a person marked the whole exercise."""
    score: Q

    @property
    def by_hand(self) -> bool:
        return not self.marks[0].blank.name


def worth(blanks: Iterable[Blank], cancelled_blanks: Iterable[str] = ()) -> Q:
    return total_points(blank for blank in blanks if blank.label not in cancelled_blanks)


def points_available(record: Record) -> Worths:
    """For each blank, and for each exercise as a whole."""
    exercises = {points_label(at): worth(each.scheme.blanks) for at, each in enumerate(record.exercises, 1)}
    blanks = {blank.label: blank.points for blank in record.blanks}
    return Worths(blanks | exercises, record.earlier_worths, record.noted_worths)


def _pinned(record: Record, at: int) -> list[str]:
    """The draws that the quiz fixes. A pin can itself be a draw, so the sheets' values are looked at too."""
    drawn = [variant.values for sheet in record.sheets if (variant := sheet.variants[at])]
    names = record.exercises[at].use.get("with", ())
    return [name for name in names if all(each.get(name) == drawn[0].get(name) for each in drawn)]


class ExerciseMarker:
    """Marks one of the set's exercises."""

    def __init__(self, record: Record, at: int, cancelled_blanks: Mapping[str, str], memory: Memory) -> None:
        exercise = record.exercises[at]
        blanks = exercise.scheme.blanks
        self.at, pinned = at, _pinned(record, at)
        self.judge, *self.accepted = (
            SchemeJudge(scheme, pinned, record.quiz.credits, memory) for scheme in (exercise.scheme, *exercise.accepted)
        )
        self.labels = [blank.label for blank in blanks]
        self.cancelled_blanks = [index for index, label in enumerate(self.labels) if label in cancelled_blanks]
        self.whole = Blank(points_label(at + 1), "", KINDS["text"], worth(blanks))
        self.points_labels = [points_label(number) for number, _ in enumerate(record.exercises, 1)]
        self.worths = points_available(record)
        self.share_kept = worth(blanks, cancelled_blanks) / (self.whole.points or 1)

    def work(self, submission: Submission, sheet: Sheet, rulings: Mapping[str, Ruling], strays: str) -> Work:
        """`strays` quotes what the submission holds for exercises that are not on its sheet."""
        typed = submission.answers
        entries = typed
        if rulings:
            entries = {**typed, **{label: each.entry(typed.get(label, _NOTHING)) for label, each in rulings.items()}}
        whole = self._by_hand(entries, rulings.get(self.whole.label)) or self._overlooked(submission, rulings)
        whole = whole or (self._mislabelled(entries, rulings, strays) if strays else None)
        stored = sheet.dealt[self.at]
        variant = Variant.restored(self.judge.graph, stored)
        marks = [whole] if whole else confirmed_marks(entries, partial(self._marks, variant, stored))
        variant.forget_tolerance()
        marks = apply_rulings(marks, rulings, typed)
        if whole:
            self._finish_by_hand(marks[0], entries, rulings)
        else:
            for index in self.cancelled_blanks:
                marks[index] = _dropped(marks[index])
        return Work(sheet, variant, marks, sum([mark.points for mark in marks], _ZERO))

    def _marks(self, variant: Variant, stored: StoredVariant, entries: Mapping[str, Entry]) -> list[Mark]:
        """A doubtful entry that fits no key or mistake goes to review, and nothing follows through from it."""
        marks = self._best(variant, stored, entries)
        doubted = {
            mark.blank.label: entry._replace(problem=entry.doubt)
            for mark in marks
            if mark.verdict in ("wrong", "review") and (entry := entries.get(mark.blank.label, _NOTHING)).doubt
        }
        return self._best(variant, stored, {**entries, **doubted}) if doubted else marks

    def _best(self, variant: Variant, stored: StoredVariant, entries: Mapping[str, Entry]) -> list[Mark]:
        """Each blank's best mark, under the key and under the earlier keys that are still accepted."""
        marks = self.judge.marks(variant, stored, entries)
        for judge in self.accepted:
            try:
                rekeyed = Variant.restored(judge.graph, variant.stored(), new_keys=True)
                earlier = judge.marks(rekeyed, structs.replace(stored, keys={}), entries)
            except UNDEFINED:
                # A sheet made after the mend can have numbers for which the earlier formula has no value.
                continue
            marks = list(map(_better, marks, earlier))
        return marks

    def _by_hand(self, entries: Mapping[str, Entry], ruling: Ruling | None) -> Mark | None:
        entry = entries.get(self.whole.label, _NOTHING)
        if not (entry.typed or entry.problem or (ruling and ruling.points is not None)):
            return None
        try:
            out_of = self._out_of(entry)
            points = self.worths.scaled(self.whole.label, read_points(entry, out_of), out_of)
        except Unreadable as error:
            return Mark(self.whole, entry.typed, "review", note=str(error))
        verdict: Literal["right", "wrong"] = "right" if points == self.whole.points else "wrong"
        then = "" if out_of == self.whole.points else f", when it was worth {points_text(out_of)}"
        return Mark(self.whole, entry.typed, verdict, points, note=f"Points given by hand{then}.")

    def _out_of(self, entry: Entry) -> Q:
        """What the points in a table are out of. Its heading must say, once the exercise has had another worth."""
        label = self.whole.label
        if label not in self.worths.earlier:
            return self.whole.points
        if (stated := self.worths.stated(label, entry.out_of)) is None:
            headings = (f'"{label} (of {points_text(each)})"' for each in dict.fromkeys(self.worths.known(label)))
            raise Unreadable(_WORTH_CHANGED.format(" or ".join(headings)))
        return stated

    def _overlooked(self, submission: Submission, rulings: Mapping[str, Ruling]) -> Mark | None:
        """An empty cell among a paper's points may be a page that nobody marked."""
        typed = submission.answers
        if not self.whole.points * self.share_kept or any(label in typed for label in self.labels):
            return None
        decided = {label for label, each in rulings.items() if each.gives_marks}
        has_points = any(label in typed or label in decided for label in self.points_labels)
        is_overlooked = has_points and decided.isdisjoint(self.labels)
        return Mark(self.whole, "", "review", note=_NO_POINTS_GIVEN) if is_overlooked else None

    def _mislabelled(self, entries: Mapping[str, Entry], rulings: Mapping[str, Ruling], strays: str) -> Mark | None:
        """Someone whose second exercise is number 3 may well label its answers 2a, 2b and so on."""
        if self._is_answered(entries, rulings):
            return None
        return Mark(self.whole, "", "review", note=with_steps(_MISLABELLED.format(strays), _RELABEL))

    def _is_answered(self, entries: Mapping[str, Entry], rulings: Mapping[str, Ruling]) -> bool:
        return any(label in rulings or not is_blank(entries.get(label, _NOTHING).typed) for label in self.labels)

    def _finish_by_hand(self, mark: Mark, entries: Mapping[str, Entry], rulings: Mapping[str, Ruling]) -> None:
        if self._is_answered(entries, rulings):
            mark.note += " The exercise's own answers were not marked: these points replace them."
        if self.cancelled_blanks:
            mark.points *= self.share_kept
            mark.note += " Scaled, because a blank was dropped."


def _dropped(mark: Mark) -> Mark:
    verdict = "blank" if mark.verdict == "review" else mark.verdict
    return replace(mark, verdict=verdict, points=_ZERO, note="Dropped for the whole class.")


def _better(mark: Mark, earlier: Mark) -> Mark:
    # The quiz's points may have changed since.
    points = earlier.points and earlier.points / earlier.blank.points * mark.blank.points
    if points <= mark.points:
        return mark
    return replace(earlier, blank=mark.blank, points=points, note=f"Accepted by an earlier key. {earlier.note}".strip())
