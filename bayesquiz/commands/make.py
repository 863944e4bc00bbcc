"""Make a set: a sheet for each student, the record and the keys."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from secrets import token_hex

from msgspec.structs import replace

from bayesquiz.commands.arguments import names_in
from bayesquiz.exercises.formats import FORMATS, mail_merge
from bayesquiz.exercises.model.quiz import load_quiz
from bayesquiz.exercises.sets.answer_key import write_keys
from bayesquiz.exercises.sets.correction import correct_record
from bayesquiz.exercises.sets.creation import MAX_COPIES, empty_record, with_roster, with_sheets
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.files.progress import Progress, reporting_to
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import load_record, save_record
from bayesquiz.grader.roster.reading import read_roster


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
    progress: Progress | None = None,
) -> Made:
    """Make a set in `out`, or add students and formats to the one that is there. Nobody's numbers ever change."""
    folder, wanted = SetFolder(out), _formats(formats)
    _check_options(folder, roster=roster, copies=copies, keep_numbers=keep_numbers, accept_old=accept_old)
    loaded = load_quiz(Path(quiz))
    given_seed = loaded.spec.seed if seed is None else str(seed)
    notices: list[Notice] = []
    with folder.locked(), reporting_to(progress):
        if folder.record.exists():
            record = correct_record(
                load_record(folder), loaded, given_seed, notices, keep_numbers=keep_numbers, accept_old=accept_old
            )
        else:
            record = empty_record(loaded, given_seed or loaded.settings.title)
        record = replace(record, stamp=record.stamp or token_hex(16))
        before = len(record.sheets)
        if roster:
            people = read_roster(Path(roster), record.quiz.zone)
            notices += people.notices
            record = with_roster(record, people, notices)
        record = replace(record, formats=tuple(dict.fromkeys((*record.formats, *wanted))) or ("html",))
        problem_set = with_sheets(record, loaded.exercises, copies, notices)
        # The record goes first: a sheet must never exist that cannot be marked.
        save_record(folder, problem_set.record)
        write_keys(folder.key_table, problem_set)
        for name in record.formats:
            notices += _write(name, problem_set, folder)
        mail_merge.write(problem_set, folder)
    sheets = len(problem_set.record.sheets)
    return Made(folder.path, sheets, sheets - before, folder.new_files, folder.changed_files, notices)


def _check_options(folder: SetFolder, *, roster: object, copies: int, keep_numbers: bool, accept_old: bool) -> None:
    if not 0 <= copies <= MAX_COPIES:
        raise InputError(f"`copies` must be from 1 to {MAX_COPIES:,}", options=["copies"])
    if accept_old and not keep_numbers:
        raise InputError("`accept_old` goes with `keep_numbers`", options=["accept_old", "keep_numbers"])
    if not (roster or copies or folder.record.exists()):
        cause = "say who the sheets are for: give `roster` a file, or `copies` a number for sheets with codes"
        raise InputError(cause, options=["roster", "copies"])


def _write(name: str, problem_set: ProblemSet, folder: SetFolder) -> list[Notice]:
    try:
        return list(import_module(f"bayesquiz.exercises.formats.{FORMATS[name]}").write(problem_set, folder))
    except InputError as error:
        if not error.line:
            raise
        # Wording that fails for a few students' numbers is met only now, when those numbers are on record.
        remedy = f"Mend the wording and add `keep_numbers` or, if nothing was handed out, delete {folder.path}"
        raise InputError(f"{error.cause}. {remedy}", error.file, error.line, options=["keep_numbers"]) from None


def _formats(formats: str | Iterable[str]) -> list[str]:
    names = [name.lower() for name in names_in(formats)]
    for name in names:
        if name not in FORMATS:
            raise InputError(f"there is no format {name!r}{did_you_mean(name, FORMATS)}")
    return names
