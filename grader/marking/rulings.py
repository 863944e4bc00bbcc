"""What the decisions about one entry come to, once those that have lapsed are set aside."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.decisions.model import EVERYONE, LONGEST_CELL, Decision, Decisions
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.marking.foundation import settle_held
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.roster.directory import Directory
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.model import AWAITED, Entry, Submission, scan_named_in
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.typed import Unreadable, readings

# What a trip through a spreadsheet can change: line ends, and characters that a cell cannot hold.
_UNSTABLE = re.compile(r"[\s\x00-\x1f\ud800-\udfff\ufffd-\uffff]+")


class Ruling(NamedTuple):
    """What all the decisions about one student's entry come to."""

    read_as: Entry | None = None
    points: Q | None = None
    note: str = ""
    """For the student."""
    dispute: str = ""
    """Who disagrees with whom. While they do, nothing else here applies."""
    doubt: str = ""
    """The dispute, should one marker's reading not earn the points that another gave."""
    formulas: tuple[str, ...] = ()
    """Those of the decisions by formula that the entry fits."""
    look_again: str = ""
    """What a marker made of an earlier scan of the box, which the machine may not overrule."""

    @property
    def gives_marks(self) -> bool:
        """It has a reading or points, and is more than a note."""
        return bool(self.read_as) or self.points is not None

    def entry(self, typed: Entry) -> Entry:
        """What is to be marked, and followed through."""
        if problem := self.dispute or self.look_again:
            return typed._replace(problem=problem)
        return self.read_as._replace(is_transcribed=True) if self.read_as and typed.scan else self.read_as or typed

    def applied(self, mark: Mark, typed: Entry) -> Mark:
        """`mark` is what `entry` earned."""
        read = f"Read as {self.read_as.typed or 'blank'} by a decision. " if self.read_as else ""
        if typed.scan and self.read_as:
            # The person's reading is what the student wrote. The machine's was only a guess.
            typed = self.read_as
        mark = replace(mark, typed=typed.typed)
        if self.points is None:
            return replace(mark, note=(read + mark.note).strip())
        if self.doubt and mark.verdict != "review" and mark.points != self.points:
            return Mark(mark.blank, typed.typed, "review", note=self.doubt)
        if self.points and mark.is_held:
            mark.verdict = "carried"
        elif self.points == mark.blank.points and (self.points > mark.points or mark.verdict == "review"):
            mark.verdict, mark.mistakes = "right", ()
        elif mark.verdict == "review":
            mark.verdict = "wrong"
        return replace(mark, points=self.points, note=f"{read}Points given by a decision.", withheld=None)


def apply_rulings(marks: list[Mark], rulings: Mapping[str, Ruling], typed: Mapping[str, Entry]) -> list[Mark]:
    """One exercise's marks under the decisions about its entries."""
    if not rulings:
        return marks
    ruled = [
        ruling.applied(mark, typed.get(mark.blank.label, Entry("")))
        if (ruling := rulings.get(mark.blank.label))
        else mark
        for mark in marks
    ]
    return settle_held(ruled, (now for was, now in zip(marks, ruled, strict=True) if was.is_held and not now.is_held))


class Rulings:
    """The markers' decisions about entries, by student, with a notice for each that cannot be used."""

    def __init__(self, decisions: Decisions, directory: Directory, memo: Memo) -> None:
        self._memo = memo
        self.notices: list[Notice] = []
        self._decisions: defaultdict[str, list[Decision]] = defaultdict(list)
        for decision in decisions.entries:
            student = Student(EVERYONE) if decision.student == EVERYONE else directory.find(decision.student)
            if student:
                self._decisions[student.id].append(decision)
            else:
                self.unused(decision, f"{decision.student!r} is not one student in this class")

    def about(self, student: str) -> list[Decision]:
        return [decision for alike in _by_label(self._decisions.get(student, ())).values() for decision in alike]

    def unused(self, decision: Decision, cause: str) -> None:
        self.notices.append(not_used(decision.place, cause))

    def of(self, submission: Submission) -> dict[str, Ruling]:
        """By label. A decision about one student outranks one about the whole class."""
        student = submission.student.id
        inputs = student, submission.answers, self._decisions.get(student, ()), self._decisions.get(EVERYONE, ())
        rulings, lapsed = self._memo.recall(("rulings", student, submission.source), inputs, partial(_rulings, *inputs))
        self.notices += lapsed
        return rulings


def not_used(place: str, cause: str, student: str = "") -> Notice:
    """Tells the teacher why the decision that is written there changes nothing."""
    return Notice("decision", f"The decision in {place} was not used: {cause}.", student)


def _by_label(decisions: Iterable[Decision]) -> dict[str, list[Decision]]:
    found: dict[str, list[Decision]] = {}
    for decision in decisions:
        found.setdefault(decision.label, []).append(decision)
    return found


def _rulings(
    student: str, answers: Mapping[str, Entry], about_them: Iterable[Decision], about_all: Iterable[Decision]
) -> tuple[dict[str, Ruling], list[Notice]]:
    """With a notice for each of their decisions that has lapsed."""
    own, shared = _by_label(about_them), _by_label(about_all)
    rulings, lapsed = {}, []
    for label in dict.fromkeys((*own, *shared)):
        entry = answers.get(label, Entry(""))
        standing = _standing(own.get(label, ()), entry)
        for decision in () if standing else own.get(label, ()):
            lapsed.append(
                Notice(
                    "decision",
                    f"The decision in {decision.place} has lapsed: {student}'s {label} "
                    f"was {decision.typed[:40]!r} and is now {entry.seen[:40]!r}.",
                    student,
                )
            )
        if entry.scan:
            standing = _with_shared(standing, shared.get(label, ()))
        elif not any(map(gives_marks, standing)):
            standing += _standing(shared.get(label, ()), entry)
        ruling = ruling_from(standing) if standing else Ruling()
        if entry.scan not in ("", AWAITED) and not ruling.gives_marks:
            ruling = ruling._replace(look_again=_on_earlier_scan(own.get(label, ()), entry))
        if standing or ruling.look_again:
            rulings[label] = ruling
    return rulings, lapsed


def _on_earlier_scan(decisions: Iterable[Decision], entry: Entry) -> str:
    """Empty if no marker saw anything there but what the machine reads now."""
    views = [
        _view(each)
        for each in decisions
        if gives_marks(each) and not holds_for(each, entry)
        if each.points is not None or not (each.read_as and _same(each.read_as, entry))
    ]
    return f"This box was decided on an earlier scan ({'; '.join(views)}). Decide it again." if views else ""


def gives_marks(decision: Decision) -> bool:
    return decision.read_as is not None or decision.points is not None or bool(decision.problem)


def holds_for(decision: Decision, entry: Entry) -> bool:
    """Whether the entry is still what the marker saw."""
    if entry.scan and (scan := scan_named_in(decision.typed)):
        reads_alike = bool(entry.typed) and decision.typed == entry._replace(scan=scan).seen
        # The machine could misread other writing in the same way, so a mere reading is for its own scan.
        is_mere_reading = bool(decision.read_as) and decision.points is None
        return scan == scan_named_in(entry.seen) or (reads_alike and not is_mere_reading)
    return decision.typed in ("", entry.typed) or _same(entry_of(decision.typed), entry)


def _standing(decisions: Sequence[Decision], entry: Entry) -> list[Decision]:
    return [decision for decision in decisions if holds_for(decision, entry)]


def _with_shared(own: list[Decision], shared: Sequence[Decision]) -> list[Decision]:
    """For a scanned box. A decision about all who gave some answer applies only once a person has read it so."""
    settled = ruling_from(own)
    if settled.dispute or settled.points is not None:
        return own
    if not (read := settled.read_as):
        return [*own, *(decision for decision in shared if not decision.typed)]
    alike = _standing(shared, read)
    if not any(map(gives_marks, alike)):
        return [*own, *alike]
    notes = [decision._replace(read_as=None) for decision in own]
    return [*notes, *(decision._replace(read_as=decision.read_as or read) for decision in alike)]


def _same(one: Entry, other: Entry) -> bool:
    """Whether two cells could hold one entry, given that a spreadsheet makes 0.70 into 0.7 and 9/14 into a date."""
    return not _forms(one).isdisjoint(_forms(other))


def _forms(entry: Entry) -> set[object]:
    forms: set[object] = set()
    for text in (entry.typed, *entry.candidates):
        # An editor may save an accent apart from its letter.
        composed = unicodedata.normalize("NFC", text)
        forms.add(_UNSTABLE.sub(" ", composed[:LONGEST_CELL]).strip().casefold())
        try:
            forms.add(tuple(reading.value for reading in readings(text, odds=True)))
        except Unreadable:
            continue
    return forms


def ruling_from(decisions: Sequence[Decision]) -> Ruling:
    """What several decisions about one entry come to."""
    if problem := next((decision.problem for decision in decisions if decision.problem), ""):
        return Ruling(dispute=problem)
    note = " ".join(dict.fromkeys(decision.note for decision in decisions if decision.note))
    # Text that no spreadsheet has touched goes first.
    read = sorted((each.read_as for each in decisions if each.read_as), key=lambda entry: bool(entry.candidates))
    points = {decision.points for decision in decisions if decision.points is not None}
    if len(points) > 1 or not all(_same(read[0], other) for other in read[1:]):
        return Ruling(dispute=_disagreement(decisions))
    apart = read and not any(map(_reads_and_scores, decisions))
    return Ruling(
        next(iter(read), None), next(iter(points), None), note, doubt=_disagreement(decisions) if apart else ""
    )


def _disagreement(decisions: Sequence[Decision]) -> str:
    views = "; ".join(_view(decision) for decision in decisions if gives_marks(decision))
    return f"Decisions disagree ({views}). Change or delete one of them."


def _reads_and_scores(decision: Decision) -> bool:
    return bool(decision.read_as) and decision.points is not None


def _view(decision: Decision) -> str:
    views = [f"reads it as {decision.read_as.typed or 'blank'}"] if decision.read_as else []
    views += [] if decision.points is None else [f"gives {points_text(decision.points)}"]
    return f"{decision.place} {' and '.join(views)}"
