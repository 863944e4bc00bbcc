"""Writing a set's files. `make` and `followup` both end with this."""

from collections.abc import Collection, Iterable
from contextlib import ExitStack
from importlib import import_module

from bayesquiz.commands.arguments import names_in
from bayesquiz.exercises.formats import FORMATS, mail_merge
from bayesquiz.exercises.sets.answer_key import write_keys
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import save_record

DRAWN_AT_RANDOM = {"moodle", "canvas"}


def lock_new_set(folder: SetFolder, locks: ExitStack) -> None:
    """Do this last: locking makes the folder, which faulty input must not leave behind."""
    locks.enter_context(folder.locked())
    if folder.record.exists():
        raise InputError("another command has just made a set here; run this one again", folder.path)


def write_set(problem_set: ProblemSet, folder: SetFolder, *, asked_for: Collection[str] = ()) -> list[Notice]:
    """If only some formats were `asked_for`, the advice on the others is not given again."""
    # The record goes first: a sheet must never exist that cannot be marked.
    save_record(folder, problem_set.record)
    write_keys(folder.key_table, problem_set)
    advice = {name: _write(name, problem_set, folder) for name in problem_set.record.formats}
    mail_merge.write(problem_set, folder)
    return [notice for name, own in advice.items() if name in (asked_for or advice) for notice in own]


def _write(name: str, problem_set: ProblemSet, folder: SetFolder) -> list[Notice]:
    try:
        return list(import_module(f"bayesquiz.exercises.formats.{FORMATS[name]}").write(problem_set, folder))
    except InputError as error:
        if not error.line:
            raise
        # Wording that fails for a few students' numbers is met only now, when those numbers are on record.
        remedy = f"Mend the wording and add `keep_numbers` or, if nothing was handed out, delete {folder.path}"
        raise InputError(f"{error.cause}. {remedy}", error.file, error.line, options=["keep_numbers"]) from None


def format_names(formats: str | Iterable[str]) -> list[str]:
    names = [name.lower() for name in names_in(formats)]
    for name in names:
        if name not in FORMATS:
            raise InputError(f"there is no format {name!r}{did_you_mean(name, FORMATS)}")
    return names


def check_suits_followup(formats: Iterable[str]) -> None:
    if DRAWN_AT_RANDOM.intersection(formats):
        raise InputError("Moodle and Canvas quizzes deal questions at random, not by student; use the scorm format")
