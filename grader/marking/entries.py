"""Judging an exercise's entries in order, each against the key and against the student's own earlier work."""

from collections.abc import Collection, Mapping, Sequence

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational
from bayesquiz.grader.keys.bands import WRONG, Band, blank_bands, first_match
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.own_work import OwnWork, Slip
from bayesquiz.grader.keys.scheme import Blank, Credits
from bayesquiz.grader.keys.tolerance import around
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds.base import Answer, Meaning
from bayesquiz.grader.marking.conventions import better_of, in_own_convention, shown_to_be_meant
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.marking.open_answers import by_condition, why_no_key, with_choice
from bayesquiz.grader.marking.structured import judge_structured
from bayesquiz.grader.submissions.model import Entry
from bayesquiz.grader.typed import Unreadable, is_blank

_NOTHING = Entry("")
_BEST_FIRST = ("right", "carried", "coarse", "mistake", "wrong", "review")


def judge_entries(variant: Variant, entries: Mapping[str, Entry], credits: Credits) -> dict[str, Mark]:
    """By the blanks' names, each after those that it uses. `entries` are by label."""
    marks = _in_order(variant, entries, credits)
    if as_meant := shown_to_be_meant(variant, marks):
        marks = _in_order(variant, entries, credits, as_meant)
    if restated := in_own_convention(variant, marks):
        others = _in_order(variant, {**entries, **restated}, credits, as_meant)
        marks = {name: better_of(mark, others[name], credits) for name, mark in marks.items()}
    return marks


def _in_order(
    variant: Variant, entries: Mapping[str, Entry], credits: Credits, as_meant: Collection[str] = ()
) -> dict[str, Mark]:
    """Later blanks follow from the entries in `as_meant` as their writer meant them, and not as they stand."""
    marks, own, handed_out = {}, OwnWork(variant.key), variant
    for name, node in variant.graph.nodes.items():
        entry = entries.get(node.blank.label, _NOTHING)
        if variant is handed_out:
            mark, slip = judge(node, variant, entry, credits, own)
        else:
            mark, slip = _judge_after_choice(node, variant, entry, credits, own)
        if node.condition and mark.verdict in ("right", "carried"):
            variant = with_choice(variant, name, mark.value)
            own.rekey(variant.key)
        marks[name] = mark
        if name in as_meant and mark.meant is not None:
            own.enter(node, mark.meant, is_right=not own.is_astray(node.key), slip=None, excused=False)
        else:
            _enter(own, node, mark, slip)
    return marks


def _enter(own: OwnWork, node: Node, mark: Mark, slip: Slip | None) -> None:
    # Everything would follow from a wrong certainty, without any working.
    is_usable = mark.verdict != "review" and not (
        slip and mark.verdict == "wrong" and node.blank.kind.is_certainty(mark.value)
    )
    own.enter(
        node,
        mark.value if is_usable else None,
        is_right=mark.verdict == "right",
        slip=slip if is_usable else None,
        excused=mark.verdict == "mistake",
    )


def _judge_after_choice(
    node: Node, variant: Variant, entry: Entry, credits: Credits, own: OwnWork
) -> tuple[Mark, Slip | None]:
    if note := why_no_key(node, variant):
        return Mark(node.blank, entry.typed, "blank" if is_blank(entry.typed) else "review", note=note), None
    mark, slip = judge(node, variant, entry, credits, own)
    mark.key = variant.values[node.blank.name] if node.blank.name in variant.graph.open_blanks else None
    return mark, slip


def judge(
    node: Node, variant: Variant, entry: Entry, credits: Credits, own: OwnWork | None = None
) -> tuple[Mark, Slip | None]:
    """One entry's mark and, if it is a slip, what later blanks may follow from."""
    mark, slip = _against_key(node, variant, entry, credits, own)
    return by_condition(mark, node, variant, credits, own or OwnWork(variant.key)) if node.condition else (mark, slip)


def _against_key(
    node: Node, variant: Variant, entry: Entry, credits: Credits, own: OwnWork | None
) -> tuple[Mark, Slip | None]:
    blank = node.blank
    if entry.problem:
        return Mark(blank, entry.typed, "review", note=entry.problem), None
    if is_blank(entry.typed):
        return Mark(blank, entry.typed, "blank"), None
    try:
        text = _recovered(entry, blank) if entry.candidates else entry.typed
        if not blank.kind.is_scalar:
            return judge_structured(node, variant, text, credits, own)
        meanings = variant.answered_as(blank).read(text, variant.options.get(blank.name, ()))
    except Unreadable as error:
        return Mark(blank, entry.typed, "review", note=str(error)), None
    note = f"A spreadsheet made this a date or time; read as {text}." if entry.candidates else ""
    if _is_plainly_right(meanings[0], blank, variant):
        return Mark(blank, entry.typed, "right", blank.points, note=note, value=meanings[0][0]), None
    bands = blank_bands(node, variant.key, credits, own, judging=meanings)
    judged = [(first_match(bands, *meaning), meaning) for meaning in meanings]
    key = variant.values[blank.name]
    band, (value, digits) = (
        judged[0] if len(judged) == 1 else max(judged, key=lambda pair: _merit(pair[0], pair[1], key))
    )
    band = _unless_bare_certainty(band, blank, value)
    if band.verdict == "review" and blank.kind.limits:
        note = blank.kind.limits.message
        if entry.is_transcribed and not _could_be_percentage(bands, (value, digits)):
            band = WRONG
    mistakes = band.mistakes
    mark = Mark(blank, entry.typed, band.verdict, blank.points * band.credit, mistakes, note, value, band.own)
    return mark, _slip(band, (value, digits), variant.graph.scheme.digits)


def _unless_bare_certainty(band: Band, blank: Blank, value: Answer) -> Band:
    """A probability of 0 or 1 is near what a great many slips give, and so shows no working."""
    return WRONG if band.own and band.verdict in ("carried", "coarse") and blank.kind.is_certainty(value) else band


def _could_be_percentage(bands: Sequence[Band], meaning: Meaning) -> bool:
    """Whether it would earn something with a % sign, which is for a person to weigh."""
    value, digits = meaning
    return isinstance(value, Q) and first_match(bands, value / 100, digits).credit > 0


def _slip(band: Band, meaning: Meaning, digits_asked: int) -> Slip | None:
    value, digits = meaning
    if band.verdict == "wrong":
        return Slip(value, is_rounded=digits == digits_asked)
    return Slip(band.span.value, is_rounded=False) if band.verdict in ("mistake", "coarse") else None


def _is_plainly_right(meaning: Meaning, blank: Blank, variant: Variant) -> bool:
    """Most answers are the key, or a decimal in its narrowest band, and are right without working out any other."""
    (value, digits), key = meaning, variant.values[blank.name]
    if value == key:
        return True
    if digits is None or not blank.kind.in_range(value):
        return False
    return around(as_rational(key), blank.kind, variant.graph.scheme.digits).holds(value)


def _merit(band: Band, meaning: Meaning, key: Q | float) -> tuple[Q, int, Q]:
    """Of two readings of `1,234`, the student gets the better."""
    return band.credit, -_BEST_FIRST.index(band.verdict), -abs(Q(meaning[0]) - as_rational(key))


def _recovered(entry: Entry, blank: Blank) -> str:
    """What was typed before a spreadsheet made it a date, if only one possibility suits the blank."""
    suitable = blank.kind.recover(entry.candidates)
    if len(suitable) != 1:
        could_be = " or ".join(suitable or entry.candidates)
        raise Unreadable(f"A spreadsheet made this a date or time. They may have typed {could_be}.")
    return suitable[0]
