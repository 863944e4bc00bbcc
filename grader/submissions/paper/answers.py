"""A paper's answers. A page that is missing or in doubt is one item for a person, and never empty answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bayesquiz.grader.notices import with_steps
from bayesquiz.grader.scans.codes import PrintedSet
from bayesquiz.grader.scans.layout import Area, Layout
from bayesquiz.grader.submissions.candidate import Candidate, Sender, digest
from bayesquiz.grader.submissions.model import AWAITED, NO_SCAN, Assignment, Entry
from bayesquiz.grader.submissions.paper.papers import WHOSE, Page, Paper

TakeDecision = Callable[[str, str], Assignment | None]
"""The decision in force about a source with this content."""

_MISSING = with_steps(
    "is missing from the scans. Scan it and give that file too",
    "Or, under read_as, put count to type its answers in review, or ignore to leave them unanswered",
)
_WHICH_RIVAL = "Under read_as, put count for the one to mark, or another student's id, or ignore"
_UNWRITTEN = "has nothing written in its boxes"
_TO_TYPE = "Its page has no scan that could be read. Type what the paper says."


class _PageResult(NamedTuple):
    """What a paper has for one of its page numbers."""

    entries: dict[str, Entry]
    used: list[Page]
    others: list[Candidate]
    """The scans that are not used, or the item that says that there is none."""


def candidates_of(paper: Paper, printed: PrintedSet, take_decision: TakeDecision) -> Iterator[Candidate]:
    """The paper's own, and then one for each of its pages that is missing or not used."""
    layout = printed.layouts[printed.printings[paper.code.printing].layout]
    pages = [_page_result(paper, number, areas, take_decision) for number, areas in enumerate(layout.pages, 1)]
    whole = _whole(paper, _joined(pages), [each for page in pages for each in page.used], printed)
    yield whole if _is_written(whole.answers, layout) or paper.decision else _unwritten(whole, paper.doubt)
    # Until it is known whose a paper is, that is the one thing to ask.
    yield from (each for page in pages for each in page.others if paper.student or each.page)


def _page_result(paper: Paper, number: int, areas: Sequence[Area], take_decision: TakeDecision) -> _PageResult:
    labels = [area.label for area in areas if area.label]
    if not (scans := [page for page in paper.pages if page.code.page == number]):
        missing, entry = _missing(paper, number, take_decision)
        return _PageResult(dict.fromkeys(labels, entry), [], [missing])
    chosen = [page for page in scans if page.decision and page.decision.counts] or scans
    others = [page.as_kind("ignored", "another scan of this page counts") for page in scans if page not in chosen]
    if len(chosen) == 1:
        return _PageResult(_entries(chosen[0]), chosen, others)
    entry = Entry("", problem="Its page has scans that differ.", scan=AWAITED)
    return _PageResult(dict.fromkeys(labels, entry), [], [*others, *_rivals(paper, chosen)])


def _joined(pages: Sequence[_PageResult]) -> dict[str, Entry]:
    answers: dict[str, Entry] = {}
    for page in pages:
        for label, entry in page.entries.items():
            is_split = label in answers
            answers[label] = entry._replace(typed="", problem="Its options run over two pages.") if is_split else entry
    return answers


def _is_written(answers: Mapping[str, Entry], layout: Layout) -> bool:
    """Axes, and a choice with no tick, wait for a person whether or not they are written on, so that shows nothing."""
    unsure = {area.label for areas in layout.pages for area in areas if area.role in ("sketch", "tick")}
    return any(
        entry.typed or entry.scan == AWAITED or (entry.problem and label not in unsure)
        for label, entry in answers.items()
    )


def _unwritten(whole: Candidate, doubt: str) -> Candidate:
    """An upload is likely the sheet sent back by mistake. In a pile, it may be that of a student who was absent."""
    if doubt:
        return whole._replace(note=with_steps(f"{_UNWRITTEN}, so it may be a spare copy; and {doubt}", WHOSE))
    if whole.lms:
        return whole._replace(kind="attachment", note=f"{_UNWRITTEN}; ask for their answers", answers={})
    remedy = f"If nobody handed it in, add a decision with file: {whole.source} under blank, and ignore under read_as."
    return whole._replace(notices=(f"The {whole.source} {_UNWRITTEN}, and is marked so. {remedy}",))


def _entries(page: Page) -> dict[str, Entry]:
    return {
        label: Entry(box.text, problem=f"In the scan: {box.doubt}." if box.doubt else "", scan=page.scan.id)
        for label, box in page.scan.boxes.items()
    }


def _rivals(paper: Paper, pages: list[Page]) -> Iterator[Candidate]:
    for page in pages:
        other = next(each for each in pages if each is not page)
        cause = f"is page {page.code.page} of {paper.name}, but so is {other.source}, and their boxes differ"
        rival = page.as_kind("fault", with_steps(cause, _WHICH_RIVAL), paper.student)
        yield rival._replace(page_fault="rival")


def _missing(paper: Paper, number: int, take_decision: TakeDecision) -> tuple[Candidate, Entry]:
    """The item for a person, and what stands in each of the page's blanks."""
    source = f"page {number} of {paper.name}"
    content = digest(f"{paper.code.printing} {number}".encode())
    missing = Candidate(source, content, source, "", None, (), Sender(ids=(paper.student,)), "fault", _MISSING)
    missing, decision = missing._replace(page_fault="missing"), take_decision(source, content)
    if decision and decision.counts:
        return missing.with_kind("ignored", "typed in review"), Entry("", problem=_TO_TYPE, scan=NO_SCAN)
    if decision and decision.student.casefold() in ("", "blank"):
        return missing.with_kind("ignored", "unanswered, by a decision"), Entry("", scan=NO_SCAN)
    return missing, Entry("", problem=f"Page {number} is missing from the scans.", scan=AWAITED)


def _whole(paper: Paper, answers: dict[str, Entry], used: list[Page], printed: PrintedSet) -> Candidate:
    """It came when the last of its pages did."""
    printing, shown = printed.printings[paper.code.printing], [*used, *paper.extra_pages]
    last = max(
        (page.candidate for page in paper.pages), key=lambda each: (bool(each.lms and each.lms.late), each.times)
    )
    # A decision about a paper is applied as it is to any file, so here it is only what the pages say.
    sender = last.sender._replace(
        ids=(paper.named,) if paper.named else (), sheet_owner=printing.owner if paper.student else ""
    )
    return Candidate(
        source=paper.name,
        content=paper.content,
        file=paper.name,
        batch=last.batch,
        lms=last.lms,
        hints=(),
        sender=sender,
        kind="fault" if paper.doubt else "answers",
        note=with_steps(f"is in doubt: {paper.doubt}", WHOSE) if paper.doubt else "",
        answers=answers,
        fingerprint=printing.fingerprint,
        more_rows=tuple(page.source for page in shown),
        scans=tuple(page.scan.id for page in shown),
    )
