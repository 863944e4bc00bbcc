"""Reading decisions files. Anything unclear stops the run, since marking without a decision would give wrong marks."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, tzinfo
from functools import lru_cache
from pathlib import Path

from bayesquiz.grader.decisions.meanings import meaning_of
from bayesquiz.grader.decisions.model import COLUMNS, FURTHER_COLUMNS, HELP_WORKSHEET, Cells, Decisions, SavedRow
from bayesquiz.grader.decisions.rescaling import at_present_worth
from bayesquiz.grader.decisions.worths import Worths
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import read_bytes
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import bare_words
from bayesquiz.grader.tables.reading import parse_table
from bayesquiz.grader.typed import Unreadable

_SUFFIXES = (".xlsx", ".csv", ".tsv", ".xls", ".ods")
_HEADINGS = [bare_words(column) for column in (*COLUMNS, *FURTHER_COLUMNS)]
_SET_ASIDE = re.compile(r"(?:(withdrawn):\s*)?(?:(overruled):\s*)?(.*)", re.IGNORECASE | re.DOTALL)


def read_decisions(folder: Path, worth: Worths, zone: tzinfo = UTC) -> Decisions:
    """Read every decisions file in a folder. `worth` gives the points under each label; times are in `zone`."""
    decisions, rows = Decisions(), []
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.name.startswith((".", "~$")):
            continue
        if path.suffix.lower() in _SUFFIXES and not path.is_dir():
            file = decisions_file(path, worth, zone)
            rows += file.rows
            decisions.notices += file.notices
        else:
            text = f"{path} was not read: decisions are xlsx or CSV files, directly in {folder}."
            decisions.notices.append(Notice("decision", text))
    decisions.add_rows(rows)
    return decisions


def read_file(path: Path, worth: Worths, zone: tzinfo = UTC) -> Decisions:
    """Read the decisions on every worksheet of one file."""
    file = decisions_file(path, worth, zone)
    decisions = Decisions(notices=list(file.notices))
    decisions.add_rows(file.rows)
    return decisions


class DecisionsFile:
    """One file as it was last read. A marker's own is read again after every decision, and has gained but a row."""

    def __init__(self, path: Path, worth: Worths, zone: tzinfo) -> None:
        self._path, self._worth, self._zone = path, worth, zone
        self._data: bytes | None = None
        self._known: dict[tuple[object, ...], SavedRow | None] = {}
        self.tables: list[Table] = []
        self.rows: list[SavedRow] = []
        self.notices: list[Notice] = []

    def updated(self) -> "DecisionsFile":
        """Itself, if the file still holds the same bytes."""
        data = read_bytes(self._path)
        if data == self._data:
            return self
        new = DecisionsFile(self._path, self._worth, self._zone)
        new._read(data, self._known)
        return new

    def _read(self, data: bytes, known: Mapping[tuple[object, ...], SavedRow | None]) -> None:
        path, self._data = self._path, data
        self.tables = [table for table in parse_table(data, path) if table.rows and table.name != HELP_WORKSHEET]
        found = [(table, table.headed(is_header)) for table in self.tables]
        if not any(headed for _, headed in found):
            cause = f"has no header with the columns {', '.join(COLUMNS)}; restore it, or move it out of this folder"
            raise InputError(cause, path)
        for table, headed in found:
            if not headed:
                text = f"{path.name}: the worksheet {table.name!r} has no header of decisions."
                self.notices.append(Notice("decision", text))
                continue
            columns = columns_of(headed[0], path)
            worksheet = f" [{table.name}]" if len(self.tables) > 1 else ""
            for row in headed[1]:
                # A worksheet's cell is more than its text, so only a text file's rows are recognised.
                key = (table.name, columns, row.line, row.overflows, *row.cells)
                saved = known[key] if not table.name and key in known else self._row(row, columns, worksheet)
                self._known[key] = saved
                if saved:
                    self.rows.append(saved)

    def _row(self, row: Row, columns: Sequence[int | None], worksheet: str) -> SavedRow | None:
        try:
            if row.overflows:
                raise InputError("has more cells than the header; put quotation marks round any that hold a comma")
            cells = ["" if column is None else row.cells[column] for column in columns]
            return self._saved(cells, row.line, f"{self._path.name}{worksheet} row {row.line}")
        except (InputError, Unreadable) as error:
            raise InputError(str(error), f"{self._path}{worksheet}", row.line) from None

    def _saved(self, texts: Sequence[str], line: int, place: str) -> SavedRow | None:
        written, further = Cells(*texts[: len(COLUMNS)]), texts[len(COLUMNS) :]
        prefixed = _SET_ASIDE.fullmatch(written.blank)
        if not prefixed or not (prefixed[1] or prefixed[2]):
            cells = at_present_worth(written, further[0], self._worth)
            meaning = meaning_of(cells, place, self._worth, self._zone)
            return meaning and SavedRow(cells, written, meaning, "decision", self._path.name, line, place, *further)
        cells = written = written._replace(blank=prefixed[3])
        meaning = None
        # What no longer counts must not stop the run, even if the quiz has changed under it.
        with suppress(InputError, Unreadable):
            cells = at_present_worth(written, further[0], self._worth)
            meaning = None if prefixed[2] else meaning_of(cells, place, self._worth, self._zone)
        return SavedRow(
            cells, written, meaning, "withdrawn" if prefixed[1] else "overruled", self._path.name, line, place, *further
        )


def decisions_file(path: Path, worth: Worths, zone: tzinfo) -> DecisionsFile:
    """A file as it is now."""
    last = _last_reading(path, worth, zone)
    last[0] = file = last[0].updated()
    return file


@lru_cache(maxsize=64)
def _last_reading(path: Path, worth: Worths, zone: tzinfo) -> list[DecisionsFile]:
    return [DecisionsFile(path, worth, zone)]


def columns_of(header: Row, path: Path) -> tuple[int | None, ...]:
    """Where each of `COLUMNS` is, and then each of `FURTHER_COLUMNS`."""
    headings = [bare_words(cell) for cell in header.cells]
    if twice := [column for column, name in zip(COLUMNS, _HEADINGS, strict=False) if headings.count(name) > 1]:
        raise InputError(f"has two columns headed {twice[0]}; keep one", path, header.line)
    return tuple(headings.index(name) if name in headings else None for name in _HEADINGS)


def is_header(cells: Sequence[str]) -> int:
    """Only `note` may be left out: a column under a misspelled heading would be lost."""
    return set(_HEADINGS[: len(COLUMNS) - 1]) <= {bare_words(cell[:20]) for cell in cells}
