"""The pictures of handwriting that the marking pages show."""

from typing import NamedTuple

from flask import abort, g, url_for
from werkzeug import Response

from bayesquiz.app.current import current_set
from bayesquiz.app.sending import students_file
from bayesquiz.grader.scans.page import WHOLE_PAGE
from bayesquiz.grader.scans.store import pictures_of
from bayesquiz.grader.submissions.model import AWAITED, NO_SCAN


class Handwriting(NamedTuple):
    """The addresses of a box's picture, and of its page's."""

    crop: str
    page: str


def send(page: str, name: str) -> Response:
    jpeg = pictures_of(current_set().folder, page).get(name) or abort(404, "This set has no such scan.")
    return students_file(jpeg, "scan.jpg")


def handwriting(student: str, label: str, scan: str = "") -> Handwriting | None:
    """In this `scan`, or else in the student's entry that counts. None if that was typed.

    For pages that are written while `reviewing`.
    """
    result = g.review.marker.piles.rows.results.get(student)
    if (page := scan or (result.entry(label).scan if result else "")) in ("", AWAITED, NO_SCAN):
        return None
    return Handwriting(*(url_for("scans.picture", page=page, name=name) for name in (label, WHOLE_PAGE)))
