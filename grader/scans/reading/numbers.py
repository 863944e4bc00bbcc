"""Reading a box that should hold one number."""

import re
from dataclasses import replace
from itertools import pairwise

from bayesquiz.grader.scans.reading.crossing_out import has_two_bars, is_crossed_out
from bayesquiz.grader.scans.reading.fractions import LEAST_DIGIT, Slash, Stacked, find_slash, find_stacked, side_by_side
from bayesquiz.grader.scans.reading.ink import SPECK, Ink, find_ink
from bayesquiz.grader.scans.reading.patches import Patch, characters_among, merge, side_by_side_groups
from bayesquiz.grader.scans.reading.picture import BoxPicture, BoxReading, Doubt, those_that_hold
from bayesquiz.grader.scans.reading.shapes import shape_of
from bayesquiz.grader.scans.reading.spelling import DIGITS, Spelling, spell

SIGNS = {"/": "/", "%": "%", "-": "-−–—"}
ALPHABET = DIGITS | SIGNS | {".": ".·,，、"}
WITH_COMMAS = DIGITS | SIGNS | {".": ".·", ",": ",，、"}

_DECIMAL = r"(\d+|\d*[.,]\d+)"
NUMBER = re.compile(rf"-?{_DECIMAL}(%|/{_DECIMAL})?")
FRACTION = re.compile(rf"-?{_DECIMAL}/{_DECIMAL}")
MAY_BE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
LOST_POINT = re.compile(r"(?<![\d.,])0(\d+)(?![\d.,])")
"""As in 035, where the point has run into a digit."""
PERCENTAGE_WITHOUT_POINT = re.compile(r"(?!100%)\d{3,}%")
INNER_ONE = re.compile(r"-?\d+1\d+")

LEAST_CHANCE = 0.1
LEAST_SHARE = 0.6
SLASH, MAYBE_SLASH = 0.2, 0.05
"""Degrees of `Slash.likeness`."""
WIDEST_SPACE = 1.1
"""Within one number, as a multiple of its height."""


def read_number(picture: BoxPicture) -> BoxReading:
    """Read a whole number, a decimal, a fraction (with a slash, or stacked) or a percentage."""
    ink = find_ink(picture)
    if not ink.patches:
        return BoxReading(doubts=ink.doubts)
    stacked = find_stacked(ink.patches)
    if stacked and stacked.touching < 2:
        reading = _read_stacked(ink, stacked)
    else:
        reading = _read_line(ink)
        if stacked and reading.confidence < LEAST_CHANCE:
            # Both numbers touch the bar. That is also how a crossed-out number looks, so the doubts stay.
            reading = replace(reading, text=_read_stacked(ink, stacked).text or reading.text)
    return replace(reading, doubts=(*reading.doubts, *ink.doubts))


def _read_stacked(ink: Ink, fraction: Stacked) -> BoxReading:
    spelling = spell(side_by_side(ink.drawn(fraction.above), ink.drawn(fraction.below)), ALPHABET, FRACTION)
    numerator, _, denominator = spelling.text.partition("/")
    lines = [(fraction.above, numerator), (fraction.below, denominator)]
    negative = len(fraction.beside) == 1 and _is_minus(fraction.beside[0], fraction)
    doubts = {
        Doubt.CROSSED_OUT: has_two_bars(fraction) or any(is_crossed_out(*line, whole=False) for line in lines),
        Doubt.SECOND_ANSWER: len(fraction.beside) > negative or any(_is_parted(patches) for patches, _ in lines),
        Doubt.UNCLEAR: _is_unclear(spelling) or any(_has_unread_ink(*line) for line in lines),
    }
    return BoxReading("-" * negative + spelling.text, spelling.chance, those_that_hold(doubts))


def _read_line(ink: Ink) -> BoxReading:
    slash = find_slash(ink.patches)
    spelling = _spell_line(ink, slash)
    unclear = (
        _is_unclear(spelling)
        or bool(PERCENTAGE_WITHOUT_POINT.fullmatch(spelling.text))
        or _may_hide_slash(ink.patches, spelling.text, slash)
        or _has_unread_ink(ink.patches, spelling.text)
        or _has_unread_sign(ink.patches, spelling.text)
    )
    doubts = {
        Doubt.CROSSED_OUT: is_crossed_out(ink.patches, spelling.text),
        Doubt.SECOND_ANSWER: _is_parted(ink.patches),
        Doubt.UNCLEAR: unclear,
    }
    return BoxReading(LOST_POINT.sub(r"0.\1", spelling.text), spelling.chance, those_that_hold(doubts))


def _spell_line(ink: Ink, slash: Slash | None) -> Spelling:
    """The recogniser takes a leading point for dirt and many a slash for a 1, so those are found by their shape."""
    starts_with_point = ink.patches[0] in _small_signs(ink.patches)[0]
    line = ink.drawn(ink.patches[starts_with_point:])
    spelling = spell(line, ALPHABET, NUMBER)
    if slash and slash.likeness > SLASH and _may_be_fraction(spelling):
        return spell(side_by_side(ink.drawn(slash.before), ink.drawn(slash.after)), ALPHABET, FRACTION)
    if starts_with_point and spelling.text.rstrip("%").isdigit() and _is_pen_dot(ink, ink.patches[0]):
        return replace(spelling, text="." + spelling.text)
    if MAY_BE_THOUSANDS.fullmatch(spelling.text):
        # Only here can a comma mean something other than a point, and that is for the marking to weigh.
        either = re.compile(spelling.text.replace(".", "[.,]"))
        return replace(spelling, text=spell(line, WITH_COMMAS, either).text or spelling.text)
    return spelling


def _is_pen_dot(ink: Ink, dot: Patch) -> bool:
    """Whether it has as much ink as the pen leaves by touching the paper, which dust seldom has."""
    digit = characters_among(ink.patches)[0]
    pen = shape_of(digit).thickness ** 2 * ink.box.darkness[digit.points].mean()
    return bool(ink.box.darkness[dot.points].sum() > 0.6 * pen)


def _may_hide_slash(patches: list[Patch], text: str, slash: Slash | None) -> bool:
    digits_are_joined = len(characters_among(patches)) < len(text.lstrip("-"))
    return bool(INNER_ONE.fullmatch(text) and (digits_are_joined or (slash and slash.likeness > MAYBE_SLASH)))


def _has_unread_sign(patches: list[Patch], text: str) -> bool:
    points, dashes = _small_signs(patches)
    return bool((points and not set(".,%/") & set(text)) or (dashes and "-" not in text))


def _may_be_fraction(spelling: Spelling) -> bool:
    if {".", "%"} & set(spelling.text):
        return False
    return "/" in spelling.text or bool(INNER_ONE.fullmatch(spelling.text)) or _is_unclear(spelling)


def _small_signs(patches: list[Patch]) -> tuple[list[Patch], list[Patch]]:
    """The marks that look like decimal points, and those before the digits that look like a minus."""
    digits = characters_among(patches)
    line = merge(digits)
    small = [each for each in patches if each not in digits]
    dashes = [each for each in small if each.middle < line.left and each.width > max(SPECK, 1.5 * each.height)]
    low = [each for each in small if each.top > line.top + 0.55 * line.height and each not in dashes]
    return [each for each in low if not any(_is_within(each, digit) for digit in digits)], dashes


def _is_within(mark: Patch, digit: Patch) -> bool:
    return digit.left < mark.left and mark.right < digit.right


def _is_minus(patch: Patch, fraction: Stacked) -> bool:
    return patch.middle < fraction.line.start and patch.width > 1.5 * patch.height


def _is_unclear(spelling: Spelling) -> bool:
    return spelling.chance < LEAST_CHANCE or spelling.share < LEAST_SHARE or bool(LOST_POINT.search(spelling.text))


def _is_parted(patches: list[Patch]) -> bool:
    """Whether writing is on two lines, or has a space in it that is too wide for one number."""
    tallest = max(patches, key=lambda each: each.height)
    digits = [each for each in patches if each.height >= max(LEAST_DIGIT, 0.4 * tallest.height)]
    off_line = [each for each in digits if each.top >= tallest.bottom or each.bottom <= tallest.top]
    may_be_comma = len(off_line) == 1 and off_line[0].top > tallest.top and off_line[0].height < 0.6 * tallest.height
    if off_line and not may_be_comma:
        return True
    groups = [merge(group) for group in side_by_side_groups(patches)]
    return any(after.left - before.right > WIDEST_SPACE * tallest.height for before, after in pairwise(groups))


def _has_unread_ink(patches: list[Patch], text: str) -> bool:
    """Whether more is written than was read, as the recogniser passes over what it cannot make out."""
    most = sum({"%": 3, "-": 0}.get(each, 1) for each in text if each != ".")
    return len(side_by_side_groups(characters_among(patches))) > most
