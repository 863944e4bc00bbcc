"""A blank's bands, in order: the first that holds an answer gives its verdict."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import roundings
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.scheme import Credits, Mistake
from bayesquiz.grader.keys.tolerance import EarlierAnswers, Span
from bayesquiz.grader.kinds import Answer, Kind, Option

Verdict = Literal["blank", "review", "right", "carried", "mistake", "coarse", "wrong"]

_NONE, _FULL = Q(0), Q(1)


class Band(NamedTuple):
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
    """Worked out from the student's own earlier answers."""

    @property
    def span(self) -> Span:
        """For a band that is about a value, as all are but those for `wrong` and `review`."""
        assert self.value is not None and self.low is not None and self.high is not None
        return Span(self.value, self.low, self.high)


WRONG = Band("wrong", None, None, None, _NONE)


def first_match(bands: Iterable[Band], value: Answer, digits: int | None) -> Band:
    """The verdict on an answer. `digits` is None unless it was typed as a decimal."""
    for band in bands:
        _, centre, low, high, _, _, fraction_only, _ = band
        if value == centre:
            if digits is None or not fraction_only:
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
    nearest = roundings(key.number, 2)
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

    close, apart = _mistake_bands(node, key, own, right, carried)
    bands = [*close, *_outside(kind, right.low, right.high), Band("right", *right, _FULL)]
    if carried:
        bands += [] if excused else _outside(kind, carried.low, carried.high)
        bands.append(Band("carried", *carried, credits.carried, own=True))
    bands += apart
    digits = key.graph.scheme.digits
    bands += _coarse(right, digits, credits.coarse, own=False)
    if carried:
        bands += _coarse(carried, digits, credits.coarse * credits.carried, own=True)
    return bands + _outside(kind, None, None)


def _mistake_bands(
    node: Node, key: EarlierAnswers, own: EarlierAnswers | None, right: Span, carried: Span | None
) -> tuple[list[Band], list[Band]]:
    """Those of the mistakes that lie too close to the key for a decimal to tell, and those of the rest."""
    close: list[Band] = []
    apart: list[tuple[Mistake, Span, bool]] = []
    too_close: set[str] = set()
    for mistake, span in mistake_spans(node, key):
        if clashes(right, span):
            too_close.add(mistake.name)
            close += _as_fraction_only(mistake, span, right, carried)
        else:
            apart.append((mistake, span, False))
    if own is not None and not own.own.isdisjoint(node.reach):
        for mistake, span in mistake_spans(node, own):
            if mistake.name in too_close and clashes(carried or right, span):
                close += _as_fraction_only(mistake, span, right, carried)
            else:
                apart.append((mistake, span, True))
    return close, list(_nearest_first(apart))


def _may_carry(kind: Kind, value: Answer, key: Answer, excused: bool) -> bool:
    # Noughts and ones follow from one another without any working.
    return (value == key or value not in (0, 1)) and (excused or kind.in_range(value))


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
        value, low, high = span
        for other, later, _ in mistakes[index:] if low != high else ():
            if later.low < high and low < later.high and other.name != mistake.name:
                middle = (span.number + later.number) / 2
                if later.number > span.number:
                    high = min(high, max(middle, later.low))
                elif later.number < span.number:
                    low = max(low, min(middle, later.high))
        yield Band("mistake", value, low, high, mistake.credit, mistake.name, own=is_own)


def _coarse(span: Span, digits: int, credit: Q, *, own: bool) -> list[Band]:
    if span.low == span.high:
        return []
    return [
        Band("coarse", rounded, rounded, rounded, credit, own=own)
        for fewer in range(2, digits)
        for rounded in roundings(span.number, fewer)
        if not span.holds(rounded)
    ]
