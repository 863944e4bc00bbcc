"""`text`: an answer in words, which a person marks. Its key is a model answer."""

from collections.abc import Sequence

from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.kinds.base import Answer, Box, Habit, Key, Kind, Meaning, Option
from bayesquiz.grader.typed import Unreadable

_SIMULATED = ("The data pull the posterior away from the prior.", "With more data, the prior would matter less.")


class Text(Kind):
    name = "text"
    box = Box.WRITING
    allows = ()

    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        raise Unreadable("A written answer, for a person to mark.")

    def recover(self, candidates: Sequence[str]) -> list[str]:
        """Any will do, since a person reads it."""
        return list(candidates[:1])

    def takes(self, value: object) -> bool:
        return False

    def check_key(self, key: object, options: Sequence[str]) -> None:
        """Any prose can be a model answer."""

    def key(self, value: Answer | float, digits: int, options: Sequence[Option] = ()) -> Key:
        return Key(str(value), "", str(value), "see the solutions")

    def simulate(self, value: Answer, habit: Habit, digits: int, options: Sequence[Option], chance: Chance) -> str:
        return _SIMULATED[chance.below(len(_SIMULATED))]
