"""Rows whose points were given when their blank or exercise was worth something else."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.decisions.comments import split_points, split_sign
from bayesquiz.grader.decisions.meanings import COMMENT, IN_FILE, label_named
from bayesquiz.grader.decisions.model import Cells, SavedRow
from bayesquiz.grader.decisions.points import read_points
from bayesquiz.grader.decisions.worths import Worths
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.roster.directory import loose_spelling
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.typed import Unreadable


class GivenPoints(NamedTuple):
    """The number in a row's cell of points, with whom it is for and what stands round it."""

    label: str
    receiver: str
    """A student, or a comment."""
    number: str
    sign: str = ""
    comments: tuple[str, ...] = ()

    @classmethod
    def of(cls, cells: Cells, worths: Worths) -> "GivenPoints | None":
        """None if the row gives no number, or names no label."""
        comment = COMMENT.fullmatch(cells.blank)
        sign, number = split_sign(cells.points) if comment else ("", cells.points)
        number, comments = split_points(number)
        if number:
            with suppress(InputError):
                named = comment or IN_FILE.fullmatch(cells.blank)
                label = label_named(named[1] if named else cells.blank, worths)
                return cls(label, loose_spelling(cells.typed if comment else cells.student), number, sign, comments)
        return None

    def key(self, worths: Worths) -> str:
        """It outlasts a trip through a spreadsheet, but not a change of the number. Empty if that is impossible."""
        with suppress(Unreadable):
            number = self.number if "%" in self.number else self.value(max(worths.known(self.label)))
            return f"{self.label}: {self.receiver}: {self.sign}{number}"
        return ""

    def value(self, out_of: Q) -> Q:
        return read_points(entry_of(self.number), out_of)


def at_present_worth(cells: Cells, stated: str, worths: Worths) -> Cells:
    """The row as it would be written today. `stated` is what it has under `out_of`."""
    given = GivenPoints.of(cells, worths) if worths.earlier else None
    if not given or "%" in given.number:
        return cells
    out_of = worths.stated(given.label, stated)
    if out_of is None:
        out_of = worths.noted.get(given.key(worths))
    if out_of is None or out_of == worths[given.label]:
        return cells
    try:
        points = worths.scaled(given.label, given.value(out_of), out_of)
    except Unreadable as error:
        now = points_text(worths[given.label])
        raise Unreadable(f"{error} If they are out of {now}, put that under out_of.") from None
    number = points_text(points) if Q(points_text(points)) == points else str(points)
    return cells._replace(points=" ".join((given.sign + number, *given.comments)))


def to_be_noted(rows: Iterable[SavedRow], before: Worths, after: Worths) -> dict[str, Q]:
    """What the rows that do not say are out of, where that is about to change.

    A number above the old worth was written for the new one.
    """
    noted = {}
    for row in rows:
        given = GivenPoints.of(row.written, before) if row.role != "overruled" else None
        if given and before[given.label] != after[given.label] and before.stated(given.label, row.out_of) is None:
            with suppress(Unreadable):
                given.value(before[given.label])
                noted[given.key(after)] = before[given.label]
    return noted
