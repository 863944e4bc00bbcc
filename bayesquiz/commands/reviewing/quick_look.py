"""Handwriting that needs only to be read: the ids and short answers that a person can confirm many at a time."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from bayesquiz.commands.reviewing.files import Files, source_of
from bayesquiz.commands.reviewing.piles import Piles, entry_id
from bayesquiz.commands.reviewing.views import Item
from bayesquiz.commands.scans import ScannedBox, Scans
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.marking.rulings import Ruling
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.scans.page import ID


class Stage(IntEnum):
    """The sorts of look, in the order in which they are taken. A screen has only one sort."""

    IDS = auto()
    ON_PAPER = auto()
    """Boxes that a black-and-white scan shows empty. They are checked against the papers, one paper at a time."""
    NUMBERS = auto()
    CHOICES = auto()
    DOUBTFUL = auto()


_STAGES = {Box.LINE: Stage.NUMBERS, Box.OPTIONS: Stage.CHOICES, Box.TICKS: Stage.CHOICES}
"""For the boxes that the machine reads."""


class Look(NamedTuple):
    """One box to compare with its reading. Looks sort into the order in which they should be settled."""

    stage: Stage
    paper: str
    """The student whose paper must be in hand; empty if the picture is enough."""
    place: int
    """Its blank's, in the set. Later blanks may follow through from earlier ones."""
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
        return self.stage is Stage.IDS

    @property
    def is_doubtful(self) -> bool:
        return self.stage in (Stage.IDS, Stage.DOUBTFUL)


class QuickLook:
    """The looks of one marking. None of them says anything of a key."""

    def __init__(self, piles: Piles, files: Files) -> None:
        self._piles, self._files = piles, files
        self.scans = Scans(piles.marking.marked)
        blanks = piles.facts.problem_set.record.blanks
        self._places = {blank.label: at for at, blank in enumerate(blanks)}
        self._stages = {blank.label: _STAGES[blank.kind.box] for blank in blanks if blank.kind.box in _STAGES}

    @cached_property
    def waiting(self) -> list[Look]:
        if not self._piles.marking.marked.inbox.pages:
            return []
        boxes = (box for box in self.scans.boxes if box.state == "waiting" and self._needs_only_reading(box))
        return sorted([*self._ids(), *filter(None, map(self._look, boxes))])

    @cached_property
    def by_machine(self) -> list[Look]:
        """Those that it confirmed or found empty, shuffled, in an order that stays as others are settled."""
        looks = filter(None, (self._look(box) for box in self.scans.boxes if box.state in ("confirmed", "blank")))
        return sorted(looks, key=lambda look: look.id.partition("-")[2])

    def has(self, item_id: str) -> bool:
        """Whether that item is among those that wait."""
        return item_id in self._waiting_ids

    @cached_property
    def _waiting_ids(self) -> set[str]:
        return {look.id for look in self.waiting}

    def item(self, look: Look) -> Item:
        return self._files.item(look.id) if look.is_id else self._piles.alone(look.student, look.blank)

    def picture(self, look: Look) -> bytes:
        return self.scans.headings(source_of(self.item(look))) if look.is_id else self.scans.crop(look.page, look.blank)

    def taken_ids(self, given: Mapping[str, str]) -> dict[str, Student]:
        """Of these texts for ids, by look, those that would give a student a second paper."""
        students = {look: found for look, text in given.items() if (found := self._piles.rows.directory.find(text))}
        counts = Counter(student.id for student in students.values())
        return {look: each for look, each in students.items() if counts[each.id] > 1 or self.scans.pages_of(each.id)}

    def _needs_only_reading(self, box: ScannedBox) -> bool:
        """Not one on which markers disagree, say."""
        placed = self._piles.placed(box.student, box.blank)
        return bool(placed and self._piles.kind(placed) in ("entry", "written"))

    def _look(self, box: ScannedBox) -> Look | None:
        """None if there is no picture, or it is of more than a number or a tick."""
        result = self._piles.rows.results[box.student]
        doubt = result.entry(box.blank).problem or result.rulings.get(box.blank, Ruling()).look_again
        facts = entry_id(box.student, box.blank), box.blank, box.page, doubt, box.student
        if doubt and self.scans.may_be_lost(box):
            return Look(Stage.ON_PAPER, box.student, self._places[box.blank], "blank", *facts)
        if not (box.page and box.blank in self._stages):
            return None
        stage, reading = Stage.DOUBTFUL if doubt else self._stages[box.blank], box.reading
        return Look(stage, "", self._places[box.blank], "blank" if box.state == "blank" else reading, *facts)

    def _ids(self) -> Iterator[Look]:
        """A reading that two papers have, or that a paper's pages differ on, is not offered: Enter would take it."""
        items = (item for item in self._files.waiting if item.kind == "file" and not item.students)
        found = {item: written for item in items if (written := self.scans.id_on(source_of(item)))}
        taken = self.taken_ids({item.id: written.reading for item, written in found.items()})
        for item, written in found.items():
            reading = "" if item.id in taken or written.others else written.reading
            yield Look(Stage.IDS, "", 0, reading, item.id, ID, written.page, item.cause)
