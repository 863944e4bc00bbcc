"""The entry workbook, into which a teacher types what came back on paper."""

from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path

from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.messages import counted, some_of
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import read_bytes, write_whole
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.keys.scheme import total_points
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.submissions.model import points_label
from bayesquiz.grader.tables import read_table, workbook_bytes


def write_entry(problem_set: ProblemSet, folder: SetFolder) -> list[Notice]:
    """A workbook that anybody has saved since it was written is never replaced."""
    path, as_written = folder.entry_workbook, folder.entry_digest
    if path.exists() and not (as_written.exists() and read_bytes(as_written) == _digest(read_bytes(path))):
        return [Notice("format", text) for text in _what_it_lacks(problem_set, path)]
    workbook = _workbook(problem_set)
    folder.write(path, workbook)
    write_whole(as_written, _digest(workbook))
    return []


def _digest(data: bytes) -> bytes:
    return blake2b(data).hexdigest().encode()


def _workbook(problem_set: ProblemSet) -> bytes:
    record = problem_set.record
    header = ["student", "name", *["sheet"] * any(sheet.coded for sheet in record.sheets)]
    for exercise in problem_set.exercises:
        most = points_text(total_points(exercise.scheme.blanks))
        header.append(f"{points_label(exercise.position)} (of {most})")
    header += (blank.label for blank in record.blanks)
    # In a heading, the stamp outlasts saving a copy in any format.
    header += [f"Keep from students: {record.stamp}"] if record.stamp else []
    return workbook_bytes({"Entry": (header, [(student.id, student.name) for student in record.roster.students])})


def _what_it_lacks(problem_set: ProblemSet, path: Path) -> Iterator[str]:
    try:
        cells = {cell for table in read_table(path) for row in table.rows for cell in row.cells}
    except InputError as error:
        yield f"{path} was left as it is, though it {error.cause}."
        return
    if absent := [student.id for student in problem_set.record.roster.students if student.id not in cells]:
        yield (
            f"{path} is in use, so it was left as it is. It has no row for {counted(len(absent), 'student')} "
            f"({some_of(absent)}); add rows as you need them."
        )
