"""Knowing a file or row again when it comes twice, as in a second download, or under another name."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property

from bayesquiz.grader.submissions.attribution import Attributed, Attribution
from bayesquiz.grader.submissions.candidate import Candidate, digest
from bayesquiz.grader.submissions.lms_filenames import LmsUpload, lms_upload
from bayesquiz.grader.submissions.model import Expected

_UNREAD = digest(b"")
"""Files that could not be opened all have this content, however they differ."""


class Copies:
    """Which candidates are one piece of work. Equal contents are not enough: two students can give the same answers."""

    def __init__(self, expected: Expected, candidates: Sequence[Candidate]) -> None:
        self._expected, self._candidates = expected, candidates

    @cached_property
    def attribution(self) -> Attribution:
        return Attribution(self._expected, self._candidates)

    @cached_property
    def _by_content(self) -> dict[str, list[Candidate]]:
        found = defaultdict(list)
        for each in self._candidates:
            found[each.content].append(each)
        return dict(found)

    def groups(self) -> Iterator[list[str]]:
        """The sources of each piece of work that came more than once."""
        for alike in self._by_content.values():
            if len(alike) > 1:
                yield from (sources for sources in self._pieces_of_work(alike) if len(sources) > 1)

    def present_source(self, source: str, content: str, sender: str) -> str:
        """Where the file or row that a marker saw is now; unchanged unless just one piece of work can be it.

        `sender` is the student whose it was taken for, or empty.
        """
        alike = self._by_content.get(content, [])
        if not alike or any(each.source == source for each in alike):
            return source
        # A source gains or loses folders as files of the same name come and go.
        found = [each for each in alike if _ends_with(each.source, source) or _ends_with(source, each.source)]
        found = found or [each for each in alike if self._has_same_sender(each, source, sender)]
        pieces = self._pieces_of_work(found)
        return pieces[0][0] if len(pieces) == 1 else source

    def _has_same_sender(self, candidate: Candidate, source: str, sender: str) -> bool:
        upload = lms_upload(source.split("/"), self.attribution.directory)
        if candidate.content == _UNREAD or _account(upload) != _account(candidate.lms):
            return False
        if upload or self.attribution.names_someone(candidate):
            return True
        student = self.attribution.identify(candidate).student
        return student.id == sender if student else _is_one_of_a_kind(candidate) and not sender

    def _pieces_of_work(self, alike: Iterable[Candidate]) -> list[list[str]]:
        """Equal rows of one table stay apart: the first goes with another table's first, and so on."""
        seen = Counter[Hashable]()
        sources = defaultdict(list)
        for each in alike:
            identity = self._identity(each)
            seen[identity, each.file] += 1
            sources[identity, seen[identity, each.file]].append(each.source)
        return list(sources.values())

    def _identity(self, candidate: Candidate) -> Hashable:
        """All that marking could go by, but for where it lies. Answers that name nobody are like no others."""
        student = self.attribution.identify(candidate).student
        has_sender = student or candidate.lms or self.attribution.names_someone(candidate)
        is_known = has_sender or _is_one_of_a_kind(candidate)
        is_comparable = candidate.content != _UNREAD and not candidate.page_fault
        if not (is_known and is_comparable) or candidate.kind in ("ignored", "duplicate"):
            return candidate.source
        upload = candidate.lms and candidate.lms._replace(return_as="")
        answers = tuple(candidate.answers.items())
        return student and student.id, upload, candidate.sender, candidate.kind, answers, candidate.is_markers


def as_copy_of(original: Attributed, copy: Candidate) -> Attributed:
    """It shares the original's fate, and needs no person of its own."""
    is_ignored = original.candidate.kind == "ignored"
    copy = copy.with_kind("ignored" if is_ignored else "duplicate", f"a copy of {original.candidate.source}")
    return Attributed(copy._replace(is_copy=True), original.student)


def _is_one_of_a_kind(candidate: Candidate) -> bool:
    """Two people's photographs never have the same bytes."""
    return candidate.kind == "attachment"


def _ends_with(longer: str, shorter: str) -> bool:
    return longer.endswith(f"/{shorter}")


def _account(upload: LmsUpload | None) -> str:
    return upload.account if upload else ""
