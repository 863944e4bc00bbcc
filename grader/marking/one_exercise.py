"""Marking one student's answers to one exercise, with follow-through."""

from collections.abc import Mapping
from dataclasses import dataclass

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational
from bayesquiz.grader.keys.bands import Band, Verdict, blank_bands, carried_span, first_match
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.scheme import Blank, Credits
from bayesquiz.grader.keys.tolerance import EarlierAnswers, around
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Answer
from bayesquiz.grader.kinds.base import Meaning
from bayesquiz.grader.submissions.model import Entry
from bayesquiz.grader.typed import Unreadable, is_blank

_NO_POINTS = Q(0)
_NOTHING = Entry("")

HELD = "It follows from their earlier answers, but those do not start from this sheet's numbers: is it their own work?"


@dataclass(slots=True)
class Mark:
    """What one entry earned, and why."""

    blank: Blank
    typed: str
    verdict: Verdict
    points: Q = _NO_POINTS
    mistake: str = ""
    note: str = ""
    """The grader's remark: why it needs review, or how an entry was read."""
    value: Answer | None = None
    """What the entry was read as."""
    digits: int | None = None
    own: bool = False
    """Judged against the student's own earlier answers."""


def mark_exercise(variant: Variant, entries: Mapping[str, Entry], credits: Credits) -> list[Mark]:
    """The marks for a variant's blanks, in the sheet's order. `entries` are by label."""
    marks: dict[str, Mark] = {}
    own: EarlierAnswers | None = None
    for name, node in variant.graph.nodes.items():
        mark = marks[name] = _mark(node, variant, entries.get(node.blank.label, _NOTHING), credits, own)
        # Later bands allow for a right answer's rounding, unless its key needed none.
        if mark.verdict != "right" or (mark.value != variant.values[name] and not variant.key.leeway(name)):
            own = own or variant.key.branch()
            _follow(node, mark, own)
    if own:
        _hold_if_unfounded(variant, marks)
    return [marks[blank.name] for blank in variant.graph.scheme.blanks]


def _mark(node: Node, variant: Variant, entry: Entry, credits: Credits, own: EarlierAnswers | None) -> Mark:
    blank = node.blank
    if entry.problem:
        return Mark(blank, entry.typed, "review", note=entry.problem)
    if is_blank(entry.typed):
        return Mark(blank, entry.typed, "blank")
    try:
        text = _recovered(entry, blank) if entry.candidates else entry.typed
        answers = variant.answered_as(blank).read(text, variant.options.get(blank.name, ()))
    except Unreadable as error:
        return Mark(blank, entry.typed, "review", note=str(error))
    note = f"A spreadsheet made this a date or time; read as {text}." if entry.candidates else ""

    key = variant.values[blank.name]
    if answers[0][0] == key or _plainly_rounded(answers[0], blank, variant):
        return Mark(blank, entry.typed, "right", blank.points, "", note, *answers[0])
    bands = blank_bands(node, variant.key, credits, own)
    judged = [(first_match(bands, *answer), answer) for answer in answers]
    band, answer = judged[0] if len(judged) == 1 else max(judged, key=lambda pair: _merit(pair[0], pair[1], key))
    if band.verdict == "review" and blank.kind.limits:
        note = blank.kind.limits.message
    return Mark(blank, entry.typed, band.verdict, blank.points * band.credit, band.mistake, note, *answer, band.own)


def _plainly_rounded(answer: Meaning, blank: Blank, variant: Variant) -> bool:
    """Most answers are a decimal in the key's narrowest band, and are right without working out any other."""
    value, digits = answer
    if digits is None or not blank.kind.in_range(value):
        return False
    return around(as_rational(variant.values[blank.name]), blank.kind, variant.graph.scheme.digits).holds(value)


def _merit(band: Band, answer: Meaning, key: Q | float) -> tuple[Q, int, Q]:
    """Of two readings of `1,234`, the student gets the better."""
    rank = ("right", "carried", "coarse", "mistake", "wrong", "review").index(band.verdict)
    return band.credit, -rank, -abs(Q(answer[0]) - as_rational(key))


def _recovered(entry: Entry, blank: Blank) -> str:
    """What was typed before a spreadsheet made it a date, if only one possibility suits the blank."""
    suitable = blank.kind.recover(entry.candidates)
    if len(suitable) != 1:
        could_be = " or ".join(suitable or entry.candidates)
        raise Unreadable(f"A spreadsheet made this a date or time. They may have typed {could_be}.")
    return suitable[0]


def _follow(node: Node, mark: Mark, own: EarlierAnswers) -> None:
    """Put into the student's working the value that later blanks should be judged from."""
    blank = node.blank
    excused = mark.verdict == "mistake" or not own.excused.isdisjoint(node.key.inputs)
    certainty = mark.verdict == "wrong" and blank.kind.is_certainty(mark.value)
    if mark.value is not None and mark.verdict != "review" and not certainty:
        own.adopt(blank.name, around(mark.value, blank.kind, own.graph.scheme.digits), excused=excused)
    elif stand_in := carried_span(node, own):
        own.adopt(blank.name, stand_in, excused=excused)


def _hold_if_unfounded(variant: Variant, marks: dict[str, Mark]) -> None:
    """Copied and invented work is self-consistent too, so follow-through needs a start that is mostly theirs."""
    starts = (name for name, node in variant.graph.nodes.items() if not node.key.inputs)
    values = {mark.value for mark in marks.values()}
    is_one_number = len(marks) > 2 and len(values) == 1
    if sum(marks[name].verdict == "wrong" for name in starts) < (1 if is_one_number else 2):
        return
    for mark in marks.values():
        if mark.own and (mark.verdict == "carried" or mark.points):
            mark.verdict, mark.points, mark.mistake, mark.note = "review", _NO_POINTS, "", HELD
