"""The editor's page, and the parts of it that change as a quiz is written."""

from pathlib import Path

from flask import abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from bayesquiz.app.current import course
from bayesquiz.app.errors import messages
from bayesquiz.app.forms import version_of
from bayesquiz.app.quiz import alternatives, catalogue, discarding
from bayesquiz.app.quiz.context import (
    quiz_named,
    screen,
    sent_form,
    set_of,
    shared_fields,
    starting_fields,
)
from bayesquiz.app.quiz.example import example_of
from bayesquiz.app.quiz.form import Row, settings_of
from bayesquiz.app.quiz.preview import preview_of
from bayesquiz.app.quiz.saving import trial_file
from bayesquiz.app.quiz_files import Fields, quizzes_in, templates_in
from bayesquiz.exercises.loading.bank import find_template, load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.quiz import load_quiz
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.results.rows import score_text


@screen.get("/new")
def new() -> str:
    source = request.args.get("from", "")
    return _editor(None, starting_fields(None, source), copy_of=source)


@screen.get("/<name>")
def page(name: str) -> str:
    path = quiz_named(name)
    return _editor(path, starting_fields(path), copy_of="")


def _editor(path: Path | None, fields: Fields, copy_of: str) -> str:
    folder, held = course(), set_of(path)
    roster = folder.readable_roster()
    return render_template(
        "quiz/page.html",
        path=path,
        made=held,
        values=settings_of({"title": f"Problem set {len(quizzes_in(folder.path)) + 1}"} | fields, shared_fields()),
        rows=_rows([Row.of(entry) for entry in fields.get("exercises", ())], is_fixed=bool(held)),
        about={"version": version_of(fields), "copy_of": copy_of},
        zone=fields.get("timezone") or (held and held.record.quiz.timezone) or shared_fields().get("timezone", ""),
        shared=settings_of(shared_fields(), {}),
        who=fields.get("roster") or (roster and counted(len(roster.students), "student")),
        bank={} if held else catalogue.bank_by_topic(folder.path),
        own=[] if held else catalogue.own_templates(folder.path),
        discarded=discarding.discarded(folder, path) if path and not held else {},
    )


@screen.post("/rows")
def rows() -> ResponseReturnValue:
    form = sent_form()
    return jsonify(html=_rows(form.rows, is_fixed="fixed" in request.args))


@screen.post("/rows/join")
def join() -> ResponseReturnValue:
    """The group is worth what its first row was."""
    chosen = sent_form().rows
    points = chosen[0].points.strip() or score_text(catalogue.offered(chosen[0].references[0], course().path).points)
    return jsonify(html=_rows([alternatives.joined(chosen, points)], is_fixed=False))


@screen.post("/rows/part")
def part() -> ResponseReturnValue:
    return jsonify(html=_rows(alternatives.parted(sent_form().rows[0]), is_fixed=False))


def _rows(shown: list[Row], *, is_fixed: bool) -> str:
    described = [(row, [catalogue.offered(each, course().path) for each in row.references]) for row in shown]
    examples = {each[0].reference: example_of(each[0].reference, course().path) for _, each in described}
    own = {path.name for path in templates_in(course().path)}
    return render_template(
        "quiz/rows.html", rows=described, own=own, is_fixed=is_fixed, messages=messages, examples=examples
    )


@screen.post("/template")
def template() -> ResponseReturnValue:
    path = find_template(sent_form().rows[0].references[0], course().path)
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
    form, name = sent_form(), request.args.get("name")
    fields = form.applied_to(starting_fields(quiz_named(name) if name else None, form.copy_of), shared_fields())
    with trial_file(course(), fields | {"title": fields.get("title") or "Untitled"}) as trial:
        quiz = load_quiz(trial)
        return jsonify(html=preview_of(quiz.exercises, quiz.settings))
