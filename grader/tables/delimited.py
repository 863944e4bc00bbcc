"""CSV and its relatives. No cell that is written here can become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files import decode, write_whole
from bayesquiz.grader.tables.model import Row, Table, bounded

DELIMITERS = ",;\t|"
SAMPLE_LINES = 40
SAMPLE_WIDTH = 2_000

# Text that already starts with the guard is guarded again, so that reading gives back just what was written.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NEGATIVE = re.compile(r"-[0-9]*\.?[0-9]+(?:/[0-9]+|[eE][-+]?[0-9]+)?")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_QUOTED = re.compile(r'"[^"]*"')


def read_delimited(data: bytes, file: str | Path) -> Table:
    text = decode(data, file).lstrip("\ufeff")
    if "\0" in text:
        raise InputError("is not a table; save it as CSV or xlsx", file)
    return Table("", bounded(_rows(text, file), file))


def _rows(text: str, file: str | Path) -> Iterator[Row]:
    # Strict, because a stray quotation mark would otherwise swallow the rows below it.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=_delimiter(text), skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, [_unguarded(cell) if cell[:1] in "'=" else cell for cell in map(str.strip, cells)])
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            cause = f"has a cell longer than the limit of {csv.field_size_limit():,} characters, or an unclosed quote"
        else:
            cause = 'has a quotation mark (") that does not enclose a whole cell; remove it or close it'
        raise InputError(cause, file, line) from None


def _delimiter(text: str) -> str:
    """The delimiter that splits the most lines into one same number of cells.

    A header has no decimal commas, so it tips the count towards the true delimiter.
    """
    lines = _QUOTED.sub("", text[: SAMPLE_LINES * SAMPLE_WIDTH]).splitlines()
    sample = [line for line in lines if line.strip()][:SAMPLE_LINES]

    def agreement(delimiter: str) -> tuple[int, int, bool]:
        counts = [count for line in sample if (count := line.count(delimiter))]
        return len(counts), max(map(counts.count, counts), default=0), delimiter in ";\t"

    return max(DELIMITERS, key=agreement) if any(mark in line for line in sample for mark in DELIMITERS) else ","


def _unguarded(cell: str) -> str:
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return kept[1] if kept else cell


def _guarded(value: object) -> object:
    if isinstance(value, str) and _FORMULA.match(value) and not _NEGATIVE.fullmatch(value):
        return "'" + value
    return value


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """UTF-8 with a byte-order mark, which Excel needs. `None` is an empty cell."""
    out = io.StringIO(newline="")
    out.write("\ufeff")
    writer = csv.writer(out)
    writer.writerow(map(_guarded, header))
    writer.writerows(map(_guarded, row) for row in rows)
    write_whole(path, out.getvalue().replace("\0", "\ufffd"))
