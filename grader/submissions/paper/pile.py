"""A pile of scanned pages in any order: which make up one paper, whose it is, and which need a person."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from bayesquiz.grader.notices import with_steps
from bayesquiz.grader.scans.codes import PrintedSet
from bayesquiz.grader.submissions.candidate import Candidate
from bayesquiz.grader.submissions.paper.papers import WHOSE, Page, Paper, rivals_in

_NO_ID = "its id is not written, or cannot be read with confidence"


class Pile:
    """Sorts placed pages into papers. Those that it cannot give to any are `set_aside`, each with the reason."""

    def __init__(self, printed: PrintedSet, student_ids: Iterable[str]) -> None:
        self._printed, self._ids = printed, _by_written_id(student_ids)
        self.set_aside: list[Candidate] = []

    def papers(self, pages: Sequence[Page], decide: Callable[[Paper], None]) -> list[Paper]:
        """`decide` gives a paper any decision about it."""
        together = defaultdict(list)
        for page in self._without_second_scans(pages):
            lms = page.candidate.lms
            together[page.code._replace(page=0), lms.account if lms else ""].append(page)
        papers, loose = [], list[Page]()
        for _, group in sorted(together.items()):
            loose += (page for page in group if page.assignee)
            own = [page for page in group if not page.assignee]
            if self._is_photocopied(group):
                loose += self._by_own_ids(own)
            elif own:
                papers.append(self._paper(own))
        _finish(papers, decide)
        started = _with_loose_pages(papers, loose, self._printed)
        _finish(started, decide, besides=papers)
        self._doubt_shared_ids(papers + started)
        return papers + started

    def _without_second_scans(self, pages: Sequence[Page]) -> list[Page]:
        """Of scans of one leaf, the one that a marker has decided about stays, or else the clearest."""
        kept: defaultdict[object, list[Page]] = defaultdict(list)
        for page in sorted(pages, key=_preference):
            alike = kept[page.code, page.candidate.lms]
            for at, first in enumerate(alike):
                if page.assignee in ("", first.assignee) and first.scan.shows_same_writing(page.scan):
                    self.set_aside.append(page.as_kind("duplicate", f"a second scan of {first.source}"))
                    alike[at] = first._replace(scan=first.scan.checked_against(page.scan))
                    break
            else:
                alike.append(page)
        return [page for alike in kept.values() for page in alike]

    def _is_photocopied(self, group: Sequence[Page]) -> bool:
        """Then only the id on each page can say which go together. Rivals with one id are one student's."""
        rivals = rivals_in(group)
        if not (rivals and self._printed.is_coded(group[0].code)):
            return False
        students = {self._read_id([page])[0] for page in rivals}
        return "" in students or len(students) > 1 or not self._read_id(group)[0]

    def _by_own_ids(self, pages: Iterable[Page]) -> Iterator[Page]:
        for page in pages:
            student, doubt = self._read_id([page])
            if student:
                yield page._replace(assignee=student)
            else:
                paper = f"page {page.code.page} of a paper that was printed more than once"
                self.set_aside.append(page.as_kind("fault", with_steps(f"is {paper}, and {doubt}", WHOSE)))

    def _paper(self, pages: list[Page]) -> Paper:
        code = pages[0].code
        owner = self._printed.printings[code.printing].owner
        if not self._printed.is_coded(code):
            return Paper(f"paper {owner}", pages, owner)
        student, doubt = self._read_id(pages)
        return Paper(f"paper {owner}-{code.serial}" if code.serial else f"paper {owner}", pages, student, doubt)

    def _read_id(self, pages: Sequence[Page]) -> tuple[str, str]:
        """The one student whom these pages name beyond doubt; or else why there is none."""
        written = [page.scan.student_id for page in pages if page.scan.student_id.text]
        sure = {each.text.casefold() for each in written if not each.doubt}
        texts = sure | {each.text.casefold() for each in written if each.text.casefold() in self._ids}
        if len(texts) > 1:
            places = "; ".join(_where_read(each, pages) for each in sorted(texts))
            return "", f"its pages seem to have different ids ({places})"
        if not sure:
            return "", _NO_ID + (f" (it may be {written[0].text})" if written else "")
        text = sure.pop()
        return (self._ids[text], "") if text in self._ids else ("", f"its id, read as {text}, is not on the roster")

    def _doubt_shared_ids(self, papers: Sequence[Paper]) -> None:
        """An id that was only read does not count while any other paper seems to have it, or has been given it."""
        claims = Counter(student for paper in papers for student in self._claimed_by(paper))
        for paper in papers:
            if self._printed.is_coded(paper.code) and not paper.is_decided and claims[paper.student] > 1:
                paper.named, paper.doubt = "", f"its id, read as {paper.named}, is on another paper too"

    def _claimed_by(self, paper: Paper) -> set[str]:
        if paper.student or paper.is_decided:
            return {paper.student} - {""}
        texts = (page.scan.student_id.text.casefold() for page in paper.pages)
        return {self._ids[text] for text in texts if text in self._ids}


def _preference(page: Page) -> tuple[bool, bool, int, str, str]:
    return not page.decision, not page.stands_for_paper, page.scan.doubts, page.scan.id, page.source


def _where_read(text: str, pages: Sequence[Page]) -> str:
    numbers = sorted({page.code.page for page in pages if page.scan.student_id.text.casefold() == text})
    return f"{text} on page{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


def _by_written_id(ids: Iterable[str]) -> dict[str, str]:
    """Handwriting does not show case, so ids that differ by nothing else mean nobody."""
    alike = defaultdict(list)
    for student in ids:
        alike[student.casefold()].append(student)
    return {text: students[0] for text, students in alike.items() if len(students) == 1}


def _finish(papers: Sequence[Paper], decide: Callable[[Paper], None], besides: Sequence[Paper] = ()) -> None:
    """Number any that would share a name, as when a sheet was printed in two layouts, and then find their decisions."""
    counts = Counter(paper.name for paper in besides)
    for paper in papers:
        counts[paper.name] += 1
        if counts[paper.name] > 1:
            paper.name += f" #{counts[paper.name]}"
        decide(paper)


def _with_loose_pages(papers: Sequence[Paper], loose: Iterable[Page], printed: PrintedSet) -> list[Paper]:
    """Add each page that has a student of its own to their paper with the same layout. Returns the papers it starts."""
    started = []
    theirs = {(paper.student, paper.code.printing): paper for paper in papers if paper.student}
    for page in loose:
        key = page.assignee, page.code.printing
        if key not in theirs:
            owner = printed.printings[page.code.printing].owner
            name = f"paper {owner}" if owner == page.assignee else f"paper {owner} of {page.assignee}"
            theirs[key] = Paper(name, [], page.assignee)
            started.append(theirs[key])
        theirs[key].pages.append(page)
    return started
