"""Who sent each candidate, and which sheet they answered."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bayesquiz.grader.roster.directory import Directory, canvas_id, loose_spelling, name_words
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.candidate import Candidate
from bayesquiz.grader.submissions.lms_filenames import LmsUpload
from bayesquiz.grader.submissions.model import Expected, Outcome, Problem, Receipt
from bayesquiz.grader.submissions.without_roster import students_named

Outcomes = list[Receipt | Problem]
"""One receipt for each candidate, and a problem too for each that needs a person."""

_NO_SHEET = "does not say which sheet was answered; add a column headed sheet, with the code printed on it"
_RETIRED = (
    "was saved from this student's earlier sheet, from before they were reissued new numbers, so its answers do not "
    "fit their keys; ask for answers to the new sheet, or mark it by hand and ignore it"
)


class Attributed(NamedTuple):
    """A candidate, with the student and sheet that it was traced to. One with no student always has a `doubt`."""

    candidate: Candidate
    student: Student | None
    sheet_owner: str = ""
    """Empty if it is in doubt, or if the student has no sheet and each answer names its own."""
    doubt: str = ""
    """Why it cannot count until a person decides."""
    unknown_account: tuple[str, str] | None = None
    """The system and account that it came through, when the roster cannot say whose that is."""
    assigned: bool = False
    chosen: bool = False
    """A marker has said that it counts."""
    is_as_late_as_possible: bool = False
    """And that, of the times at which it could have come, the latest is the true one."""
    vouched: bool = False
    """A course system or a form names the account that sent it, or the teacher entered it."""

    @property
    def can_count(self) -> bool:
        return self.candidate.kind == "answers" and not self.doubt

    @property
    def has_known_account(self) -> bool:
        return not self.unknown_account and bool(self.candidate.lms or self.candidate.sender.accounts)

    def settled(self, outcome: Outcome, note: str) -> Outcomes:
        """Its receipt, when nobody need look at it."""
        return [Receipt(self.candidate.source, self.student.id if self.student else "", outcome, note)]

    def for_review(self, cause: str, outcome: Outcome = "review", *, holds_student: bool = True) -> Outcomes:
        """Its receipt, and a problem that with `holds_student` keeps the student's status at `review`."""
        held = self.student.id if self.student and holds_student else ""
        return [*self.settled(outcome, cause), Problem(self.candidate.source, held, cause, self.candidate.content)]


class Attribution:
    """Traces candidates to students. It needs them all: a file that names nobody may lie beside one that does."""

    def __init__(self, expected: Expected, candidates: Sequence[Candidate]) -> None:
        self._sheets = expected.sheets
        self._retired = expected.retired
        # A table of one response could be anybody's imitation of a form's export.
        responses = {(each.file, each.sender.accounts, each.times) for each in candidates if each.sender.accounts}
        self._responses_in = Counter(file for file, _, _ in responses)
        self._candidates_in = Counter(each.file for each in candidates)
        self._has_roster = bool(expected.students)
        enrolled = {student.id for student in expected.students}
        self._codes = {loose_spelling(owner): owner for owner in expected.sheets if owner not in enrolled}
        self.directory = Directory(expected.students or students_named(candidates, self._codes))
        self._claimed_through: defaultdict[str, dict[str, Student]] = defaultdict(dict)
        for each in candidates:
            if each.lms and each.kind == "answers":
                self._claimed_through[each.lms.account] |= {who.id: who for _, who in self._claims(each) if who}

    def identify(self, candidate: Candidate) -> Attributed:
        """Trace a candidate by its account, ids and names, which must all mean one student."""
        traced = self._trace(candidate)
        candidate = traced.candidate
        is_timed = bool(candidate.times or candidate.unread_time)
        is_response = bool(candidate.sender.accounts) and is_timed and self._responses_in[candidate.file] > 1
        return traced._replace(vouched=bool(candidate.lms or is_response or candidate.is_markers))

    def _trace(self, candidate: Candidate) -> Attributed:
        claims = self._claims(candidate)
        holder = candidate.lms.holder(self.directory) if candidate.lms else None
        if candidate.lms and holder:
            claims.insert(0, (candidate.lms.account, holder))
        elif self._is_class_table(candidate):
            candidate = candidate._replace(lms=None)
        named = [(name, student) for name in candidate.sender.names if (student := self.directory.find(name))]
        known = [(text, student) for text, student in claims if student]
        if claims and not known:
            doubt = f"names {claims[0][0][:80]!r}, who is not on the roster, or could be more than one student"
            return Attributed(candidate, named[0][1] if named else None, doubt=doubt)
        if not (known := known + named):
            return self._by_surroundings(candidate)
        student = known[0][1]
        if doubt := _disagreement(known + self._named_by_own_file(candidate)):
            return Attributed(candidate, student, doubt=doubt)
        return self._with_sheet(candidate, student) if holder else self._with_account(candidate, student)

    def assign(self, candidate: Candidate, who: str) -> Attributed | None:
        """Give a candidate to a student on a marker's word, which clears a fault. None if there is no such student.

        If `who` is the code of a copy, the candidate stays its student's and is marked against that copy.
        """
        found, code = self.identify(candidate), self._codes.get(loose_spelling(who))
        if code and found.student and not self.directory.find(who) and candidate.kind == "answers":
            return found._replace(sheet_owner=code, doubt="", assigned=True)
        student = self.directory.find(who) or (None if self._has_roster else Student(who))
        if not student:
            return None
        if found.can_count and found.student == student:
            # It was theirs already, so the marker means that it is the one to count.
            return found._replace(assigned=True, chosen=True)
        # Answers are marked against the sheet that they were worked from.
        owner = self._named_sheet_owner(candidate) or (student.id if student.id in self._sheets else "")
        candidate = candidate._replace(kind="answers") if candidate.answers else candidate
        return Attributed(candidate, student, owner, "" if owner else _doubt_without_sheet(candidate), assigned=True)

    def names_someone(self, candidate: Candidate) -> bool:
        """Whether it gives an id, account or name, known or not. A copy's code is none: many students share it."""
        return bool(candidate.sender.names or self._claims(candidate))

    def _claims(self, candidate: Candidate) -> list[tuple[str, Student | None]]:
        """Each account and id that a candidate gives, with the student whom it means."""
        find, owner = self.directory.find, candidate.sender.sheet_owner
        claims = [(text, find(text)) for text in (*candidate.sender.accounts, *candidate.sender.ids)]
        claims = [(text, student) for text, student in claims if student or loose_spelling(text) not in self._codes]
        # A sheet made for a student names them.
        student = self.directory.by_id.get(owner)
        is_saved = candidate.fingerprint is not None or candidate.kind == "fault"
        if owner and loose_spelling(owner) not in self._codes and (student or (is_saved and not self._codes)):
            claims.append((owner, student or find(owner)))
        return claims

    def _is_class_table(self, row: Candidate) -> bool:
        """Whether this is a row of several students' table, whose file's name only looks like one from Canvas."""
        is_loose_table = row.source != row.file and not row.batch.lower().endswith(".zip")
        return bool(
            row.lms
            and row.lms.system == "canvas"
            and is_loose_table
            and len(self._claimed_through[row.lms.account]) > 1
        )

    def _by_surroundings(self, candidate: Candidate) -> Attributed:
        """No name inside it is known: go by what came through the same account, or by its sheet's code or its path."""
        lms, names = candidate.lms, candidate.sender.names
        if names:
            doubt = f"names {names[0][:80]!r}, who is not on the roster, or is on it twice"
            return Attributed(candidate, None, doubt=doubt)
        if lms and len(beside := self._claimed_through[lms.account]) == 1:
            return self._with_account(candidate, *beside.values())
        if lms and self._has_roster:
            return Attributed(candidate, None, doubt=f"is from {lms.account}, whom the roster does not single out")
        if lms and lms.name:
            return self._with_sheet(candidate, Student(f"{lms.name} {lms.number}", lms.name))
        if not self._has_roster and (code := self._named_sheet_owner(candidate)):
            return self._with_sheet(candidate, Student(code))
        return self._by_path(candidate)

    def _named_by_own_file(self, candidate: Candidate) -> list[tuple[str, Student]]:
        """An id typed into one's own loose file is easily a classmate's, by a slip or with their copy."""
        is_own = self._candidates_in[candidate.file] == 1 and not (candidate.lms or candidate.is_markers)
        return self._named_by_path(candidate)[:1] if is_own else []

    def _named_by_path(self, candidate: Candidate) -> list[tuple[str, Student]]:
        found = ((hint, self.directory.find(hint)) for hint in candidate.hints)
        # The 1 of answers-1.csv is a browser's doing, not student 0001.
        return [
            (hint, who) for hint, who in found if who and (not hint.isdigit() or (hint == who.id and len(hint) > 2))
        ]

    def _by_path(self, candidate: Candidate) -> Attributed:
        if named := self._named_by_path(candidate):
            return self._with_sheet(candidate, named[0][1])
        return Attributed(candidate, None, doubt="names no student; assign it to one, or add a column headed student")

    def _with_account(self, candidate: Candidate, student: Student) -> Attributed:
        """An account that the roster does not know is allowed, unless it is plainly someone else's."""
        lms, accounts = candidate.lms, candidate.sender.accounts
        if not (lms or accounts) or any(map(self.directory.find, accounts)):
            return self._with_sheet(candidate, student)
        system, account = (lms.system, lms.account) if lms else ("form", loose_spelling(accounts[0]))
        if _is_someone_else(lms, student) if lms else _shares_domain(account, student):
            doubt = f"names {_called(student)}, but came from {account}, who is not on the roster"
            return Attributed(candidate, student, doubt=doubt)
        return self._with_sheet(candidate, student)._replace(unknown_account=(system, account))

    def _named_sheet_owner(self, candidate: Candidate) -> str:
        sender = candidate.sender
        if sender.sheet_owner in self._sheets:
            return sender.sheet_owner
        codes = (self._codes.get(loose_spelling(text)) for text in (sender.sheet_owner, *sender.ids))
        return next(filter(None, codes), "")

    def _with_sheet(self, candidate: Candidate, student: Student) -> Attributed:
        """Find the sheet that was answered: the one that it names, else the student's own."""
        owner, given = self._named_sheet_owner(candidate), candidate.sender.sheet_owner
        doubt = ""
        if self._codes and given and not owner and not self.directory.find(given):
            doubt = f"gives the sheet code {given[:40]!r}, which is not in this set"
        elif not (owner := owner or (student.id if student.id in self._sheets else "")):
            doubt = _doubt_without_sheet(candidate)
        elif candidate.fingerprint != self._sheets[owner] and (owner, candidate.fingerprint) in self._retired:
            doubt = _RETIRED
        elif candidate.fingerprint not in (None, self._sheets[owner]):
            doubt = "was saved from a sheet with other numbers than this set holds; was the set made again?"
        elif any(self._codes.get(loose_spelling(text), owner) != owner for text in candidate.sender.ids):
            doubt = "gives the codes of two different sheets"
        return Attributed(candidate, student, owner, doubt)


def _disagreement(known: Sequence[tuple[str, Student]]) -> str:
    text, student = known[0]
    other = next((other for _, other in known if other.id != student.id), None)
    return f"is from {_called(student)}, going by {text!r}, but also names {_called(other)}" if other else ""


def _doubt_without_sheet(candidate: Candidate) -> str:
    """Empty when each answer names its own sheet."""
    return "" if candidate.answers and all(entry.sheet_owner for entry in candidate.answers.values()) else _NO_SHEET


def _shares_domain(account: str, student: Student) -> bool:
    return bool(student.email) and loose_spelling(student.email).partition("@")[2] == account.partition("@")[2]


def _is_someone_else(lms: LmsUpload, student: Student) -> bool:
    if lms.login and student.login:
        return True
    if not lms.name:
        return False
    if lms.system == "canvas" and canvas_id(student):
        return True
    # One shared word allows for a nickname or a second surname.
    theirs = "".join(name_words(lms.name))
    return bool(student.name) and not any(word in theirs for word in name_words(student.name) if len(word) > 1)


def _called(student: Student) -> str:
    return f"{student.id} ({student.name})" if student.name and student.name != student.id else student.id
