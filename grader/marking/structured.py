"""Judging an entry that is more than one number or one option: as a whole, or number by number."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations

import msgspec
from msgspec import structs

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.keys.bands import WRONG, Band, Verdict, blank_bands, first_match
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.items import ItemMistake, item_bands, item_mistakes
from bayesquiz.grader.keys.own_work import OwnWork, Slip
from bayesquiz.grader.keys.scheme import Blank, Credits
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Answer, Compound, Structured
from bayesquiz.grader.kinds.base import Meaning
from bayesquiz.grader.kinds.compound.item_labels import are_out_of_sequence, placed
from bayesquiz.grader.kinds.compound.number_list import UNPLACED
from bayesquiz.grader.kinds.structured import DOUBTFUL, Written
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.typed import Unreadable

Judged = tuple[Mark, Slip | None]

_PASSING = ("right", "carried")
_WORST_FIRST: tuple[Verdict, ...] = ("wrong", "coarse", "carried", "right")


def judge_structured(node: Node, variant: Variant, typed: str, credits: Credits, own: OwnWork | None) -> Judged:
    """The entry's mark, and what later blanks may follow from. Raises `Unreadable` if a person must look at it."""
    kind = node.blank.kind
    if isinstance(kind, Compound):
        return _by_best_wording(kind, typed, lambda text: _by_items(kind, node, variant, text, credits, own))
    assert isinstance(kind, Structured)
    key = variant.values[node.blank.name]
    meanings = kind.read_beside(key, typed, variant.options.get(node.blank.name, ()))
    answer, *others = (value for value, _ in meanings)
    if kind.share(answer, key) == 1:
        # Most answers are the key, and need no band of the student's own work or of a mistake.
        return Mark(node.blank, typed, "right", node.blank.points, value=answer), None
    bands = blank_bands(node, variant.key, credits, own)
    band = best_match(kind, bands, answer, credits)
    if band.verdict not in _PASSING and any(
        best_match(kind, bands, each, credits).verdict in _PASSING for each in others
    ):
        raise Unreadable("This can be read in two ways, and only the less likely is right.")
    points = node.blank.points * band.credit
    mark = Mark(node.blank, typed, band.verdict, points, band.mistakes, value=answer, own=band.own)
    return mark, None if band.verdict in _PASSING else Slip(answer, is_rounded=False)


def _by_best_wording(kind: Compound, typed: str, judge: Callable[[str], Judged]) -> Judged:
    def readable(texts: Sequence[str]) -> Iterator[Judged]:
        for text in texts:
            with suppress(Unreadable):
                yield judge(text)

    mark, slip = judge(typed)
    if mark.verdict != "right":
        mark, slip = max([(mark, slip), *readable(kind.rewordings(typed))], key=lambda pair: pair[0].points)
    if mark.verdict not in _PASSING and any(
        other.verdict in (*_PASSING, "coarse") and other.points > mark.points
        for other, _ in readable(kind.doubtful_rewordings(typed))
    ):
        raise Unreadable(DOUBTFUL)
    mark.typed = typed
    return mark, slip


def best_match(kind: Structured, bands: Sequence[Band], answer: Value, credits: Credits) -> Band:
    """The first band whose value the answer is. Short of the key, it still earns the share of it that it has."""
    passing = [band for band in bands if band.verdict in _PASSING]
    partly = WRONG
    for band in passing:
        if (share := kind.share(answer, band.value)) == 1:
            return band
        if share * band.credit > partly.credit:
            partly = structs.replace(WRONG, credit=share * band.credit, own=band.own)
    for band in bands:
        if band.verdict == "mistake" and kind.shows(answer, band.value, passing[-1].value):
            return structs.replace(band, credit=max(band.credit, partly.credit), own=band.own or partly.own)
    for band in passing:
        if kind.is_coarse(answer, band.value):
            return structs.replace(band, verdict="coarse", credit=band.credit * credits.coarse)
    for band in passing:
        if doubt := kind.why_unsure(answer, band.value):
            raise Unreadable(doubt)
    return partly


def _by_items(
    kind: Compound, node: Node, variant: Variant, typed: str, credits: Credits, own: OwnWork | None
) -> Judged:
    blank, key = node.blank, variant.values[node.blank.name]
    form, numbers = _beside_key(kind, kind.written(typed), key)
    items = item_bands(node, variant.key, credits, own, form)
    mistakes = item_mistakes(node, variant.key, credits, own, form, len(numbers))
    judged = _in_places(kind, typed, items, numbers)
    given, mark = [number for _, number in judged], _by_shares(blank, typed, [band for band, _ in judged])
    mark.value = _built_like(kind, form, given, key)
    meant = _before_rounding(judged)
    if mark.verdict not in _PASSING and (made := _mistake_made(mistakes, given)):
        mark = _as_mistake(mark, made)
        if made.band.mistake in kind.conventions:
            mark.meant = _built_like(kind, made.form, given, key)
        elif not made.form:
            meant = [spans[0].value for spans in made.spans]
    elif not items and (misfit := kind.misfit(key)):
        raise Unreadable(misfit)
    mark.items = _item_marks(kind, mark, judged, kind.items(key, form) or given)
    if mark.verdict in _PASSING or mark.value is None:
        return mark, None
    return mark, Slip(_built_like(kind, form, meant, key) or mark.value, is_rounded=False)


def _in_places(
    kind: Compound, typed: str, items: Sequence[Sequence[Band]], numbers: Sequence[Sequence[Meaning]]
) -> list[tuple[Band, Answer]]:
    """Each place's verdict and number, once labels have put the numbers in order."""
    items = items or [[]] * len(numbers)
    labels = kind.labels(typed) or [()] * len(numbers)
    order, free = placed(labels, kind.names)
    judged = [_best_reading(bands, numbers[at]) for bands, at in zip(items, order, strict=True)]
    if any(judged[place][0].credit for place in free) and are_out_of_sequence([labels[order[at]] for at in free]):
        raise Unreadable(UNPLACED)
    for item, place in permutations(free, 2):
        there, _ = _best_reading(items[place], numbers[order[item]])
        if there.credit > max(judged[item][0].credit, judged[place][0].credit):
            raise Unreadable(UNPLACED)
    return judged


def _as_mistake(mark: Mark, made: ItemMistake) -> Mark:
    """It keeps the shares of its right numbers, if they are worth more than the mistake's credit."""
    points = max(mark.points, mark.blank.points * made.band.credit)
    return replace(mark, verdict="mistake", points=points, mistakes=(made.band.mistake,), own=mark.own or made.band.own)


def _by_shares(blank: Blank, typed: str, bands: Sequence[Band]) -> Mark:
    """Each number earns its share, and the worst of them gives the verdict."""
    verdict = min((band.verdict for band in bands), key=_WORST_FIRST.index)
    credit = sum((band.credit for band in bands), Q(0)) / len(bands)
    return Mark(blank, typed, verdict, blank.points * credit, own=any(band.own for band in bands))


def _before_rounding(judged: Sequence[tuple[Band, Answer]]) -> list[Answer]:
    """The numbers that the student may have gone on with, as far as is known."""
    return [number if band is WRONG else band.span.value for band, number in judged]


def _mistake_made(mistakes: Iterable[ItemMistake], numbers: Sequence[Answer]) -> ItemMistake | None:
    return next((mistake for mistake in mistakes if _fits(mistake, numbers)), None)


def _beside_key(kind: Compound, written: Written, key: Value) -> Written:
    """The entry as it stands or, if the key has no such form and the entry has the key's, in that."""
    form, numbers = written
    if kind.items(key, form) is None and (value := kind.build(form, [meanings[0][0] for meanings in numbers])):
        key_form = kind.forms(key)[0]
        if items := kind.items(value, key_form):
            return Written(key_form, tuple([(as_rational(item), None)] for item in items))
    return written


def _built_like(kind: Compound, form: str, numbers: Sequence[Answer], key: Value) -> Value:
    """Later formulas were written for the key, so they get Beta(1, 1) where the student wrote Uniform(0, 1)."""
    value, key_form = kind.build(form, numbers), kind.forms(key)[0]
    items = None if value is None else kind.items(value, key_form)
    return kind.build(key_form, [as_rational(item) for item in items]) if items else value


def _best_reading(bands: Sequence[Band], meanings: Sequence[Meaning]) -> tuple[Band, Answer]:
    """Of two readings of `1,234`, the student gets the better."""
    return max(((first_match(bands, *meaning), meaning[0]) for meaning in meanings), key=lambda pair: pair[0].credit)


def _fits(mistake: ItemMistake, numbers: Sequence[Answer]) -> bool:
    return all(any(span.holds(number) for span in spans) for spans, number in zip(mistake.spans, numbers, strict=True))


def _item_marks(
    kind: Compound, whole: Mark, judged: Sequence[tuple[Band, Answer]], keys: Sequence[Value]
) -> tuple[Mark, ...]:
    blank = msgspec.structs.replace(whole.blank, kind=kind.item)
    return tuple(
        Mark(blank, "", whole.verdict if band is WRONG else band.verdict, value=number, own=whole.own, key=key)
        for (band, number), key in zip(judged, keys, strict=True)
    )
