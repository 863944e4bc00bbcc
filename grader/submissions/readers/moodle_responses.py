"""A Moodle quiz's Responses export: a row for each attempt, in which each question has a variant of its own."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from bayesquiz.grader.submissions.candidate import Candidate, File
from bayesquiz.grader.submissions.model import Entry, Expected
from bayesquiz.grader.submissions.readers.columns import OVERFLOW, senders
from bayesquiz.grader.submissions.readers.labels import absent_notice
from bayesquiz.grader.submissions.variant_codes import Box, read_heading, variant_code
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import bare_words

_NUMBERED = re.compile(r"(?:(question|frage|pregunta)|response|antwort|reponse|respuesta) (\d+)")
_STATUS = {"status", "state", "etat", "statut", "estado"}
_COMPLETED = {"completed", "beendet", "termine", "finalizado"}
_NOTHING = ("", "-")
# The word is in the student's language.
_FIRST_PART = re.compile(r"(\w+)\s1\s?:")
_LETTER = re.compile(r"[A-Z]\)")

_LACKS = (
    'is a Moodle Responses export without {what}; tick "question text" and "response" under "Show the" '
    "in the report's options, and download it again"
)
_UNFINISHED = "is an attempt by {} that was never submitted; close it in Moodle and download the responses again"
_NO_CODE = "has no question with a variant code; is this the export of another quiz?"
_OTHER_SET = "has a variant code that is not in this set; grade it with the set whose moodle.xml was imported"
_TWICE = "has two questions from one exercise; a quiz needs just one random question from each category"
_UNSPLIT = "Moodle's export does not show where each box's answer starts and ends; read the attempt in Moodle."


def read(file: File, table: Table, expected: Expected) -> list[Candidate]:
    """A candidate for each attempt. Each of its answers names the sheet whose numbers Moodle drew."""
    if not (found := table.headed(_score)):
        return []
    header, rows = found
    questions, responses = _numbered(header.cells)
    if questions.keys() != responses.keys():
        what = "the responses" if questions.keys() > responses.keys() else "the question text, which names the variant"
        return [file.table_candidate(table, "fault", _LACKS.format(what=what))]
    if not rows:
        return [file.table_candidate(table, "attachment", "has a header but no rows")]
    return list(_attempts(file, table, header, rows, expected))


def _attempts(file: File, table: Table, header: Row, rows: Sequence[Row], expected: Expected) -> Iterator[Candidate]:
    questions, responses = _numbered(header.cells)
    status, completed = _column(header, _STATUS), _column(header, _COMPLETED)
    # The other readers know that column only by its English heading.
    named = header._replace(cells=["Completed" if at == completed else cell for at, cell in enumerate(header.cells)])
    owners = {variant_code(expected.set_id, owner, numbers): owner for owner, numbers in expected.sheets.items()}
    sent_by = senders(table._replace(rows=[]), named, rows, {*questions.values(), *responses.values()}, expected)
    for row, sender in zip(rows, sent_by, strict=True):
        attempt = file.row_candidate(table, [row], sender)
        empty = {at for at, cell in enumerate(row.cells) if cell in _NOTHING}
        if row.overflows:
            yield attempt.with_kind("fault", OVERFLOW)
        elif empty.issuperset([status, *questions.values()]):
            yield attempt.with_kind("ignored", "did not start the quiz")
        else:
            asked = {number: (row.cells[at], row.cells[responses[number]]) for number, at in questions.items()}
            attempt = _with_answers(attempt, asked, owners, expected, file.place(table))
            yield _unfinished(attempt) if attempt.answers and completed in empty else attempt


def _column(header: Row, headings: Container[str]) -> int | None:
    return next((at for at, cell in enumerate(header.cells) if bare_words(cell) in headings), None)


def _numbered(header: Sequence[str]) -> tuple[dict[str, int], dict[str, int]]:
    """The columns of questions and of responses, by their number."""
    found: defaultdict[bool, dict[str, int]] = defaultdict(dict)
    for at, heading in enumerate(header):
        if match := _NUMBERED.fullmatch(bare_words(heading[:30])):
            found[bool(match[1])][match[2]] = at
    return found[True], found[False]


def _score(cells: Sequence[str]) -> int:
    return any(_numbered(cells)) and any(bare_words(cell[:30]) in _STATUS for cell in cells)


def _with_answers(
    attempt: Candidate, asked: dict[str, tuple[str, str]], owners: dict[str, str], expected: Expected, place: str
) -> Candidate:
    """`asked` has each question's text and response, and `owners` the sheet's owner for each variant code."""
    answers: dict[str, Entry] = {}
    unused, foreign, labels = [], False, expected.labels
    for number, (text, response) in asked.items():
        code, boxes = read_heading(text) or ("", [])
        if code not in owners or any(box.label not in labels for box in boxes):
            unused.append(number)
            foreign |= bool(code)
        elif boxes[0].label in answers:
            return attempt.with_kind("fault", _TWICE)
        else:
            # An attempt speaks for the alternatives that it was not given too, in place of any earlier attempt.
            answers |= {
                label: Entry("") for group in expected.alternatives if boxes[0].label in group for label in group
            }
            answers |= _entries(response, boxes, owners[code])
    if not answers or (foreign and len(answers) < len(labels)):
        return attempt.with_kind("fault", _OTHER_SET if foreign else _NO_CODE)
    notices = tuple(f"{place}: question {number} is not from this set, and was not marked." for number in unused)
    return attempt._replace(answers=answers, notices=notices + absent_notice(place, labels, answers))


def _unfinished(attempt: Candidate) -> Candidate:
    """An empty attempt matters only if the student has no other; one with answers counts if the teacher assigns it."""
    note = _UNFINISHED.format(next(iter(attempt.sender.names + attempt.sender.accounts), "a student"))
    if attempt.is_answered:
        return attempt.with_kind("fault", note)
    return attempt._replace(kind="attachment", note=note, answers={})


def _entries(response: str, boxes: Sequence[Box], sheet_owner: str) -> dict[str, Entry]:
    """From `part 1: 0.45; part 2: ; part 3: B) Urn B`, in which nothing is escaped."""
    if response in _NOTHING:
        return {box.label: Entry("", sheet_owner=sheet_owner) for box in boxes}
    first = _FIRST_PART.match(response)
    pieces = re.split(rf"(?:^|; ?){first[1]}\s(\d+)\s?:", response) if first else []
    if pieces[1::2] != [str(at + 1) for at in range(len(boxes))]:
        return {box.label: Entry(response, problem=_UNSPLIT, sheet_owner=sheet_owner) for box in boxes}
    given = defaultdict(list)
    for (label, is_choice), typed in zip(boxes, map(str.strip, pieces[2::2]), strict=True):
        # Moodle flattens an option's markup in its own way, so only its letter is dependable.
        letter = _LETTER.match(typed) if is_choice else None
        given[label].append(letter[0] if letter else typed)
    # An answer of several items has a box for each.
    return {
        label: Entry("; ".join(items) if any(items) else "", sheet_owner=sheet_owner) for label, items in given.items()
    }
