"""Writing xlsx files of text and numbers."""

import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from bayesquiz.grader.files.disk import write_whole
from bayesquiz.grader.files.xml_text import NOT_IN_XML
from bayesquiz.grader.tables.model import MAX_ROWS

Worksheets = Mapping[str, tuple[Sequence[str], Iterable[Sequence[object]]]]
"""Each worksheet's name to its header and rows. Ints and floats are numbers, bytes are a picture, `None` is no
cell, and all else is Text."""

_WIDTHS_FROM_ROWS = 200
_NARROWEST, _WIDEST = 10, 60
_DIGIT_PIXELS, _LINE_PIXELS = 7, 20
_LARGEST_PICTURE = _WIDEST * _DIGIT_PIXELS - 4, 530
"""In pixels. A row can be little higher."""
_TEXT = {"num_format": 49}


def write_workbook(path: Path, worksheets: Worksheets) -> None:
    """Write `workbook_bytes` to a file, whole or not at all."""
    write_whole(path, workbook_bytes(worksheets))


def workbook_bytes(worksheets: Worksheets) -> bytes:
    """An xlsx file, the same for the same content. Rows past a worksheet's last go on to another."""
    from xlsxwriter import Workbook

    out = io.BytesIO()
    # Each row is written out as the next begins, so a class's answers are never all held as cells.
    book = Workbook(out, {"constant_memory": True})
    book.set_properties({"created": datetime(2000, 1, 1)})
    for name, (header, given) in worksheets.items():
        title, rows = re.sub(r"[\[\]:*?/\\']", " ", name), list(given)
        for page, start in enumerate(range(0, len(rows) or 1, MAX_ROWS - 1), 1):
            page_title = title[:31] if page == 1 else f"{title[:27]} {page}"
            _add_worksheet(book, page_title, header, rows[start : start + MAX_ROWS - 1])
    book.close()
    return out.getvalue()


def _add_worksheet(book: Any, title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    worksheet = book.add_worksheet(title)
    worksheet.freeze_panes(1, 0)
    general, text, bold = book.add_format(), book.add_format(_TEXT), book.add_format(_TEXT | {"bold": True})
    # Beside a picture, a row has the height for all of a long text.
    wrapped = book.add_format(_TEXT | {"text_wrap": True, "valign": "top"})
    for column, heading in enumerate(header):
        pixels = _column_pixels([row[column] for row in (header, *rows[:_WIDTHS_FROM_ROWS]) if column < len(row)])
        # Whole columns are Text, so a fraction typed into an empty cell does not become a date.
        # A format for each keeps alike columns from merging into a range, of which openpyxl sees only the first.
        worksheet.set_column_pixels(column, column, pixels, book.add_format(_TEXT))
        worksheet.write_string(0, column, _for_xml(heading), bold)
    for line, row in enumerate(rows, 1):
        own = wrapped if bytes in map(type, row) else text
        for column, value in enumerate(row):
            if value is None:
                continue
            if not isinstance(value, str) and _is_number(value):
                worksheet.write_number(line, column, value, general)
            elif isinstance(value, bytes):
                _add_picture(worksheet, line, column, value, _text_pixels(row))
            elif value == "":
                worksheet.write_blank(line, column, None, own)
            else:
                # Unlike `write`, this never makes a formula, a link or a number of the text.
                worksheet.write_string(line, column, _for_xml(str(value)), own)


def _column_pixels(cells: Sequence[object]) -> int:
    longest = max(_WIDEST if isinstance(cell, bytes) else len(str(cell)) for cell in cells)
    return _DIGIT_PIXELS * min(max(longest + 3, _NARROWEST), _WIDEST)


def _text_pixels(row: Sequence[object]) -> int:
    """How high its longest text is in the widest column, as far as a row can be."""
    paragraphs = (cell.split("\n") for cell in row if isinstance(cell, str))
    lines = max((sum(len(each) // (_WIDEST - 5) + 1 for each in cell) for cell in paragraphs), default=1)
    return min(lines * _LINE_PIXELS, _LARGEST_PICTURE[1])


def _add_picture(worksheet: Any, line: int, column: int, jpeg: bytes, least_height: int) -> None:
    """Made small enough for its cell, which also keeps the file small. It moves with the cell when rows are sorted."""
    from PIL import Image

    picture, saved = Image.open(io.BytesIO(jpeg)), io.BytesIO(jpeg)
    if picture.width > _LARGEST_PICTURE[0] or picture.height > _LARGEST_PICTURE[1]:
        picture.thumbnail(_LARGEST_PICTURE)
        picture.save(saved := io.BytesIO(), "JPEG")
    worksheet.set_row_pixels(line, max(picture.height + 4, least_height))
    options = {"image_data": saved, "x_offset": 2, "y_offset": 2, "object_position": 1, "description": "A scan"}
    worksheet.insert_image(line, column, "scan.jpg", options)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def _for_xml(text: str) -> str:
    return text if text.isprintable() else NOT_IN_XML.sub("\ufffd", text)
