"""Reading xlsx, xls and ods files, keeping what tells percents, dates, formulas and errors from plain numbers."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.tables.cells import cell_text, error_cell, formula_cell, unsaved_formula
from bayesquiz.grader.tables.model import (
    LONG_CELL,
    MAX_CELL_LENGTH,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    Row,
    Table,
    check_size,
    worksheet_table,
)
from bayesquiz.grader.tables.opendocument import read_ods

_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F)_")
_VALUE_END = re.compile(rb"</(?:v|is|f)>")
_RUN_BYTES = 20_000
_LONGEST_ESCAPE = len("&#x10FFFF;")


def read_zipped(data: bytes, file: str | Path) -> list[Table]:
    """A table for each worksheet of an xlsx or ods file."""
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            cause = f"unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB; save it as CSV"
            raise InputError(cause, file)
        if "content.xml" in archive.namelist():
            return read_ods(_part(archive, "content.xml", file), file)
        trimmed = _trimmed(archive, file)
    with warnings.catch_warnings(action="ignore"):
        return _read_xlsx(trimmed, file)


def _part(archive: ZipFile, name: str, file: str | Path) -> bytes:
    """A stretch without a tag that is too long for any cell is refused before a parser spends seconds on it."""
    part = archive.read(name)
    stretch = _LONGEST_ESCAPE * MAX_CELL_LENGTH
    for end in range(stretch, len(part) if name.endswith(".xml") else 0, stretch):
        if part.find(b"<", end - stretch, end) < 0:
            raise InputError(LONG_CELL, file)
    return part


def _trimmed(archive: ZipFile, file: str | Path) -> io.BytesIO:
    """Formatting a whole column can store a million empty rows, and openpyxl would visit each."""
    trimmed = io.BytesIO()
    with ZipFile(trimmed, "w") as copy:
        for name in set(archive.namelist()):
            part = _part(archive, name, file)
            if (end := part.rfind(b"</sheetData>")) > 0:
                part = b"".join(_without_empty_runs(part, end))
                check_size(part.count(b"<c"), 0, file, part.count(b"<row"))
            copy.writestr(name, part)
    return trimmed


def _without_empty_runs(worksheet: bytes, end: int) -> Iterator[bytes]:
    """A worksheet's XML, less its long runs of empty rows. Its rows stop at `end`."""
    kept = 0
    start = worksheet.find(b"<row", worksheet.find(b"<sheetData"), end)
    while start > 0:
        value = _VALUE_END.search(worksheet, start, end)
        resume = worksheet.rfind(b"<row", start, value.start()) if value else end
        # A row that does not state its number would move up.
        if not value or worksheet.startswith(b'<row r="', resume):
            yield worksheet[kept:start]
            kept = resume
        start = worksheet.find(b"<row", resume + _RUN_BYTES, end)
    yield worksheet[kept:]


def _read_xlsx(stream: io.BytesIO, file: str | Path) -> list[Table]:
    from openpyxl import load_workbook

    tables = []
    with_results = None
    for worksheet in load_workbook(stream, read_only=True, keep_links=False).worksheets:
        rows, formulas = {}, {}
        for line, cells in _xlsx_rows(worksheet, file):
            rows[line] = Row(line, [_xlsx_text(cell) for cell in cells])
            if columns := [column for column, cell in enumerate(cells) if cell.data_type == "f"]:
                formulas[line] = columns
        if formulas:
            # openpyxl gives either formulas or their results, so results need a second reading.
            with_results = with_results or load_workbook(stream, read_only=True, keep_links=False, data_only=True)
            for line, cells in _xlsx_rows(with_results[worksheet.title], file, keep_empty=True):
                for column in formulas.get(line, ()):
                    formula, result = rows[line].cells[column], cells[column]
                    saved = result.value is not None or result.data_type == "str"
                    text = formula_cell(formula, _xlsx_text(result)) if saved else unsaved_formula(formula)
                    rows[line].cells[column] = text
        tables.append(worksheet_table(worksheet.title, rows.values(), file))
    return tables


def _xlsx_rows(worksheet: Any, file: str | Path, *, keep_empty: bool = False) -> Iterator[tuple[int, Any]]:
    worksheet.reset_dimensions()  # The stated size can be far too large, or too small.
    count = 0
    for line, cells in enumerate(worksheet.iter_rows(), 1):
        if cells or line > MAX_ROWS:
            width = len(cells)
            count += width
            while width and cells[width - 1].value is None and not keep_empty:
                width -= 1
            check_size(count, 0 if keep_empty else width, file, line)
            yield line, cells[:width]


def _xlsx_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return error_cell(value)
    if cell.data_type == "f":
        return value if isinstance(value, str) else getattr(value, "text", None) or "="
    if isinstance(value, str):
        return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), value).strip()
    return cell_text(value, cell.number_format)


def read_xls(data: bytes, file: str | Path) -> list[Table]:
    """A table for each worksheet of an Excel 97 file, whose formulas give only their saved results."""
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return error_cell(xlrd.error_text_from_code[cell.value])
        value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
        if value == "":
            return ""
        number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
        if cell.ctype == xlrd.XL_CELL_DATE:
            value = xlrd.xldate_as_datetime(cell.value, book.datemode)
            if "h" in number_format.lower() and "d" not in number_format.lower():
                value = timedelta(days=cell.value)
        return cell_text(value, number_format)

    def rows(worksheet: Any) -> Iterator[Row]:
        return (Row(line, [text(cell) for cell in cells]) for line, cells in enumerate(worksheet.get_rows(), 1))

    return [worksheet_table(worksheet.name, rows(worksheet), file) for worksheet in book.sheets()]
