"""A student's own handwriting, for their feedback page."""

from typing import NamedTuple

from bayesquiz.grader.files.data_address import data_address
from bayesquiz.grader.marking.marked_class import MarkedClass, Result
from bayesquiz.grader.scans.page import WHOLE_PAGE


class Handwriting(NamedTuple):
    """Pictures as data addresses, so that the feedback stays one file."""

    boxes: dict[str, str]
    """By label."""
    pages: list[str]


def handwriting_of(marked: MarkedClass, result: Result) -> Handwriting:
    found, scans, sent = Handwriting({}, []), marked.inbox.scans, result.submission
    if not (scans and sent):
        return found
    for page in marked.inbox.pages_of(sent):
        for name, jpeg in scans.pictures(page).items():
            if name == WHOLE_PAGE:
                found.pages.append(data_address("jpeg", jpeg))
            elif name in sent.answers and sent.answers[name].scan == page:
                found.boxes[name] = data_address("jpeg", jpeg)
    return found
