"""One reader for each shape of submission. A reader gives parcels, or none if the shape is not its own.

To add a shape, write `read` in a module here and list it below; the first reader to give parcels wins.
"""

from collections.abc import Callable

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.submissions.candidate import File, Parcel
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.submissions.readers import (
    answers_json,
    long_table,
    moodle_responses,
    moodle_worksheet,
    notebook,
    typed_lines,
    wide_table,
)
from bayesquiz.grader.tables import Table, parse_table

UNFORESEEN = "could not be read"
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
_PROSE_SUFFIXES = (".html", ".htm", ".rtf", ".docx", ".odt")
_NO_ANSWER_COLUMNS = "has no column headed with a blank's label (such as {label}), and no pasted answers"


def _read_tables(file: File, expected: Expected) -> list[Parcel]:
    if (
        file.suffix in _PROSE_SUFFIXES
        or not (file.is_document or file.text)
        or file.text.lstrip().startswith(("{", "<"))
    ):
        return []
    try:
        tables = [table for table in parse_table(file.data, file.source) if table.rows]
    except InputError:
        if file.suffix in _TABLE_SUFFIXES or (file.text and wide_table.has_header(file.text, expected)):
            raise
        return []
    if len(tables) == 1:
        tables = [tables[0]._replace(name="")]
    read = [next(filter(None, (each(file, table, expected) for each in TABLE_READERS)), []) for table in tables]
    if not any(read):
        return []
    for table, parcels in zip(tables, read, strict=True):
        if not parcels:
            note = _NO_ANSWER_COLUMNS.format(label=expected.labels[0])
            notice = f"{file.place(table)} was not used: it {note}."
            parcels.append(file.parcel(source=file.place(table), kind="ignored", note=note, notices=(notice,)))
    return [parcel for parcels in read for parcel in parcels]


FILE_READERS: tuple[Callable[[File, Expected], list[Parcel]], ...] = (
    notebook.read,
    _read_tables,
    answers_json.read,
    typed_lines.read,
)
TABLE_READERS: tuple[Callable[[File, Table, Expected], list[Parcel]], ...] = (
    moodle_responses.read,
    moodle_worksheet.read,
    long_table.read,
    wide_table.read,
    answers_json.read_cells,
)


def read_file(file: File, expected: Expected) -> list[Parcel]:
    """At least one parcel, whatever the file holds."""
    try:
        for reader in FILE_READERS:
            if parcels := reader(file, expected):
                return parcels
    except InputError as error:
        return [file.parcel(kind="fault", note=f"line {error.line} {error.cause}" if error.line else error.cause)]
    except Exception as error:  # Whatever one student sent, the rest of the class is marked.
        return [file.parcel(kind="fault", note=f"{UNFORESEEN} ({error!r:.100}); save it as CSV or ask for it again")]
    return [_without_answers(file, expected)]


def _without_answers(file: File, expected: Expected) -> Parcel:
    if not file.data.strip():
        return file.parcel(kind="fault", note="is empty; ask for it again")
    is_table = file.suffix in _TABLE_SUFFIXES
    if file.suffix in (".json", ".zip") or (is_table and not file.text and not file.is_document):
        return file.parcel(kind="fault", note="is damaged, or is not a file of answers; ask for it again")
    if is_table:
        return file.parcel(kind="attachment", note=_NO_ANSWER_COLUMNS.format(label=expected.labels[0]))
    if "<script" in file.text and "bayesquiz" in file.text:
        return file.parcel(
            kind="attachment", note="is the sheet itself, not the answers file that it saves; ask for that"
        )
    return file.parcel(
        kind="attachment", note="holds no answers that can be read; type them into a table, or ask for them"
    )
