"""A follow-up as an ordinary set, in which each sheet has only its student's exercises."""

from collections.abc import Iterable
from datetime import datetime

from msgspec.structs import replace

from bayesquiz.course.marked_set import MarkedSet
from bayesquiz.exercises.draws.withheld import NumbersHad
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.sets.creation import new_record, with_sheets
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.followups.choice import Choice
from bayesquiz.followups.recall import recall
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Record, Settings, Sheet
from bayesquiz.grader.roster.joining import earlier_selves

_INSTRUCTIONS = "These are the exercises on which you lost most marks, with new numbers."


def empty_followup(last: MarkedSet, title: str, seed: str) -> Record:
    """It is marked and printed as the last of its sets was."""
    return new_record(replace(last.record.quiz, title=title, instructions=_INSTRUCTIONS, due=None, late=None), (), seed)


def with_deadline(settings: Settings, due: datetime, last: MarkedSet) -> Settings:
    """The last set's rule for late work goes with it, but not that set's closing time."""
    late = last.record.quiz.late
    return replace(settings, due=due, late=replace(late, closes=None) if late and late.penalty else None)


def with_followups(record: Record, choice: Choice, other_sets: Iterable[Record], notices: list[Notice]) -> ProblemSet:
    """Add a sheet for each student who has something to mend and no sheet yet. Nobody's sheet changes."""
    served = earlier_selves(choice.students, record.roster.students)
    students = [each for each in choice.students if each.id in choice.weakest and each.id not in served]
    roster = replace(choice.people.roster, students=(*record.roster.students, *students), notices=())
    chosen = {each.id: choice.weakest[each.id] for each in students}
    followed = tuple(dict.fromkeys((*record.follows_up, *(each.record.set_id for each in choice.sets))))
    record = _with_exercises(
        replace(record, roster=roster, follows_up=followed),
        choice,
        {each.exercise for own in chosen.values() for each in own},
    )
    indexes = {each.follows: at for at, each in enumerate(record.exercises)}
    lines = {
        student: {indexes[each.marked_set.record.set_id, each.work.at]: recall(each) for each in attempts}
        for student, attempts in chosen.items()
    }
    had = NumbersHad(students, (*(each.record for each in choice.sets), *other_sets))
    _add_coded_copies(had, choice)
    exercises = tuple(Exercise.restored(stored, at + 1) for at, stored in enumerate(record.exercises))
    record = replace(
        record,
        exercises=tuple(
            replace(stored, scheme=each.scheme) for stored, each in zip(record.exercises, exercises, strict=True)
        ),
    )
    return _with_recalls(with_sheets(record, exercises, 0, notices, had, exercises_of=lines), lines)


def _with_exercises(record: Record, choice: Choice, wanted: set[tuple[MarkedSet, int]]) -> Record:
    present = {each.follows for each in record.exercises}
    by_origin = {stored.follows: stored for origin, stored in choice.again.items() if stored and origin in wanted}
    added = [stored for origin, stored in by_origin.items() if origin not in present]
    sheets = tuple(replace(sheet, variants=(*sheet.variants, *[None] * len(added))) for sheet in record.sheets)
    return replace(record, exercises=(*record.exercises, *added), sheets=sheets)


def _add_coded_copies(had: NumbersHad, choice: Choice) -> None:
    """Only the marks say who had which copy."""
    copies = {each: {sheet.owner: sheet for sheet in each.record.sheets if sheet.coded} for each in choice.sets}
    for student, attempts in choice.weakest.items():
        for marked_set, work in attempts:
            if sheet := copies[marked_set].get(work.copy):
                had.add(student, marked_set.record, sheet)


def _with_recalls(problem_set: ProblemSet, lines: dict[str, dict[int, str]]) -> ProblemSet:
    def recalling(sheet: Sheet) -> Sheet:
        variants = list(sheet.variants)
        for at, line in lines.get(sheet.owner, {}).items():
            variants[at] = replace(sheet.dealt[at], recall=line)
            problem_set.variant(sheet, at).recall = line
        return replace(sheet, variants=tuple(variants))

    record = replace(problem_set.record, sheets=tuple(map(recalling, problem_set.record.sheets)))
    return ProblemSet(record, problem_set.exercises, problem_set.known)
