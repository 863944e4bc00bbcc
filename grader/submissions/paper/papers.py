"""One student's paper, and the pages that it is made of."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bayesquiz.grader.scans.codes import PageCode
from bayesquiz.grader.scans.page import PageScan
from bayesquiz.grader.submissions.candidate import Candidate, Kind, Sender, digest
from bayesquiz.grader.submissions.model import Assignment

WHOSE = "Put the student's id under read_as, or ignore"


class Page(NamedTuple):
    """A scanned page, with any decision about it."""

    candidate: Candidate
    scan: PageScan
    decision: Assignment | None = None
    assignee: str = ""
    """Whose it is by itself, whatever pages share its codes."""
    stands_for_paper: bool = False
    """A marker has decided about the paper whose first page it is."""

    @property
    def source(self) -> str:
        return self.candidate.source

    @property
    def code(self) -> PageCode:
        assert self.scan.code
        return self.scan.code

    def as_kind(self, kind: Kind, note: str, student: str = "") -> Candidate:
        """As a page that is no part of a paper. The name of a pile's file says nothing of whose a page is."""
        return self.candidate._replace(kind=kind, note=note, hints=(), sender=Sender(ids=(student,) if student else ()))


@dataclass
class Paper:
    """The pages that one student wrote on."""

    name: str
    pages: list[Page]
    named: str
    """The student whom its pages name. Empty if there is a `doubt`."""
    doubt: str = ""
    decision: Assignment | None = None
    assignee: str = ""
    """The student whom that decision names."""
    extra_pages: list[Page] = field(default_factory=list)
    """Those without codes that a marker has said are this student's."""

    @property
    def code(self) -> PageCode:
        return self.pages[0].code

    @property
    def student(self) -> str:
        """Empty if that is not known, or if the paper is to be ignored."""
        return "" if self.decision and self.decision.ignores else self.assignee or self.named

    @property
    def content(self) -> str:
        """A decision about the paper lapses when the scan of its first page is replaced."""
        return paper_content(min((page.code.page, page.scan.id) for page in self.pages)[1])

    @property
    def is_decided(self) -> bool:
        return bool(self.decision) or all(page.decision and page.assignee for page in self.pages)


def paper_content(first_scan: str) -> str:
    return digest(first_scan.encode())


def rivals_in(pages: Sequence[Page]) -> list[Page]:
    """Those that share their number with another."""
    counts = Counter(page.code.page for page in pages)
    return [page for page in pages if counts[page.code.page] > 1]
