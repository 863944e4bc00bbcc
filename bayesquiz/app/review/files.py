"""Showing what students sent: as text, as a picture, or only to be saved."""

from pathlib import PurePosixPath

from flask import abort, render_template
from werkzeug import Response

from bayesquiz.app.review.session import reviewing, screen
from bayesquiz.app.sending import PICTURES, students_file
from bayesquiz.commands.reviewing.files import source_of
from bayesquiz.commands.reviewing.review import Review
from bayesquiz.commands.reviewing.views import Item, Received
from bayesquiz.grader.submissions.candidate import File

_MOST_COMPARED = 5
_LONGEST_SHOWN = 20_000


def file_facts(review: Review, item: Item) -> dict[str, object]:
    """Its answers beside the student's other submissions, or else the file itself."""
    beside = review.files_beside(item)
    compared = _compared(review, item, beside)
    marked = review.marker.piles.marking.marked
    scans = review.marker.opened.scans.pages_in(source_of(item))
    can_be_typed_out = review.marker.files.can_be_typed_out(item)
    is_attachment = beside and (can_be_typed_out or not beside[0].answers) and not scans
    given = {label for each in compared for label in each.answers}
    return {
        "own": beside[0] if beside and beside[0].item == item.id else None,
        "compared": compared,
        "labels": [label for label in review.marker.piles.facts.worth if label in given],
        "scans": scans,
        "rivals": _rivals(review, item),
        "preview": _preview(review.file(beside[0])) if is_attachment else None,
        "everyone": [result.student.name_and_id for result in marked.results],
        "is_for_hand": can_be_typed_out and review.marker.files.student_of(item),
        "can_change_hands": review.marker.files.can_change_hands(item),
        "is_by_hand": review.marker.files.is_by_hand(item),
    }


def _compared(review: Review, item: Item, beside: list[Received]) -> list[Received]:
    """A page that is missing or doubled has no answers yet, and its paper's would all seem empty."""
    if any(each.page_fault for each in review.marker.files.with_id(item.id)):
        return []
    return [each for each in beside if each.answers][:_MOST_COMPARED]


def _rivals(review: Review, item: Item) -> list[tuple[Received, list[str]]]:
    """If it is one of several scans of a page, the student's others, each with its picture's id."""
    files, scans = review.marker.files, review.marker.opened.scans
    beside = files.beside(item)
    others = [each for each in beside[1:] if each.page_fault == beside[0].page_fault == "rival"]
    return [(each, scans.pages_in(each.source)) for each in files.received(others)]


def _preview(file: File | None) -> dict[str, object]:
    if not file:
        return {"is_there": False}
    is_picture = file.suffix in PICTURES
    text = "" if is_picture else file.text
    return {"is_there": True, "is_picture": is_picture, "text": text[:_LONGEST_SHOWN], "is_cut": text[_LONGEST_SHOWN:]}


def _received(review: Review, item_id: str) -> Received:
    files = review.marker.files
    return next(iter(files.received(files.with_id(item_id))), None) or abort(404, "There is no such submission now.")


@screen.get("/review/files/<item_id>")
def file(item_id: str) -> str:
    with reviewing() as review:
        received = _received(review, item_id)
        scans = review.marker.opened.scans.pages_in(received.source)
        preview = None if scans else _preview(review.file(received))
        return render_template("review/contents.html", own=received, scans=scans, preview=preview)


@screen.get("/review/files/<item_id>/original")
def original(item_id: str) -> Response:
    with reviewing() as review:
        found = review.file(_received(review, item_id)) or abort(404, "That file cannot be opened.")
    return students_file(found.path or found.data, PurePosixPath(found.source).name)
