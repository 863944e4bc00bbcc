"""The entry workbook, into which a teacher types what came back on paper."""

from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory

from bayesquiz.exercises.handout import Handout, Output
from bayesquiz.exercises.phrases import counted, some_of
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files import read_bytes, write_whole
from bayesquiz.grader.rounding import points_text
from bayesquiz.grader.scheme import total_points
from bayesquiz.grader.submissions.model import points_label
from bayesquiz.grader.tables import read_table, write_workbook

NAME = "private/entry.xlsx"


def write_entry(handout: Handout, output: Output) -> None:
    """A workbook that anybody has saved since it was written is never replaced."""
    path = output.folder / NAME
    as_written = path.with_name(".entry-digest")
    if path.exists() and not (as_written.exists() and read_bytes(as_written) == _digest(read_bytes(path))):
        _mention_absent(handout, path, output.notices)
        return
    workbook = _workbook(handout)
    output.write(NAME, workbook)
    write_whole(as_written, _digest(workbook))


def _digest(data: bytes) -> bytes:
    return blake2b(data).hexdigest().encode()


def _workbook(handout: Handout) -> bytes:
    record = handout.record
    header = ["student", "name", *["sheet"] * any(sheet.coded for sheet in record.sheets)]
    for exercise in handout.exercises:
        most = points_text(total_points(exercise.scheme.blanks))
        header.append(f"{points_label(exercise.position)} (of {most})")
    header += (blank.label for blank in record.blanks)
    with TemporaryDirectory() as folder:
        path = Path(folder, "entry.xlsx")
        write_workbook(path, {"Entry": (header, [(student.id, student.name) for student in record.roster.students])})
        return path.read_bytes()


def _mention_absent(handout: Handout, path: Path, notices: list[str]) -> None:
    try:
        cells = {cell for table in read_table(path) for row in table.rows for cell in row.cells}
    except InputError as error:
        notices.append(f"{path} was left as it is, though it {error.cause}.")
        return
    if absent := [student.id for student in handout.record.roster.students if student.id not in cells]:
        notices.append(
            f"{path} is in use, so it was left as it is. It has no row for {counted(len(absent), 'student')} "
            f"({some_of(absent)}); add rows as you need them."
        )
