"""A marker's work on a set: going through what waits, and deciding."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from bayesquiz.commands.reviewing.by_hand import HandMarking, TypedOut
from bayesquiz.commands.reviewing.choices import check_reading, entry_choices
from bayesquiz.commands.reviewing.comments import Comments
from bayesquiz.commands.reviewing.files import find_file, source_of
from bayesquiz.commands.reviewing.history import History
from bayesquiz.commands.reviewing.marker import Marker
from bayesquiz.commands.reviewing.piles import share_of, typed_cell
from bayesquiz.commands.reviewing.saved_rows import FILE, is_typed_out
from bayesquiz.commands.reviewing.views import (
    ChangedMeanwhile,
    Choice,
    Item,
    Received,
    SavedDecision,
    Settled,
    WrittenQuestion,
)
from bayesquiz.grader.core.rational import standard_fraction
from bayesquiz.grader.decisions.comments import commented, split_points
from bayesquiz.grader.decisions.model import WAYS_TO_COUNT, Cells, SavedRow
from bayesquiz.grader.decisions.points import read_points
from bayesquiz.grader.decisions.writing import MarkerFile, as_saved
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.submissions.candidate import File
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.typed import Unreadable

if TYPE_CHECKING:
    from bayesquiz.commands.open_set import OpenSet

Points = str | float | Fraction | None


class Review(History):
    """One marker's view of a set, as `OpenSet.review` gives it.

    Each change is one write of their own file in the set's `decisions` folder, and returns a name for `undo`.
    """

    def __init__(self, opened: "OpenSet", marker: str) -> None:
        super().__init__(Marker(opened, marker))

    @property
    def items(self) -> list[Item]:
        """All that waits, but for written answers on which no markers disagree. Files come first."""
        return self.marker.files.waiting + self.marker.piles.waiting

    @property
    def questions(self) -> list[WrittenQuestion]:
        """The blanks that are answered in words."""
        piles, found = self.marker.piles, []
        for label, blank in piles.facts.written.items():
            waits = [each.mark.verdict == "review" for each in piles.answers(blank)]
            disputed = sum(len(item.students) for item in piles.waiting if item.blank == label)
            found.append(WrittenQuestion(label, standard_fraction(blank.points), len(waits), sum(waits), disputed))
        return found

    def written(self, blank: str, *, share: int = 1, of: int = 1) -> list[Item]:
        """The answers to one such blank, marked or not. Markers who each take one `share` `of` so many never meet."""
        if blank not in (known := self.marker.piles.facts.written):
            raise InputError(f"{blank!r} is not a written answer in this set{did_you_mean(blank, known)}")
        if not 1 <= share <= of:
            raise InputError(f"`share` must be from 1 to `of`, which is {of}", options=["share", "of"])
        return [item for item in self.marker.piles.written(blank) if of == 1 or share_of(item, of) == share]

    def comments(self, blank: str) -> Comments:
        return Comments(self.marker, self._label(blank))

    def item(self, item_id: str) -> Item:
        """As it is now, even if it has been settled."""
        return self.marker.files.item(item_id) if item_id.startswith("file-") else self.marker.piles.item(item_id)

    def entry(self, student: str, blank: str) -> Item:
        """One student's entry alone, whether or not it waits. `points 2` is the whole of their exercise 2."""
        return self.marker.piles.alone(self.student_id(student), self._label(blank))

    def _label(self, blank: str) -> str:
        if blank not in (known := self.marker.piles.facts.worth):
            raise InputError(f"this set has no blank {blank!r}{did_you_mean(blank, known)}")
        return blank

    def choices(self, item: Item) -> list[Choice]:
        return list(self.marker.files.choices(item) if item.is_file else entry_choices(item, self.marker.piles))

    def decisions_on(self, item: Item) -> list[SavedDecision]:
        """Those that count now, for its first student."""
        rows = self.marker.piles.rows
        shared = [] if item.is_file else rows.for_everyone(item.students[0], item.blank)
        return rows.shown(self._standing(item, item.students[:1]) + shared)

    def files_beside(self, item: Item) -> list[Received]:
        """What a file or row holds, and then all else that its student sent. For a whole table, its rows."""
        return self.marker.files.received(self.marker.files.beside(item))

    def file(self, received: Received) -> File | None:
        """The file that holds it, as it was sent, with its `data` and any `text`; None if it cannot be opened."""
        return find_file(self.marker.opened.submissions, received.file)

    def total(self, blank: str, points: Points = None, comments: Sequence[str] = ()) -> Fraction | None:
        """What these points and comments come to; None if they say nothing of points."""
        piles = self.marker.piles
        number, names = split_points(_points_cell(points, comments))
        earned, _, problem = commented(blank, names, piles.rows.decisions.comments, has_own_points=bool(number))
        if problem:
            raise InputError(problem, options=["comments"])
        try:
            earned = read_points(entry_of(number), piles.facts.worth[self._label(blank)]) if number else earned
        except Unreadable as error:
            raise InputError(str(error), options=["points"]) from None
        return None if earned is None else standard_fraction(earned)

    def settle(
        self,
        item: Item,
        *,
        read_as: str = "",
        points: Points = None,
        comments: Sequence[str] = (),
        note: str = "",
    ) -> str:
        """Decide for all of an item's students at once, in place of whatever any marker had decided about it.

        For a file, `read_as` is its student, `count`, `combine` or `ignore`. Nothing is saved if the item has
        changed since it was fetched. To leave some of its students out, use `item._replace(students=...)`.
        """
        cell = _points_cell(points, comments)
        with self.marker.writing() as file:
            new = list(map(as_saved, self._rows_for(item, read_as.strip(), cell, note.strip())))
            old = self._standing(item, item.students)
            if item.is_file and new[0].read_as.casefold() in WAYS_TO_COUNT:
                old = [row for row in old if not is_typed_out(row)]
            return self._replace(file, item, old, new)

    def mark_by_hand(
        self,
        item: Item,
        student: str,
        *,
        answers: Mapping[str, str] | None = None,
        points: Mapping[str, Points] | None = None,
        copy: str = "",
    ) -> str:
        """Type out a file that cannot be read, such as a photograph. It then counts like any submission of theirs.

        `answers` and `points` are by label; `points 2` is the whole of exercise 2. `copy` is a coded copy's code.
        """
        given = {label: _points_cell(each, ()) for label, each in (points or {}).items()}
        with self.marker.writing() as file:
            if not (item.is_file and self.marker.files.can_be_typed_out(item)):
                raise InputError("Only a file whose answers cannot be read is marked by hand.")
            marking = HandMarking(self.marker.piles, item, self.student_id(student))
            new = list(map(as_saved, marking.rows_for(TypedOut(answers or {}, given, copy))))
            return self._replace(file, item, marking.standing, new)

    def _replace(self, file: MarkerFile, item: Item, old: Sequence[SavedRow], new: Sequence[Cells]) -> str:
        if sorted(row.cells for row in old) == sorted(new):
            return old[0].change
        self._check_unchanged(item)
        return file.save(new, old)

    def settle_each(self, readings: Mapping[Item, str]) -> Settled:
        """Give each item its own `read_as`, all as one change. One that is refused does not hold up the others.

        A reading of handwriting is saved even if it cannot be marked, and its entry then waits as a typed one would.
        """
        new, old, refused = list[Cells](), list[SavedRow](), {}
        with self.marker.writing() as file:
            for item, read_as in readings.items():
                try:
                    self._check_unchanged(item)
                    new += map(as_saved, self._rows_for(item, read_as.strip(), "", "", may_wait=True))
                    old += self._standing(item, item.students)
                except InputError as error:
                    refused[item] = error
            return Settled(file.save(new, old) if new else "", refused)

    def _check_unchanged(self, item: Item) -> None:
        if item.is_file:
            versions = {self.item(item.id).version}
        else:
            versions = {self.marker.piles.version(student, item.blank) for student in item.students}
        if versions - {item.version}:
            raise ChangedMeanwhile("This changed while you were looking, so nothing was saved. Look, and save again.")

    def _rows_for(self, item: Item, read_as: str, points: str, note: str, *, may_wait: bool = False) -> list[Cells]:
        if item.is_file:
            owner = self.marker.files.checked_owner(read_as)
            return [Cells("".join(item.students), item.blank, item.typed, owner, "", note)]
        if not item.students:
            raise InputError("Choose at least one student.")
        if self.total(item.blank, points) is None:
            if read_as:
                check_reading(item, read_as, self.marker.piles, may_wait=may_wait)
            elif item.waits or not note:
                wanted = "`read_as`" if item.kind == "entry" else "a comment that carries some"
                raise InputError(f"Give `points`, or {wanted}.", options=["points", "read_as"])
        results = self.marker.piles.rows.results
        typed = ((each, typed_cell(results[each], item.blank)) for each in map(self.student_id, item.students))
        return [Cells(student, item.blank, text, read_as, points, note) for student, text in typed]

    def _standing(self, item: Item, students: Iterable[str]) -> list[SavedRow]:
        topics = [(FILE, source_of(item))] if item.is_file else [(student, item.blank) for student in students]
        return [row for topic in topics for row in self.marker.piles.rows.about(topic)]


def _points_cell(points: Points, comments: Sequence[str]) -> str:
    return " ".join(["" if points is None else str(points), *comments]).strip()
