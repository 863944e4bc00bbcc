"""A marker's own file. It is the only one that they write, it is replaced whole, and no row ever leaves it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from secrets import token_hex

from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.decisions.meanings import meaning_of
from bayesquiz.grader.decisions.model import COLUMNS, FURTHER_COLUMNS, LONGEST_CELL, Cells, SavedRow
from bayesquiz.grader.decisions.reading import columns_of, decisions_file, is_header
from bayesquiz.grader.decisions.rescaling import GivenPoints
from bayesquiz.grader.decisions.worths import Worths
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import write_whole
from bayesquiz.grader.tables.delimited import csv_bytes
from bayesquiz.grader.typed import Unreadable

_UNDO = "undo"
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_ALL_COLUMNS = (*COLUMNS, *FURTHER_COLUMNS)


class MarkerFile:
    """One change to a marker's own file. Open it, and save it, while the set is locked."""

    def __init__(self, path: Path, worth: Worths, zone: tzinfo = UTC) -> None:
        self._path, self._worth, self._zone = path, worth, zone
        self._now = datetime.now(UTC).isoformat(" ", "milliseconds")
        self._header: list[str] = []
        self._lines: dict[int, list[str]] = {}
        self._added: list[list[str]] = []
        self.rows: list[SavedRow] = []
        found: Sequence[int | None] = [None] * len(_ALL_COLUMNS)
        if path.exists():
            file = decisions_file(path, worth, zone)
            header, *lines = file.tables[0].rows
            if file.tables[0].name or not is_header(header.cells):
                cause = "holds more than a table of decisions, which would be lost; give `marker` another name"
                raise InputError(cause, path, options=["marker"])
            self._header, self.rows, found = list(header.cells), file.rows, columns_of(header, path)
            self._lines = {line.line: line.cells for line in lines if line.cells != header.cells}
        self._columns = {name: self._column(name, at) for name, at in zip(_ALL_COLUMNS, found, strict=True)}

    def _column(self, name: str, at: int | None) -> int:
        if at is None:
            self._header.append(name)
        return len(self._header) - 1 if at is None else at

    def save(self, new: Iterable[Cells], replaced: Iterable[SavedRow] = ()) -> str:
        """Add rows, and set aside others, all or none. Returns the change's name, by which it can be undone.

        A row in this file is withdrawn where it stands. One in another file is overruled by a copy here.
        """
        # The letter keeps a spreadsheet from taking it for a number.
        change = f"c{token_hex(5)}"
        own = {row.line: row for row in self.rows}
        for row in replaced:
            if own.get(row.line) == row:
                self._withdraw(row, change)
            else:
                copy = row.written._replace(blank=f"overruled: {row.written.blank}")
                self._add(copy, change, original=row.change, out_of=row.out_of)
        for cells in map(self._checked, new):
            given = GivenPoints.of(cells, self._worth)
            self._add(cells, change, out_of=points_text(self._worth[given.label]) if given else "")
        self._write()
        return change

    def undo(self, change: str) -> None:
        """Withdraw what a change added, and bring back what it withdrew. Undoing it again does nothing."""
        added = [row for row in self.rows if row.change == change and row.withdrawn_by != _UNDO]
        withdrawn = [row for row in self.rows if row.withdrawn_by == change and row.role == "withdrawn"]
        if any(row.role == "withdrawn" for row in added) or self._was_decided_again(withdrawn, change):
            raise InputError(
                "That cannot be undone, because it has been decided again since. Change the later decision."
            )
        for row in added:
            self._withdraw(row, _UNDO)
        for row in withdrawn:
            self._set(row.line, blank=row.cells.blank, withdrawn="", withdrawn_by="")
        if added or withdrawn:
            self._write()

    def _was_decided_again(self, withdrawn: Sequence[SavedRow], change: str) -> bool:
        topics = {row.cells[:3] for row in withdrawn}
        return any(row.cells[:3] in topics for row in self.rows if row.role == "decision" and row.change != change)

    def _checked(self, cells: Cells) -> Cells:
        """A row that would stop marking is not saved."""
        cells = as_saved(cells)
        try:
            if max(map(len, cells)) > LONGEST_CELL:
                raise InputError(f"it is longer than the limit of {LONGEST_CELL:,} characters")
            meaning_of(cells, "", self._worth, self._zone)
        except (InputError, Unreadable) as error:
            raise InputError(f"The decision was not saved: {error}") from None
        return cells

    def _add(self, cells: Cells, change: str, **further: str) -> None:
        values = {**cells._asdict(), "saved": self._now, "change": change, **further}
        self._added.append(self._filled([], values))

    def _withdraw(self, row: SavedRow, change: str) -> None:
        blank = f"withdrawn: {self._lines[row.line][self._columns['blank']]}"
        self._set(row.line, blank=blank, withdrawn=self._now, withdrawn_by=change)

    def _set(self, line: int, **values: str) -> None:
        self._lines[line] = self._filled(self._lines[line], values)

    def _filled(self, cells: list[str], values: Mapping[str, str]) -> list[str]:
        cells = self._padded(cells).copy()
        for name, value in values.items():
            cells[self._columns[name]] = value
        return cells

    def _padded(self, cells: list[str]) -> list[str]:
        width = len(self._header)
        return cells if len(cells) == width else (cells + [""] * width)[:width]

    def _write(self) -> None:
        rows = map(self._padded, (*self._lines.values(), *self._added))
        write_whole(self._path, csv_bytes(self._header, rows), durable=True)


def as_saved(cells: Iterable[str]) -> Cells:
    """As they will be read back. A student can send half a character, which no file can hold."""
    return Cells(*(_UNWRITABLE.sub("\ufffd", cell).strip() for cell in cells))


def last_change(rows: Iterable[SavedRow]) -> str:
    """Of one marker's rows, the latest change that has not been undone; or nothing."""
    times = []
    for row in rows:
        if row.change and row.role != "withdrawn":
            times.append((row.saved, row.line, row.change))
        elif row.withdrawn_by not in ("", _UNDO):
            times.append((row.withdrawn, row.line, row.withdrawn_by))
    return max(times, default=("", 0, ""))[-1]


def add_decision(path: Path, cells: Sequence[str], worth: Worths, zone: tzinfo = UTC) -> None:
    """Put a row in the file, in place of any there about the same entry."""
    file, new = MarkerFile(path, worth, zone), as_saved(cells)
    file.save([new], [row for row in file.rows if row.role == "decision" and row.cells[:3] == new[:3]])
