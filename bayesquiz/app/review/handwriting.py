"""Pictures of scanned work, in place of typed text."""

from flask import abort, g, url_for
from werkzeug import Response

from bayesquiz.app.current import current_set
from bayesquiz.app.review.session import screen
from bayesquiz.app.sending import students_file
from bayesquiz.commands.reviewing.saved_rows import entry_in
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.submissions.model import AWAITED, NO_SCAN


@screen.app_template_global()
def picture_of(student: str, label: str) -> str:
    """The link to the box in which they wrote the entry that counts; empty if it was typed."""
    result = g.review.marker.piles.rows.results.get(student)
    page = entry_in(result, label).scan if result else ""
    return "" if page in ("", AWAITED, NO_SCAN) else url_for("review.scan", page=page, label=label)


@screen.get("/review/scans/<page>")
@screen.get("/review/scans/<page>/<label>")
def scan(page: str, label: str = "") -> Response:
    with current_set().opened() as week:
        scans = week.scans
    try:
        picture = scans.crop(page, label) if label else scans.page(page)
    except InputError as error:
        abort(404, str(error))
    return students_file(picture, "scan.jpg")
