"""Choosing a table's reader by what the file holds, since its extension can lie."""

from pathlib import Path

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import read_bytes
from bayesquiz.grader.tables.delimited import read_delimited
from bayesquiz.grader.tables.model import Table

ZIP_MAGIC = b"PK\x03\x04"
XLS_MAGIC = b"\xd0\xcf\x11\xe0"


def read_table(path: Path) -> list[Table]:
    """One table for each worksheet; a text file has one."""
    return parse_table(read_bytes(path), path)


def parse_table(data: bytes, file: str | Path) -> list[Table]:
    """`read_table` for a file's contents; `file` names it in messages."""
    if not data.startswith((ZIP_MAGIC, XLS_MAGIC)):
        return [read_delimited(data, file)]
    from bayesquiz.grader.tables import spreadsheets

    try:
        return spreadsheets.read_xls(data, file) if data.startswith(XLS_MAGIC) else spreadsheets.read_zipped(data, file)
    except InputError:
        raise
    except Exception:  # A damaged workbook can make its library raise anything at all.
        cause = "is damaged, has a password or is not a spreadsheet; open it and save it again as xlsx or CSV"
        raise InputError(cause, file) from None
