"""The course's page, and the parts of it that are filled in later."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, abort, jsonify, render_template
from flask.typing import ResponseReturnValue

from bayesquiz.app.current import course
from bayesquiz.app.errors import messages
from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.home.standing import Standing, known_standing, standing_of
from bayesquiz.app.launcher import launcher_in
from bayesquiz.app.quiz_files import quizzes_in, unreadable_in
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.record import Settings

screen = Blueprint("home", __name__)


class Card(NamedTuple):
    """A set on the course's page. The page asks afterwards for a standing that would take time to find."""

    held: HeldSet
    standing: Standing | None = None
    quiz: Settings | None = None
    errors: list[str] | None = None


@screen.get("/")
def page() -> str:
    folder = course()
    if folder.is_new:
        return render_template("welcome.html", errors=[])
    errors, roster = [], None
    try:
        folder.read_settings()
        roster = folder.roster()
    except InputError as error:
        errors = messages(error)
    cards = [_card(held, known_standing) for held in reversed(folder.sets().values())]
    cards.sort(key=_when, reverse=True)
    made = {card.held.quiz for card in cards}
    drafts = {path: fields for path, fields in quizzes_in(folder.path).items() if path not in made}
    return render_template(
        "home.html",
        errors=errors,
        roster=roster,
        cards=cards,
        drafts=drafts,
        unreadable=unreadable_in(folder.path),
        launcher=launcher_in(folder.path),
    )


@screen.post("/standing/<name>")
def card(name: str) -> ResponseReturnValue:
    held = course().sets().get(name) or abort(404)
    return jsonify(html=render_template("set-card.html", card=_card(held, standing_of)))


@screen.post("/marking/<name>")
def mark(name: str) -> ResponseReturnValue:
    """If this fails, the page that is waiting for it says why."""
    held = course().sets().get(name) or abort(404)
    with suppress(InputError), held.opened() as week:
        Standing.of(week)
    return jsonify(reload=True)


@screen.get("/progress")
def progress() -> ResponseReturnValue:
    return jsonify(steps=[step._asdict() for step in course().activity.steps])


def _when(card: Card) -> float:
    """Its deadline, or else when it was made."""
    return card.quiz.due.timestamp() if card.quiz and card.quiz.due else card.held.folder.record.stat().st_mtime


def _card(held: HeldSet, find: Callable[[HeldSet], Standing | None]) -> Card:
    try:
        return Card(held, find(held), held.record.quiz)
    except InputError as error:
        return Card(held, errors=messages(error))
