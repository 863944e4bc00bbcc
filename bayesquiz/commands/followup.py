"""Give each student the exercises that they did worst, with new numbers."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

from msgspec.structs import replace

from bayesquiz.commands.make import Made
from bayesquiz.commands.set_writing import check_suits_followup, format_names, lock_new_set, write_set
from bayesquiz.course.marked_set import MarkedSet
from bayesquiz.exercises.model.course import course_in
from bayesquiz.followups.choice import Choice
from bayesquiz.followups.sheets import empty_followup, with_deadline, with_followups
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.progress import Progress, reporting_to, tracked
from bayesquiz.grader.files.safe_names import FileNames
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import Record, load_record
from bayesquiz.grader.tables.times import read_time

_PRACTICE_MARKER = ".practice"


@dataclass(frozen=True)
class FollowedUp(Made):
    """What `followup` did. With `practice`, the sheets that it counts are pages."""

    exercises: dict[str, list[str]]
    """For each student who has a sheet or a page: the titles of their exercises."""


def followup(
    *sets: str | Path,
    out: str | Path,
    exercises: int = 3,
    title: str = "",
    due: str = "",
    seed: str | int | None = None,
    formats: str | Iterable[str] = (),
    practice: bool = False,
    progress: Progress | None = None,
) -> FollowedUp:
    """Make a set in `out` from the marks of these sets or, with `practice`, a self-check page for each student.

    Run again, it adds formats, and sheets for students who now need one. No sheet that exists changes its numbers.
    """
    folder, wanted = SetFolder(out), format_names(formats)
    _check_options(exercises, wanted, is_for_marks=bool(due or wanted or seed is not None), practice=practice)
    with reporting_to(progress):
        originals = _marked_sets(sets, folder)
        course = course_in(originals[0].folder.path.resolve().parent)
        choice = Choice(originals, course, exercises)
        if not (choice.weakest or folder.record.exists()):
            cause = " ".join(["nobody has anything to mend in these sets, so nothing was made.", *choice.notices()])
            raise InputError(cause)
        others = course.other_records(folder, *(each.folder for each in originals)) if course else ()
        if practice:
            return _write_pages(choice, folder, title or _title("Practice", choice.sets), others)
        with ExitStack() as locks:
            if folder.record.exists():
                locks.enter_context(folder.locked())
            record = _record(folder, choice, title, due, "" if seed is None else str(seed))
            record = replace(record, formats=tuple(dict.fromkeys((*record.formats, *wanted))) or ("html",))
            notices = list(choice.notices())
            problem_set = with_followups(record, choice, others, notices)
            if not record.sheets:
                lock_new_set(folder, locks)
            notices += write_set(problem_set, folder)
    sheets = problem_set.record.sheets
    titles = {sheet.owner: [problem_set.exercises[at].title for at in sheet.dealt] for sheet in sheets}
    new_sheets = len(sheets) - len(record.sheets)
    return FollowedUp(folder.path, len(sheets), new_sheets, folder.new_files, folder.changed_files, notices, titles)


def _check_options(exercises: int, formats: Sequence[str], *, is_for_marks: bool, practice: bool) -> None:
    if exercises < 1:
        raise InputError("`exercises` must be at least 1", options=["exercises"])
    if practice and is_for_marks:
        raise InputError("`practice` writes pages, which have no deadline, seed or other format", options=["practice"])
    check_suits_followup(formats)


def _marked_sets(paths: Sequence[str | Path], out: SetFolder) -> list[MarkedSet]:
    folders = {Path(path).resolve(): SetFolder(path) for path in paths}
    if not folders:
        raise InputError("name at least one marked set to follow up")
    if any(out.path.resolve().is_relative_to(path) for path in folders):
        raise InputError(
            "is, or is in, a set that is being followed up; give `out` a new folder", out.path, options=["out"]
        )
    sets = [MarkedSet.load(path.name, folder) for path, folder in tracked(list(folders.items()), "Reading sets")]
    for each in sets:
        if not each.marks:
            raise InputError(f"has no marks in {each.folder.results}; mark it first", each.folder.path)
    return sets


def _title(word: str, sets: Sequence[MarkedSet]) -> str:
    first, last = (each.record.quiz.title for each in (sets[0], sets[-1]))
    return f"{word}: {first}" if first == last else f"{word}: {first} {'and' if len(sets) == 2 else 'to'} {last}"


def _record(folder: SetFolder, choice: Choice, title: str, due: str, seed: str) -> Record:
    """The follow-up that is in the folder, or else an empty one, with this title and deadline if they are given."""
    if folder.record.exists():
        record, given = load_record(folder), {each.record.set_id for each in choice.sets}
        if not all(each.follows and each.follows[0] in given for each in record.exercises):
            cause = "holds a set that is not a follow-up of these; give `out` another folder"
            raise InputError(cause, folder.path, options=["out"])
    elif any(folder.handout.glob("*")):
        cause = f"has sheets but no record; restore {folder.record} from a backup, or give `out` another folder"
        raise InputError(cause, folder.path, options=["out"])
    else:
        record = empty_followup(choice.sets[-1], title or _title("Follow-up", choice.sets), seed)
    settings = replace(record.quiz, title=title or record.quiz.title)
    if due:
        settings = with_deadline(settings, read_time(due, zone=settings.zone), choice.sets[-1])
    return replace(record, quiz=settings, stamp=record.stamp or token_hex(16))


def _write_pages(choice: Choice, folder: SetFolder, title: str, others: Iterable[Record]) -> FollowedUp:
    from bayesquiz.followups.practice import PracticePages

    marker, names = folder.path / _PRACTICE_MARKER, FileNames()
    if not marker.exists() and any(folder.path.glob("[!.]*")):
        raise InputError("already holds other files; give `out` a new folder", folder.path, options=["out"])
    paths = {
        student: folder.path / f"{names.add(student)}.html" for student in sorted(each.id for each in choice.students)
    }
    pages, titles = PracticePages(choice, title, others), {}
    SetFolder(folder.path).write(marker, "These pages are replaced each time that they are made.\n")
    for student, html, shown in pages:
        folder.write(paths[student], html)
        titles[student] = shown
    for student in paths.keys() - titles.keys():
        paths[student].unlink(missing_ok=True)
    notices = [*choice.notices(), *pages.notices]
    return FollowedUp(
        folder.path, len(titles), len(folder.new_files), folder.new_files, folder.changed_files, notices, titles
    )
