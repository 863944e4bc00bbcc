"""Which exercises each student is to do again."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from bayesquiz.course.classlist import Attempt, ClassList, in_order, latest_roster
from bayesquiz.course.learning import weakest
from bayesquiz.course.marked_set import MarkedSet
from bayesquiz.exercises.draws.withheld import telling_draws
from bayesquiz.exercises.model.course import Course
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.writers.messages import some_of
from bayesquiz.grader.notices import Notice, Students
from bayesquiz.grader.record import StoredExercise
from bayesquiz.grader.roster.reading import read_roster
from bayesquiz.grader.roster.students import Student


class Choice:
    """The exercises on which each student of some marked sets did worst, at most so many each."""

    def __init__(self, sets: Sequence[MarkedSet], course: Course | None, most: int) -> None:
        self.sets = in_order(sets)
        self.again = {
            (each, at): _with_new_numbers(each, at) for each in self.sets for at in range(len(each.record.exercises))
        }
        """Each exercise as it would be set again; None if it has no other numbers."""
        self.people, self.students = _class_of(self.sets, course)
        self.weakest: dict[str, list[Attempt]] = {}
        """By student, the worst first. Those with nothing to mend are not here."""
        for student in self.students:
            attempts = (each for each in self.people.attempts(self.sets, student) if self.again[each.exercise])
            if chosen := list(islice(weakest(attempts), most)):
                self.weakest[student.id] = chosen

    def notices(self) -> Iterator[Notice]:
        for each in self.sets:
            yield from each.staleness()
        if fixed := dict.fromkeys(each.exercise_title(at) for (each, at), again in self.again.items() if not again):
            yield Notice("variants", f"Left out, for having no other numbers: {some_of(fixed)}.")
        statuses = {
            student.id: {result.status for each in self.sets if (result := self.people.result_in(each, student))}
            for student in self.students
        }
        if absent := [
            student for student, own in statuses.items() if "missing" in own and own <= {"missing", "excused"}
        ]:
            yield Notice.of(
                "submission", "Handed in nothing, and so have nothing to follow up: ", Students(absent), "."
            )
        if waiting := [student for student, own in statuses.items() if "review" in own]:
            yield Notice.of("decision", "Entries in review were not counted as mistakes, for ", Students(waiting), ".")


def _class_of(sets: Sequence[MarkedSet], course: Course | None) -> tuple[ClassList, list[Student]]:
    """The course's present roster, if the sets were made for it. Otherwise, everyone in them who has not left."""
    if course and course.roster and all(each.record.follows_roster for each in sets):
        people = ClassList(read_roster(course.roster, course.zone), sets)
        return people, list(people.roster.students)
    people = ClassList(latest_roster(sets), sets)
    departed = {student.id for each in sets for student in each.record.departed}
    return people, [*people.roster.students, *(each for each in people.others if each.id not in departed)]


def _with_new_numbers(marked_set: MarkedSet, at: int) -> StoredExercise | None:
    """The quiz's pins stay, unless they leave no number free."""
    stored = replace(marked_set.record.exercises[at], accepted=(), follows=(marked_set.record.set_id, at))
    pins, draws = stored.use.get("with", {}), {step.name for step in stored.scheme.steps if step.drawn}
    if (
        pins
        and not _has_drawn_rows(stored)
        and not draws - set(pins) - (telling := telling_draws(Exercise.restored(stored, at + 1)))
    ):
        pins = {name: value for name, value in pins.items() if name in telling}
        stored = replace(stored, use={**stored.use, "with": pins})
    return stored if draws - set(pins) else None


def _has_drawn_rows(stored: StoredExercise) -> bool:
    """A table was then made to fit the pinned values, and other values might need more rows or fewer."""
    tables = (part.get("rows") for part in stored.template["parts"].values())
    return any(isinstance(rows, dict) and any("[0]" in text for text in rows.values()) for rows in tables)
