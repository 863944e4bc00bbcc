"""A set's scanned papers, for a person to look at: each box with its reading, and the pages that they are on."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.marking.marked_class import MarkedClass, Result
from bayesquiz.grader.scans.page import ID, WHOLE_PAGE
from bayesquiz.grader.submissions.model import AWAITED, NO_SCAN

BoxState = Literal["confirmed", "blank", "waiting", "decided"]


class ScannedBox(NamedTuple):
    """One blank of a scanned paper that counts."""

    student: str
    blank: str
    reading: str
    """What the machine read; empty if it read nothing, or does not read this sort of answer."""
    state: BoxState
    """`confirmed` by the machine, `blank` for want of ink, `waiting` for a person, or `decided` by one."""
    text: str
    """What is marked: the reading, or what a person has put in its place."""
    cause: str
    """Why it waits."""
    page: str
    """The id of its page's scan; empty if a marker is to type it from the paper."""
    typed: str
    """What a decision about it has under `typed`, so that it lapses if another scan takes this one's place."""


class WrittenId(NamedTuple):
    """The id on a coded copy: the page that it is on, and what the machine read, however unsure."""

    page: str
    reading: str
    others: tuple[str, ...]
    """What it read instead on the paper's other pages."""


class Scans:
    """The scans behind one marking of a set, as `OpenSet.scans` gives them. Pictures are JPEGs.

    To confirm or correct a box, give its student and blank to `OpenSet.decide`, with `read_as`.
    """

    def __init__(self, marked: MarkedClass) -> None:
        self._marked, self._inbox = marked, marked.inbox

    @cached_property
    def boxes(self) -> list[ScannedBox]:
        """Blank by blank, and then in the roster's order. Those of a missing page are left out."""
        order = {blank.label: at for at, blank in enumerate(self._marked.record.blanks)}
        found = (box for result in self._marked.scored for box in self._boxes(result))
        return sorted(found, key=lambda box: order[box.blank])

    def crop(self, page: str, blank: str) -> bytes:
        """The box with this label on a page, with what is written around it."""
        if not (self._inbox.scans and (picture := self._inbox.scans.picture(page, blank))):
            raise InputError("This set has no such scan.")
        return picture

    def page(self, page: str) -> bytes:
        """The whole page, upright and without its shadows."""
        return self.crop(page, WHOLE_PAGE)

    def heading(self, page: str) -> bytes:
        """The name and id at the top of a coded copy's page; for any other page, the whole of it."""
        return (self._inbox.scans and self._inbox.scans.picture(page, ID)) or self.page(page)

    def pages_of(self, student: str) -> list[str]:
        """The ids of the pages that count for the student with this id, in order, and then their extra sheets."""
        return self._inbox.pages_of(self._inbox.counted.get(student))

    def pages_in(self, source: str) -> list[str]:
        """The ids of the pages behind a `source` that waits for a person, such as a paper whose id is in doubt."""
        return list(self._inbox.pages.get(source, ()))

    def id_on(self, source: str) -> WrittenId | None:
        """The clearest among those pages; None if none of them has a box for one."""
        pages = self._inbox.scans.ids_on(self.pages_in(source)) if self._inbox.scans else []
        readings = tuple(page.student_id.text for page in pages)
        return WrittenId(pages[0].id, readings[0], readings[1:]) if pages else None

    def headings(self, source: str) -> bytes:
        """The name and id on those pages: one under another, if they differ."""
        return self._inbox.scans.headings(self.pages_in(source)) if self._inbox.scans else b""

    def may_be_lost(self, box: ScannedBox) -> bool:
        """Whether it looks empty in a black-and-white scan, so that only the paper itself can show that it is."""
        page = self._inbox.scans.known_page(box.page) if self._inbox.scans and box.page and not box.reading else None
        return bool(page and page.boxes[box.blank].may_be_lost)

    def _boxes(self, result: Result) -> Iterator[ScannedBox]:
        for mark in result.marks:
            label = mark.blank.label
            entry = result.entry(label)
            if entry.scan not in ("", AWAITED) and label not in self._marked.cancelled_blanks:
                state, page = _state(mark, result), "" if entry.scan == NO_SCAN else entry.scan
                cause = mark.note if state == "waiting" else ""
                yield ScannedBox(result.student.id, label, entry.typed, state, mark.typed, cause, page, entry.seen)


def _state(mark: Mark, result: Result) -> BoxState:
    """A box that has been read can still be in review for another reason, such as working that is held."""
    ruling = result.rulings.get(mark.blank.label)
    if ruling and ruling.gives_marks:
        return "decided"
    if mark.verdict == "review":
        return "waiting"
    return "blank" if mark.verdict == "blank" else "confirmed"
