"""CSV and its relatives. No cell that is written here can become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import text_and_encoding, write_whole
from bayesquiz.grader.tables.model import LONG_CELL, Row, Table, check_size, rows_within_limits

DELIMITERS = ",;\t|"
SAMPLE_LINES = 40
SAMPLE_WIDTH = 2_000

# Text that already starts with the guard is guarded again, so that reading gives back just what was written.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_FORMULA_STARTS = frozenset("'=+-@\t\r")
_NEGATIVE = re.compile(r"-(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:/[0-9]+|[eE][-+]?[0-9]+)?")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_QUOTED = re.compile(r'"[^"]*"')


def read_delimited(data: bytes, file: str | Path) -> Table:
    """Read a text table, working out its encoding and delimiter."""
    text, encoding = text_and_encoding(data, file)
    text = text.lstrip("\ufeff")
    if "\0" in text:
        raise InputError("is not a table; save it as CSV or xlsx", file)
    delimiter = _delimiter(text)
    # A spreadsheet saves its whole used range, which can end in a million rows of bare delimiters.
    end = text.find("\n", len(text.rstrip(f"{delimiter}\r\n ")))
    text = text[:end] if end >= 0 else text
    check_size(text.count(delimiter), 0, file, text.count("\n"))
    return Table("", rows_within_limits(_rows(text, delimiter, file), file), encoding.startswith("utf"))


def _rows(text: str, delimiter: str, file: str | Path) -> Iterator[Row]:
    # Strict, because a stray quotation mark would otherwise swallow the rows below it.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cells):
                check_size(0, len(cells), file, line)
                yield Row(
                    line, [cell and (_unguarded(cell) if cell[0] in "'=" else cell) for cell in map(str.strip, cells)]
                )
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            cause = f"{LONG_CELL}, or an unclosed quote"
        else:
            cause = 'has a quotation mark (") that does not enclose a whole cell; remove it or close it'
        raise InputError(cause, file, line) from None


def _delimiter(text: str) -> str:
    """The delimiter that is on the most lines in a row, the same number of times.

    Titles and decimals have commas too, but the header between them breaks their run.
    """
    lines = _QUOTED.sub("cell", text[: SAMPLE_LINES * SAMPLE_WIDTH]).splitlines()
    sample = [line for line in lines if line.strip()][:SAMPLE_LINES]

    def evidence(delimiter: str) -> tuple[int, bool]:
        counts = [line.count(delimiter) for line in sample]
        run = max((len(list(lines)) for found, lines in groupby(counts, bool) if found), default=0)
        alike = max((counts.count(count) for count in counts if count), default=0)
        return 2 * run + alike, run > 0 and delimiter in ";\t"

    return max(DELIMITERS, key=evidence)


def _unguarded(cell: str) -> str:
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return kept[1] if kept else cell


def _guarded(value: str) -> str:
    return "'" + value if _FORMULA.match(value) and not _NEGATIVE.fullmatch(value) else value


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """`None` is an empty cell."""
    text = io.StringIO(newline="")
    csv.writer(text).writerows(
        [_guarded(cell) if isinstance(cell, str) and cell[:1] in _FORMULA_STARTS else cell for cell in row]
        for row in chain([header], rows)
    )
    return text.getvalue().replace("\0", "\ufffd")


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8 with a byte-order mark, which Excel needs."""
    return csv_text(header, rows).encode("utf-8-sig", "replace")


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    write_whole(path, csv_bytes(header, rows))
