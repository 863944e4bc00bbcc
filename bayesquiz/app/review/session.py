"""Who is marking, and what every marking page needs."""

import getpass
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from urllib.parse import quote, unquote

from flask import flash, g, redirect, request, url_for
from werkzeug import Response

from bayesquiz.app.current import current_set, set_screen
from bayesquiz.app.wording import worded
from bayesquiz.commands.reviewing.review import Review
from bayesquiz.commands.reviewing.saved_rows import short_digest

screen = set_screen("review")

_COOKIE = "bayesquiz-marker"
_NOT_A_PERSON = ("", "root", "admin", "administrator", "user", "owner")
_YEAR = 365 * 24 * 3600


def marker_name() -> str:
    """The browser remembers it. Until one is given, it is the computer's name for its user, if that is a person's."""
    login = ""
    with suppress(OSError, KeyError):
        login = getpass.getuser()
    return unquote(request.cookies.get(_COOKIE, "")) or ("teacher" if login.casefold() in _NOT_A_PERSON else login)


@screen.app_template_global()
def has_given_name() -> bool:
    return _COOKIE in request.cookies


@contextmanager
def reviewing() -> Iterator[Review]:
    with current_set().opened() as week:
        g.review = review = week.review(marker_name())
        yield review


def back() -> Response:
    """To the page that the form was on, which must be one of this app's."""
    wanted = request.form.get("back", "")
    return redirect(wanted if re.fullmatch(r"/sets/[!-~]*", wanted) else url_for("review.page"), 303)


@screen.post("/review/marker")
def name_marker() -> Response:
    response = back()
    if re.search(r"[^\W_]", name := request.form.get("marker", "").strip()[:60]):
        response.set_cookie(_COOKIE, quote(name), max_age=_YEAR, httponly=True, samesite="Lax")
    else:
        flash("A marker's name needs a letter or a digit.", "bad")
    return response


@screen.app_template_global()
def kept_as(*form: object) -> str:
    """Where the browser keeps what is typed into a form of this set's."""
    return f"bayesquiz {short_digest(current_set().record.set_id, *form)}"


@screen.app_template_global()
def this_page() -> str:
    query = request.query_string.decode("ascii", "ignore")
    return quote(request.path) + (f"?{query}" if query else "")


@screen.app_template_filter()
def as_cause(text: str) -> str:
    """Without its advice on filling in a spreadsheet, for which these pages have buttons."""
    text = worded(text).strip()
    return f"{text}." if text and text[-1] not in ".?!" else text


@screen.app_template_filter()
def in_words(blank: str) -> str:
    """What a decision has under `blank`, as a person would say it."""
    blank = re.sub(r"^points ", "Exercise ", blank)
    blank = re.sub(r"^comment: ", "Comment on ", blank)
    return re.sub(r"^(?:file|share): ", "", blank).replace(" in file: ", " in ", 1)


@screen.app_template_filter()
def local_time(time: datetime | None) -> str:
    with suppress(OverflowError):
        time = time and time.astimezone(current_set().record.quiz.zone)
    return f"{time.day} {time:%b %Y, %H:%M}" if time else ""
