"""The handwriting that goes beside each row of the review workbook."""

from collections.abc import Sequence

from bayesquiz.grader.marking.marked_class import MarkedClass
from bayesquiz.grader.scans.page import WHOLE_PAGE
from bayesquiz.grader.submissions.model import scan_named_in


def pictures_for(marked: MarkedClass, rows: Sequence[tuple[str, str, str, str]]) -> list[bytes]:
    """For each row's student, blank, typed and source: a JPEG of its box, a name and id, or a page; or nothing."""
    scans, pages = marked.inbox.scans, marked.inbox.pages
    if not (scans and pages):
        return []
    pictures = []
    for student, blank, typed, source in rows:
        if page := scan_named_in(typed):
            pictures.append(scans.picture(page, blank))
        elif blank.startswith("file:") and (own := pages.get(source)):
            pictures.append((not student and scans.headings(own)) or scans.picture(own[0], WHOLE_PAGE))
        else:
            pictures.append(b"")
    return pictures
