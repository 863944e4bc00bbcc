"""Handwriting that needs only to be read: the ids and short answers that a person can confirm many at a time."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from bayesquiz.commands.reviewing.files import Files, source_of
from bayesquiz.commands.reviewing.piles import Piles, entry_id
from bayesquiz.commands.reviewing.saved_rows import entry_in
from bayesquiz.commands.reviewing.views import Item
from bayesquiz.commands.scans import ScannedBox, Scans
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.scans.page import ID

_READ_BY_MACHINE = (Box.LINE, Box.OPTIONS, Box.TICKS)


class Look(NamedTuple):
    """One box to compare with its reading. Looks sort into the order in which they should be settled."""

    place: int
    """Its blank's, in the set. Ids come before any, and later blanks may follow through from earlier ones."""
    is_doubtful: bool
    reading: str
    id: str
    """Of its item."""
    blank: str
    """A label, or `id`."""
    page: str
    doubt: str = ""
    student: str = ""

    @property
    def is_id(self) -> bool:
        return self.blank == ID


class QuickLook:
    """The looks of one marking. None of them says anything of a key."""

    def __init__(self, piles: Piles, files: Files) -> None:
        self._piles, self._files = piles, files
        self.scans = Scans(piles.marking.marked)
        blanks = piles.facts.problem_set.record.blanks
        self._places = {blank.label: at for at, blank in enumerate(blanks) if blank.kind.box in _READ_BY_MACHINE}

    @cached_property
    def waiting(self) -> list[Look]:
        if not self._piles.marking.marked.inbox.pages:
            return []
        boxes = (box for box in self._boxes if box.state == "waiting" and self._needs_only_reading(box))
        return sorted([*self._ids(), *map(self._look, boxes)])

    @cached_property
    def by_machine(self) -> list[Look]:
        """Those that it confirmed or found empty, shuffled, in an order that stays as others are settled."""
        looks = (self._look(box) for box in self._boxes if box.state in ("confirmed", "blank"))
        return sorted(looks, key=lambda look: look.id.partition("-")[2])

    def has(self, item_id: str) -> bool:
        """Whether that item is among those that wait."""
        return item_id in self._waiting_ids

    @cached_property
    def _waiting_ids(self) -> set[str]:
        return {look.id for look in self.waiting}

    def item(self, look: Look) -> Item:
        return self._files.item(look.id) if look.is_id else self._piles.alone(look.student, look.blank)

    @cached_property
    def _boxes(self) -> list[ScannedBox]:
        return [box for box in self.scans.boxes if box.page and box.blank in self._places]

    def _needs_only_reading(self, box: ScannedBox) -> bool:
        """Not one on which markers disagree, say."""
        placed = self._piles.placed(box.student, box.blank)
        return bool(placed and self._piles.kind(placed) == "entry")

    def _look(self, box: ScannedBox) -> Look:
        doubt = entry_in(self._piles.rows.results[box.student], box.blank).problem
        reading = "blank" if box.state == "blank" else box.reading
        facts = entry_id(box.student, box.blank), box.blank, box.page, doubt, box.student
        return Look(self._places[box.blank], bool(doubt), reading, *facts)

    def _ids(self) -> Iterator[Look]:
        for item in self._files.waiting:
            if item.kind == "file" and not item.students and (found := self.scans.id_on(source_of(item))):
                yield Look(-1, True, found.reading, item.id, ID, found.page, item.cause)
