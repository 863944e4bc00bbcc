"""`choice`: one of a few options, given by its letter or its text. A numeric part can be offered this way too."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from bayesquiz.grader.core.rounding import as_rational
from bayesquiz.grader.errors import did_you_mean
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.kinds.base import Answer, Box, Habit, Key, Kind, Meaning, Option
from bayesquiz.grader.typed import Unreadable

_LONGEST_BY_EYE = 18
_LETTERED = re.compile(r"(?:option |answer:? )?[(\[]?([a-z])(?:[)\].:]+ ?(.*)| - (.*))?", re.DOTALL)
_LOOK_ALIKES = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "-"})


class Choice(Kind):
    name = "choice"
    box = Box.OPTIONS
    wanted = "an option"
    needs = ("answer", "options")
    allows = ("mistakes", "shuffle")

    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        return [(_option_meant(text, options).value, None)]

    def takes(self, value: object) -> bool:
        return type(value) is str

    def check_key(self, key: object, options: Sequence[str]) -> None:
        if key not in options:
            raise ValueError(f"{str(key)!r} is not one of its options{did_you_mean(str(key), options)}")

    def key(self, value: Answer | float, digits: int, options: Sequence[Option] = ()) -> Key:
        """Empty if a corrected key is not among the options that were handed out."""
        wanted = value if isinstance(value, str) else as_rational(value)
        text = next((lettered(at, option) for at, option in enumerate(options) if option.value == wanted), "")
        return Key(text, "", text, text if len(text) <= _LONGEST_BY_EYE else text.partition(")")[0])

    def simulate(self, value: Answer, habit: Habit, digits: int, options: Sequence[Option], chance: Chance) -> str:
        guess = chance.below(len(options))
        return self.key(value, digits, options).exact or lettered(guess, options[guess])


def letter(index: int) -> str:
    return ascii_uppercase[index]


def lettered(index: int, option: Option) -> str:
    """What a sheet saves for an option. Letter and text together cannot be mistaken for another option."""
    return f"{letter(index)}) {option.text}"


def comparable_text(text: str) -> str:
    return " ".join(text.translate(_LOOK_ALIKES).casefold().split()).rstrip(".")


def _option_meant(typed: str, options: Sequence[Option]) -> Option:
    answer = comparable_text(typed)
    texts = [comparable_text(option.text) for option in options]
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
