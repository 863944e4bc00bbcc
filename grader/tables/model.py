"""A table is rows of text, whatever file it came from."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple, Self

from bayesquiz.grader.errors import InputError

MAX_CELLS = 10_000_000
MAX_CELL_LENGTH = 131_072
MAX_COLUMNS = 2_000
MAX_ROWS = 1_048_576
MAX_UNPACKED_BYTES = 200_000_000
HEADER_WITHIN_ROWS = 30

LONG_CELL = f"has a cell longer than the limit of {MAX_CELL_LENGTH:,} characters"


class Converted(str):
    """What a cell shows when a spreadsheet holds something other than text or a number in it."""

    moment: datetime | timedelta | None
    """The date, or the time of day or duration."""
    parts: str
    """Which of `d`, `m` and `y` a date's format shows."""
    problem: str

    def __new__(cls, text: str, moment: datetime | timedelta | None = None, parts: str = "", problem: str = "") -> Self:
        cell = super().__new__(cls, text)
        cell.moment, cell.parts, cell.problem = moment, parts, problem
        return cell


class Row(NamedTuple):
    """One row of a table, and where it is in its file."""

    line: int
    """The line of a text file, or the row of a worksheet, from 1."""
    cells: list[str]
    """Without surrounding spaces."""
    overflows: bool = False
    """It has more cells than its header, so they may be under the wrong headings."""


class Table(NamedTuple):
    """A CSV file or one worksheet, before any row is known to be its header."""

    name: str
    """The worksheet's name; empty for a text file."""
    rows: list[Row]
    """Empty rows are left out."""
    is_unicode: bool = True

    def encoding_doubts(self, file: str, names: Iterable[str]) -> list[str]:
        """Old code pages cannot be told apart, so the teacher is shown how a name was read."""
        name = None if self.is_unicode else next((name for name in names if not name.isascii()), None)
        remedy = 'If that is wrong, save the file as UTF-8 ("CSV UTF-8" in Excel) and use that'
        return (
            [f"{file} is not Unicode, so it was read as Western European: one name is {name!r}. {remedy}."]
            if name
            else []
        )

    def headed(self, score: Callable[[Sequence[str]], int]) -> tuple[Row, list[Row]] | None:
        """The early row that scores highest as a header, and the rows below, padded to its width."""
        scores = [score(row.cells) for row in self.rows[:HEADER_WITHIN_ROWS]]
        if not any(scores):
            return None
        at = scores.index(max(scores))
        header = self.rows[at]
        width = len(header.cells)
        # Tables pasted one under another repeat their header.
        body = [row for row in self.rows[at + 1 :] if row.cells != header.cells]
        narrowest = max(width, min((len(row.cells) for row in body), default=0))

        def fitted(row: Row) -> Row:
            overflows = len(row.cells) > narrowest or any(row.cells[width:])
            return Row(row.line, row.cells + [""] * (width - len(row.cells)), overflows)

        return header, [row if len(row.cells) == width else fitted(row) for row in body]


def rows_within_limits(rows: Iterable[Row], file: str | Path) -> list[Row]:
    """The rows that hold something, refused once they pass a limit."""
    kept, cells = [], 0
    for row in rows:
        if any(row.cells):
            cells += len(row.cells)
            check_size(cells, len(row.cells), file, row.line)
            kept.append(row)
    return kept


def check_size(cells: int, columns: int, file: str | Path, line: int) -> None:
    """Raise `InputError` if a table that has come this far is past a limit."""
    if columns > MAX_COLUMNS:
        raise InputError(f"has more than the limit of {MAX_COLUMNS:,} columns; delete the unused ones", file, line)
    if line > MAX_ROWS:
        raise InputError(f"has more than the limit of {MAX_ROWS:,} rows; split it into smaller files", file)
    if cells > MAX_CELLS:
        raise InputError(f"has more than the limit of {MAX_CELLS:,} cells; split it into smaller files", file)


def worksheet_table(name: str, rows: Iterable[Row], file: str | Path) -> Table:
    """A worksheet's rows are all one width: a cell far to the right has shifted nothing."""
    kept = rows_within_limits(rows, file)
    width = max((len(row.cells) for row in kept), default=0)
    check_size(width * len(kept), width, file, 0)
    for row in kept:
        if max(map(len, row.cells)) > MAX_CELL_LENGTH:
            raise InputError(LONG_CELL, file, row.line)
        row.cells.extend([""] * (width - len(row.cells)))
    return Table(name, kept)
