"""How far the app has got with long work, for a page that is waiting to ask."""

from threading import get_ident
from typing import NamedTuple


class Step(NamedTuple):
    name: str
    done: int
    total: int


class Activity:
    """The step that each request in hand last reported."""

    def __init__(self) -> None:
        self._steps: dict[int, Step] = {}

    def report(self, name: str, done: int, total: int) -> None:
        """Give this to the public functions as their `progress`."""
        self._steps[get_ident()] = Step(name, done, total)

    def finish(self, _: BaseException | None = None) -> None:
        self._steps.pop(get_ident(), None)

    @property
    def steps(self) -> list[Step]:
        return list(self._steps.copy().values())
