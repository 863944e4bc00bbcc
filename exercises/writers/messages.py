"""What pages, formats and messages say in the same words."""

from collections.abc import Collection, Iterable
from datetime import datetime
from itertools import islice

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text, points_text
from bayesquiz.grader.keys.scheme import Blank, total_points


def counted(count: object, one: str, many: str = "") -> str:
    return f"{count} {one if str(count) == '1' else many or one + 's'}"


def some_of(ids: Collection[str], most: int = 10) -> str:
    return ", ".join(islice(ids, most)) + ", ..." * (len(ids) > most)


def worth(blanks: Iterable[Blank]) -> str:
    return counted(points_text(total_points(blanks)), "point")


def precision(digits: int) -> str:
    example = decimal_text(Q(457_213_869_421, 10**13), digits)
    return f"a decimal to {counted(digits, 'significant figure')} (such as {example})"


def how_to_answer(digits: int) -> str:
    return f"Give each number as a fraction, or as {precision(digits)}. Keep extra figures in your working."


def own_precision(digits: int, usual: int) -> str:
    """Said under an exercise that asks for other figures than the top of its sheet does."""
    return "" if digits == usual else f"Here, give a fraction or {precision(digits)}."


def deadline(due: datetime) -> str:
    return f"{due:%A} {due.day} {due:%B %Y, %H:%M %Z}".strip()
