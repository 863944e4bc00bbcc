"""Saying what went wrong, in the app's words."""

from collections.abc import Mapping, Sequence

from flask import Flask, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from bayesquiz.app.current import course
from bayesquiz.app.wording import worded, worth_showing
from bayesquiz.grader.errors import InputError

_HEADINGS = {403: "This page is private", 404: "There is no such page", 413: "That is too large"}


def messages(error: InputError | OSError, labels: Mapping[str, str] | None = None) -> list[str]:
    """A line for each thing that is wrong. `labels` are the page's words for the keyword arguments that it names."""
    lines = [worded(str(each)) for each in (error.errors if isinstance(error, InputError) else [error])]
    for option in getattr(error, "options", ()):
        label = (labels or {}).get(option, option.replace("_", " "))
        lines = [line.replace(f"`{option}`", f"“{label}”") for line in lines]
    return lines


def flash_notices(notices: Sequence[str]) -> None:
    """Show them on the next page. They are too long for the cookie that carries a short message there."""
    course().unread_notices.extend(map(worded, worth_showing(notices)))


def handle_errors(site: Flask) -> None:
    site.register_error_handler(InputError, _bad_input)
    site.register_error_handler(OSError, _bad_input)
    site.register_error_handler(HTTPException, _refusal)


def _bad_input(error: InputError | OSError) -> ResponseReturnValue:
    return _answer("Something needs mending first", messages(error), 422)


def _refusal(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    return _answer(_HEADINGS.get(status, "That did not work"), [error.description or ""], status)


def _answer(heading: str, lines: list[str], status: int) -> ResponseReturnValue:
    if request.accept_mimetypes.best == "application/json":
        return jsonify(errors=lines), status
    # Whoever is refused learns nothing of the course, and cannot load its style sheet.
    page = "refused.html" if status == 403 else "error.html"
    return render_template(page, heading=heading, lines=lines, held=g.get("held")), status
