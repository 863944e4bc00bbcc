"""Which option of a choice a student meant, by its letter or its text."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

from bayesquiz.grader.typed import Unreadable

_LETTERED = re.compile(r"(?:option |answer:? )?[(\[]?([a-z])(?:[)\].:]+ ?(.*)| - (.*))?", re.DOTALL)
_LOOK_ALIKES = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "-"})


class Option(NamedTuple):
    """An option as one student's sheet shows it."""

    text: str
    value: Any
    """The option's name, or its number where a numeric part is offered as a choice."""


def letter(index: int) -> str:
    return ascii_uppercase[index]


def lettered(index: int, option: Option) -> str:
    """What a sheet saves for an option. Letter and text together cannot be mistaken for another option."""
    return f"{letter(index)}) {option.text}"


def simplified(text: str) -> str:
    return " ".join(text.translate(_LOOK_ALIKES).casefold().split()).rstrip(".")


def chosen(typed: str, options: Sequence[Option]) -> Option:
    answer = simplified(typed)
    texts = [simplified(option.text) for option in options]
    meant = {index for index, text in enumerate(texts) if text == answer}
    if match := _LETTERED.fullmatch(answer):
        index, text = ord(match[1]) - ord("a"), match[2] or match[3]
        if index < len(options) and (not text or text == texts[index]):
            meant.add(index)
    if len(meant) == 1:
        return options[meant.pop()]
    if meant:
        raise Unreadable(f'"{typed.strip()}" is the letter of one option and the text of another.')
    raise Unreadable(f'"{typed.strip()[:40]}" is not one option. Give a letter from A to {letter(len(options) - 1)}.')
