"""Files to import into course systems' gradebooks. Students with no final mark are left out: an empty cell erases."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.marking.marked_class import MarkedClass
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.roster.formats import assignment_title
from bayesquiz.grader.roster.students import Roster, Student, System
from bayesquiz.grader.roster.systems import SYSTEMS, Gradebook
from bayesquiz.grader.tables import write_csv
from bayesquiz.grader.tables.headers import bare_words


class GradeItem(NamedTuple):
    """One column of a gradebook."""

    title: str
    out_of: Q
    scores: Sequence[tuple[Student, Q | None]]
    excused: Sequence[Student] = ()
    """They are in the files of systems that have a mark for it."""


def write_gradebooks(folder: Path, marked: MarkedClass) -> None:
    left = marked.record.departed_ids
    origins = {each.submission.origin for each in marked.final if each.submission and each.student.id not in left}
    write_item(folder, marked.record.roster, final_scores(marked), origins)


def final_scores(marked: MarkedClass) -> GradeItem:
    # Moodle refuses a whole file for one student who has left the course.
    left = marked.record.departed_ids
    results = [result for result in marked.final if result.student.id not in left]
    return GradeItem(
        marked.record.quiz.title, marked.out_of, [(each.student, marked.scaled_score(each)) for each in results]
    )


def write_item(folder: Path, roster: Roster, item: GradeItem, origins: Iterable[System | None] = ()) -> None:
    """For the system that the roster came from. A plain roster gets Canvas's, Moodle's, and any that work came from."""
    systems: set[System | None] = {roster.system}
    if not SYSTEMS[roster.system].gradebook:
        systems = {"canvas", "moodle", *origins}
    for system, each in SYSTEMS.items():
        if item.scores and each.gradebook and system in systems:
            write_csv(folder / each.gradebook.file, *gradebook_table(system, each.gradebook, roster, item))


def _assignment(roster: Roster, title: str) -> str:
    """The roster's heading for the assignment with this title. With its number, it names that one for certain."""
    layout = SYSTEMS[roster.system].class_list
    same = [each for each in roster.assignments if bare_words(assignment_title(layout, each)) == bare_words(title)]
    return same[0] if len(same) == 1 else ""


def total_notices(marked: MarkedClass) -> list[Notice]:
    return item_notices(marked.record.roster, GradeItem(marked.record.quiz.title, marked.out_of, ()), "this set")


def item_notices(roster: Roster, item: GradeItem, called: str) -> list[Notice]:
    """Scores are imported as points, so an item with another total would make them the wrong share."""
    system, out_of = SYSTEMS[roster.system], score_text(item.out_of)
    match = re.fullmatch(system.class_list.assignment, _assignment(roster, item.title))
    total = match.groupdict().get("total") if match else None
    if not total or re.fullmatch(rf"{re.escape(out_of)}{'' if '.' in out_of else '(?:$|[.])'}0*", total):
        return []
    text = f"The roster's {system.title} item is out of {total}, but {called} is out of {out_of}"
    return [Notice("format", f"{text}; change the item's points before importing the gradebook.")]


def gradebook_table(
    system: System, gradebook: Gradebook, roster: Roster, item: GradeItem
) -> tuple[list[str], list[list[str]]]:
    is_own = system == roster.system
    marks = [(student, score_text(score)) for student, score in item.scores]
    marks += [(student, gradebook.excused) for student in item.excused if gradebook.excused]
    identities = [(is_own and student.identity) or _identity(student, system) for student, _ in marks]
    columns = list(dict.fromkeys(column for identity in identities for column in identity))
    heading = (is_own and _assignment(roster, item.title)) or gradebook.heading.format(title=item.title)
    rows = [
        [*(identity.get(column, "") for column in columns), mark, *gradebook.last_column[1:]]
        for identity, (_, mark) in zip(identities, marks, strict=True)
    ]
    if gradebook.points_row:
        rows.insert(0, [gradebook.points_row, *[""] * (len(columns) - 1), score_text(item.out_of)])
    return [*columns, heading, *gradebook.last_column[:1]], rows


def _identity(student: Student, system: System) -> dict[str, str]:
    """The columns by which a system knows a student, for a roster that came from elsewhere."""
    if not (columns := (gradebook := SYSTEMS[system].gradebook) and gradebook.identity):
        return student.identity or {"Student": student.id}
    values = {
        "name": student.name_or_id,
        "number": "" if student.id in (student.login, student.email, student.name) else student.id,
        "login": student.login,
        "account": student.login or student.email,
        "username": student.login or student.id,
    }
    return {heading: values.get(value, "") for heading, value in columns.items()}
