"""Finding the one number in the question that a student took for another, so that the misreading costs one blank."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, exact_decimal, ten_to
from bayesquiz.grader.formulas import UNDEFINED, Value, Vector
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Compound, Structured
from bayesquiz.grader.marking.entries import judge_entries
from bayesquiz.grader.marking.mark import MISREAD, Mark, Misreading
from bayesquiz.grader.submissions.model import Entry

FEWEST_EXPLAINED = 2
"""Some number could be found to explain any single entry."""
_NEAR = Q(1, 20)
"""An entry this near to what a misreading gives is worth marking in full. It is a sieve, and no tolerance."""
_LONGEST_LIST = 12
_LITTLE_OFF = (-1, 1, -2, 2, -3, 3)


class _Reading(NamedTuple):
    """The question with one number changed."""

    misreading: Misreading
    draws: dict[str, Value]
    """Those that differ."""


def with_misreading(
    variant: Variant, entries: Mapping[str, Entry], credits: Credits, marks: dict[str, Mark]
) -> dict[str, Mark]:
    """The marks, mended if one misread number explains two or more of the entries that lost points."""
    lost = [name for name, mark in marks.items() if mark.value is not None and mark.verdict not in ("right", "carried")]
    if len(lost) < FEWEST_EXPLAINED or not any(marks[name].verdict in ("wrong", "review") for name in lost):
        return marks
    best, most = marks, FEWEST_EXPLAINED - 1
    for reading in _readings_that_fit(variant, marks, lost):
        try:
            theirs = judge_entries(_as_read(variant, reading), entries, credits)
        except UNDEFINED:
            continue
        in_sheet_order = (blank.name for blank in variant.graph.scheme.blanks)
        explained = [name for name in in_sheet_order if name in lost and theirs[name].verdict == "right"]
        if len(explained) > most and _fits_the_rest(marks, theirs):
            best, most = _mended(marks, theirs, explained, reading.misreading, credits), len(explained)
    return best


def _fits_the_rest(marks: dict[str, Mark], theirs: dict[str, Mark]) -> bool:
    still_fits = all(theirs[name].verdict == "right" for name, mark in marks.items() if mark.verdict == "right")
    # With more left over, the work is as likely to come from other numbers altogether.
    return still_fits and sum(mark.verdict == "wrong" for mark in theirs.values()) < FEWEST_EXPLAINED


def _as_read(variant: Variant, reading: _Reading) -> Variant:
    drawn = {name: variant.values[name] for name in variant.graph.draws}
    return Variant(variant.graph, variant.graph.values(drawn | reading.draws), variant.options)


def _mended(
    marks: dict[str, Mark], theirs: dict[str, Mark], explained: list[str], misreading: Misreading, credits: Credits
) -> dict[str, Mark]:
    first, *rest = explained
    mended = dict(marks)
    # A misconception that the template names is the likelier reason for the other number, and says more.
    if marks[first].verdict != "mistake":
        # The items of a compound answer that the misreading did not touch keep their share.
        kept = marks[first].points if marks[first].items else Q(0)
        misread = replace(theirs[first], verdict="mistake", mistakes=(MISREAD,), misreading=misreading)
        mended[first] = replace(misread, points=kept)
    for name in rest:
        points = theirs[name].points * credits.carried
        if points >= marks[name].points:
            mended[name] = replace(theirs[name], verdict="carried", points=points, own=True)
    return mended


def _readings_that_fit(variant: Variant, marks: dict[str, Mark], lost: list[str]) -> Iterator[_Reading]:
    """Those under which the first two lost entries that use the changed number are nearly right."""
    graph = variant.graph
    behind = {name: graph.upstream([name], stop=frozenset(graph.draws)) for name in lost}
    drawn = {name: variant.values[name] for name in graph.draws}
    for draw in graph.draws:
        affected = [name for name in lost if draw in behind[name]]
        if len(affected) < FEWEST_EXPLAINED:
            continue
        for reading in _readings_of(variant, draw):
            values = graph.values(drawn | reading.draws)
            if all(_is_near(marks[name], values, name) for name in affected[:FEWEST_EXPLAINED]):
                yield reading


def _is_near(mark: Mark, values: Mapping[str, Value], name: str) -> bool:
    try:
        value, kind = values[name], mark.blank.kind
        if value == mark.value:
            return True
        if isinstance(kind, Compound):
            pairs = zip(kind.own_items(value), kind.own_items(mark.value), strict=True)
            return all(abs(as_rational(item - given)) <= abs(as_rational(item)) * _NEAR for item, given in pairs)
        if isinstance(kind, Structured):
            return kind.share(mark.value, value) == 1
        return bool(kind.is_rounded and abs(value - mark.value) <= abs(value) * _NEAR)
    except UNDEFINED:
        return False


def _readings_of(variant: Variant, draw: str) -> Iterator[_Reading]:
    given = variant.values[draw]
    if type(given) is Q:
        partners = list(_partners(variant, draw))
        for used in _look_alikes(given):
            yield _Reading(Misreading(given, used), {draw: used})
            for other in partners:
                yield _Reading(Misreading(given, used), {draw: used, other: variant.values[other] + given - used})
    elif type(given) is Vector and len(given) <= _LONGEST_LIST:
        for at, item in enumerate(given):
            for used in _look_alikes(item) if type(item) is Q else ():
                yield _Reading(Misreading(item, used), {draw: Vector((*given[:at], used, *given[at + 1 :]))})


def _partners(variant: Variant, draw: str) -> Iterator[str]:
    """The draws that make a total with this one. A question may print the total instead, as in "6 of 8"."""
    graph, values = variant.graph, variant.values
    for name, formula in graph.formulas.items():
        if draw in formula.names and len(formula.names) == 2 and name not in graph.nodes and name not in graph.draws:
            (other,) = formula.names - {draw}
            if other in graph.draws and type(values[other]) is Q and values[name] == values[draw] + values[other]:
                yield other


@lru_cache(maxsize=4096)
def _look_alikes(number: Q) -> tuple[Q, ...]:
    """With one digit changed or two swapped, its point moved, its last place a little off, or a chance's complement."""
    decimal = exact_decimal(number)
    texts = _mistyped(decimal or str(number))
    nearby = [number + step * ten_to(-len(decimal.partition(".")[2])) for step in _LITTLE_OFF] if decimal else []
    if number.denominator > 1:
        nearby.insert(0, 1 - number)
    found = [*nearby, *(Q(each) for each in texts if int(each.partition("/")[2] or 1)), number * 10, number / 10]
    return tuple(each for each in dict.fromkeys(found) if each != number and each * number >= 0 and each)


def _mistyped(text: str) -> list[str]:
    places = [
        at for at, character in enumerate(text) if character.isdigit() and not (at == 0 and text.startswith("0."))
    ]
    texts = [f"{text[:at]}{digit}{text[at + 1 :]}" for at in places for digit in range(10)]
    texts += (f"{text[:at]}{text[at + 1]}{text[at]}{text[at + 2 :]}" for at in places if at + 1 in places)
    return texts
