"""Moodle's grading worksheet, which gives the email and time that the folders of its zip lack."""

import re
from collections.abc import Sequence

from bayesquiz.grader.submissions.candidate import File, Parcel
from bayesquiz.grader.submissions.lms_filenames import Envelope
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.submissions.readers import answers_json
from bayesquiz.grader.submissions.readers.columns import senders
from bayesquiz.grader.tables import Table
from bayesquiz.grader.tables.headers import bare_words


def read(file: File, table: Table, expected: Expected) -> list[Parcel]:
    if not (found := table.headed(_score)):
        return []
    header, rows = found
    identifier = list(map(bare_words, header.cells)).index("identifier")
    parcels = []
    for row, sender in zip(rows, senders(table, header, rows, ()), strict=True):
        number = re.sub(r"\D", "", row.cells[identifier])
        sender["envelope"] = Envelope("moodle", number, next(iter(sender["names"]), ""))
        sender["names"] = ()
        if any(cell.startswith("No submission") for cell in row.cells):
            sender["times"] = ()
        note = "Moodle lists a submission, but none of the files given is this student's; download it again"
        parcels.append(file.row_parcel(table, [row], kind="listing", note=note, **sender))
        for fields in (fields for cell in row.cells for fields in answers_json.find(cell, expected)):
            source = f"{file.place(table)} row {row.line} text"
            parcels.append(
                file.row_parcel(table, [row], source=source, **sender | fields | {"ids": fields.get("ids", ())})
            )
    return parcels


def _score(cells: Sequence[str]) -> int:
    return {"identifier", "status", "grade"} <= {bare_words(cell[:20]) for cell in cells}
