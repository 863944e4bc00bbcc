"""The line of JSON that a sheet saves or copies, wherever it was put and whatever editors did to it."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from zipfile import ZipFile

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import MAX_FILE_BYTES
from bayesquiz.grader.submissions.candidate import Candidate, File, Sender
from bayesquiz.grader.submissions.model import Entry, Expected
from bayesquiz.grader.submissions.readers.markup import without_markup
from bayesquiz.grader.tables import Table
from bayesquiz.grader.tables.times import in_zone

_Object = dict[str, object]

MARK = "bayesquiz"
MAX_LENGTH = 1_000_000
MAX_IN_ONE_TEXT = 50_000

_QUOTES = '"“”„‟«»″'
_STRAIGHTEN = str.maketrans(dict.fromkeys(_QUOTES, '"'))
_START = re.compile(rf"[{_QUOTES}]\s*{MARK}\s*[{_QUOTES}]\s*:")
_OWNER = re.compile(r'"student"\s*:\s*"([^"]{1,200})"')
_SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": "", "\xad": "", "\ufeff": "", "\n": "\r"})
_WRAP = re.compile(r"\r+")
_DECODER = json.JSONDecoder(strict=False, parse_float=str, parse_int=str, parse_constant=str)
_WORD_PROCESSED = ("word/document.xml", "content.xml")


def read(file: File, expected: Expected) -> list[Candidate]:
    """A candidate for each set of answers in a text file or a word processor's document."""
    return list(find(file.text or _document_text(file), file.candidate, expected))


def read_cells(file: File, table: Table, expected: Expected) -> list[Candidate]:
    """Answers pasted into a table that says nothing else about them."""
    if _START.search(file.text):
        return []  # Quotes that are not doubled: this is plain text, which only looks like cells at its commas.
    cells = ((row, cell) for row in table.rows for cell in row.cells if MARK in cell)
    return [each for row, cell in cells for each in find(cell, file.row_candidate(table, [row], Sender()), expected)]


def find(text: str, holder: Candidate, expected: Expected) -> Iterator[Candidate]:
    """For each set of answers in the text, the file or row that holds it, with those answers and their own ids."""
    if MARK not in text:
        return
    if text.count(MARK) > MAX_IN_ONE_TEXT:
        raise InputError(f"holds more than the limit of {MAX_IN_ONE_TEXT:,} sets of answers; split it")
    if not text.lstrip().startswith('{"'):
        text = without_markup(text, before=text.index(MARK))
    # A sheet never writes a bare line break, so each one here, now a carriage return, is a wrapped line.
    text = text.translate(_SPACES)
    marks = [match.start() for match in _START.finditer(text)]
    for before, mark, after in zip([0, *marks], marks, [*marks[1:], len(text)], strict=False):
        piece = text[before : min(after, mark + MAX_LENGTH)]
        if decoded := _decoded(piece, mark - before):
            yield _with_answers(holder, *decoded, expected)
        else:
            owner = _OWNER.search(piece[mark - before :].translate(_STRAIGHTEN))
            sender = holder.sender._replace(sheet_owner=owner[1] if owner else "", ids=())
            note = "holds answers that are cut short or altered; ask for them again"
            yield holder._replace(sender=sender, kind="fault", note=note)


def _document_text(file: File) -> str:
    if file.is_document and file.suffix in (".docx", ".odt"):
        with suppress(Exception), ZipFile(io.BytesIO(file.data)) as archive:
            part = next(name for name in _WORD_PROCESSED if name in archive.namelist())
            return archive.open(part).read(MAX_FILE_BYTES).decode()
    return ""


def _decoded(piece: str, mark: int) -> tuple[_Object, _Object] | None:
    """The JSON object around the mark, and its answers by label."""
    inner = piece.rfind("{", 0, mark)
    # An editor that sorts the keys puts the answers' own braces before the mark.
    starts = [start for start in (inner, piece.rfind("{", 0, max(inner, 0))) if start >= 0]
    # Straightening is the second try, since a written answer may have curled quotes of its own.
    for text in (piece, piece.translate(_STRAIGHTEN)):
        for start in starts:
            with suppress(ValueError, RecursionError):
                saved = {_joined(key): value for key, value in _DECODER.raw_decode(text, start)[0].items()}
                if MARK in saved and isinstance(answers := saved.get("answers"), dict):
                    return saved, {_joined(label): "" if typed is None else typed for label, typed in answers.items()}
    return None


def _joined(value: object) -> str:
    return _encodable(value).replace("\r", "").strip() if isinstance(value, str) else ""


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _with_answers(holder: Candidate, saved: _Object, given: _Object, expected: Expected) -> Candidate:
    name = _joined(saved.get("name"))
    sender = holder.sender._replace(sheet_owner=_joined(saved.get("student")), ids=(name,) if name else ())
    candidate = holder._replace(sender=sender)
    with suppress(ValueError, OverflowError, OSError):
        candidate = candidate._replace(
            saved=in_zone(datetime.fromisoformat(_joined(saved.get("saved"))), expected.zone).astimezone(UTC)
        )
    if saved[MARK] != "1" or not all(isinstance(typed, str) for typed in given.values()):
        return candidate.with_kind("fault", "is altered, or was saved by a newer version of bayesquiz")
    answers = {label: _entry(str(given.get(label, ""))) for label in expected.labels}
    candidate = candidate._replace(answers=answers, fingerprint=_joined(saved.get("sheet")))
    if _joined(saved.get("set")) != expected.set_id:
        return candidate.with_kind("fault", "holds answers to another problem set; ask for the right file")
    if unknown := sorted(given.keys() - answers.keys()):
        return candidate.with_kind("fault", f"answers {unknown[0][:20]!r}, which is not a blank in this set")
    return candidate


def _entry(typed: str) -> Entry:
    typed = _encodable(typed).replace("\r\n", "\n").strip()
    if "\r" not in typed:
        return Entry(typed)
    if re.search(r"\d\r+\d", typed):
        # 1 1/2 and 11/2 wrap alike.
        return Entry(_WRAP.sub(" ", typed), problem="a line break splits this number; it may have been a space or not")
    return Entry(_WRAP.sub("", re.sub(r"(?<=[^\W\d])\r+(?=\w)|(?<=[,;.])\r+(?=[^\W\d])", " ", typed)))
