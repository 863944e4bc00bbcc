"""A blank's bands, in order: the first that holds an answer gives its verdict."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, roundings
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.scheme import RANGES, Credits, Mistake, in_range
from bayesquiz.grader.keys.tolerance import EarlierAnswers, Span
from bayesquiz.grader.kinds.choice import Option

Verdict = Literal["blank", "review", "right", "carried", "mistake", "coarse", "wrong"]

_NONE, _FULL = Q(0), Q(1)


class Band(NamedTuple):
    """Holds `value` itself, and every number strictly between `low` and `high` (None: without end)."""

    verdict: Verdict
    value: Any
    low: Any
    high: Any
    credit: Q
    mistake: str = ""
    fraction_only: bool = False
    """A mistake this close to the key is recognised only as a fraction: a decimal could be the key, rounded."""
    own: bool = False
    """Worked out from the student's own earlier answers."""


WRONG = Band("wrong", None, None, None, _NONE)


def first_match(bands: Iterable[Band], value: Any, digits: int | None) -> Band:
    """The verdict on an answer. `figures` is None unless it was typed as a decimal."""
    for band in bands:
        _, centre, low, high, _, _, fraction_only, _ = band
        if value == centre:
            if digits is None or not fraction_only:
                return band
        elif (low is None or low < value) and (high is None or value < high):
            return band
    return WRONG


def option_band(bands: Iterable[Band], option: Option) -> Band:
    """The verdict on picking this option."""
    return first_match(bands, as_rational(option.value), None)


def clashes(key: Span, mistake: Span) -> bool:
    """Whether an honest rounding of the key could be taken for the mistake, or the other way round."""
    if mistake.overlaps(key):
        return True
    if mistake.low == mistake.high:
        return False
    nearest = roundings(key.value, 2)
    return mistake.holds(nearest[0]) or (len(nearest) > 1 and mistake.holds(nearest[1]))


def mistake_spans(node: Node, answers: EarlierAnswers) -> Iterator[tuple[Mistake, Span]]:
    """The named mistakes that have a value on these answers."""
    for mistake, rule in node.mistakes:
        if span := answers.apply(node, rule):
            yield mistake, span


def carried_span(node: Node, own: EarlierAnswers | None) -> Span | None:
    """The band of the blank's formula on a student's own earlier answers, if any of those is not the key's."""
    if own is None or own.own.isdisjoint(node.key.inputs):
        return None
    return own.apply(node, node.key)


def blank_bands(node: Node, key: EarlierAnswers, credits: Credits, own: EarlierAnswers | None = None) -> list[Band]:
    """The bands of a blank. Without a student's `own` working, the earlier answers are taken to be right."""
    kind = node.blank.kind
    right = key.span(node.blank.name)
    carried = carried_span(node, own)
    excused = own is not None and not own.excused.isdisjoint(node.key.inputs)
    if carried and not _may_carry(kind, carried.value, right.value, excused):
        carried = None

    close: list[Band] = []
    apart: list[Band] = []
    too_close: set[str] = set()
    for mistake, span in mistake_spans(node, key):
        if clashes(right, span):
            too_close.add(mistake.name)
            close += _as_fraction_only(mistake, span.value, right, carried)
        else:
            apart.append(Band("mistake", *span, mistake.credit, mistake.name))
    if own is not None and not own.own.isdisjoint(node.reach):
        for mistake, span in mistake_spans(node, own):
            if mistake.name in too_close and clashes(carried or right, span):
                close += _as_fraction_only(mistake, span.value, right, carried)
            else:
                apart.append(Band("mistake", *span, mistake.credit, mistake.name, own=True))

    bands = [*close, *_outside(kind, right.low, right.high), Band("right", *right, _FULL)]
    if carried:
        bands += [] if excused else _outside(kind, carried.low, carried.high)
        bands.append(Band("carried", *carried, credits.carried, own=True))
    bands += _nearest_first(apart)
    digits = key.graph.scheme.digits
    bands += _coarse(right, digits, credits.coarse, own=False)
    if carried:
        bands += _coarse(carried, digits, credits.coarse * credits.carried, own=True)
    return bands + _OUT_OF_RANGE.get(kind, [])


def _may_carry(kind: str, value: Any, key: Any, excused: bool) -> bool:
    # Noughts and ones follow from one another without any working.
    return (value == key or value not in (0, 1)) and (excused or in_range(kind, value))


def _as_fraction_only(mistake: Mistake, value: Any, right: Span, carried: Span | None) -> list[Band]:
    if value == right.value or (carried and value == carried.value):
        return []
    return [Band("mistake", value, value, value, mistake.credit, mistake.name, fraction_only=True)]


def _outside(kind: str, low: Q | None, high: Q | None) -> list[Band]:
    """The parts of an interval that no answer of this kind can be in."""
    if kind not in RANGES:
        return []
    least, greatest = RANGES[kind]
    bands = []
    if low is None or low < least:
        bands.append(Band("review", None, low, least, _NONE))
    if greatest is not None and (high is None or high > greatest):
        bands.append(Band("review", None, greatest, high, _NONE))
    return bands


_OUT_OF_RANGE = {kind: _outside(kind, None, None) for kind in RANGES}


def _nearest_first(mistakes: Sequence[Band]) -> Iterator[Band]:
    """Where two mistakes' bands overlap, each keeps the numbers that are nearer to it."""
    for index, band in enumerate(mistakes, 1):
        for later in mistakes[index:] if band.low != band.high else ():
            if later.low < band.high and band.low < later.high and later.mistake != band.mistake:
                middle = (band.value + later.value) / 2
                if later.value > band.value:
                    band = band._replace(high=min(band.high, max(middle, later.low)))
                elif later.value < band.value:
                    band = band._replace(low=max(band.low, min(middle, later.high)))
        yield band


def _coarse(span: Span, digits: int, credit: Q, *, own: bool) -> list[Band]:
    if span.low == span.high:
        return []
    return [
        Band("coarse", rounded, rounded, rounded, credit, own=own)
        for fewer in range(2, digits)
        for rounded in roundings(span.value, fewer)
        if not span.holds(rounded)
    ]
