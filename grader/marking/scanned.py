"""The rule for handwriting: the machine may confirm a mark, and never takes one away."""

from collections.abc import Callable, Mapping

from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.submissions.model import AWAITED, Entry

_UNCONFIRMED = "As it was read from the scan, it does not earn full marks. Say what the box holds."


def confirmed_marks(entries: Mapping[str, Entry], mark: Callable[[Mapping[str, Entry]], list[Mark]]) -> list[Mark]:
    """The marks, with every reading of a scan that earns less than full marks left for a person.

    Nothing follows through from such a reading, which may in turn leave later readings short.
    """
    while True:
        marks = mark(entries)
        unconfirmed = {
            each.blank.label: entry._replace(problem=_UNCONFIRMED)
            for each in marks
            if (entry := entries.get(each.blank.label)) and entry.scan and entry.typed and not entry.problem
            if each.verdict not in ("right", "carried") or each.points < each.blank.points
        }
        if not unconfirmed:
            return marks
        entries = {**entries, **unconfirmed}


def awaits_its_page(mark: Mark, entry: Entry) -> bool:
    """Whether it waits only because its page is missing or in doubt, which is one item for the whole page."""
    return entry.scan == AWAITED and mark.note == entry.problem
