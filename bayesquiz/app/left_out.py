"""Who is not in a set's gradebook file and why, and the file that also has their zeros and excuses."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.joiners import class_list_of
from bayesquiz.course.marked_set import MarkedSet
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.marking.marked_class import MarkedClass, Result
from bayesquiz.grader.results.gradebooks import final_scores, gradebook_table
from bayesquiz.grader.roster.joining import earlier_selves
from bayesquiz.grader.roster.students import Student, System
from bayesquiz.grader.roster.systems import Gradebook
from bayesquiz.grader.tables.delimited import csv_bytes


@dataclass
class LeftOut:
    """The students of a set who are not in its file of final scores, by the reason."""

    marked: MarkedClass
    provisional: list[Student] = field(default_factory=list)
    missing: list[Student] = field(default_factory=list)
    """Their time is up. These are the ones who can have a zero."""
    still_open: list[Student] = field(default_factory=list)
    perhaps_missing: list[Student] = field(default_factory=list)
    """Some work has no owner yet, and may be theirs."""
    excused: list[Student] = field(default_factory=list)
    departed: list[Student] = field(default_factory=list)
    included: int = 0

    @classmethod
    def of(cls, held: HeldSet) -> "LeftOut":
        with held.opened() as week:
            held.results()
            found, saved = cls(week.marking.marked), held.saved()
        in_file = {student.id for student, _ in final_scores(found.marked).scores}
        enrolled, found.included = _enrolled(held), len(in_file)
        for result in found.marked.results:
            if result.student.id not in in_file:
                found._list_for(result, saved, enrolled).append(result.student)
        return found

    def _list_for(self, result: Result, saved: MarkedSet, enrolled: set[str]) -> list[Student]:
        if result.status == "review":
            return self.provisional
        if result.student.id not in enrolled:
            return self.departed
        if result.status == "excused":
            return self.excused
        if not saved.is_past_due(datetime.now(UTC), result.student):
            return self.still_open
        return self.perhaps_missing if saved.has_nameless_work else self.missing

    def whole_file(self, system: System, gradebook: Gradebook) -> bytes:
        item = final_scores(self.marked)
        item = item._replace(scores=[*item.scores, *((each, Q(0)) for each in self.missing)], excused=self.excused)
        return csv_bytes(*gradebook_table(system, gradebook, self.marked.record.roster, item))


def _enrolled(held: HeldSet) -> set[str]:
    """The class list may have lost someone since the set was made, and Moodle refuses a file that has them."""
    students = held.record.roster.students
    if roster := class_list_of(held):
        students = tuple(earlier_selves(roster.students, students).values())
    return {each.id for each in students}
