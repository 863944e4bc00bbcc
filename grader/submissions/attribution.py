"""Who sent each parcel, and which sheet they answered."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bayesquiz.grader.roster.directory import Directory, canvas_id, loose_spelling, name_words
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.candidate import Parcel
from bayesquiz.grader.submissions.lms_filenames import Envelope
from bayesquiz.grader.submissions.model import Expected


class Sent(NamedTuple):
    parcel: Parcel
    student: Student | None
    sheet: str = ""
    """Empty if it is in doubt, or if the student has none and each answer names its own."""
    doubt: str = ""
    """Why it cannot count until a person decides."""
    stranger: tuple[str, str] | None = None
    """The system and account that it came through, when the roster cannot say whose that is."""
    assigned: bool = False


def with_listings(parcels: Sequence[Parcel]) -> list[Parcel]:
    """Give each file from Moodle the email and time that a grading worksheet lists for its folder."""
    listings = defaultdict(list)
    for parcel in parcels:
        if parcel.kind == "listing" and parcel.envelope:
            listings[parcel.envelope.system, parcel.envelope.number].append((parcel.envelope.name, parcel))

    def bridged(parcel: Parcel) -> Parcel:
        if not (envelope := parcel.envelope) or not envelope.return_as:
            return parcel
        # Another assignment's worksheet gives the same numbers to other people.
        rows = listings.get((envelope.system, envelope.number), ())
        matching = [row for name, row in rows if not envelope.name or _squashed(name) == _squashed(envelope.name)]
        if len({row.accounts for row in matching}) != 1:
            return parcel
        row = max(matching, key=lambda row: row.times)
        return replace(parcel, accounts=row.accounts + parcel.accounts, times=row.times, unread_time=row.unread_time)

    return [bridged(parcel) for parcel in parcels] if listings else list(parcels)


def _squashed(name: str) -> list[str]:
    return sorted(name_words(name))


class Senders:
    def __init__(self, expected: Expected, parcels: Sequence[Parcel]) -> None:
        self.expected = expected
        self.is_open = not expected.students
        enrolled = {student.id for student in expected.students}
        self.codes = {loose_spelling(sheet): sheet for sheet in expected.sheets if sheet not in enrolled}
        self.directory = Directory(expected.students or self._whoever_is_named(parcels))
        self.claimed_inside: defaultdict[str, dict[str, Student]] = defaultdict(dict)
        for parcel in parcels:
            if parcel.envelope and parcel.kind == "answers":
                claimed = {student.id: student for _, student in self._claims(parcel) if student}
                self.claimed_inside[parcel.envelope.sender] |= claimed

    def identify(self, parcel: Parcel) -> Sent:
        envelope = parcel.envelope
        account = self._account_holder(envelope) if envelope else None
        is_loose_table = parcel.source != parcel.file and not parcel.batch.lower().endswith(".zip")
        if envelope and not account and is_loose_table and len(self.claimed_inside[envelope.sender]) > 1:
            # A class's table whose name only looks like one from Canvas.
            parcel, envelope = replace(parcel, envelope=None), None
        claims = self._claims(parcel)
        if envelope and account:
            claims.insert(0, (envelope.sender, account))
        named = [(name, student) for name in parcel.names if (student := self.directory.find(name))]
        known = [(text, student) for text, student in claims if student]
        if not known and claims:
            doubt = f"names {claims[0][0][:80]!r}, who is not on the roster, or could be more than one student"
            return Sent(parcel, named[0][1] if named else None, doubt=doubt)
        if not (known := known + named):
            return self._unnamed(parcel)
        text, student = known[0]
        if other := next((other for _, other in known if other.id != student.id), None):
            doubt = f"is from {_called(student)}, going by {text!r}, but also names {_called(other)}"
            return Sent(parcel, student, doubt=doubt)
        return self._through_stranger(parcel, student, vouched=bool(account))

    def assign(self, parcel: Parcel, who: str) -> Sent | None:
        """The parcel as this student's, on the teacher's word; None if there is no such student."""
        student = self.directory.find(who) or (Student(who) if self.is_open else None)
        if not student:
            return None
        # Answers are marked against the sheet that they were worked from.
        sheet = self._named_sheet(parcel) or (student.id if student.id in self.expected.sheets else "")
        return Sent(parcel, student, sheet, _NO_SHEET if parcel.needs_sheet and not sheet else "", assigned=True)

    def _claims(self, parcel: Parcel) -> list[tuple[str, Student | None]]:
        find = self.directory.find
        claims = [(text, find(text)) for text in (*parcel.accounts, *parcel.ids)]
        claims = [(text, student) for text, student in claims if student or loose_spelling(text) not in self.codes]
        # A sheet made for a student names them.
        owner = self.directory.by_id.get(parcel.sheet)
        is_saved = parcel.fingerprint is not None or parcel.kind == "fault"
        if parcel.sheet and loose_spelling(parcel.sheet) not in self.codes and (owner or (is_saved and not self.codes)):
            claims.append((parcel.sheet, owner or find(parcel.sheet)))
        return claims

    def _account_holder(self, envelope: Envelope) -> Student | None:
        directory = self.directory
        if envelope.system == "canvas":
            by_name = directory.find_by_name(envelope.name)
            return directory.find_in_canvas(envelope.number) or (
                by_name if by_name and not canvas_id(by_name) else None
            )
        listed = directory.find(f"Participant {envelope.number}")
        if listed and (not envelope.name or _squashed(listed.name) == _squashed(envelope.name)):
            return listed
        return directory.find_by_name(envelope.name)

    def _unnamed(self, parcel: Parcel) -> Sent:
        """No name inside it is known: go by what came with it, by its file's name, or by its sheet's code."""
        envelope = parcel.envelope
        if parcel.names:
            return Sent(
                parcel, None, doubt=f"names {parcel.names[0][:80]!r}, who is not on the roster, or is on it twice"
            )
        if envelope and len(beside := self.claimed_inside[envelope.sender]) == 1:
            return self._through_stranger(parcel, *beside.values(), vouched=False)
        if envelope and self.is_open and envelope.name:
            return self._with_sheet(parcel, Student(f"{envelope.name} {envelope.number}", envelope.name))
        if envelope and not self.is_open:
            return Sent(parcel, None, doubt=f"is from {envelope.sender}, whom the roster does not single out")
        if self.is_open and (code := self._named_sheet(parcel)):
            return self._with_sheet(parcel, Student(code))
        for hint in parcel.hints:
            student = self.directory.find(hint)
            # The 1 of answers-1.csv is a browser's doing, not student 0001.
            if student and (not hint.isdigit() or (hint == student.id and len(hint) > 2)):
                return self._with_sheet(parcel, student)
        return Sent(parcel, None, doubt="names no student; assign it to one, or add a column headed student")

    def _through_stranger(self, parcel: Parcel, student: Student, *, vouched: bool) -> Sent:
        """An account that the roster does not know is allowed, unless it is plainly someone else's."""
        sent = self._with_sheet(parcel, student)
        if vouched or any(map(self.directory.find, parcel.accounts)):
            return sent
        if envelope := parcel.envelope:
            stranger, is_other = (str(envelope.system), envelope.sender), _is_someone_else(envelope, student)
        elif parcel.accounts:
            stranger = "form", loose_spelling(parcel.accounts[0])
            is_other = (
                bool(student.email) and loose_spelling(student.email).partition("@")[2] == stranger[1].partition("@")[2]
            )
        else:
            return sent
        if is_other:
            return Sent(
                parcel,
                student,
                doubt=f"names {_called(student)}, but came from {stranger[1]}, who is not on the roster",
            )
        return sent._replace(stranger=stranger)

    def _named_sheet(self, parcel: Parcel) -> str:
        if parcel.sheet in self.expected.sheets:
            return parcel.sheet
        return next(
            filter(None, (self.codes.get(loose_spelling(text)) for text in (parcel.sheet or "", *parcel.ids))), ""
        )

    def _with_sheet(self, parcel: Parcel, student: Student) -> Sent:
        sheet = self._named_sheet(parcel)
        doubt = ""
        if self.codes and parcel.sheet and not sheet and not self.directory.find(parcel.sheet):
            doubt = f"gives the sheet code {parcel.sheet[:40]!r}, which is not in this set"
        elif not (sheet := sheet or (student.id if student.id in self.expected.sheets else "")):
            doubt = _NO_SHEET if parcel.needs_sheet else ""
        elif parcel.fingerprint not in (None, self.expected.sheets[sheet]):
            doubt = "was saved from a sheet with other numbers than this set holds; was the set made again?"
        elif self.codes and any(self.codes.get(loose_spelling(text), sheet) != sheet for text in parcel.ids):
            doubt = "gives the codes of two different sheets"
        return Sent(parcel, student, sheet, doubt)

    def _whoever_is_named(self, parcels: Sequence[Parcel]) -> list[Student]:
        """With no roster, the class is those named: by id, else by account, else by name."""
        students: list[Student] = []
        rest = [parcel for parcel in parcels if parcel.answers and parcel.kind == "answers"]
        for field in ("ids", "accounts", "names"):
            directory = Directory(students)
            groups, later = defaultdict(list), []
            for parcel in rest:
                texts = [text for text in getattr(parcel, field) if loose_spelling(text) not in self.codes]
                if not texts:
                    later.append(parcel)
                elif not directory.find(texts[0]):
                    groups[loose_spelling(texts[0])].append((" ".join(texts[0].split()), parcel))
            students += [_stand_in(group) for group in groups.values()]
            rest = later
        return students


_NO_SHEET = "does not say which sheet was answered; add a column headed sheet, with the code printed on it"


def _stand_in(group: Sequence[tuple[str, Parcel]]) -> Student:
    def only(texts: Iterable[str]) -> str:
        spellings = {loose_spelling(text): text for text in sorted(texts)}
        return str(*spellings.values()) if len(spellings) == 1 else ""

    # The longest spelling still has its leading zeros.
    own_id = max((text for text, _ in group), key=lambda text: (len(text), text))
    name = only(name for _, parcel in group for name in parcel.names)
    return Student(own_id, name, only(text for _, parcel in group for text in parcel.accounts if "@" in text))


def _is_someone_else(envelope: Envelope, student: Student) -> bool:
    if not envelope.name:
        return False
    if envelope.system == "canvas" and canvas_id(student):
        return True
    # One shared word allows for a nickname or a second surname.
    theirs = "".join(name_words(envelope.name))
    return bool(student.name) and not any(word in theirs for word in name_words(student.name) if len(word) > 1)


def _called(student: Student) -> str:
    return f"{student.id} ({student.name})" if student.name and student.name != student.id else student.id
