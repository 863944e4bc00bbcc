"""What the readers are told about a set, and what they hand to the marker."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.files.memory import Memory
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.roster.students import Student, System
from bayesquiz.grader.scans.store import ScanStore
from bayesquiz.grader.submissions.deadlines import Lateness, LateTerms

Outcome = Literal["counted", "superseded", "duplicate", "review", "ignored"]
PageFault = Literal["", "missing", "rival", "foreign"]
"""A paper's page has no scan, or has several whose writing differs."""

NO_SCAN, AWAITED = "none", "awaited"
"""In place of a scan's id: a marker has said that the page will have none, or there is still an item about it."""
FROM_DECISIONS = "decisions"
"""The source of a submission that is nothing but markers' decisions."""

_SCAN_NOTE = re.compile(r"\[scan (\w+)\]\Z")


class Entry(NamedTuple):
    """One answer as it arrived."""

    typed: str
    """What the student typed; if a spreadsheet has replaced that, what it shows instead (`2027-09-14`)."""
    candidates: tuple[str, ...] = ()
    """What could have been typed to make that date or time: `("9/14", "14/9")`. The marker chooses by kind."""
    problem: str = ""
    """Why a person must look, whatever the text says: an error cell, a formula with no saved result."""
    sheet_owner: str = ""
    """Whose numbers it answers, where a course system drew each exercise's variant separately."""
    doubt: str = ""
    """Why a person must look if the text turns out wrong: it could be a date's day number."""
    scan: str = ""
    """For handwriting, the id of its page's scan. Then `typed` is only what the machine read."""
    out_of: str = ""
    """For a marker's points, the most that their column's heading allows, if the exercise's worth has changed."""
    is_transcribed: bool = False
    """A person has said that the paper has just this, so an impossible value is no slip of the keyboard."""

    @property
    def seen(self) -> str:
        """What a decision about it repeats, so as to lapse if the entry changes or another scan takes its place."""
        scan = NO_SCAN if self.scan == AWAITED else self.scan
        return f"{self.typed} [scan {scan}]".lstrip() if scan else self.typed


def scan_named_in(seen: str) -> str:
    found = _SCAN_NOTE.search(seen[-40:])
    return found[1] if found else ""


def points_label(exercise: int) -> str:
    """Among a submission's answers, the key of the points that a marker gave by hand for a whole exercise."""
    return f"points {exercise}"


@dataclass(frozen=True)
class Expected:
    """What the set knows, for telling its submissions from others."""

    set_id: str
    labels: Sequence[str]
    students: Sequence[Student]
    sheets: Mapping[str, str]
    """Each sheet's owner (a student's id, or the code of a copy) to the fingerprint of its numbers."""
    due: datetime | None = None
    zone: tzinfo = UTC
    """In which a time without a zone is read."""
    late: LateTerms | None = None
    extensions: Sequence[tuple[str, datetime]] = ()
    """Markers' decisions: a student, by any alias, and their deadline."""
    stamp: str = ""
    """The secret that the entry workbook bears."""
    private: Path | None = None
    """The folder whose tables are the teacher's own."""
    retired: Collection[tuple[str, str]] = ()
    """The owner and fingerprint of each sheet that was replaced by new numbers."""
    alternatives: Sequence[Sequence[str]] = ()
    """For each group of exercises of which a student gets one, all their labels."""
    not_numbers: Collection[str] = ()
    """The labels whose answer is more than one number or one option."""
    reweighted: Collection[str] = ()
    """The labels that have had another worth."""
    scans: ScanStore | None = None
    """None unless the set has been printed with codes."""
    set_names: Callable[[], Mapping[str, str]] = dict
    """The teacher's other sets, by the number in their pages' codes."""
    memory: Memory = field(default_factory=Memory)
    """Where a slow reader keeps what it found in a file."""

    @cached_property
    def long_ids(self) -> set[str]:
        """The roster's ids and logins, but for those so short that a row's number or a score could be one."""
        return {text for student in self.students for text in (student.id, student.login) if len(text) > 2}


@dataclass(frozen=True)
class Submission:
    """The answers that count for one student."""

    student: Student
    sheet_owner: str
    """The key in `Expected.sheets` of the sheet that they answered."""
    source: str
    answers: Mapping[str, Entry]
    time: datetime | None = None
    late: bool = False
    origin: System | None = None
    return_as: str = ""
    """For an LMS download: the name in a bulk-upload zip that returns a file to this student."""
    lateness: Mapping[str, Lateness] = field(default_factory=dict)
    """For each label whose answer came late."""
    others: tuple[tuple[str, datetime | None], ...] = ()
    """The source and time of whatever else was sent for this student, and does not count."""


class Score(NamedTuple):
    """What a submission earns, after any penalty for lateness."""

    most: Q
    """Should every entry that waits for a person earn its points."""
    certain: Q

    def could_be_below(self, other: "Score") -> bool:
        return self.most < other.most or self.certain < other.certain


class Judge:
    """What only the keys can tell about submissions. This one has no keys; the marker supplies one that has."""

    def score(self, submission: Submission) -> Score:
        return Score(Q(0), Q(0))

    def other_set(self, rows: Sequence[Submission]) -> str:
        """Why a table does not seem to be this set's; empty if it does."""
        return ""

    def other_copy(self, submission: Submission) -> str:
        """The code of a copy that the answers fit far better than the one that they name; or empty."""
        return ""

    def fits_earlier_sheet(self, submission: Submission) -> bool:
        """Whether the answers fit a sheet that its owner had before a reissue better than the one they have now."""
        return False


class Problem(NamedTuple):
    """A file or row that needs a person."""

    source: str
    """The same on every run and in any order of arguments: decisions name a file by it."""
    student: str
    """The id of the student whose status it holds at `review`, or empty."""
    cause: str
    content: str = ""
    """A short digest of what it holds: a decision about it lapses when this changes."""


class Receipt(NamedTuple):
    """What became of one input file or row."""

    source: str
    student: str
    outcome: Outcome
    note: str = ""


class Sent(NamedTuple):
    """What one file or row holds, for a person who has to judge it."""

    source: str
    file: str
    content: str
    student: str
    """Whose it is taken for, or empty."""
    claims: tuple[str, ...]
    """The ids, accounts and names that it gives, and those in its path."""
    sheet_owner: str
    answers: Mapping[str, Entry]
    time: datetime | None
    can_count: bool
    fingerprint: str | None
    """Of the numbers that it says it answers."""
    page_fault: PageFault
    is_listing: bool
    """It is only a course system's word that they handed in."""
    has_several_times: bool


@dataclass
class Inbox:
    """All that was sent: the answers to mark, what needs a person, and a receipt for every file and row."""

    counted: dict[str, Submission] = field(default_factory=dict)
    """By student id."""
    problems: list[Problem] = field(default_factory=list)
    receipts: list[Receipt] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    held: set[str] = field(default_factory=set)
    """The students whom a problem with a whole table holds at `review`."""
    sent: list[Sent] = field(default_factory=list)
    pages: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By source, the ids of the scanned pages behind it. Their pictures are in `scans`."""
    scans: ScanStore | None = None
    moved: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """By the source and content that a decision names, the present source of a file or row that has moved."""

    def source_now(self, source: str, content: str) -> str:
        return self.moved.get((source, content), source)

    def pages_of(self, submission: Submission | None) -> list[str]:
        sources = submission.source.split(" + ") if submission else []
        return [page for source in sources for page in self.pages.get(source, ())]


class Assignment(NamedTuple):
    """A teacher's decision about the file or row that a `Problem.source` names."""

    student: str
    """Whose it is, by any alias; empty if it is to be ignored."""
    content: str = ""
    """The `Problem.content` that the teacher saw. If given, the decision lapses once the file or row changes."""
    counts: bool = False
    """It is to count, whatever else the student had sent. A whole table that counts needs no student."""
    combines: bool = False
    """What it leaves empty is to be taken from the student's earlier work."""
    answers: Mapping[str, Entry] = {}
    """What a marker typed out, in place of whatever could be read in it."""
    copy: str = ""
    """The code of the copy that those answer."""
    is_late: bool = False
    """It counts as of the latest time at which it could have come."""

    @property
    def ignores(self) -> bool:
        return not (self.student or self.counts)

    def holds_for(self, content: str) -> bool:
        """Whether the file or row is still what the teacher saw."""
        return self.content in ("", content)
