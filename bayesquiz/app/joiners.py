"""Students who joined the class after a set was made: saying so, and adding them without a zero."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from bayesquiz.app.current import course, current_set, set_screen
from bayesquiz.app.errors import flash_notices
from bayesquiz.app.forms import as_time
from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.new_deadline import NewDeadline, posted_deadline
from bayesquiz.app.quiz_files import quizzes_in
from bayesquiz.app.review.session import reviewing
from bayesquiz.commands.make import is_over
from bayesquiz.exercises.writers.messages import deadline
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.roster.joining import earlier_selves
from bayesquiz.grader.roster.students import Roster, Student

screen = set_screen("joiners")

_NO_DEADLINE = "Nobody was added. Give them a deadline that has not passed, or excuse them."
_REASON = "Joined the class after this set was made."


class Joiners(NamedTuple):
    """Those on the course's class list who have no sheet in a set."""

    students: list[Student]
    deadline: NewDeadline | None
    """None until the set is over. From then on, with a sheet and no deadline of their own, they would be missing."""

    @property
    def names(self) -> list[str]:
        return [each.name_or_id for each in self.students]


def class_list_of(held: HeldSet) -> Roster | None:
    """The course's class list, if that is the one which this set follows."""
    folder, quiz = course(), held.quiz
    if not (quiz and folder.settings and held.record.follows_roster):
        return None
    own = quizzes_in(folder.path)[quiz].get("roster")
    return None if own and folder.path / str(own) != folder.settings.roster else folder.readable_roster()


def joiners_of(held: HeldSet) -> Joiners | None:
    with suppress(InputError):
        if roster := class_list_of(held):
            known = earlier_selves(roster.students, held.record.roster.students)
            if new := [each for each in roster.students if each.id not in known]:
                needs_time = is_over(held.record, held.folder)
                return Joiners(new, NewDeadline.from_now(held.record.quiz.zone) if needs_time else None)
    return None


@screen.post("/joiners")
def add() -> ResponseReturnValue:
    held, is_excused = current_set(), "excuse" in request.form
    with held.lock:
        if joiners := joiners_of(held):
            needs_time = joiners.deadline and not is_excused
            until = posted_deadline(held.record.quiz.zone, _NO_DEADLINE) if needs_time else None
            flash_notices(held.make(roster=course().roster_file).notices)
            if is_excused or until:
                _decide(joiners.students, until)
            flash(_done(held, until, is_excused=is_excused))
    return redirect(url_for("students.page" if is_excused else "handout.page", set_name=held.name), 303)


def _decide(students: list[Student], until: datetime | None) -> None:
    with reviewing() as review:
        for each in students:
            if until:
                review.extend(each.id, as_time(request.form["until"]), reason=_REASON)
            else:
                review.excuse(each.id, reason=_REASON)


def _done(held: HeldSet, until: datetime | None, *, is_excused: bool) -> str:
    if is_excused:
        return "They are excused from this set, which is left out of their totals."
    time = f", and have until {deadline(until, held.record.quiz.zone)}" if until else ""
    return f"They are in this set now{time}. Download the files again, and replace any that you posted."
