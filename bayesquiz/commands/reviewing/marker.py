"""One marker's hold on an open set: what they see now, and their own file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from bayesquiz.commands.reviewing.files import Files
from bayesquiz.commands.reviewing.piles import Piles, SetFacts
from bayesquiz.commands.reviewing.quick_look import QuickLook
from bayesquiz.grader.decisions.writing import MarkerFile

if TYPE_CHECKING:
    from bayesquiz.commands.open_set import OpenSet

_LATEST: "WeakKeyDictionary[OpenSet, tuple[Piles, Files, QuickLook]]" = WeakKeyDictionary()
"""Markers who share an open set share its piles too."""


class Marker:
    """Someone who decides about a set. They write no file but their own."""

    def __init__(self, opened: "OpenSet", name: str) -> None:
        self.opened = opened
        path = opened.folder.decisions_of(name)
        # Ana and ana are one file on most computers, so they are on all.
        same = (each for each in sorted(path.parent.glob("*")) if each.name.casefold() == path.name.casefold())
        self.path = next(same, path)

    @property
    def piles(self) -> Piles:
        return self._now()[0]

    @property
    def files(self) -> Files:
        return self._now()[1]

    @property
    def quick_look(self) -> QuickLook:
        return self._now()[2]

    def _now(self) -> tuple[Piles, Files, QuickLook]:
        marking, last = self.opened.marking, _LATEST.get(self.opened)
        if not last or last[0].marking is not marking:
            problem_set = self.opened.problem_set
            is_same_set = last and last[0].facts.problem_set is problem_set
            piles = Piles(marking, last[0].facts if last and is_same_set else SetFacts(problem_set))
            files = Files(piles)
            last = _LATEST[self.opened] = piles, files, QuickLook(piles, files)
        return last

    @contextmanager
    def writing(self) -> Iterator[MarkerFile]:
        with self.opened.changing_decisions():
            yield MarkerFile(self.path, self.piles.facts.worth, self.opened.problem_set.record.quiz.zone)
