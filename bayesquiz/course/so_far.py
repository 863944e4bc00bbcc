"""A course's term as it stands: its sets, its students, their totals, and what the teacher should know of them."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property

from bayesquiz.course.classlist import Attempt, ClassList, in_order, latest_roster
from bayesquiz.course.marked_set import MarkedSet
from bayesquiz.course.totals import Standing, Totals
from bayesquiz.exercises.model.course import Course
from bayesquiz.exercises.writers.messages import counted, deadline, some_of
from bayesquiz.grader.errors import InputError, nearest
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.notices import ForCommands, Notice, Sets, Students
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.roster.reading import read_roster


class TermSoFar:
    """Reads a course's sets and adds them up. It writes nothing."""

    def __init__(self, course: Course, now: datetime) -> None:
        if not any(group.sets for group in course.groups):
            cause = "lists no sets; add them, like groups: {Homework: {weight: 100%, sets: [week1, week2]}}"
            raise InputError(cause, course.path)
        self.course, self.now = course, now
        made = [name for name in course.set_names if course.folder_of(name).record.exists()]
        self.sets = {name: MarkedSet.load(name, course.folder_of(name)) for name in tracked(made, "Reading sets")}
        ordered = in_order(list(self.sets.values()))
        self.finished = [each for each in ordered if each.marks and each.is_past_due(now)]
        """The sets that count, and their follow-ups, in the order in which students met them."""
        self.people = ClassList(
            read_roster(course.roster, course.zone) if course.roster else latest_roster(ordered), ordered
        )
        totals = Totals(course, self.sets, self.people, now)
        self.standings = [totals.standing(student) for student in self.people.everyone]

    @property
    def enrolled(self) -> list[Standing]:
        """Those of the students on the roster, if there is one."""
        return self.standings[: len(self.people.roster.students) or None]

    @property
    def columns(self) -> list[str]:
        """The sets that make up the total, as the course lists them."""
        return [each.name for group in self.course.groups for each in group.sets]

    @cached_property
    def attempts(self) -> dict[str, list[Attempt]]:
        return {student.id: self.people.attempts(self.finished, student) for student in self.people.everyone}

    def notices(self) -> Iterator[Notice]:
        for each in self.sets.values():
            yield from each.staleness()
        for each in self.sets.values():
            yield from self._about_set(each)
        yield from self._about_course()
        yield from self.people.roster.notices
        yield from self.people.notices()

    def _about_set(self, marked_set: MarkedSet) -> Iterator[Notice]:
        name, quiz, marks = marked_set.name, marked_set.record.quiz, marked_set.marks
        called = Sets([name])
        if quiz.due and not marked_set.is_past_due(self.now):
            yield Notice.of("term", called, f" is left out until it is due, on {deadline(quiz.due, quiz.zone)}.")
        elif not (marks and marked_set.marked_at):
            lack = ForCommands(f"it has no marks in {marked_set.folder.results}", "no work has been collected for it")
            yield Notice.of("term", called, " is left out: ", lack, " yet.")
        elif name in self.course.wins_back:
            if not any(marked_set.follows_up(each) for each in self.sets.values() if each.name in self.columns):
                yield Notice.of("term", called, " wins nothing back: it is not a follow-up of any set in a group.")
        else:
            yield from self._about_absences(marked_set, marks.unassigned, marked_set.marked_at)

    def _about_absences(self, marked_set: MarkedSet, unassigned: int, marked_at: datetime) -> Iterator[Notice]:
        name, called = marked_set.name, Sets([marked_set.name])
        missing, sheetless = (
            Students([each.student.id for each in self.enrolled if each.sets[name].state == state])
            for state in ("missing", "no sheet")
        )
        if missing.ids and not marked_set.is_past_due(marked_at):
            early = " was marked before its deadline, and has no work from "
            yield Notice.of("stale", called, early, missing, ". If more has come since, mark it again.")
        if missing.ids and unassigned:
            text = f" has {counted(unassigned, 'file or row', 'files or rows')} in review with no name"
            so = ", so the totals of those who are missing are provisional: "
            yield Notice.of("term", called, text, so, missing, ".")
        if sheetless.ids and not any(each.follows for each in marked_set.record.exercises):
            yield Notice.of("roster", called, " is left out for those who had no sheet in it: ", sheetless, ".")

    def _about_course(self) -> Iterator[Notice]:
        course = self.course
        listed = {course.folder_of(name).path.resolve() for name in course.set_names}
        beside = (course.folder_of(path.name) for path in sorted(course.path.parent.glob("*/")))
        unlisted = [each.path.name for each in beside if each.path.resolve() not in listed and each.record.exists()]
        if unmade := [name for name in course.set_names if name not in self.sets]:
            slips = "".join(f" Is {name} meant to be {near}?" for name in unmade if (near := nearest(name, unlisted)))
            yield Notice("term", f"Not made yet, and so left out: {some_of(unmade)}.{slips}")
        if unlisted:
            where = ForCommands(f"Not listed in {course.path.name}", "In no group under Settings")
            yield Notice.of("term", where, ", and so not counted: ", Sets(unlisted), ".")
        if (weight := course.total_weight) != 1:
            text = (
                f"The groups' weights add up to {score_text(weight * 100)}%, not 100%; totals keep their proportions."
            )
            yield Notice("term", text)
