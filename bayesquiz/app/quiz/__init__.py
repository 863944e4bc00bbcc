"""Writing a quiz: picking and ordering exercises, settings, previews, and making its set."""

from pathlib import Path

import msgspec
from flask import Blueprint, abort, flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bayesquiz.app.current import course
from bayesquiz.app.errors import flash_notices, messages
from bayesquiz.app.forms import CHANGED_ELSEWHERE, version_of
from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.quiz import catalogue, discarding
from bayesquiz.app.quiz.form import Form, Row, settings_of
from bayesquiz.app.quiz.preview import preview_of
from bayesquiz.app.quiz.saving import Refused, check_title, make_set, on_trial, update_set, write_quiz
from bayesquiz.app.quiz_files import Fields, quizzes_in, templates_in, yaml_files
from bayesquiz.app.safety import is_within
from bayesquiz.app.yaml_editing import edited
from bayesquiz.exercises.loading.bank import find_template, load_template
from bayesquiz.exercises.loading.located_yaml import read_yaml
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.quiz import load_quiz, read_quiz_spec
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.errors import InputError

screen = Blueprint("quiz", __name__, url_prefix="/quizzes")

_OWN_TO_A_QUIZ = ("seed", "due", "late")
"""A copy of a quiz goes without these."""


@screen.get("/new")
def new() -> str:
    source = request.args.get("from", "")
    return _editor(None, _before(None, source), copy_of=source)


@screen.get("/<name>")
def page(name: str) -> str:
    path = _quiz(name)
    return _editor(path, _before(path), copy_of="")


def _editor(path: Path | None, fields: Fields, copy_of: str) -> str:
    folder, held = course(), _set_of(path)
    try:
        roster = folder.roster()
    except InputError:
        roster = None
    return render_template(
        "quiz/page.html",
        path=path,
        made=held,
        values=settings_of({"title": f"Problem set {len(quizzes_in(folder.path)) + 1}"} | fields, _shared()),
        rows=_rows([Row.of(entry) for entry in fields.get("exercises", ())], is_fixed=bool(held)),
        about={"version": version_of(fields), "copy_of": copy_of},
        zone=fields.get("timezone") or (held and held.record.quiz.timezone) or _shared().get("timezone", ""),
        shared=settings_of(_shared(), {}),
        who=fields.get("roster") or (roster and counted(len(roster.students), "student")),
        bank={} if held else catalogue.bank_by_topic(folder.path),
        own=[] if held else catalogue.own_templates(folder.path),
        discarded=discarding.discarded(folder, path) if path and not held else {},
    )


@screen.post("/rows")
def rows() -> ResponseReturnValue:
    form = _form()
    return jsonify(html=_rows(form.rows, is_fixed="fixed" in request.args))


def _rows(shown: list[Row], *, is_fixed: bool) -> str:
    described = [(row, [catalogue.offered(each, course().path) for each in row.references]) for row in shown]
    asked = {each[0].reference: catalogue.parts_asked(each[0].reference, course().path) for _, each in described}
    return render_template("quiz/rows.html", rows=described, is_fixed=is_fixed, messages=messages, asked=asked)


@screen.post("/template")
def template() -> ResponseReturnValue:
    path = find_template(_form().rows[0].references[0], course().path)
    return jsonify(html=preview_of([Exercise.alone(load_template(path))]))


@screen.post("/findings/<name>")
def findings(name: str) -> ResponseReturnValue:
    path = next((path for path in templates_in(course().path) if path.name == name), None) or abort(404)
    try:
        found = [(each.is_fault, str(each)) for each in catalogue.findings(path)]
    except InputError as error:
        found = [(True, line) for line in messages(error)]
    return jsonify(html=render_template("quiz/findings.html", found=found))


@screen.post("/preview")
def preview() -> ResponseReturnValue:
    form, name = _form(), request.args.get("name")
    fields = form.applied_to(_before(_quiz(name) if name else None, form.copy_of), _shared())
    with on_trial(course(), fields | {"title": fields.get("title") or "Untitled"}) as trial:
        quiz = load_quiz(trial)
        return jsonify(html=preview_of(quiz.exercises, quiz.settings))


@screen.post("/new")
@screen.post("/<name>")
def save(name: str = "") -> ResponseReturnValue:
    folder, form = course(), _form()
    with folder.lock:
        own = _quiz(name) if name else None
        before = _before(own, form.copy_of)
        if own and form.version != version_of(before):
            return jsonify(errors=[CHANGED_ELSEWHERE], version=version_of(before)), 409
        fields, held = form.applied_to(before, _shared()), _set_of(own)
        title = str(fields.get("title", "")).strip()
        if not own or title != str(before.get("title")).strip():
            check_title(folder, title, own)
        path = own or folder.path / f"{folder.free_name(title)}.yaml"
        text = edited(path, fields)
        with on_trial(folder, fields) as trial:
            url = _update(held, trial, form, title) if held else _finish(path, trial, form)
        write_quiz(folder, path, text)
    return jsonify(url=url)


def _update(held: HeldSet, trial: Path, form: Form, title: str) -> str:
    made = update_set(course(), held, trial, form, is_retitled=title != held.title)
    again = " The sheets have changed, though not their numbers: replace any files that you handed out."
    flash("Saved." + again * any(path.parent == held.folder.handout for path in made.changed_files))
    if made.new_sheets:
        flash(f"Made {counted(made.new_sheets, 'sheet')} for those who are new on the class list.")
    flash_notices(made.notices)
    return url_for("handout.page", set_name=held.name)


def _finish(path: Path, trial: Path, form: Form) -> str:
    folder = course()
    if not form.make:
        load_quiz(trial)
        flash("Saved as a draft.")
        return url_for(".page", name=path.name)
    name = _set_name(path)
    made = make_set(folder, trial, name, form)
    flash(f"Made {counted(made.sheets, 'sheet')}, each with its own numbers. Now choose how students get them.")
    flash_notices(made.notices)
    try:
        folder.count_towards_term(name, form.group)
    except InputError as error:
        flash_notices([f"The set does not count towards the term yet: {error}"])
    return url_for("handout.page", set_name=name)


@screen.post("/<name>/discard")
def discard(name: str) -> ResponseReturnValue:
    with course().lock:
        if held := _set_of(path := _quiz(name)):
            discarding.discard(course(), held, path)
            flash("The sheets are set aside, and the quiz is a draft again.")
    return redirect(url_for(".page", name=name), 303)


@screen.post("/<name>/restore")
def restore(name: str) -> ResponseReturnValue:
    with course().lock:
        path = _quiz(name)
        if not _set_of(path) and (earlier := discarding.discarded(course(), path).get(request.form["when"])):
            earlier.rename(course().path / _set_name(path))
            flash("The sheets are back, as they were made.")
    return redirect(url_for(".page", name=name), 303)


@screen.post("/<name>/remove")
def remove(name: str) -> ResponseReturnValue:
    with course().lock:
        if (path := course().path / name) in yaml_files(course().path) and not _set_of(_quiz(name)):
            course().keep_earlier(path)
            path.unlink()
            flash(f"Removed the draft. A copy is in the course’s folder, under {course().earlier.name}.")
    return redirect(url_for("home.page"), 303)


@screen.errorhandler(Refused)
def refused(error: Refused) -> ResponseReturnValue:
    lines = [line for each in error.lines.values() for line in each]
    return jsonify(errors=lines, fields=error.lines, needs_correction=error.needs_correction), 422


def _quiz(name: str) -> Path:
    found = (path for path in yaml_files(course().path) if path.name == name and path != course().file)
    return next(found, None) or abort(404, f"This course has no quiz called {name}.")


def _before(path: Path | None, copy_of: str = "") -> Fields:
    """The fields that the editor starts from."""
    if path:
        read_quiz_spec(path)
        return dict(read_yaml(path)[0])
    fields = _before(_quiz(copy_of)) if copy_of else {}
    return {name: value for name, value in fields.items() if name not in (*_OWN_TO_A_QUIZ, "title")}


def _shared() -> Fields:
    return settings.shared if (settings := course().settings) else {}


def _set_of(path: Path | None) -> HeldSet | None:
    return next((held for held in course().sets().values() if held.quiz == path), None) if path else None


def _set_name(path: Path) -> str:
    return course().free_name(path.stem) if (course().path / path.stem).exists() else path.stem


def _form() -> Form:
    """It may name a template outside the course's folder only if one of the course's quizzes does already."""
    try:
        form = msgspec.json.decode(request.data, type=Form)
    except msgspec.DecodeError:
        abort(400)
    outside = {each for row in form.rows for each in row.references if not is_within(course().path, _place(each))}
    if outside and not outside <= _references_in_quizzes():
        abort(404, "That template is not in the course's folder.")
    return form


def _place(reference: str) -> Path:
    return course().path / reference.replace("\\", "/")


def _references_in_quizzes() -> set[str]:
    entries = (entry for fields in quizzes_in(course().path).values() for entry in fields["exercises"])
    return {reference for entry in entries for reference in Row(entry).references}
