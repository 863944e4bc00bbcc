"""The editor's buttons that change files: saving, making the set, setting it aside, and removing a draft."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import flash, jsonify, redirect, request, url_for
from flask.typing import ResponseReturnValue

from bayesquiz.app.current import course
from bayesquiz.app.errors import flash_notices
from bayesquiz.app.forms import changed_elsewhere, version_of
from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.quiz import discarding
from bayesquiz.app.quiz.context import (
    quiz_named,
    screen,
    sent_form,
    set_name_for,
    set_of,
    shared_fields,
    starting_fields,
)
from bayesquiz.app.quiz.form import Form
from bayesquiz.app.quiz.saving import check_title, make_set, trial_file, update_set
from bayesquiz.app.quiz_files import yaml_files
from bayesquiz.app.untaken import confirm
from bayesquiz.app.yaml_editing import edited
from bayesquiz.exercises.model.quiz import load_quiz
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.errors import InputError


@screen.post("/new")
@screen.post("/<name>")
def save(name: str = "") -> ResponseReturnValue:
    folder, form = course(), sent_form()
    with folder.lock:
        own = quiz_named(name) if name else None
        before = starting_fields(own, form.copy_of)
        if own and form.version != version_of(before):
            return changed_elsewhere(before)
        fields, held = form.applied_to(before, shared_fields()), set_of(own)
        title = str(fields.get("title", "")).strip()
        if not own or title != str(before.get("title")).strip():
            check_title(folder, title, own)
        path = own or folder.path / f"{folder.free_name(title)}.yaml"
        text = edited(path, fields)
        with trial_file(folder, fields) as trial, _saving(path, text, held):
            return jsonify(url=_update(held, trial, form, title) if held else _finish(path, trial, form))


@contextmanager
def _saving(path: Path, text: str, held: HeldSet | None) -> Iterator[None]:
    """The quiz is saved if all goes well, and also if its set took the changes before something failed."""
    before = held and held.record
    try:
        yield
    except Exception:
        if held and held.record != before:
            course().save(path, text.encode())
        raise
    course().save(path, text.encode())


def _update(held: HeldSet, trial: Path, form: Form, title: str) -> str:
    before = held.record.quiz
    confirm("Saved.", held, before, update_set(course(), held, trial, form, is_retitled=title != held.title))
    return url_for("handout.page", set_name=held.name)


def _finish(path: Path, trial: Path, form: Form) -> str:
    folder = course()
    if not form.make:
        load_quiz(trial)
        flash("Saved as a draft.")
        return url_for(".page", name=path.name)
    name = set_name_for(path)
    made = make_set(folder, trial, name, form)
    flash(f"Made {counted(made.sheets, 'sheet')}. Now choose how students get them.")
    flash_notices(made.notices)
    try:
        folder.count_towards_term(name, form.group)
    except InputError as error:
        flash_notices([f"The set does not count towards the term yet: {error}"])
    return url_for("handout.page", set_name=name)


@screen.post("/<name>/discard")
def discard(name: str) -> ResponseReturnValue:
    with course().lock:
        if held := set_of(path := quiz_named(name)):
            discarding.discard(course(), held, path)
            flash("The sheets are set aside, and the quiz is a draft again.")
    return redirect(url_for(".page", name=name), 303)


@screen.post("/<name>/restore")
def restore(name: str) -> ResponseReturnValue:
    with course().lock:
        path = quiz_named(name)
        if not set_of(path) and (earlier := discarding.discarded(course(), path).get(request.form["when"])):
            earlier.rename(course().path / set_name_for(path))
            flash("The sheets are back, as they were made.")
    return redirect(url_for(".page", name=name), 303)


@screen.post("/<name>/remove")
def remove(name: str) -> ResponseReturnValue:
    with course().lock:
        if (path := course().path / name) in yaml_files(course().path) and not set_of(quiz_named(name)):
            course().keep_earlier(path)
            path.unlink()
            flash("Removed the draft. You can put it back under Settings, Earlier versions.")
    return redirect(url_for("home.page"), 303)
