"""A blank's bands, in order: the first that holds an answer gives its verdict."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import roundings
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.mixed_rounding import has_unasked_steps, mixed_spans
from bayesquiz.grader.keys.own_work import OwnWork
from bayesquiz.grader.keys.scheme import Credits, Mistake
from bayesquiz.grader.keys.tolerance import FEWEST_DIGITS, KeyTolerance, Span, merged, to_decimal_places
from bayesquiz.grader.keys.workings import EXACTLY, ROUNDING_BLANKS
from bayesquiz.grader.kinds import Answer, Kind, Option
from bayesquiz.grader.kinds.base import Meaning

Verdict = Literal["blank", "review", "right", "carried", "mistake", "coarse", "wrong"]

_NONE, _FULL = Q(0), Q(1)
_MIXED_REACH = Q(1, 10)
"""An answer further than this share from every passing value is not from rounding some steps."""


class Band(Struct, frozen=True, gc=False):
    """Holds `value` itself, and every number strictly between `low` and `high` (None: without end)."""

    verdict: Verdict
    value: Answer | None
    low: Q | None
    high: Q | None
    credit: Q
    mistake: str = ""
    fraction_only: bool = False
    """A mistake this close to the key is recognised only as a fraction: a decimal could be the key, rounded."""
    own: bool = False
    """Worked out from the student's own slip."""
    also: tuple[str, ...] = ()
    """Other named mistakes that give this same value."""

    @classmethod
    def over(cls, span: Span, verdict: Verdict, credit: Q, *, own: bool = False) -> "Band":
        return cls(verdict, span.value, span.low, span.high, credit, own=own)

    @property
    def mistakes(self) -> tuple[str, ...]:
        return (self.mistake, *self.also) if self.mistake else ()

    @property
    def span(self) -> Span:
        """For a band that is about a value, as all are but those for `wrong` and `review`."""
        assert self.value is not None and self.low is not None and self.high is not None
        return Span(self.value, self.low, self.high)


WRONG = Band("wrong", None, None, None, _NONE)
_RIGHT = Band("right", None, None, None, _FULL)


def first_match(bands: Iterable[Band], value: Answer, digits: int | None) -> Band:
    """The verdict on an answer. `digits` is None unless it was typed as a decimal."""
    for band in bands:
        low, high = band.low, band.high
        if value == band.value:
            if digits is None or not band.fraction_only:
                return band
        elif not isinstance(value, str) and (low is None or low < value) and (high is None or value < high):
            return band
    return WRONG


def option_band(bands: Iterable[Band], option: Option) -> Band:
    """The verdict on picking this option."""
    return first_match(bands, option.value, None)


def clashes(key: Span, mistake: Span) -> bool:
    """Whether an honest rounding of the key could be taken for the mistake, or the other way round."""
    if mistake.overlaps(key):
        return True
    if mistake.low == mistake.high:
        return False
    nearest = roundings(key.number, FEWEST_DIGITS)
    return mistake.holds(nearest[0]) or (len(nearest) > 1 and mistake.holds(nearest[1]))


def mistake_spans(node: Node, answers: KeyTolerance) -> Iterator[tuple[Mistake, Span]]:
    """The named mistakes that have a value on these answers."""
    for mistake, rule in node.mistakes:
        if span := answers.apply(node, rule):
            yield mistake, span


def blank_bands(
    node: Node, key: KeyTolerance, credits: Credits, own: OwnWork | None = None, *, judging: Sequence[Meaning] = ()
) -> list[Band]:
    """The bands of a blank. Without a student's `own` work, the earlier answers are taken to be right.

    Given the readings of an entry that it is `judging`, it leaves out the slow bands that could not be the first match.
    """
    kind, digits = node.blank.kind, key.graph.scheme.digits
    right, carried = _right_and_carried(node, key, own)
    bands = [*_in_range(kind, right), *_passing(_RIGHT, right, kind, digits)]
    if carried and own:
        bands += [] if own.is_excused(node.key) else _in_range(kind, carried)
        bands += _passing(_carried(credits), carried, kind, digits)
    if judging and all(_is_settled(bands, meaning, carried) for meaning in judging):
        return bands
    close, apart = _mistake_bands(node, key, own, carried[0] if carried else None)
    bands = [*close, *bands, *apart]
    if (
        kind.is_scalar
        and kind.is_rounded
        and _could_be_mixed(node, key, [value for value, _ in judging], right + carried)
    ):
        # After the named mistakes, since draws keep those clear of the other ways of rounding only.
        bands += _mixed_bands(node, key, credits, own, right + carried)
    bands += _coarse(right, digits, credits.coarse, own=False)
    bands += _coarse(carried, digits, credits.coarse * credits.carried, own=True)
    return bands + _outside(kind, None, None)


def _carried(credits: Credits) -> Band:
    return Band("carried", None, None, None, credits.carried, own=True)


def _is_settled(passing: list[Band], meaning: Meaning, carried: list[Span]) -> bool:
    """Only a close mistake comes before the passing bands. It holds no decimal, and never the value that is carried."""
    value, digits = meaning
    may_be_close = digits is None and not (carried and value == carried[0].value)
    return not may_be_close and first_match(passing, value, digits) is not WRONG


def _right_and_carried(node: Node, key: KeyTolerance, own: OwnWork | None) -> tuple[list[Span], list[Span]]:
    """What follows from right entries is right, however they were rounded. What follows from a slip is carried."""
    kind, right = node.blank.kind, key.pieces(node.blank.name)
    if own is None:
        return right, []
    theirs = own.spans(node, node.key)
    if not own.is_astray(node.key):
        return right + [span for span in theirs if span.value and (kind.is_rounded or isinstance(span.value, str))], []
    excused = own.is_excused(node.key)
    return right, [
        span
        for span in theirs
        if (span.value == right[0].value or not kind.is_certainty(span.value))
        and (excused or kind.in_range(span.value))
    ]


def _could_be_mixed(node: Node, key: KeyTolerance, answers: Sequence[Answer], passing: list[Span]) -> bool:
    if not has_unasked_steps(node.key, key):
        return False
    missed = [each for each in answers if not (isinstance(each, str) or any(span.holds(each) for span in passing))]
    return not answers or any(
        abs(Q(answer) - span.number) <= abs(span.number) * _MIXED_REACH for answer in missed for span in passing
    )


def _mixed_bands(
    node: Node, key: KeyTolerance, credits: Credits, own: OwnWork | None, passing: list[Span]
) -> list[Band]:
    """What rounding some steps and not others adds, going on from the keys or from what the student wrote."""
    if own is None:
        return _further(_RIGHT, mixed_spans(node, key, key.working(ROUNDING_BLANKS)), passing, node, key)
    bands = _further(_RIGHT, mixed_spans(node, key, key.values), passing, node, key)
    if (written := key.going_on_from(own.written, EXACTLY)).disturbs(node.key.inputs):
        like = _carried(credits) if own.is_astray(node.key) else _RIGHT
        bands += _further(like, mixed_spans(node, key, written), passing, node, key)
    return bands


def _further(like: Band, spans: list[Span], passing: list[Span], node: Node, key: KeyTolerance) -> list[Band]:
    """Bands like this one, for the spans that reach outside those that are `passing` already."""
    kind = node.blank.kind
    new = [
        span
        for span in spans
        if not any(each.low <= span.low and span.high <= each.high for each in passing)
        and kind.in_range(span.value)
        and not kind.is_certainty(span.value)
    ]
    return _in_range(kind, merged(new)) + _passing(like, new, kind, key.graph.scheme.digits) if new else []


def _passing(like: Band, spans: list[Span], kind: Kind, digits: int) -> list[Band]:
    """Bands like this one for the spans, and for each of their values given to so many decimal places."""
    pieces = merged(spans) if len(spans) > 1 else list(spans)
    for short in [short for span in spans for short in to_decimal_places(span.value, kind, digits)]:
        if not any(piece.holds(short) for piece in pieces):
            pieces.append(Span(short, short, short))
    return [Band.over(piece, like.verdict, like.credit, own=like.own) for piece in pieces]


def _in_range(kind: Kind, spans: list[Span]) -> list[Band]:
    return [band for span in spans for band in _outside(kind, span.low, span.high)]


def _mistake_bands(
    node: Node, key: KeyTolerance, own: OwnWork | None, carried: Span | None
) -> tuple[list[Band], list[Band]]:
    """Those of the mistakes that lie too close to the key for a decimal to tell, and those of the rest."""
    right = key.span(node.blank.name)
    close: list[Band] = []
    apart: list[tuple[Mistake, Span, bool]] = []
    too_close: set[str] = set()
    for mistake, span in mistake_spans(node, key):
        if clashes(right, span):
            too_close.add(mistake.name)
            close += _as_fraction_only(mistake, span, right, carried)
        else:
            apart.append((mistake, span, False))
    for mistake, span, is_astray in _mistakes_on_own_work(node, own) if own else ():
        if mistake.name in too_close and clashes(carried or right, span):
            close += _as_fraction_only(mistake, span, right, carried)
        else:
            apart.append((mistake, span, is_astray))
    return close, list(_nearest_first(apart))


def _mistakes_on_own_work(node: Node, own: OwnWork) -> Iterator[tuple[Mistake, Span, bool]]:
    """Each with whether it goes on from a slip."""
    for mistake, rule in node.mistakes:
        for span in own.spans(node, rule):
            yield mistake, span, own.is_astray(rule)


def _as_fraction_only(mistake: Mistake, span: Span, right: Span, carried: Span | None) -> list[Band]:
    if span.value == right.value or (carried and span.value == carried.value):
        return []
    return [Band("mistake", span.value, span.number, span.number, mistake.credit, mistake.name, fraction_only=True)]


def _outside(kind: Kind, low: Q | None, high: Q | None) -> list[Band]:
    """The parts of an interval that no answer of this kind can be in."""
    if kind.limits is None:
        return []
    least, greatest, _ = kind.limits
    bands = []
    if low is None or low < least:
        bands.append(Band("review", None, low, least, _NONE))
    if greatest is not None and (high is None or high > greatest):
        bands.append(Band("review", None, greatest, high, _NONE))
    return bands


def _nearest_first(mistakes: Sequence[tuple[Mistake, Span, bool]]) -> Iterator[Band]:
    """Where two mistakes' bands overlap, each keeps the numbers that are nearer to it."""
    for index, (mistake, span, is_own) in enumerate(mistakes, 1):
        value, low, high = span.value, span.low, span.high
        credit, also = mistake.credit, []
        for other, later, _ in mistakes[index:]:
            if other.name == mistake.name:
                continue
            if later.value == value:
                credit = max(credit, other.credit)
                also.append(other.name)
            elif low != high and later.low < high and low < later.high:
                middle = (span.number + later.number) / 2
                if later.number > span.number:
                    high = min(high, max(middle, later.low))
                else:
                    low = max(low, min(middle, later.high))
        yield Band("mistake", value, low, high, credit, mistake.name, False, is_own, tuple(dict.fromkeys(also)))


def _coarse(spans: list[Span], digits: int, credit: Q, *, own: bool) -> list[Band]:
    shortened: list[Q] = []
    for span in spans:
        for fewer in range(FEWEST_DIGITS, digits if span.low != span.high else 0):
            for rounded in roundings(span.number, fewer):
                if not span.holds(rounded) and rounded not in shortened:
                    shortened.append(rounded)
    return [Band("coarse", rounded, rounded, rounded, credit, own=own) for rounded in shortened]
