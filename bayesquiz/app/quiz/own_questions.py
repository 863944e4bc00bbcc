"""A teacher's own written question: typed in the editor, and kept as an ordinary template in the course's folder."""

from pathlib import Path
from secrets import token_hex

import msgspec
from flask import abort, jsonify, render_template
from flask.typing import ResponseReturnValue

from bayesquiz.app.current import course
from bayesquiz.app.errors import messages
from bayesquiz.app.forms import Refused, changed_elsewhere, sent_json, version_of
from bayesquiz.app.quiz import catalogue
from bayesquiz.app.quiz.context import screen
from bayesquiz.app.quiz.preview import preview_of
from bayesquiz.app.quiz_files import Fields, templates_in
from bayesquiz.app.yaml_editing import edited
from bayesquiz.exercises.loading.bank import load_template
from bayesquiz.exercises.loading.located_yaml import read_yaml
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import write_whole

_NEW: Fields = {"title": "", "parts": {"written": {"ask": "", "kind": "text", "answer": ""}}}
_NEEDED = {
    "title": "Give the question a title.",
    "ask": "Write the question.",
    "answer": "Write a model answer: markers see it beside each student’s.",
}
_NOT_MARKUP = {"<<": "<\u2060<", "<%": "<\u2060%", "<#": "<\u2060#"}
"""A template would read these as the start of a formula. A word joiner, which is never printed, keeps them text."""


class Question(msgspec.Struct):
    """What the dialog holds. Points are not among it: those in the quiz would override them."""

    title: str = ""
    ask: str = ""
    answer: str = ""
    reference: str = ""
    """Its file's name; empty if it is new."""
    version: str = ""

    def applied_to(self, before: Fields) -> Fields:
        ((name, part),) = before["parts"].items()
        part = part | {"ask": _as_prose(self.ask), "answer": _as_prose(self.answer)}
        return before | {"title": self.title.strip(), "parts": {name: part}}


@screen.get("/questions/<name>")
def question(name: str) -> ResponseReturnValue:
    fields = _fields(name)
    (part,) = fields["parts"].values()
    ask, answer = (str(part.get(each, "")).replace("\u2060", "") for each in ("ask", "answer"))
    shown = Question(fields["title"], ask, answer, name, version_of(fields))
    return jsonify(msgspec.to_builtins(shown))


@screen.post("/questions/preview")
def preview_question() -> ResponseReturnValue:
    typed = sent_json(Question)
    for name in _NEEDED:
        setattr(typed, name, getattr(typed, name).strip() or "…")
    return jsonify(html=_tried(typed.applied_to(_fields(typed.reference))))


@screen.post("/questions/save")
def save_question() -> ResponseReturnValue:
    folder, typed = course(), sent_json(Question)
    if lacking := {name: [advice] for name, advice in _NEEDED.items() if not getattr(typed, name).strip()}:
        raise Refused(lacking)
    with folder.lock:
        before = _fields(typed.reference)
        if typed.reference and typed.version != version_of(before):
            return changed_elsewhere(before)
        _tried(fields := typed.applied_to(before))
        path = folder.path / (typed.reference or f"{folder.free_name(typed.title)}.yaml")
        folder.save(path, edited(path, fields).encode())
    listed = render_template("quiz/own.html", own=[catalogue.offered(path.name, folder.path)])
    return jsonify(reference=path.name, html=listed)


def _fields(name: str) -> Fields:
    if not name:
        return _NEW
    path = next((path for path in templates_in(course().path) if path.name == name), None)
    if not (path and catalogue.offered(name, course().path).is_plain_question):
        abort(404, f"{name} is not a written question that can be changed here.")
    return dict(read_yaml(path)[0])


def _as_prose(typed: str) -> str:
    text = typed.strip().replace("\r\n", "\n").replace("\t", "    ").replace("\xa0", " ")
    for markup, plain in _NOT_MARKUP.items():
        text = text.replace(markup, plain).replace(markup, plain)
    return "\n".join(line if line.strip() else "" for line in text.splitlines())


def _tried(fields: Fields) -> str:
    """Its preview. Whatever is wrong with it is refused beside its box."""
    path = course().path / f".question-{token_hex(4)}.yaml"
    try:
        write_whole(path, edited(path, fields))
        return preview_of([Exercise.alone(load_template(path))])
    except InputError as error:
        lines: dict[str, list[str]] = {}
        for each in error.errors:
            box, cause = _beside(each, path)
            lines.setdefault(box, []).extend(messages(InputError(cause)))
        raise Refused(lines) from None
    finally:
        path.unlink(missing_ok=True)


def _beside(error: InputError, path: Path) -> tuple[str, str]:
    where, _, cause = error.cause.partition(": ")
    box = where.rpartition(".")[2]
    return (box, cause) if error.file == path and box in _NEEDED else ("", error.cause)
