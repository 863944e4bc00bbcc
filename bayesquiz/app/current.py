"""The course and the set that the present request is about."""

from typing import Any

from flask import Blueprint, abort, current_app, g, render_template, request

from bayesquiz.app.course_folder import CourseFolder
from bayesquiz.app.held_set import HeldSet


def course() -> CourseFolder:
    folder: CourseFolder = current_app.extensions["course"]
    return folder


def current_set() -> HeldSet:
    """In a view of a `set_screen`."""
    held: HeldSet = g.held
    return held


def set_screen(name: str, *, shows_marks: bool = True) -> Blueprint:
    """A blueprint under /sets/<set>. Its views take no argument for the set, and `url_for` fills it in.

    If it `shows_marks`, a large set that has yet to be marked gets a page of progress first.
    """
    screen = Blueprint(name, __name__, url_prefix="/sets/<set_name>")

    @screen.url_value_preprocessor
    def take_name(_: str | None, values: dict[str, Any] | None) -> None:
        g.set_name = (values or {}).pop("set_name")

    @screen.before_request
    def find_set() -> str | None:
        g.held = course().sets().get(g.set_name) or abort(404, f"This course has no set called {g.set_name}.")
        is_for_tab = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        return render_template("marking.html") if shows_marks and is_for_tab and g.held.is_slow_to_open else None

    @screen.url_defaults
    def give_name(_: str, values: dict[str, Any]) -> None:
        values.setdefault("set_name", g.get("set_name"))

    return screen
