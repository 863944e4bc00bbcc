"""Make a set: a sheet for each student, the record and the keys."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_hex

from msgspec.structs import replace

from bayesquiz.commands.set_writing import format_names, lock_new_set, write_set
from bayesquiz.exercises.draws.withheld import NumbersHad
from bayesquiz.exercises.model.course import course_in
from bayesquiz.exercises.model.quiz import Quiz, load_quiz
from bayesquiz.exercises.sets.bank_upgrades import load_quiz_of
from bayesquiz.exercises.sets.correction import correct_record
from bayesquiz.exercises.sets.creation import MAX_COPIES, empty_record, with_roster, with_sheets
from bayesquiz.exercises.sets.reissue import with_reissues
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.progress import Progress, reporting_to
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.notices import ForCommands, Notice, Students
from bayesquiz.grader.record import Record, load_record
from bayesquiz.grader.roster.joining import earlier_selves
from bayesquiz.grader.roster.reading import read_roster
from bayesquiz.grader.roster.students import Roster


@dataclass(frozen=True)
class Made:
    """What `make` did: how many sheets the set has, and which files are new or were rewritten."""

    folder: Path
    sheets: int
    new_sheets: int
    new_files: list[Path]
    changed_files: list[Path]
    notices: list[Notice]


def make(
    quiz: str | Path,
    *,
    out: str | Path,
    roster: str | Path | None = None,
    copies: int = 0,
    seed: str | int | None = None,
    formats: str | Iterable[str] = (),
    keep_numbers: bool = False,
    accept_old: bool = False,
    reissue: str | Iterable[str] = (),
    progress: Progress | None = None,
) -> Made:
    """Make a set in `out`, or add students and formats to the one that is there.

    Nobody's numbers change, except those of the students in `reissue`.
    """
    folder, wanted, path = SetFolder(out), format_names(formats), Path(quiz)
    _check_options(copies=copies, keep_numbers=keep_numbers, accept_old=accept_old)
    notices: list[Notice] = []
    is_new = not folder.record.exists()
    with ExitStack() as locks, reporting_to(progress):
        if is_new:
            loaded = load_quiz(path)
            record = _new_record(folder, loaded, _seed(loaded, seed), is_reissue=bool(reissue))
        else:
            # It reads decisions, and so brings in all of marking, which a new set has no use for.
            from bayesquiz.commands.reweighting import with_earlier_worths

            locks.enter_context(folder.locked())
            record = load_record(folder)
            loaded = load_quiz_of(record, path, notices, keep_numbers=keep_numbers)
            corrected = correct_record(
                record, loaded, _seed(loaded, seed), notices, keep_numbers=keep_numbers, accept_old=accept_old
            )
            record = with_earlier_worths(record, corrected, folder, notices)
        before = len(record.sheets)
        record = _with_students(record, folder, loaded, Path(roster) if roster else None, copies, notices)
        course = course_in(path.parent)
        had = NumbersHad(record.roster.students, course.other_records(folder) if course else ())
        all_formats = tuple(dict.fromkeys((*record.formats, *wanted))) or ("html",)
        record = replace(record, formats=all_formats, stamp=record.stamp or token_hex(16))
        retired = len(record.retired)
        record = with_reissues(
            record, loaded.exercises, [reissue] if isinstance(reissue, str) else reissue, notices, had
        )
        problem_set = with_sheets(record, loaded.exercises, copies, notices, had)
        if is_new:
            lock_new_set(folder, locks)
        if reissued := {sheet.owner for sheet in record.retired[retired:]}:
            from bayesquiz.commands.reissuing import withdraw_old_marks

            notices += withdraw_old_marks(record, reissued, folder)
        notices += write_set(problem_set, folder)
    sheets = len(problem_set.record.sheets)
    return Made(folder.path, sheets, sheets - before, folder.new_files, folder.changed_files, notices)


def _seed(quiz: Quiz, given: str | int | None) -> str:
    return quiz.spec.seed if given is None else str(given)


def _new_record(folder: SetFolder, quiz: Quiz, seed: str, *, is_reissue: bool) -> Record:
    if is_reissue:
        raise InputError("holds no set; `reissue` needs the one that was handed out", folder.path, options=["reissue"])
    if not seed and any(folder.handout.glob("*")):
        raise InputError(
            f"has sheets but no record, and new numbers would replace theirs; restore {folder.record} from a backup, "
            "or give `out` another folder",
            folder.path,
            options=["out"],
        )
    return empty_record(quiz, seed)


def _with_students(
    record: Record, folder: SetFolder, quiz: Quiz, given: Path | None, copies: int, notices: list[Notice]
) -> Record:
    """A set that was made for other people than those whom its quiz or course names stays theirs."""
    is_named = given.resolve() == quiz.roster.resolve() if given and quiz.roster else False
    follows = is_named if given else record.follows_roster or not (record.sheets or copies)
    path = given or (quiz.roster if follows else None)
    if not (path or copies or record.sheets):
        cause = "say who the sheets are for: give `roster` a file, or `copies` a number for sheets with codes"
        raise InputError(cause, options=["roster", "copies"])
    if not path:
        return record
    people = read_roster(path, record.quiz.zone)
    notices += people.notices
    if record.sheets and not given and is_over(record, folder):
        people = _without_joiners(people, record, path, notices)
    return replace(with_roster(record, people, notices), follows_roster=follows)


def is_over(record: Record, folder: SetFolder) -> bool:
    """A student who is added now would count as missing at once."""
    due = record.quiz.due
    return datetime.now(UTC) > due if due else (folder.results / ResultFile.GRADES).exists()


def _without_joiners(people: Roster, record: Record, path: Path, notices: list[Notice]) -> Roster:
    """A sheet that is dealt once the set is over would count as missing work."""
    known = earlier_selves(people.students, record.everyone)
    if joiners := [student.id for student in people.students if student.id not in known]:
        reason = "its deadline has passed" if record.quiz.due else "it has been marked"
        text = f"New on the roster, but left out of this set because {reason}: "
        remedy = ForCommands(f" To add them, run this again and name {path} as the roster.")
        notices.append(Notice.of("roster", text, Students(joiners), ".", remedy))
    return replace(people, students=tuple(student for student in people.students if student.id in known))


def _check_options(*, copies: int, keep_numbers: bool, accept_old: bool) -> None:
    if not 0 <= copies <= MAX_COPIES:
        raise InputError(f"`copies` must be from 1 to {MAX_COPIES:,}", options=["copies"])
    if accept_old and not keep_numbers:
        raise InputError("`accept_old` goes with `keep_numbers`", options=["accept_old", "keep_numbers"])
