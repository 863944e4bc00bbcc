"""Trying the readers on a file in turn. The first to give candidates wins."""

from collections.abc import Callable

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.notices import with_steps
from bayesquiz.grader.submissions.candidate import Candidate, File, Kind
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.submissions.paper import files as scanned_files
from bayesquiz.grader.submissions.readers import (
    answers_json,
    lms_receipts,
    long_table,
    moodle_responses,
    moodle_worksheet,
    notebook,
    scorm_report,
    typed_lines,
    wide_table,
)
from bayesquiz.grader.submissions.readers.markup import without_markup
from bayesquiz.grader.tables import Table, parse_table

UNFORESEEN = "could not be read"
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
_PROSE_SUFFIXES = (".html", ".htm", ".rtf", ".docx", ".odt")
_NO_ANSWER_COLUMNS = "has no column headed with a blank's label (such as {label}), and no pasted answers"


def _read_tables(file: File, expected: Expected) -> list[Candidate]:
    tables = _tables_in(file, expected)
    read = [next(filter(None, (each(file, table, expected) for each in TABLE_READERS)), []) for table in tables]
    if not any(read):
        return []
    note = _NO_ANSWER_COLUMNS.format(label=expected.labels[0])
    for table, candidates in zip(tables, read, strict=True):
        if not candidates:
            notice = f"{file.place(table)} was not used: it {note}."
            candidates.append(file.table_candidate(table, "ignored", note)._replace(notices=(notice,)))
    first, *rest = found = [candidate for candidates in read for candidate in candidates]
    doubts = tables[0].encoding_doubts(file.source, (name for each in found for name in each.sender.names))
    return [first._replace(notices=(*first.notices, *doubts)), *rest]


def _tables_in(file: File, expected: Expected) -> list[Table]:
    """Empty unless the file is meant as a table. A lone worksheet loses its name, which sources then do without."""
    is_markup = file.suffix in _PROSE_SUFFIXES or file.text.lstrip().startswith(("{", "<"))
    if is_markup or not (file.is_document or file.text):
        return []
    try:
        tables = [table for table in parse_table(file.data, file.source) if table.rows]
    except InputError:
        if file.suffix in _TABLE_SUFFIXES or (file.text and wide_table.has_header(file.text, expected)):
            raise
        return []
    return [tables[0]._replace(name="")] if len(tables) == 1 else tables


FILE_READERS: tuple[Callable[[File, Expected], list[Candidate]], ...] = (
    scanned_files.read,
    lms_receipts.read,
    notebook.read,
    _read_tables,
    answers_json.read,
    typed_lines.read,
)
TABLE_READERS: tuple[Callable[[File, Table, Expected], list[Candidate]], ...] = (
    scorm_report.read,
    moodle_responses.read,
    moodle_worksheet.read,
    long_table.read,
    wide_table.read,
    lms_receipts.read_list,
    answers_json.read_cells,
)


def read_file(file: File, expected: Expected) -> list[Candidate]:
    """At least one candidate, whatever the file holds."""
    try:
        for reader in FILE_READERS:
            if candidates := reader(file, expected):
                return candidates
    except InputError as error:
        note = f"line {error.line} {error.cause}" if error.line else error.cause
    except Exception as error:  # Whatever one student sent, the rest of the class is marked.
        note = f"{UNFORESEEN} ({error!r:.100}); save it as CSV or ask for it again"
    else:
        return [file.candidate.with_kind(*_why_no_answers(file, expected))]
    return [file.candidate.with_kind("fault", note)]


def _why_no_answers(file: File, expected: Expected) -> tuple[Kind, str]:
    if file.candidate.lms and file.suffix == ".html" and not without_markup(file.text).strip():
        return "ignored", "an empty text box"
    if not file.data.strip():
        return "fault", "is empty; ask for it again"
    is_table = file.suffix in _TABLE_SUFFIXES
    if file.suffix in (".json", ".zip") or (is_table and not file.text and not file.is_document):
        return "fault", "is damaged, or is not a file of answers; ask for it again"
    if is_table:
        return "attachment", _NO_ANSWER_COLUMNS.format(label=expected.labels[0])
    if "<script" in file.text and "bayesquiz" in file.text:
        return "attachment", "is the sheet itself, not the answers file that it saves; ask for that"
    return "attachment", with_steps("holds no answers that can be read", "Type them into a table, or ask for them")
