"""What pages, formats and messages say in the same words."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta, tzinfo

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text, points_text
from bayesquiz.grader.keys.scheme import Blank, total_points
from bayesquiz.grader.notices import some_of as some_of
from bayesquiz.grader.record import LateRule, Settings
from bayesquiz.grader.roster.students import Student


def counted(count: object, one: str, many: str = "") -> str:
    return f"{count} {one if str(count) == '1' else many or one + 's'}"


def worth(blanks: Iterable[Blank]) -> str:
    return counted(points_text(total_points(blanks)), "point")


def precision(digits: int) -> str:
    example = decimal_text(Q(457_213_869_421, 10**13), digits)
    return f"a decimal to {counted(digits, 'significant figure')} (such as {example})"


def how_to_answer(digits: int) -> str:
    return f"Give each number as a fraction, or as {precision(digits)}. Keep extra figures in your working."


def own_precision(digits: int, usual: int) -> str:
    """Said under an exercise that asks for other figures than the top of its sheet does."""
    return "" if digits == usual else f"Here, give a fraction or {precision(digits)}."


def deadline(due: datetime, zone: tzinfo | None = None) -> str:
    due = due.astimezone(zone) if zone else due
    # Many zones have no letters of their own, and are called by their offset.
    name = re.sub(r"^(?=[-+])", "UTC", f"{due:%Z}")
    return f"{due:%A} {due.day} {due:%B %Y, %H:%M} {name}".strip()


def when_due(quiz: Settings, student: Student | None) -> list[str]:
    """What a sheet says about time: its deadline, if it has one, and then any rule for late work."""
    if not (due := student.deadline(quiz.due) if student else quiz.due):
        return []
    return [f"Due {deadline(due, quiz.zone)}", *([_late_rule(quiz.late, due, quiz.zone)] if quiz.late else [])]


def _late_rule(rule: LateRule, due: datetime, zone: tzinfo) -> str:
    work = f"Work that is more than {_duration(rule.grace)} late" if rule.grace else "Late work"
    loses = f"loses {points_text(rule.penalty * 100)}% of its score" if rule.penalty else ""
    if loses and rule.per:
        loses += f" for each {rule.per} or part of one"
    if rule.closes and rule.closes <= due + rule.grace:
        return f"{work} earns nothing."
    if rule.closes and loses:
        return f"{work} {loses}, and earns nothing after {deadline(rule.closes, zone)}."
    if rule.closes:
        return f"Late work is taken until {deadline(rule.closes, zone)}, and earns nothing after that."
    return f"{work} {loses or 'is noted, and loses nothing'}."


def _duration(length: timedelta) -> str:
    minutes, seconds = divmod(length.seconds, 60)
    amounts = {"day": length.days, "hour": minutes // 60, "minute": minutes % 60, "second": seconds}
    return " ".join(counted(count, unit) for unit, count in amounts.items() if count)
