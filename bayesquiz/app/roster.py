"""The class list: dropped in as a course system exported it, or typed."""

from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bayesquiz.app.collect.uploads import safe_path
from bayesquiz.app.current import course
from bayesquiz.app.errors import messages
from bayesquiz.app.safety import is_within
from bayesquiz.exercises.writers.messages import counted, some_of
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import MAX_FILE_BYTES, read_bytes, write_whole
from bayesquiz.grader.roster.joining import earlier_selves
from bayesquiz.grader.roster.reading import read_roster
from bayesquiz.grader.roster.students import Roster
from bayesquiz.grader.roster.systems import SYSTEMS

screen = Blueprint("roster", __name__, url_prefix="/roster")

_STEM = "roster"


@screen.get("")
def page(errors: dict[str, list[str]] | None = None) -> str:
    errors, roster = errors or {}, None
    try:
        roster = course().roster()
    except InputError as error:
        errors.setdefault("file", messages(error))
    system = SYSTEMS[roster.system].title if roster else ""
    return render_template("roster.html", roster=roster, system=system, errors=errors, earlier=_earlier())


@screen.post("")
def replace() -> ResponseReturnValue:
    sent = request.files.get("file")
    try:
        if sent:
            _take(safe_path(sent.filename or "").name, sent.read(MAX_FILE_BYTES + 1))
        else:
            _take("The list.csv", request.form.get("typed", "").encode())
    except InputError as error:
        return page({"file" if sent else "typed": messages(error)}), 422
    return redirect(url_for(".page"), 303)


@screen.post("/restore")
def restore() -> ResponseReturnValue:
    if (path := _earlier()) and path.name == request.form["name"]:
        _take(path.name, read_bytes(path))
    return redirect(url_for(".page"), 303)


def _earlier() -> Path | None:
    return max(course().earlier.glob(f"{_STEM} *"), default=None)


def _take(name: str, content: bytes) -> None:
    """Make this the course's class list, if it can be read as one."""
    folder, new = course(), _read(name, content)
    with folder.editing() as fields:
        old, was = _present(), folder.path / str(fields.get("roster") or _STEM)
        path = folder.path / f"{_STEM}{Path(name).suffix.lower()}"
        # Quizzes may name the present file too.
        if was.suffix == path.suffix and was.parent.is_dir() and is_within(folder.path, was):
            path = was
        if not path.exists() or read_bytes(path) != content:
            for each in dict.fromkeys((path, was)):
                if is_within(folder.path, each):
                    folder.keep_earlier(each, _STEM)
            write_whole(path, content, durable=True)
        fields["roster"] = path.relative_to(folder.path).as_posix()
    flash(" ".join([f"The class list has {counted(len(new.students), 'student')}.", *_differences(old, new)]))


def _read(name: str, content: bytes) -> Roster:
    with TemporaryDirectory() as aside:
        (path := Path(aside, name)).write_bytes(content)
        try:
            return read_roster(path, settings.zone if (settings := course().settings) else None)
        except InputError as error:
            raise InputError(error.cause, name, error.line) from None


def _present() -> Roster | None:
    try:
        return course().roster()
    except InputError:
        return None


def _differences(old: Roster | None, new: Roster) -> list[str]:
    if not old:
        return []
    known = earlier_selves(new.students, old.students)
    stayed = {student.id for student in known.values()}
    groups = {
        "New": [(each.name or each.id)[:40] for each in new.students if each.id not in known],
        "No longer on it": [(each.name or each.id)[:40] for each in old.students if each.id not in stayed],
    }
    return [f"{heading}: {some_of(names)}." for heading, names in groups.items() if names]
