"""The term's totals and files, and the page of settings."""

from statistics import mean
from time import time
from weakref import WeakKeyDictionary
from zoneinfo import available_timezones

from flask import Blueprint, abort, flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import bayesquiz
from bayesquiz.app.course_folder import CourseFolder
from bayesquiz.app.current import course
from bayesquiz.app.forms import Refused
from bayesquiz.app.results import gradebooks_in
from bayesquiz.app.safety import within
from bayesquiz.app.sending import download, download_zip, written_page
from bayesquiz.app.term.settings_form import WINS_BACK, SettingsForm
from bayesquiz.app.watching import stamp_of
from bayesquiz.commands.term import Term
from bayesquiz.course.pages import STUDENTS
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.set_folder import ResultFile

screen = Blueprint("term", __name__)


@screen.get("/term")
def page() -> str:
    settings = course().read_settings()
    has_sets = bool(settings and any(group.sets for group in settings.groups) and course().sets())
    return render_template("term.html", has_sets=has_sets)


@screen.post("/term/totals")
def totals() -> ResponseReturnValue:
    term = _added_up()
    known = [grade.total for grade in term.enrolled if grade.total is not None]
    made = {held.listed_as: held.label for held in course().sets().values()}
    html = render_template(
        "term-totals.html",
        term=term,
        mean=mean(known) if known else None,
        columns={name: made[name] for name in (term.grades[0].sets if term.grades else ()) if name in made},
        gradebooks=gradebooks_in(term.folder),
    )
    return jsonify(html=html)


@screen.get("/term/files/<name>")
def file(name: str) -> ResponseReturnValue:
    if name not in tuple(ResultFile):
        abort(404)
    with course().lock:
        path = _added_up().folder / name
        return written_page(path) if name == ResultFile.REPORT else download(path, f"term-{name}")


@screen.get(f"/term/files/{STUDENTS}/<name>")
def student_page(name: str) -> ResponseReturnValue:
    """The report links to these."""
    with course().lock:
        return written_page(within(_added_up().folder / STUDENTS, name))


@screen.get("/term/pages.zip")
def student_pages() -> ResponseReturnValue:
    with course().lock:
        return download_zip(sorted((_added_up().folder / STUDENTS).glob("*.html")), "term-pages.zip")


@screen.get("/settings")
def settings() -> str:
    return _settings_page(SettingsForm.of(course()), {})


def _settings_page(form: SettingsForm, errors: dict[str, list[str]]) -> str:
    zones = sorted(name for name in available_timezones() if "/" in name)
    return render_template("settings.html", form=form, errors=errors, zones=zones, wins_back=WINS_BACK)


@screen.post("/settings")
def save_settings() -> ResponseReturnValue:
    form = SettingsForm.typed(request.form)
    try:
        with course().editing(keeps_earlier=True) as fields:
            form.write_into(fields)
    except (InputError, Refused) as error:
        refused = form.refusal(error) if isinstance(error, InputError) else error
        return _settings_page(form.as_of(course()), refused.lines), 422
    flash("Saved.")
    return redirect(url_for(".settings"), 303)


_last: WeakKeyDictionary[CourseFolder, tuple[object, Term]] = WeakKeyDictionary()


def _added_up() -> Term:
    """The term as it is now, with its files written."""
    folder = course()
    with folder.lock:
        if folder in _last and _last[folder][0] == (_inputs(), stamp_of(_last[folder][1].folder)):
            return _last[folder][1]
        for held in folder.sets().values():
            held.bring_up_to_date()
        inputs = _inputs()
        term = bayesquiz.term(folder.file, progress=folder.activity.report)
        _last[folder] = (inputs, stamp_of(term.folder)), term
        return term


def _inputs() -> object:
    """With the minute, since totals change as deadlines pass."""
    folder = course()
    sets = [held.stamp() for held in folder.sets().values()]
    return stamp_of(folder.file, folder.roster_file or folder.file), sets, time() // 60
