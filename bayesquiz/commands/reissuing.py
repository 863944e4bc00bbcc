"""Setting aside what markers decided about a student's old sheet, so that it cannot decide their new marks."""

from collections.abc import Collection

from bayesquiz.grader.decisions.model import Decision, FileDecision, SavedRow
from bayesquiz.grader.decisions.reading import read_decisions
from bayesquiz.grader.decisions.writing import MarkerFile
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.marking.decided_exercise import points_available
from bayesquiz.grader.notices import ForCommands, Notice, Students
from bayesquiz.grader.record import Record
from bayesquiz.grader.roster.directory import Directory

_MARKER = "reissues"


def withdraw_old_marks(record: Record, students: Collection[str], folder: SetFolder) -> list[Notice]:
    """Their deadlines, and whose their files are, stand. The set must be locked."""
    worth, zone, directory = points_available(record), record.quiz.zone, Directory(record.everyone)
    owners = ((row, directory.find(_marks_whom(row))) for row in read_decisions(folder.decisions, worth, zone).standing)
    old = [(row, student.id) for row, student in owners if student and student.id in students]
    if not old:
        return []
    path = folder.decisions_of(_MARKER)
    MarkerFile(path, worth, zone).save([], (row for row, _ in old))
    way_back = ForCommands(f"To keep one, delete its row in {path}.", "You can restore any in their history.")
    whose = Students(sorted({student for _, student in old}))
    return [Notice.of("decision", "Decisions about the old marks of ", whose, " no longer count. ", way_back)]


def _marks_whom(row: SavedRow) -> str:
    """Empty for a row that needs no withdrawing. Answers that were typed out are known by the keys that they fit."""
    match row.meaning:
        case Decision(student=student) | FileDecision(student=student, counts=True):
            return student
        case FileDecision(student=student, typed_out=(label, _)) if label.startswith("points"):
            return student
    return ""
