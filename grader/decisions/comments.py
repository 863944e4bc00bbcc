"""Comments that a marker writes once and gives to many. Each may carry points."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.decisions.points import read_points
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.typed import Unreadable

_NAME = r"#\w[\w-]*"
_NAMED = re.compile(rf"([^#]*)((?:{_NAME}[\s,;+]*)+)")
_MINUS = ("-", "−", "–")

Rule = Literal["deduct", "add", "mixed"]
"""A blank's comments all deduct from full marks, or all add up from zero. While they are mixed, they give no mark."""


class Comment(NamedTuple):
    """Words for the students who are given this comment on one blank, and what it does to their points."""

    name: str
    """Such as `#vague`. Decisions name it under `points`."""
    label: str
    text: str
    points: Q | None
    """None if it is words alone."""
    deducts: bool
    out_of: Q
    place: str


Versions = Mapping[tuple[str, str], Sequence[Comment]]
"""A set's comments, by label and name."""


class Commented(NamedTuple):
    """What some comments come to."""

    points: Q | None = None
    text: str = ""
    problem: str = ""
    """Why they cannot be used yet."""


def read_comment(name: str, label: str, points: str, text: str, out_of: Q, place: str) -> Comment:
    name = f"#{name.removeprefix('#')}".casefold()
    if not re.fullmatch(_NAME, name):
        raise InputError("a comment needs a name of one word under typed, such as #vague")
    sign, number = split_sign(points)
    try:
        size = read_points(entry_of(number), out_of) if points else None
    except Unreadable as error:
        raise Unreadable(f"{error} A minus sign before them takes them off.") from None
    return Comment(name, label, str(text), size, bool(sign), out_of, place)


def split_sign(cell: str) -> tuple[str, str]:
    """A comment's minus sign, if it has one, and its number."""
    return ("-", cell[1:].strip()) if cell.startswith(_MINUS) else ("", cell)


def split_points(cell: str) -> tuple[str, tuple[str, ...]]:
    """The number in a cell of points, if any, and the names of the comments that follow it."""
    named = _NAMED.fullmatch(cell)
    if not named or entry_of(cell).problem:
        return cell, ()
    return named[1].strip(" ,;+"), tuple(dict.fromkeys(re.findall(_NAME, named[2].casefold())))


def comments_on(label: str, versions: Versions) -> list[Comment]:
    return [each for (own, _), found in versions.items() if own == label for each in found]


def rule_of(comments: Iterable[Comment]) -> Rule | None:
    """None until one of them carries points."""
    signs = {each.deducts for each in comments if each.points is not None}
    if len(signs) > 1:
        return "mixed"
    return ("deduct" if True in signs else "add") if signs else None


def commented(label: str, names: Sequence[str], versions: Versions, *, has_own_points: bool = False) -> Commented:
    """A comment that is missing may be in a colleague's file that has yet to arrive, so it stops nobody else.

    An entry that `has_own_points` takes only the comments' words.
    """
    given = []
    for name in names:
        found = versions.get((label, name), ())
        if not found:
            return Commented(problem=f"It was given the comment {name}, which no decisions file defines for {label}.")
        if differ(found):
            places = "; ".join(each.place for each in found)
            return Commented(
                problem=f"Versions of the comment {name} disagree ({places}). Change or delete one of them."
            )
        given.append(found[0])
    if has_own_points or not rule_of(given):
        return Commented(None, "\n".join(each.text for each in given if each.text))
    if rule_of(comments_on(label, versions)) == "mixed":
        return Commented(
            problem=f"Some comments on {label} take points off full marks, and others add them up from zero. "
            "Edit them so that all have a minus sign, or none has."
        )
    return Commented(_total(given), "\n".join(filter(None, map(_with_points, given))))


def differ(versions: Sequence[Comment]) -> bool:
    return len({(each.text, each.points, each.deducts) for each in versions}) > 1


def _with_points(comment: Comment) -> str:
    if not comment.points:
        return comment.text
    return f"{comment.text} ({'−' if comment.deducts else '+'}{points_text(comment.points)})".lstrip()


def _total(given: Sequence[Comment]) -> Q:
    most = given[0].out_of
    size = min(most, sum((each.points or Q(0) for each in given), Q(0)))
    return most - size if rule_of(given) == "deduct" else size
