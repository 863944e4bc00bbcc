"""A Jupyter notebook, under whatever name it was sent."""

from typing import Any

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.submissions.candidate import File, Parcel
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.submissions.notebooks.answers import Answers
from bayesquiz.grader.submissions.notebooks.cells import cells_of
from bayesquiz.grader.submissions.notebooks.conventions import stamps

MAX_CELLS = 1_000
MAX_CODE_LENGTH = 200_000


def read(file: File, expected: Expected) -> list[Parcel]:
    if file.suffix != ".ipynb" and not (b'"cell_type"' in file.data and file.text.lstrip().startswith("{")):
        return []
    found = stamps(file.text)
    set_id, fingerprint, owner = found[0] if found else ("", None, "")
    fields: dict[str, Any] = {"sheet": owner if len(found) == 1 else "", "fingerprint": fingerprint}
    if (cells := cells_of(file.text)) is None:
        return [file.parcel(kind="fault", note="is damaged, or is not a notebook; ask for it again", **fields)]
    if len(cells) > MAX_CELLS or sum(len(cell.text) for cell in cells if cell.cell_type == "code") > MAX_CODE_LENGTH:
        raise InputError(f"has more than the limit of {MAX_CELLS:,} cells or {MAX_CODE_LENGTH:,} characters of code")
    answers = Answers(cells)
    if not (answers or found):
        return []
    fields |= {"answers": {label: answers.entry(label) for label in expected.labels}, "ids": answers.signatures}
    if not found:
        note = "has lost the lines that say which sheet it is; assign it to its student if it is this set's"
    elif len(found) > 1:
        owners = ", ".join(owner[:40] for *_, owner in found[:3])
        note = f"holds cells from more than one notebook ({owners}); assign it to its student if it should count"
    elif set_id != expected.set_id:
        note = "holds answers to another problem set; ask for the right file"
    elif not answers:
        note = "has none of its answer cells left; type its answers into a table, or ask for them"
    else:
        return [file.parcel(**fields)]
    return [file.parcel(kind="fault", note=note, **fields)]
