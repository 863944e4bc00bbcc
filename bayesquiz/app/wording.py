"""The library's notices, as they should read to someone who sees no command, folder or id."""

import os
from collections.abc import Iterable
from contextlib import suppress

from flask import g

from bayesquiz.app.current import course
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.notices import ForCommands, Notice, Part, Sets, Students, some_of

_CALLED_HERE = {"grade": "the Collect page", "one_of": "group of alternatives"}
"""For the commands and fields that messages name in backticks."""


def worded(text: str) -> str:
    """Students are named, sets have their titles, and paths lead from the course's folder."""
    parts = text.parts if isinstance(text, Notice) else (text,)
    shown = "".join(map(_part, parts)).replace(f"{course().path}{os.sep}", "")
    for name, words in _CALLED_HERE.items():
        shown = shown.replace(f"`{name}`", words)
    return shown


def worth_showing(notices: Iterable[str]) -> list[str]:
    """How the class list was read is said on its own page, and not again by everything that reads it."""
    roster = course().readable_roster()
    return [each for each in notices if not (roster and each in roster.notices)]


def _part(part: Part) -> str:
    if isinstance(part, Students):
        names = _names()
        return some_names([names.get(each) or each for each in part.ids])
    if isinstance(part, Sets):
        titles = {held.listed_as: held.label for held in course().sets().values()}
        return some_of([titles.get(name, name) for name in part.names])
    return part.otherwise if isinstance(part, ForCommands) else part


def some_names(names: list[str], most: int = 10) -> str:
    """Names such as “Adjei, Kofi” are kept apart by semicolons."""
    shown = ("; " if any("," in name for name in names) else ", ").join(names[:most])
    return f"{shown} and {len(names) - most} more" if len(names) > most else shown


def _names() -> dict[str, str]:
    names: dict[str, str] = {}
    for held in [g.held] if "held" in g else course().sets().values():
        with suppress(InputError):
            names |= {each.id: each.name for each in held.record.everyone}
    roster = course().readable_roster()
    return {each.id: each.name for each in (roster.students if roster else ())} | names
