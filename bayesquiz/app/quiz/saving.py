"""Trying a quiz as it was typed, saving it, and making or updating its set."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from msgspec.structs import replace

import bayesquiz
from bayesquiz.app.course_folder import CourseFolder
from bayesquiz.app.errors import messages
from bayesquiz.app.forms import Refused
from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.quiz.form import SETTINGS, Form
from bayesquiz.app.quiz_files import Fields, quizzes_in
from bayesquiz.app.yaml_editing import edited
from bayesquiz.commands.make import Made
from bayesquiz.exercises.loading.located_yaml import parse_yaml
from bayesquiz.exercises.model.quiz import load_quiz
from bayesquiz.exercises.sets.bank_upgrades import load_quiz_of
from bayesquiz.exercises.sets.correction import correct_record
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import write_whole
from bayesquiz.grader.record import Record

LABELS = {"keep_numbers": "Take the corrections", "copies": "Coded copies", "roster": "Class list"}
_NEEDS_CORRECTION = (
    "Nothing was saved, because an exercise has changed since the sheets were made. "
    "Tick `keep_numbers`, and save again."
)


@contextmanager
def trial_file(folder: CourseFolder, fields: Fields) -> Iterator[Path]:
    """A hidden quiz file with these fields. An error that names one of its lines becomes one about that field."""
    if not fields["exercises"]:
        raise Refused({"exercises": ["Add at least one exercise, from the bank or of your own."]})
    path = folder.path / f".quiz-{token_hex(4)}.yaml"
    write_whole(path, text := edited(path, fields))
    try:
        yield path
    except InputError as error:
        lines: dict[str, list[str]] = {}
        for each in error.errors:
            box, line = _beside(each, text) if each.file == path else ("", each)
            if "keep_numbers" in each.options:
                box, line = "correction", InputError(_NEEDS_CORRECTION, options=each.options)
            lines.setdefault(box, []).extend(messages(line, LABELS))
        raise Refused(lines, needs_correction="keep_numbers" in error.options) from None
    finally:
        path.unlink(missing_ok=True)


def _beside(error: InputError, text: str) -> tuple[str, InputError]:
    places = [where for where, line in parse_yaml(text, "")[1].lines.items() if line == error.line]
    where = max(places, key=len, default=())
    names = [".".join(str(key + 1 if isinstance(key, int) else key) for key in where[:end]) for end in (1, 2)]
    box = next((name for name in reversed(names) if name in SETTINGS or name.startswith("exercises")), "")
    cause = error.cause
    for name in reversed(names):
        cause = cause.removeprefix(f"{name}: ")
    cause = cause.removeprefix(f"{box}.").removeprefix("with.") if box else cause
    return box, InputError(cause, options=error.options)


def check_title(folder: CourseFolder, title: str, own: Path | None) -> None:
    """Gradebooks tell sets apart by their titles, and so does the app."""
    if not title:
        raise Refused({"title": ["Give the quiz a title, such as Problem set 1."]})
    others = {str(fields.get("title")).strip() for path, fields in quizzes_in(folder.path).items() if path != own}
    if title in others | {held.label for held in folder.sets().values() if not own or held.quiz != own}:
        raise Refused({"title": ["Another quiz has this title. Give this one its own."]})


def update_set(folder: CourseFolder, held: HeldSet, trial: Path, form: Form, *, is_retitled: bool) -> Made:
    """`make` takes a new title as a correction. Alone, it must neither bring in other keys nor withdraw any."""
    with held.lock:
        if is_retitled and not form.keep_numbers:
            _check_only_title_changes(held.record, trial)
        return bayesquiz.make(
            trial,
            out=held.folder.path,
            keep_numbers=form.keep_numbers or is_retitled,
            accept_old=form.accept_old if form.keep_numbers else is_retitled,
            progress=folder.activity.report,
        )


def _check_only_title_changes(record: Record, trial: Path) -> None:
    quiz = load_quiz_of(record, trial, [], keep_numbers=True)
    correct_record(replace(record, quiz=quiz.settings), quiz, "", [], keep_numbers=False, accept_old=False)


def make_set(folder: CourseFolder, trial: Path, name: str, form: Form) -> Made:
    quiz = load_quiz(trial)
    if form.copies and not (form.copies.isascii() and form.copies.isdigit() and int(form.copies)):
        raise Refused({"copies": ["Give a whole number, such as 4."]})
    if not (form.copies or quiz.roster):
        raise Refused({"copies": ["Add a class list first, or choose coded copies."]})
    out = folder.path / name
    try:
        return bayesquiz.make(
            trial, out=out, roster=quiz.roster, copies=int(form.copies or 0), progress=folder.activity.report
        )
    except Exception:
        # Nobody has these sheets, and half a set would stand in the way of the next try.
        if out.exists():
            out.rename(folder.earlier_place(f"{name} unfinished"))
        raise
