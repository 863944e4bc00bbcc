"""Files to import into Canvas's and Moodle's gradebooks. Students with no mark are left out: an empty cell erases."""

from collections.abc import Sequence
from pathlib import Path

from bayesquiz.grader.files.set_folder import ResultFile
from bayesquiz.grader.marking.whole_class import MarkedClass, Result
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.tables import write_csv
from bayesquiz.grader.tables.headers import bare_words


def write_gradebooks(folder: Path, marked: MarkedClass) -> None:
    """For the system that the roster came from, or for both if it came from neither."""
    roster = marked.record.roster
    # Moodle refuses a whole file for one student who has left the course.
    left = {student.id for student in marked.record.departed}
    results = [result for result in marked.scored if result.student.id not in left]
    if results and roster.system != "moodle":
        _write_canvas(folder / ResultFile.CANVAS_GRADEBOOK, marked, results)
    if results and roster.system != "canvas":
        identities = [result.student.identity or {"Student": result.student.id} for result in results]
        write_csv(folder / ResultFile.MOODLE_GRADEBOOK, *_table(identities, marked.record.quiz.title, results))


def _write_canvas(path: Path, marked: MarkedClass, results: Sequence[Result]) -> None:
    roster, title = marked.record.roster, marked.record.quiz.title
    identities = [each.student.identity if roster.system == "canvas" else _for_canvas(each.student) for each in results]
    # With its number, the heading names the assignment that Canvas already has.
    same = [heading for heading in roster.assignments if bare_words(heading.rpartition(" (")[0]) == bare_words(title)]
    header, rows = _table(identities, same[0] if len(same) == 1 else title, results)
    write_csv(path, header, [["    Points Possible", *[""] * (len(header) - 2), score_text(marked.out_of)], *rows])


def _for_canvas(student: Student) -> dict[str, str]:
    """`ID` is Canvas's own number, so a university's number there could match someone else."""
    return {
        "Student": student.name or student.id,
        "ID": "",
        "SIS User ID": "" if student.id in (student.login, student.email, student.name) else student.id,
        "SIS Login ID": student.login or student.email,
        "Section": "",
    }


def _table(
    identities: Sequence[dict[str, str]], heading: str, results: Sequence[Result]
) -> tuple[list[str], list[list[str]]]:
    columns = list(dict.fromkeys(column for identity in identities for column in identity))
    return [*columns, heading], [
        [*(identity.get(column, "") for column in columns), score_text(result.score)]
        for identity, result in zip(identities, results, strict=True)
    ]
