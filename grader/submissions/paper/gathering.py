"""From a candidate for each scanned page to one for each paper, with every other page accounted for."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from bayesquiz.grader.notices import with_steps
from bayesquiz.grader.roster.directory import Directory
from bayesquiz.grader.scans.codes import PrintedSet
from bayesquiz.grader.submissions.candidate import Candidate, digest
from bayesquiz.grader.submissions.model import Assignment, Expected
from bayesquiz.grader.submissions.paper.answers import candidates_of
from bayesquiz.grader.submissions.paper.papers import Page, Paper, paper_content
from bayesquiz.grader.submissions.paper.pile import Pile

_UNPLACED = "If it is a student's work, put their id under read_as to keep it with their paper; otherwise ignore"
_NO_PAPER = "was given to {}, who has no scanned paper to keep it with. Mark it by hand"
_OTHER_SET = "cannot be marked here ({} in all, from {}). Give them to their own set"
_NOT_ON_RECORD = (
    "cannot be read ({} in all, from {}). If the record was restored from a backup, run make again with the quiz as "
    "it was printed"
)


def gather_papers(
    candidates: Sequence[Candidate], expected: Expected, assigned: Mapping[str, Assignment]
) -> tuple[Sequence[Candidate], Mapping[str, Assignment]]:
    """The candidates with papers in place of their pages, and the decisions that are not about single pages."""
    if not (expected.scans and any(each.page and each.page.code for each in candidates)):
        return candidates, assigned
    typed_out = {each.content for each in assigned.values() if each.answers}
    candidates = [each._replace(page=None) if each.content in typed_out else each for each in candidates]
    gathering = _Gathering(expected.scans.printed, Directory(expected.students), assigned, expected.set_names)
    order = {each.source: at for at, each in enumerate(candidates)}
    gathered = gathering.candidates([each for each in candidates if each.page])
    papers = sorted(gathered, key=lambda each: order.get(each.source, -1))
    return [*(each for each in candidates if not each.page), *papers], gathering.unused_decisions


class _Gathering:
    def __init__(
        self,
        printed: PrintedSet,
        directory: Directory,
        assigned: Mapping[str, Assignment],
        set_names: Callable[[], Mapping[str, str]],
    ) -> None:
        self._set_names = set_names
        self._printed, self._directory, self._assigned = printed, directory, assigned
        self._decided_contents = {each.content: source for source, each in sorted(assigned.items())}
        self.unused_decisions = dict(assigned)

    def candidates(self, scanned: Sequence[Candidate]) -> Iterator[Candidate]:
        pages, others = [], []
        for page in self._pages(scanned):
            if reason := _why_ignored(page):
                others.append(page.as_kind("ignored", reason))
            else:
                pages.append(page)
        pile = Pile(self._printed, self._directory.by_id)
        papers = pile.papers([page for page in pages if page.scan.is_placed], self._decide)
        foreign = [page for page in pages if self._is_foreign(page)]
        unplaced = [page for page in pages if not (page.scan.is_placed or self._is_foreign(page))]
        others += self._unplaced(unplaced, papers, scanned)
        for paper in papers:
            yield from candidates_of(paper, self._printed, self._take_decision)
        yield from (*pile.set_aside, *others, *self._foreign(foreign))

    def _is_foreign(self, page: Page) -> bool:
        return bool(page.scan.code) and not self._printed.layout(page.code)

    def _pages(self, scanned: Sequence[Candidate]) -> Iterator[Page]:
        for each in scanned:
            assert each.page
            decision = self._take_decision(each.source, each.content, by_content=True)
            stands_for_paper = paper_content(each.page.id) in self._decided_contents
            yield Page(each, each.page, decision, self._student(decision) if decision else "", stands_for_paper)

    def _take_decision(self, source: str, content: str, *, by_content: bool = False) -> Assignment | None:
        """A page is known `by_content` even after its file is renamed, or merged with another."""
        for name in (source, self._decided_contents.get(content, source)) if by_content else (source,):
            decision = self._assigned.get(name)
            if decision and decision.holds_for(content) and (not by_content or self._is_usable(decision)):
                self.unused_decisions.pop(name, None)
                return decision
        return None

    def _is_usable(self, decision: Assignment) -> bool:
        """One that names no student is left for the notice that any file's would get."""
        return not decision.student or bool(self._student(decision))

    def _student(self, decision: Assignment) -> str:
        found = self._directory.find(decision.student)
        if found:
            return found.id
        has_roster = bool(self._directory.by_id)
        return "" if has_roster else decision.student.strip()

    def _decide(self, paper: Paper) -> None:
        decision = self._assigned.get(paper.name)
        if decision and decision.holds_for(paper.content):
            paper.decision, paper.assignee = decision, self._student(decision)

    def _unplaced(
        self, pages: Sequence[Page], papers: Sequence[Paper], scanned: Sequence[Candidate]
    ) -> list[Candidate]:
        """Pages without usable codes: most are sheets of working."""
        theirs = {paper.student: paper for paper in papers if paper.student}
        names = {page.source: f"page {page.code.page} of {paper.name}" for paper in papers for page in paper.pages}
        before = {second.source: names.get(first.source) for first, second in pairwise(scanned)}
        seen, found = Counter[str](), []
        for page in pages:
            seen[page.scan.id] += 1
            if seen[page.scan.id] > 1:
                found.append(page.as_kind("duplicate", "the same picture as an earlier page"))
            elif page.assignee in theirs:
                theirs[page.assignee].extra_pages.append(page)
            elif page.assignee:
                found.append(page.as_kind("fault", _NO_PAPER.format(page.assignee), page.assignee))
            else:
                cause = self._why_unplaced(page, before.get(page.source))
                found.append(page.as_kind("fault", with_steps(cause, _UNPLACED)))
        return found

    def _why_unplaced(self, page: Page, follows: str | None) -> str:
        if not page.scan.code:
            return "has no corner codes, or shows two pages" + (f"; it comes after {follows}" if follows else "")
        owner = self._printed.printings[page.code.printing].owner
        return f"seems to be page {page.code.page} of sheet {owner}, but needs scanning again, flat, with every corner"

    def _foreign(self, pages: Sequence[Page]) -> Iterator[Candidate]:
        """One item for each other set, however many pages it has."""
        by_set = defaultdict(list)
        for page in pages:
            by_set[page.code.set_number].append(page)
        for number, own in sorted(by_set.items()):
            is_ours = number == self._printed.number
            source = "pages that are not on record" if is_ours else self._pages_of_set(number)
            cause = (_NOT_ON_RECORD if is_ours else _OTHER_SET).format(len(own), own[0].source)
            note = with_steps(cause, "To leave them out here, put ignore under read_as")
            content = digest("".join(sorted({page.scan.id for page in own})).encode())
            rows, scans = tuple(page.source for page in own), tuple(page.scan.id for page in own)
            item = Candidate(source, content, source, "", None, (), kind="fault", note=note, page_fault="foreign")
            yield item._replace(more_rows=rows, scans=scans)

    def _pages_of_set(self, number: str) -> str:
        name = self._set_names().get(number)
        return f"pages of the set {name}" if name else f"pages of another set, no. {number}"


def _why_ignored(page: Page) -> str:
    if page.decision:
        return "ignored by a decision" if page.decision.ignores else ""
    return "a blank page" if page.scan.is_blank else ""
