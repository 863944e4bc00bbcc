"""`select` and `order`: all the options that apply, and a ranking of them. In a formula each is a list of names."""

import re
from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from copy import copy
from itertools import combinations

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Formula, Value, Vector
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.values import truth
from bayesquiz.grader.kinds.base import Box, Habit, Key, Kind, Meaning, Option
from bayesquiz.grader.kinds.choice import Choice, comparable_text, letter, lettered
from bayesquiz.grader.kinds.structured import Structured
from bayesquiz.grader.typed import Unreadable

_BETWEEN_LETTERS = r"""^\s*c(?=\()|\b(?:and|then|only|just)\b|[-\s,;.<>→&+/()\[\]{}'"]"""
"""It begins with the c of R's `c("A", "B")`."""
_MAYBE_LABELLED = r"\s*\(?[a-z][):](?:[\s,;]|and|[a-z](?![a-z]))*[a-z][\s.]*"
"""In `d) A, C`, the first letter may be the part's own."""
_BETWEEN_TEXTS = (r"[,;]", r"[,;]? then |[,;]? and |[,;]|-?>|[<→]")
"""The second is tried only if the first fails, since an option may have such a word or sign of its own."""
_NONE = r"none(?: of (?:them|these|the above))?(?: (?:apply|applies|(?:is|are) true))?"
_NOT_LETTERS = "Give letters from A to {}, each once at most, with commas between."
_TWO_WAYS = "This can be read in two ways. Give the letters with commas between."
_NOT_ALL = "Give every letter from A to {}, each once."


class NoClearAnswer(ValueError):
    """A draw on which options tie, or all or none apply. It is drawn again, and is no fault of the template."""


class SeveralOptions(Structured):
    """An answer that names several options. Its setting `options` has all their names, in the template's order."""

    needs = ("answer", "options")
    allows = ("mistakes", "shuffle")
    scripts = ("kinds/options",)

    @abstractmethod
    def from_mapping(self, values: dict[str, Value]) -> list[str]:
        """The answer that an author means by giving each option a value."""

    def arranged(self, names: Sequence[str]) -> Vector:
        """The one way in which an answer is held."""
        return Vector(names)

    def compile(self, source: str, compile_with: Callable[[str, Collection[str]], Formula]) -> Formula:
        formula = compile_with(source, ())

        def run(values: Value) -> Value:
            value = formula.run(values)
            names = self._names_in(value)
            return self.arranged(names) if self._are_options(names) else value

        return formula._replace(run=run)

    def _names_in(self, value: Value) -> Sequence[Value]:
        """An author may give a mapping, a list, or one option alone."""
        if type(value) is dict:
            return self.from_mapping(value)
        return value if type(value) is Vector else [value]

    def _are_options(self, names: Sequence[Value]) -> bool:
        return all(name in self.settings["options"] for name in names) and len(set(names)) == len(names)

    def takes(self, value: Value) -> bool:
        return type(value) is Vector and bool(value) and self._are_options(value)

    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        places = [ord(each) - ord("a") for each in re.sub(_BETWEEN_LETTERS, "", text.lower())]
        if all(0 <= at < len(options) for at in places):
            names = [str(options[at].value) for at in places]
        else:
            names = _by_texts(text, options)
        if not names or not self._are_options(names):
            raise Unreadable(_NOT_LETTERS.format(letter(len(options) - 1)))
        if not self.takes(answer := self.arranged(names)):
            raise Unreadable(_NOT_ALL.format(letter(len(options) - 1)))
        return [(answer, None)]

    def script_tables(self) -> object:
        return {
            "between": _BETWEEN_LETTERS,
            "betweenTexts": _BETWEEN_TEXTS,
            "notLetters": _NOT_LETTERS,
            "notAll": _NOT_ALL,
            "twoWays": _TWO_WAYS,
        }

    def places(self, value: Value, options: Sequence[Option]) -> list[int]:
        """Where this sheet has the answer's options."""
        names = [option.value for option in options]
        return [names.index(name) for name in value]

    def _letters(self, value: Value, options: Sequence[Option]) -> list[str]:
        return [letter(at) for at in self.places(value, options)]

    def for_script(self, value: Value, options: Sequence[Option]) -> object:
        return {"letters": self._letters(value, options), "count": len(options)}

    def key(self, value: Value, digits: int, options: Sequence[Option] = ()) -> Key:
        places = self.places(value, options)
        letters = ", ".join(map(letter, places))
        return Key(letters, "", "; ".join(lettered(at, options[at]).removesuffix(".") for at in places), letters)

    def simulate(self, value: Value, habit: Habit, digits: int, options: Sequence[Option], chance: Chance) -> str:
        return self.key(value, digits, options).exact


def _by_texts(text: str, options: Sequence[Option]) -> list[str]:
    """Empty unless each piece is clearly one option."""
    for between in _BETWEEN_TEXTS:
        with suppress(Unreadable):
            return [str(Choice().read(piece, options)[0][0]) for piece in re.split(between, text)]
    return []


class Select(SeveralOptions):
    name = "select"
    box = Box.TICKS
    form = "choose all that apply"
    wanted = "a list of options"

    def from_mapping(self, values: dict[str, Value]) -> list[str]:
        return [name for name, applies in values.items() if truth(applies)]

    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        """`None` ticks nothing, unless it may mean an option such as "None of these"."""
        if re.fullmatch(_NONE, comparable_text(text)) and not any("none" in each.text.lower() for each in options):
            return [(Vector(()), None)]
        if re.fullmatch(_MAYBE_LABELLED, text.lower()):
            raise Unreadable(_TWO_WAYS)
        return super().read(text, options)

    def arranged(self, names: Sequence[str]) -> Vector:
        return Vector(name for name in self.settings["options"] if name in names)

    def places(self, value: Value, options: Sequence[Option]) -> list[int]:
        return sorted(super().places(value, options))

    def share(self, answer: Value, target: Value) -> Q:
        """The share of the right options that are ticked, less the share of the wrong ones. So all earns nothing."""
        right = len(set(answer) & set(target))
        others = len(self.settings["options"]) - len(target)
        return max(Q(0), Q(right, len(target)) - Q(len(answer) - right, others or 1))

    def shows(self, answer: Value, mistake: Value, key: Value) -> bool:
        """A mistake of one option is made by ticking it wrongly, whatever else is ticked."""
        return bool(mistake[0] in answer and mistake[0] not in key if len(mistake) == 1 else answer == mistake)

    def check_key(self, key: Value, options: Sequence[str]) -> None:
        if not self.takes(key) or len(key) == len(options):
            is_a_choice = type(key) is Vector and self._are_options(key)
            raise (NoClearAnswer if is_a_choice else ValueError)(
                "a key of kind `select` must name some of its options, but not all"
            )

    def slip(self, value: Value, chance: Chance) -> Value:
        names = self.settings["options"]
        return self.arranged(list({*value} ^ {names[chance.below(len(names))]})) or value


class Order(SeveralOptions):
    name = "order"
    box = Box.RANKING
    form = "all the letters, in order"
    wanted = "a list of all the options"
    is_by_size = False
    """The key has a number for each option, and so starts with the greatest."""

    def with_key_formula(self, name: str, formula: str) -> Kind:
        kind = copy(self)
        kind.is_by_size = formula.lstrip().startswith("{")
        return kind

    def for_script(self, value: Value, options: Sequence[Option]) -> object:
        return {"letters": self._letters(value, options), "isBySize": self.is_by_size}

    def from_mapping(self, values: dict[str, Value]) -> list[str]:
        if len(set(values.values())) < len(values):
            raise NoClearAnswer("two options tie")
        return sorted(values, key=values.__getitem__, reverse=True)

    def takes(self, value: Value) -> bool:
        return super().takes(value) and len(value) == len(self.settings["options"])

    def share(self, answer: Value, target: Value) -> Q:
        """The share of pairs that are the right way round, less the share that are not."""
        pairs = [1 if answer.index(one) < answer.index(other) else -1 for one, other in combinations(target, 2)]
        return max(Q(0), Q(sum(pairs), len(pairs)))

    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        """`B < C < A` puts the greatest last. With either sign, it may yet be meant from the other end."""
        (written,) = super().read(text, options)
        for option in options:
            text = text.replace(option.text, "") if re.search("[<>]", option.text) else text
        backwards = (Vector(reversed(written[0])), None)
        if self.is_by_size and "<" in text and ">" not in text:
            return [backwards, written]
        return [written, backwards] if re.search("[<>]", text) else [written]

    def check_key(self, key: Value, options: Sequence[str]) -> None:
        if not self.takes(key):
            raise ValueError("a key of kind `order` must name each of its options once")

    def slip(self, value: Value, chance: Chance) -> Value:
        at = chance.below(len(value) - 1)
        return Vector((*value[:at], value[at + 1], value[at], *value[at + 2 :]))
