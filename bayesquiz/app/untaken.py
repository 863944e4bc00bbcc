"""Changes to a quiz's files that its set has not taken: saying so, and taking them."""

from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from flask import flash, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from bayesquiz.app.current import course, current_set, set_screen
from bayesquiz.app.errors import flash_notices, messages
from bayesquiz.app.forms import version_of
from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.review.session import back
from bayesquiz.app.watching import Stamp, stamp_of
from bayesquiz.commands.make import Made
from bayesquiz.exercises.sets.bank_upgrades import load_quiz_of
from bayesquiz.exercises.sets.correction import correct_record
from bayesquiz.exercises.sets.differences import changed_settings, differences
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.record import Record, Settings

screen = set_screen("untaken", shows_marks=False)


class Untaken(NamedTuple):
    """What a set's quiz, its own templates or the course's settings say, and the set does not."""

    changes: list[str]
    has_corrections: bool = False
    keeps_numbers: bool = False
    """Taking them needs `keep_numbers`, as a new title does too."""
    obstacles: tuple[str, ...] = ()
    """Why they cannot be taken."""

    @property
    def version(self) -> str:
        return version_of(self)


_LATEST: WeakKeyDictionary[HeldSet, tuple[Stamp, Untaken | None]] = WeakKeyDictionary()


@screen.app_template_global()
def untaken_by(held: HeldSet) -> Untaken | None:
    """Every page of the set asks, so the quiz is loaded again only when one of its files has changed."""
    if not (quiz := held.quiz):
        return None
    templates = (quiz.parent / str(each.use["template"]) for each in held.record.exercises)
    stamp = stamp_of(held.folder.record, course().file, quiz, *filter(Path.is_file, templates))
    if held not in _LATEST or _LATEST[held][0] != stamp:
        _LATEST[held] = stamp, _compared(held.record, quiz)
    return _LATEST[held][1]


def _compared(record: Record, path: Path) -> Untaken | None:
    changes: list[str] = []
    try:
        quiz = load_quiz_of(record, path, [], keep_numbers=False)
        found = differences(record, quiz)
        if keeps_numbers := bool(found.corrections) or quiz.settings.title != record.quiz.title:
            # That also brings in the bank's own corrections, which must be listed too.
            found = differences(record, quiz := load_quiz_of(record, path, [], keep_numbers=True))
        if not (changes := found.free + found.corrections):
            return None
        correct_record(record, quiz, quiz.spec.seed, [], keep_numbers=keeps_numbers, accept_old=keeps_numbers)
    except InputError as error:
        return Untaken(changes, obstacles=tuple(messages(error)))
    return Untaken(changes, bool(found.corrections), keeps_numbers)


@screen.post("/changes")
def take() -> ResponseReturnValue:
    held = current_set()
    with held.lock:
        untaken, before = untaken_by(held), held.record.quiz
        if untaken and untaken.version != request.form.get("version"):
            flash("The files have changed again, so nothing was taken. Look at the list once more.", "warn")
        elif untaken:
            accept_old = "accept_old" in request.form if untaken.has_corrections else untaken.keeps_numbers
            made = held.make(keep_numbers=untaken.keeps_numbers, accept_old=accept_old)
            confirm("The set has taken the changes.", held, before, made)
    return back()


def confirm(opening: str, held: HeldSet, before: Settings, made: Made) -> None:
    """Say on the next page what updating a set has changed."""
    again = " The sheets have changed, though not their numbers: replace any files that you handed out."
    flash(opening + again * any(path.parent == held.folder.handout for path in made.changed_files))
    if made.new_sheets:
        flash(f"Made {counted(made.new_sheets, 'sheet')} for those who are new on the class list.")
    # `make` has its own notice of a new title.
    after = held.record.quiz
    flash_notices([*changed_settings(replace(before, title=after.title), after), *made.notices])
