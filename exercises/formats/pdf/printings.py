"""Putting on record where each sheet's boxes fell, and giving its pages the codes that lead back to that."""

import math
import re
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from bayesquiz.exercises.formats.pdf.corner_codes import with_codes
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import Record, Sheet, save_record
from bayesquiz.grader.scans.codes import PageCode, first_code, printing_number, set_number
from bayesquiz.grader.scans.layout import Area, Layout, Printing

_REPORT = re.compile(rb"bayesquiz-boxes ([^!]*)!")
"""What `report-boxes` in paper.typ leaves in the file's description. Asking Typst would lay the sheet out again."""
_SPARES = 0.05


class NumberedPaper(NamedTuple):
    """One paper in the printer's file."""

    sheet: Sheet
    serial: int


class Printings:
    """The record's printings, and those that this run adds."""

    def __init__(self, record: Record) -> None:
        self._record, self._is_saved = record, True
        self._printings, self._layouts = dict(record.printings), dict(record.layouts)
        self._reported: dict[bytes, str] = {}

    def is_recorded(self, sheet: Sheet, pdf: bytes) -> bool:
        """Whether a scan of this file would be taken for this sheet."""
        printing = self._printings.get(code.printing) if (code := first_code(pdf)) else None
        return printing is not None and (printing.owner, printing.fingerprint) == (sheet.owner, sheet.fingerprint)

    def add(self, sheet: Sheet, typeset: bytes) -> bytes:
        """Take in a sheet that has just been typeset, and return it with its codes."""
        report = _REPORT.findall(typeset)[-1]
        if report not in self._reported:
            self._reported[report] = digest = blake2b(report, digest_size=8).hexdigest()
            self._layouts[digest] = _layout(report.decode())
        printing = Printing(sheet.owner, sheet.fingerprint, self._reported[report])
        number = printing_number(self._record.set_id, printing)
        # A sheet's latest printing comes last, even if it has been made before.
        self._printings.pop(number, None)
        self._printings[number], self._is_saved = printing, False
        whole = b"bayesquiz-boxes %b!" % report
        code = PageCode(set_number(self._record.set_id), number, 1)
        return with_codes(typeset.replace(whole, b" " * len(whole)), self._layouts[printing.layout], code)

    def numbered(self, pdf: bytes, serial: int) -> bytes:
        code = first_code(pdf)
        if not (code and serial):
            return pdf
        return with_codes(pdf, self._layouts[self._printings[code.printing].layout], code._replace(serial=serial))

    def save(self, folder: SetFolder) -> None:
        if not self._is_saved:
            save_record(folder, msgspec.structs.replace(self._record, printings=self._printings, layouts=self._layouts))
            self._is_saved = True


def papers_to_print(record: Record, sheets: Sequence[Sheet]) -> list[NumberedPaper]:
    """Each sheet once. If a class shares coded copies, they go round until there is a paper each, and some spares."""
    departed = record.departed_ids
    papers = [NumberedPaper(sheet, int(sheet.coded)) for sheet in sheets if sheet.owner not in departed]
    if papers and all(sheet.coded for sheet in sheets):
        wanted = math.ceil(len(record.roster.students) * (1 + _SPARES))
        papers += (NumberedPaper(sheets[at % len(sheets)], at // len(sheets) + 1) for at in range(len(sheets), wanted))
    return papers


def _layout(report: str) -> Layout:
    """From `width height pages`, and then `page role left top width height label` for each box, in tenths of a mm."""
    size, *boxes = (item.split(" ") for item in report.split(";"))
    width, height, count = map(int, size)
    pages: list[list[Area]] = [[] for _ in range(count)]
    for page, role, *lengths, label in boxes:
        pages[int(page) - 1].append(msgspec.convert([label, role, *(int(each) / 10 for each in lengths)], Area))
    return Layout(width / 10, height / 10, tuple(map(tuple, pages)))
