"""The class list: dropped in as a course system exported it, or typed."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bayesquiz.app.collect.uploads import safe_path
from bayesquiz.app.current import course
from bayesquiz.app.errors import messages
from bayesquiz.app.safety import is_within
from bayesquiz.app.wording import some_names
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import MAX_FILE_BYTES, read_bytes, write_whole
from bayesquiz.grader.roster.directory import loose_spelling
from bayesquiz.grader.roster.editing import EditedList
from bayesquiz.grader.roster.joining import earlier_selves
from bayesquiz.grader.roster.reading import read_roster
from bayesquiz.grader.roster.students import Roster, Student
from bayesquiz.grader.roster.systems import SYSTEMS
from bayesquiz.grader.roster.typed import as_table
from bayesquiz.grader.tables.headers import EMAIL

screen = Blueprint("roster", __name__, url_prefix="/roster")

_STEM = "roster"
_TYPED = "typed.csv"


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
            read = _take(safe_path(sent.filename or "").name, sent.read(MAX_FILE_BYTES + 1))
            course().unread_notices.extend(read.notices)
        else:
            _take(_TYPED, as_table(request.form.get("typed", "")).encode())
    except InputError as error:
        line = f"Line {error.line}: {error.cause}." if error.line else f"The list {error.cause}."
        return page({"file": messages(error)} if sent else {"typed": [line]}), 422
    return redirect(url_for(".page"), 303)


@screen.post("/student")
def add_student() -> ResponseReturnValue:
    typed = {name: " ".join(request.form.get(name, "").split()) for name in ("id", "name", "email", "login")}
    student = Student(typed["id"], typed["name"], typed["email"], typed["login"])
    with course().lock:
        if errors := _faults_of(student, course().roster()):
            return page(errors), 422
        return _edit("name", lambda edited: edited.add(student))


@screen.post("/emails")
def add_emails() -> ResponseReturnValue:
    domain = request.form.get("domain", "").strip().rpartition("@")[2]
    if not EMAIL.fullmatch(f"name@{domain}"):
        return page({"domain": ["Give what comes after the @, such as example.edu."]}), 422
    return _edit("domain", lambda edited: edited.fill_emails(lambda each: _address(each, domain)))


def _address(student: Student, domain: str) -> str:
    address = f"{student.login or student.id}@{domain}"
    return address if EMAIL.fullmatch(address) and (student.login or student.id != student.name) else ""


def _faults_of(student: Student, roster: Roster | None) -> dict[str, list[str]]:
    accounts = {"id": student.id, "login": student.login, "email": student.email}
    if not (student.name or any(accounts.values())):
        return {"name": ["Give their name, id or email."]}
    if student.email and not EMAIL.fullmatch(student.email):
        return {"email": ["Give a whole address, such as ada@example.edu."]}
    known_by = accounts if any(accounts.values()) else {"name": student.name}
    given = {box: loose_spelling(text) for box, text in known_by.items() if text}
    return {
        box: [f"{each.name_or_id} is on the list with this already."]
        for each in (roster.students if roster else ())
        for box, text in given.items()
        if text in map(loose_spelling, (each.id, each.login, each.email))
    }


def _edit(box: str, change: Callable[[EditedList], None]) -> ResponseReturnValue:
    """Whatever goes wrong is said beside that box."""
    with course().lock:
        try:
            path = course().roster_file
            edited = EditedList(path or abort(404))
            change(edited)
            before = [each.id for each in edited.students]
            if [each.id for each in _read(_TYPED, edited.as_csv()).students][: len(before)] != before:
                raise InputError("That would change the ids of those on the list. Drop in a whole new list instead.")
            _take(_TYPED, edited.as_csv())
        except InputError as error:
            return page({box: [error.cause]}), 422
    return redirect(url_for(".page"), 303)


@screen.post("/restore")
def restore() -> ResponseReturnValue:
    if (path := _earlier()) and path.name == request.form["name"]:
        _take(path.name, read_bytes(path))
    return redirect(url_for(".page"), 303)


def _earlier() -> Path | None:
    return max(course().earlier.glob(f"{_STEM} *"), default=None)


def _take(name: str, content: bytes) -> Roster:
    """Make this the course's class list, if it can be read as one."""
    folder, new = course(), _read(name, content)
    with folder.editing() as fields:
        old, was = folder.readable_roster(), folder.path / str(fields.get("roster") or _STEM)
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
    return new


def _read(name: str, content: bytes) -> Roster:
    with TemporaryDirectory() as aside:
        (path := Path(aside, name)).write_bytes(content)
        try:
            return read_roster(path, settings.zone if (settings := course().settings) else None)
        except InputError as error:
            raise InputError(error.cause, name, error.line) from None


def _differences(old: Roster | None, new: Roster) -> list[str]:
    if not old:
        return []
    known = earlier_selves(new.students, old.students)
    stayed = {student.id for student in known.values()}
    groups = {
        "New": [each.name_or_id[:40] for each in new.students if each.id not in known],
        "No longer on it": [each.name_or_id[:40] for each in old.students if each.id not in stayed],
    }
    return [f"{heading}: {some_names(names)}." for heading, names in groups.items() if names]
