"""Changing what a set's exercises are worth, once people may have given points in it."""

from msgspec.structs import replace

from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.decisions.reading import read_decisions
from bayesquiz.grader.decisions.rescaling import to_be_noted
from bayesquiz.grader.decisions.worths import Worths
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.marking.decided_exercise import points_available
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Record
from bayesquiz.grader.results.folder import ResultsFolder
from bayesquiz.grader.submissions.model import points_label


def with_earlier_worths(old: Record, new: Record, folder: SetFolder, notices: list[Notice]) -> Record:
    """The new record, with all that it takes for points given by hand to keep their share."""
    before, now = points_available(old), points_available(new)
    changed = {label: was for label, was in before.items() if now[label] != was}
    if not changed:
        return new
    earlier = old.earlier_worths | {label: (*old.earlier_worths.get(label, ()), was) for label, was in changed.items()}
    after = Worths(now.now, earlier)
    # Rows may have been written for either worth.
    either = Worths({label: max(after.known(label)) for label in after})
    rows = read_decisions(folder.decisions, either, old.quiz.zone).rows
    rows += ResultsFolder(folder.results, old.set_id).filled_in(either, old.quiz.zone).rows
    notices += (
        Notice("correction", _what_changed(number, before, after))
        for number, exercise in enumerate(new.exercises, 1)
        if any(blank.label in changed for blank in exercise.scheme.blanks)
    )
    return replace(new, earlier_worths=earlier, noted_worths=to_be_noted(rows, before, after) | old.noted_worths)


def _what_changed(exercise: int, before: Worths, after: Worths) -> str:
    was, now = (points_text(worths[points_label(exercise)]) for worths in (before, after))
    change = (
        f"is now worth {counted(now, 'point')}, not {was}" if was != now else "now shares out its points differently"
    )
    return f"Exercise {exercise} {change}. Any points that were given by hand keep their share."
