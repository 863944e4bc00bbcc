"""Files to import into course systems' gradebooks. Students with no final mark are left out: an empty cell erases."""

import re
from collections.abc import Sequence
from pathlib import Path

from bayesquiz.grader.marking.whole_class import MarkedClass, Result
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.roster.formats import assignment_title
from bayesquiz.grader.roster.students import Student, System
from bayesquiz.grader.roster.systems import SYSTEMS, Gradebook
from bayesquiz.grader.tables import write_csv
from bayesquiz.grader.tables.headers import bare_words


def write_gradebooks(folder: Path, marked: MarkedClass) -> None:
    """For the system that the roster came from. A plain roster gets Canvas's, Moodle's, and any that work came from."""
    roster = marked.record.roster
    # Moodle refuses a whole file for one student who has left the course.
    left = {student.id for student in marked.record.departed}
    results = [result for result in marked.final if result.student.id not in left]
    systems: set[System | None] = {roster.system}
    if not SYSTEMS[roster.system].gradebook:
        systems = {"canvas", "moodle", *(result.submission.origin for result in results if result.submission)}
    for system, each in SYSTEMS.items():
        if results and each.gradebook and system in systems:
            write_csv(folder / each.gradebook.file, *_table(system, each.gradebook, marked, results))


def _assignment(marked: MarkedClass) -> str:
    """The roster's heading for the assignment with the quiz's title. With its number, it names that one for certain."""
    roster, title = marked.record.roster, bare_words(marked.record.quiz.title)
    layout = SYSTEMS[roster.system].class_list
    same = [each for each in roster.assignments if bare_words(assignment_title(layout, each)) == title]
    return same[0] if len(same) == 1 else ""


def total_notices(marked: MarkedClass) -> list[Notice]:
    """Scores are imported as points, so an item with another total would make them the wrong share."""
    system, out_of = SYSTEMS[marked.record.roster.system], score_text(marked.out_of)
    match = re.fullmatch(system.class_list.assignment, _assignment(marked))
    total = match.groupdict().get("total") if match else None
    if not total or re.fullmatch(rf"{re.escape(out_of)}{'' if '.' in out_of else '(?:$|[.])'}0*", total):
        return []
    text = f"The roster's {system.title} item is out of {total}, but this set is out of {out_of}"
    return [Notice("format", f"{text}; change the item's points before importing the gradebook.")]


def _table(
    system: System, gradebook: Gradebook, marked: MarkedClass, results: Sequence[Result]
) -> tuple[list[str], list[list[str]]]:
    roster, title = marked.record.roster, marked.record.quiz.title
    is_own = system == roster.system
    identities = [(is_own and each.student.identity) or _identity(each.student, system) for each in results]
    columns = list(dict.fromkeys(column for identity in identities for column in identity))
    heading = (is_own and _assignment(marked)) or gradebook.heading.format(title=title)
    rows = [
        [*(identity.get(column, "") for column in columns), score_text(result.score), *gradebook.last_column[1:]]
        for identity, result in zip(identities, results, strict=True)
    ]
    if gradebook.points_row:
        rows.insert(0, [gradebook.points_row, *[""] * (len(columns) - 1), score_text(marked.out_of)])
    return [*columns, heading, *gradebook.last_column[:1]], rows


def _identity(student: Student, system: System) -> dict[str, str]:
    """The columns by which a system knows a student, for a roster that came from elsewhere."""
    if not (columns := (gradebook := SYSTEMS[system].gradebook) and gradebook.identity):
        return student.identity or {"Student": student.id}
    values = {
        "name": student.name or student.id,
        "number": "" if student.id in (student.login, student.email, student.name) else student.id,
        "login": student.login,
        "account": student.login or student.email,
        "username": student.login or student.id,
    }
    return {heading: values.get(value, "") for heading, value in columns.items()}
