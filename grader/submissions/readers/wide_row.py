"""One row of a table that has a column for each blank: its answers, pasted answers, or a marker's points."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.submissions.candidate import Candidate
from bayesquiz.grader.submissions.model import Entry, Expected
from bayesquiz.grader.submissions.readers import answers_json
from bayesquiz.grader.submissions.readers.columns import OVERFLOW
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.tables import Row
from bayesquiz.grader.tables.headers import filled_cells

_SHARE = re.compile(r"[\d.,]+ *(?:/.*|%)")
_NOT_A_MARKERS = (
    "gives points for an exercise, but may have come from a student; if the points are a marker's, move the file "
    f"into the set's {SetFolder.PRIVATE} folder, and otherwise ignore it"
)


@dataclass(frozen=True)
class RowReader:
    """Reads rows, knowing what their table's columns hold."""

    expected: Expected
    place: str
    columns: Mapping[str, Sequence[int]]
    """The columns of each blank, and of each exercise's points, that the table has."""
    points: Mapping[str, str]
    """Those that are for points, each with the most that its heading allows."""
    pasted: Sequence[int]
    """The columns in which some row has a sheet's copied answers."""
    has_one_row: bool
    is_a_markers: bool

    def read(self, row: Row, empty: Candidate) -> Iterator[Candidate]:
        """A candidate for each set of answers in the row, or one that says why it has none."""
        if row.overflows:
            yield empty.with_kind("fault", OVERFLOW)
            return
        texts = filled_cells(row.cells, self.pasted)
        copies = [copy for text in texts for copy in answers_json.find(text, empty, self.expected)]
        for copy in copies:
            # A sheet that the form names as well must be the one in the pasted answers.
            ids = (*empty.sender.ids, *copy.sender.ids, *filter(None, [empty.sender.sheet_owner]))
            yield copy._replace(sender=copy.sender._replace(ids=ids))
        typed = empty._replace(answers=self._answers(row, is_timed=bool(empty.sender.times)))
        if any(entry.typed for label, entry in typed.answers.items() if label in self.points):
            yield self._with_points(typed)
        elif typed.is_answered:
            yield typed
        elif not copies:
            yield self._unanswered(typed, has_text=bool(texts))

    def _answers(self, row: Row, *, is_timed: bool) -> dict[str, Entry]:
        cells = ["" if at in self.pasted and answers_json.MARK in cell else cell for at, cell in enumerate(row.cells)]
        answers = {label: _entry(cells, at) for label, at in self.columns.items()}
        answers |= {label: _as_points(answers[label]) for label in self.points}
        for label in self.points.keys() & set(self.expected.reweighted):
            answers[label] = answers[label]._replace(out_of=self.points[label])
        if self.points and not is_timed:
            # Only the filled cells speak, so that markers who share out the exercises can each fill in a copy.
            return {label: entry for label, entry in answers.items() if entry.typed}
        return answers

    def _with_points(self, typed: Candidate) -> Candidate:
        if not self.is_a_markers:
            return typed.with_kind("fault", _NOT_A_MARKERS)
        return typed._replace(notices=(*typed.notices, f"Points given by hand were taken from {self.place}."))

    def _unanswered(self, typed: Candidate, *, has_text: bool) -> Candidate:
        empty = typed._replace(answers={})
        if has_text:
            return empty.with_kind("fault", "holds text that is not a sheet's copied answers; ask for them again")
        if typed.sender.times and not self.columns:
            return empty.with_kind("fault", "was sent with no answers pasted in")
        if typed.sender.times or (self.has_one_row and self.columns and not self.points):
            return typed
        # A class list waiting to be filled in: that student is missing, not marked zero.
        return empty.with_kind("ignored", "holds no answers")


def _as_points(entry: Entry) -> Entry:
    if not _SHARE.fullmatch(entry.typed):
        return entry
    return entry._replace(problem="this could be a number of points, or a share of them; write the points as a decimal")


def _entry(cells: Sequence[str], columns: Sequence[int]) -> Entry:
    if len(columns) == 1:
        return entry_of(cells[columns[0]])
    given = list(dict.fromkeys(filled_cells(cells, columns))) or [""]
    if len(given) == 1:
        return entry_of(given[0])
    return Entry(" | ".join(given), problem="the table has several columns for this blank, and they differ")
