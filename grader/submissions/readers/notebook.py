"""A Jupyter notebook, under whatever name it was sent."""

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.submissions.candidate import Candidate, File, Sender
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.submissions.notebooks.answers import Answers
from bayesquiz.grader.submissions.notebooks.cells import cells_of
from bayesquiz.grader.submissions.notebooks.conventions import stamps

MAX_CELLS = 1_000
MAX_CODE_LENGTH = 200_000


def read(file: File, expected: Expected) -> list[Candidate]:
    """The notebook as one candidate, with the sheet that its stamps name."""
    if file.suffix != ".ipynb" and not (b'"cell_type"' in file.data and file.text.lstrip().startswith("{")):
        return []
    found = stamps(file.text)
    _, fingerprint, owner = found[0] if found else ("", None, "")
    sender = Sender(sheet_owner=owner if len(found) == 1 else "")
    candidate = file.candidate._replace(sender=sender, fingerprint=fingerprint)
    if (cells := cells_of(file.text)) is None:
        return [candidate.with_kind("fault", "is damaged, or is not a notebook; ask for it again")]
    if len(cells) > MAX_CELLS or sum(len(cell.text) for cell in cells if cell.cell_type == "code") > MAX_CODE_LENGTH:
        raise InputError(f"has more than the limit of {MAX_CELLS:,} cells or {MAX_CODE_LENGTH:,} characters of code")
    answers = Answers(cells, expected.not_numbers)
    if not (answers or found):
        return []
    entries = {label: answers.entry(label) for label in expected.labels}
    candidate = candidate._replace(answers=entries, sender=sender._replace(ids=answers.signatures))
    fault = _fault(found, answers, expected)
    return [candidate.with_kind("fault", fault) if fault else candidate]


def _fault(found: list[tuple[str, str, str]], answers: Answers, expected: Expected) -> str:
    if not found:
        return "has lost the lines that say which sheet it is; assign it to its student if it is this set's"
    if len(found) > 1:
        owners = ", ".join(owner[:40] for *_, owner in found[:3])
        return f"holds cells from more than one notebook ({owners}); assign it to its student if it should count"
    [(set_id, _, _)] = found
    if set_id != expected.set_id:
        return "holds answers to another problem set; ask for the right file"
    return "" if answers else "has none of its answer cells left; type its answers into a table, or ask for them"
