"""Knowing a student again on another roster, which may call them by another id."""

from collections.abc import Iterable, Sequence

from bayesquiz.grader.roster.directory import Directory, loose_spelling, name_words
from bayesquiz.grader.roster.students import Student


def earlier_selves(students: Sequence[Student], earlier: Iterable[Student]) -> dict[str, Student]:
    """By id, for each of these students who is on the earlier list: their entry there. No entry serves two."""
    absent = {student.id: student for student in earlier}
    found = {student.id: absent.pop(student.id) for student in students if student.id in absent}
    directory = Directory(absent.values())
    for student in students:
        if absent and student.id not in found and (known := _earlier_self(student, directory)) and known.id in absent:
            found[student.id] = absent.pop(known.id)
    return found


def _earlier_self(student: Student, absent: Directory) -> Student | None:
    """A placeholder, a namesake or an address that is like a login does not make a newcomer the student who left."""
    for alias in filter(None, (student.id, student.email if "@" in student.email else "", student.login)):
        known = absent.find(alias)
        if known and (
            loose_spelling(alias) in map(loose_spelling, (known.id, known.email)) or may_be_called(student, known)
        ):
            return known
    known = absent.find_by_name(student.name) if student.name else None
    return known if known and known.name in ("", known.id) else None


def may_be_called(student: Student, known: Student) -> bool:
    new, old = set(name_words(student.name)), set(name_words(known.name))
    return new <= old or old <= new
