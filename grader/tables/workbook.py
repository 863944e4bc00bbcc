"""Writing xlsx files of text and numbers.

The XML is written directly: a class's answers run to millions of cells, and the libraries build an object for each.
"""

import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from itertools import chain, islice
from pathlib import Path

from bayesquiz.grader.files.disk import write_whole
from bayesquiz.grader.tables.model import MAX_ROWS

Rows = Iterable[Sequence[object]]

_LONGEST_TEXT = 32_767
_WIDTHS_FROM_ROWS = 200
_NARROWEST, _WIDEST = 10, 60
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
# Style 0 is General, for numbers; 1 is Text (format 49); 2 is bold Text.
_STYLES = (
    f'<styleSheet {_MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>'
    '</fills><borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    '<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
    '<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)


def write_workbook(path: Path, sheets: Mapping[str, tuple[Sequence[str], Rows]]) -> None:
    """Each worksheet's name to its header and rows. Ints and floats are numbers, `None` is empty, all else is Text.

    Whole columns are Text too, so a fraction typed into an empty cell does not become a date.
    """
    from zipfile import ZIP_DEFLATED, ZipFile

    out = io.BytesIO()
    names: list[str] = []
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as archive:

        def add(name: str, pieces: Iterable[str]) -> None:
            with io.TextIOWrapper(archive.open(name, "w"), "utf-8", newline="") as part:
                part.writelines(chain([_XML], pieces))

        for name, (header, rows) in sheets.items():
            for page, page_rows in enumerate(_pages(rows), 1):
                title = re.sub(r"[\[\]:*?/\\']", " ", name)
                names.append(title[:31] if page == 1 else f"{title[:27]} {page}")
                add(f"xl/worksheets/sheet{len(names)}.xml", _worksheet(header, page_rows))
        for name, xml in _package(names).items():
            add(name, [xml])
    write_whole(path, out.getvalue())


def _pages(rows: Rows) -> Iterator[Rows]:
    """Rows past a worksheet's last go on to another."""
    rest = iter(rows)
    yield islice(rest, MAX_ROWS - 1)
    for first in rest:
        yield chain([first], islice(rest, MAX_ROWS - 2))


def _worksheet(header: Sequence[str], rows: Rows) -> Iterator[str]:
    rest = iter(rows)
    first = list(islice(rest, _WIDTHS_FROM_ROWS))
    yield (
        f'<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>'
    )
    for column in range(max(1, len(header))):
        longest = max((len(str(row[column])) for row in (header, *first) if column < len(row)), default=0)
        width = min(max(longest + 3, _NARROWEST), _WIDEST)
        yield f'<col min="{column + 1}" max="{column + 1}" width="{width}" style="1" customWidth="1"/>'
    yield f'</cols><sheetData><row r="1">{"".join(_text_cell(title, 2) for title in header)}</row>'
    for line, row in enumerate(chain(first, rest), 2):
        yield f'<row r="{line}">{"".join(map(_cell, row))}</row>'
    yield "</sheetData></worksheet>"


@lru_cache(maxsize=8192, typed=True)
def _cell(value: object) -> str:
    if value is None or value == "":
        return '<c s="1"/>'
    if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
        return f"<c><v>{value}</v></c>"
    return _text_cell(str(value), 1)


def _text_cell(text: str, style: int) -> str:
    return f'<c s="{style}" t="inlineStr"><is><t xml:space="preserve">{_escaped(text[:_LONGEST_TEXT])}</t></is></c>'


def _escaped(text: str) -> str:
    return escape(_LIKE_AN_ESCAPE.sub("_x005F_", _ILLEGAL.sub("\ufffd", text))).replace("\r", "&#13;")


def _package(names: Sequence[str]) -> dict[str, str]:
    """The parts that say what the workbook holds."""
    parts = [("worksheet", f"worksheets/sheet{number}.xml") for number in range(1, len(names) + 1)]
    parts.append(("styles", "styles.xml"))
    types = "".join(f'<Override PartName="/xl/{part}" ContentType="{_TYPE}.{kind}+xml"/>' for kind, part in parts)
    sheets = "".join(f'<sheet name="{_escaped(name)}" sheetId="{n}" r:id="rId{n}"/>' for n, name in enumerate(names, 1))
    return {
        "[Content_Types].xml": (
            f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            '<Default Extension="xml" ContentType="application/xml"/>'
            f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>{types}</Types>'
        ),
        "_rels/.rels": _relationships([("officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": _relationships(parts),
        "xl/workbook.xml": (
            f'<workbook {_MAIN} xmlns:r="{_RELATIONS}">'
            f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>"
        ),
        "xl/styles.xml": _STYLES,
    }


def _relationships(parts: Sequence[tuple[str, str]]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{part}"/>'
        for number, (kind, part) in enumerate(parts, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'
