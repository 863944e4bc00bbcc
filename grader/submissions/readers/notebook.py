"""A Jupyter notebook, under whatever name it was sent."""

from typing import NamedTuple

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.memory import key_of
from bayesquiz.grader.submissions.candidate import Candidate, File, Sender
from bayesquiz.grader.submissions.model import Entry, Expected
from bayesquiz.grader.submissions.notebooks.answers import Answers
from bayesquiz.grader.submissions.notebooks.cells import cells_of
from bayesquiz.grader.submissions.notebooks.conventions import stamps

MAX_CELLS = 1_000
MAX_CODE_LENGTH = 200_000


class _Contents(NamedTuple):
    """What a notebook holds, whoever sent it."""

    stamps: list[tuple[str, str, str]]
    entries: dict[str, Entry] | None = None
    """None if it is not a whole notebook."""
    signatures: tuple[str, ...] = ()
    has_answer_cells: bool = False


def read(file: File, expected: Expected) -> list[Candidate]:
    """The notebook as one candidate, with the sheet that its stamps name."""
    if file.suffix != ".ipynb" and not (b'"cell_type"' in file.data and file.text.lstrip().startswith("{")):
        return []
    key = key_of("notebook", file.data, expected.labels, sorted(expected.not_numbers))
    if not (contents := expected.memory.get(key, _Contents)):
        expected.memory.put(key, contents := _contents(file.text, expected))
    found = contents.stamps
    _, fingerprint, owner = found[0] if found else ("", None, "")
    sender = Sender(ids=contents.signatures, sheet_owner=owner if len(found) == 1 else "")
    candidate = file.candidate._replace(sender=sender, fingerprint=fingerprint, answers=contents.entries or {})
    if contents.entries is None:
        return [candidate.with_kind("fault", "is damaged, or is not a notebook; ask for it again")]
    if not (contents.has_answer_cells or found):
        return []
    fault = _fault(contents, expected)
    return [candidate.with_kind("fault", fault) if fault else candidate]


def _contents(text: str, expected: Expected) -> _Contents:
    if (cells := cells_of(text)) is None:
        return _Contents(stamps(text))
    if len(cells) > MAX_CELLS or sum(len(cell.text) for cell in cells if cell.cell_type == "code") > MAX_CODE_LENGTH:
        raise InputError(f"has more than the limit of {MAX_CELLS:,} cells or {MAX_CODE_LENGTH:,} characters of code")
    answers = Answers(cells, expected.not_numbers)
    entries = {label: answers.entry(label) for label in expected.labels}
    return _Contents(stamps(text), entries, answers.signatures, bool(answers))


def _fault(contents: _Contents, expected: Expected) -> str:
    found = contents.stamps
    if not found:
        return "has lost the lines that say which sheet it is; assign it to its student if it is this set's"
    if len(found) > 1:
        owners = ", ".join(owner[:40] for *_, owner in found[:3])
        return f"holds cells from more than one notebook ({owners}); assign it to its student if it should count"
    [(set_id, _, _)] = found
    if set_id != expected.set_id:
        return "holds answers to another problem set; ask for the right file"
    if not contents.has_answer_cells:
        return "has none of its answer cells left; type its answers into a table, or ask for them"
    return ""
