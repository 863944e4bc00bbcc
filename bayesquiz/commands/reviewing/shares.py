"""How the piles of written answers are split, and who has taken which share."""

from pathlib import PurePath

from bayesquiz.commands.reviewing.marker import Marker
from bayesquiz.grader.decisions.model import Cells, SavedRow
from bayesquiz.grader.decisions.shares import SPLIT, Sharing


class Shares:
    """They are kept in the decisions files, so every marker sees the same."""

    def __init__(self, marker: Marker) -> None:
        self._marker = marker

    def _rows(self) -> list[tuple[SavedRow, Sharing]]:
        """The earliest first."""
        standing = self._marker.piles.rows.decisions.standing
        found = [(row, row.meaning) for row in standing if isinstance(row.meaning, Sharing)]
        return sorted(found, key=lambda each: each[0].saved)

    @property
    def count(self) -> int:
        """If two markers split the piles before their drives met, the later split holds."""
        return next((each.of for _, each in reversed(self._rows()) if not each.label), 1)

    def split(self, count: int) -> None:
        with self._marker.writing() as file:
            if count != self.count:
                file.save([Cells("", SPLIT, read_as=str(count))], [row for row, _ in self._rows()])

    def taken_by(self, label: str, number: int) -> list[str]:
        wanted = Sharing(self.count, label, number)
        return list(dict.fromkeys(PurePath(row.file).stem for row, each in self._rows() if each == wanted))

    def take(self, label: str, number: int) -> None:
        """Whoever had it keeps it too, so that a colleague can lend a hand."""
        with self._marker.writing() as file:
            if self._marker.path.stem not in self.taken_by(label, number):
                file.save([Cells("", f"share: {label}", read_as=f"{number} of {self.count}")])
