"""The quiz, the set and the form that a request of the editor is about."""

from pathlib import Path

from flask import Blueprint, abort, jsonify
from flask.typing import ResponseReturnValue

from bayesquiz.app.current import course
from bayesquiz.app.forms import Refused, sent_json
from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.quiz.form import Form, Row
from bayesquiz.app.quiz_files import Fields, quizzes_in, yaml_files
from bayesquiz.app.safety import is_within
from bayesquiz.exercises.loading.located_yaml import read_yaml
from bayesquiz.exercises.model.quiz import read_quiz_spec

screen = Blueprint("quiz", __name__, url_prefix="/quizzes")

_OWN_TO_A_QUIZ = ("seed", "due", "late")
"""A copy of a quiz goes without these."""


@screen.errorhandler(Refused)
def refused(error: Refused) -> ResponseReturnValue:
    lines = [line for each in error.lines.values() for line in each]
    return jsonify(errors=lines, fields=error.lines, needs_correction=error.needs_correction), 422


def quiz_named(name: str) -> Path:
    found = (path for path in yaml_files(course().path) if path.name == name and path != course().file)
    return next(found, None) or abort(404, f"This course has no quiz called {name}.")


def starting_fields(path: Path | None, copy_of: str = "") -> Fields:
    """The fields that the editor starts from."""
    if path:
        read_quiz_spec(path)
        return dict(read_yaml(path)[0])
    fields = starting_fields(quiz_named(copy_of)) if copy_of else {}
    return {name: value for name, value in fields.items() if name not in (*_OWN_TO_A_QUIZ, "title")}


def shared_fields() -> Fields:
    return settings.shared if (settings := course().settings) else {}


def set_of(path: Path | None) -> HeldSet | None:
    return next((held for held in course().sets().values() if held.quiz == path), None) if path else None


def set_name_for(path: Path) -> str:
    return course().free_name(path.stem) if (course().path / path.stem).exists() else path.stem


def sent_form() -> Form:
    """It may name a template outside the course's folder only if one of the course's quizzes does already."""
    form = sent_json(Form)
    outside = {each for row in form.rows for each in row.references if not is_within(course().path, _place(each))}
    if outside and not outside <= _references_in_quizzes():
        abort(404, "That template is not in the course's folder.")
    return form


def _place(reference: str) -> Path:
    return course().path / reference.replace("\\", "/")


def _references_in_quizzes() -> set[str]:
    entries = (entry for fields in quizzes_in(course().path).values() for entry in fields["exercises"])
    return {reference for entry in entries for reference in Row(entry).references}
