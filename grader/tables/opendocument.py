"""Reading ods worksheets, whose cells state both their value and what they show."""

import io
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from bayesquiz.grader.tables.cells import cell_text, error_cell, formula_cell, unsaved_formula
from bayesquiz.grader.tables.model import Row, Table, check_size, worksheet_table

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_ROW_END = b"</table:table-row>"
_HOLDS_SOMETHING = (b"<text:", b"value-type=", b"formula=")
_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")


def read_ods(content: bytes, file: str | Path) -> list[Table]:
    """A table for each worksheet in an ods file's `content.xml`."""
    tables: list[Table] = []
    rows: list[Row] = []
    line, count = 1, 0
    for _, element in iterparse(io.BytesIO(b"".join(_without_empty_ends(content, file)))):
        if element.tag == f"{_TABLE}table-row":
            repeats = _repeats(element, "rows")
            if cells := _cells(element, file, line):
                count += repeats * len(cells)
                check_size(count, len(cells), file, line + repeats - 1)
                rows += [Row(line + repeat, cells.copy()) for repeat in range(repeats)]
            line += repeats
            element.clear()
        elif element.tag == f"{_TABLE}table":
            tables.append(worksheet_table(element.get(f"{_TABLE}name", ""), rows, file))
            rows, line = [], 1
    return tables


def _without_empty_ends(content: bytes, file: str | Path) -> Iterator[bytes]:
    """The XML, less the empty rows that end each worksheet. Formatting a whole column can leave a million."""
    start = 0
    while (end := content.find(b"</table:table>", start + 1)) > 0:
        last_value = max(start, *(content.rfind(mark, start, end) for mark in _HOLDS_SOMETHING))
        cut, resume = content.find(_ROW_END, last_value, end), content.rfind(_ROW_END, start, end)
        # Rows may be in groups, whose tags must stay in pairs.
        if cut < 0 or any(content.find(group, cut, resume) > 0 for group in (b"-group", b"-rows>")):
            cut = resume = end
        check_size(content.count(b"<table:table-cell", start, cut), 0, file, content.count(_ROW_END, start, cut))
        yield content[start:cut] + content[resume:end]
        start = end
    yield content[start:]


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _cells(row: Element, file: str | Path, line: int) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in row:
        repeats = _repeats(cell, "columns")
        if text := _text(cell):
            check_size(0, column + repeats, file, line)
            cells += [""] * (column - len(cells)) + [text] * repeats
        column += repeats
    return cells


def _text(cell: Element) -> str:
    shown = "\n".join("".join(_words(paragraph)) for paragraph in cell.iterfind(f"{_TEXT}p")).strip()
    if cell.get(f"{_CALC}value-type") == "error":
        return error_cell(shown)
    kind = cell.get(f"{_OFFICE}value-type")
    value = _value(cell, kind, shown)
    if formula := cell.get(f"{_TABLE}formula", "").removeprefix("of:"):
        return formula_cell(formula, value) if kind or len(cell) else unsaved_formula(formula)
    return value


def _value(cell: Element, kind: str | None, shown: str) -> str:
    if kind in ("float", "currency", "percentage"):
        padded = "0" * len(shown) if shown.isdigit() else ""
        number_format = "%" if kind == "percentage" else "?/?" if "/" in shown else padded
        return cell_text(float(cell.attrib[f"{_OFFICE}value"]), number_format)
    if kind == "date":
        return cell_text(datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"]))
    if kind == "time" and (match := _DURATION.fullmatch(cell.attrib[f"{_OFFICE}time-value"])):
        return cell_text(timedelta(hours=int(match[1]), minutes=int(match[2]), seconds=float(match[3])))
    return shown


def _words(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
            yield " "
        yield from _words(child)
        yield child.tail or ""
