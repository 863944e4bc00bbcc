"""Making a set's record, or adding to one without changing anybody's numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec.structs import replace

from bayesquiz.exercises.dealer import Dealer, identity
from bayesquiz.exercises.exercise import Exercise
from bayesquiz.exercises.phrases import counted, some_of
from bayesquiz.exercises.quiz import Quiz
from bayesquiz.grader.filenames import FileNames
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.parallel import WORTHWHILE, side_by_side
from bayesquiz.grader.people import Roster, Student
from bayesquiz.grader.progress import progress
from bayesquiz.grader.record import FORMAT, Record, Sheet
from bayesquiz.grader.submissions.identity import Directory, loosely, name_words
from bayesquiz.grader.variant import StoredVariant

MAX_COPIES = 50_000
_AT_ONCE = 6

_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""No digits, which a spreadsheet could make a number or a date, and no vowels, which could make a word."""


def _digest(*data: Any) -> str:
    return blake2b(msgspec.json.encode(data, enc_hook=str), digest_size=5).hexdigest()


def empty_record(quiz: Quiz, seed: str) -> Record:
    """The id comes from the quiz, so a lost set that is made again still takes its students' answers."""
    exercises = tuple(exercise.stored() for exercise in quiz.exercises)
    set_id = _digest(seed, quiz.settings.title, [(exercise.name, exercise.scheme) for exercise in exercises])
    return Record(FORMAT, set_id, replace(quiz.settings, seed=seed), exercises, Roster(()), ())


def with_roster(record: Record, roster: Roster, notices: list[str]) -> Record:
    """A student keeps their id, and so their sheet, even if the new roster spells it another way."""
    listed = {student.id for student in roster.students}
    before = {student.id: student for student in (*record.dropped, *record.roster.students)}
    absent = {student.id: student for student in before.values() if student.id not in listed}
    directory = Directory(absent.values())

    def continued(student: Student) -> Student:
        if known := before.get(student.id):
            if not _may_be_called(student, known):
                notices.append(f"{student.id} was {known.name} and is now {student.name}, who gets that same sheet.")
        elif (known := _earlier_self(student, directory)) and absent.pop(known.id, None):
            notices.append(f"{student.id} on the roster is taken to be {known.id}, who already has a sheet.")
            return replace(student, id=known.id, aliases=(*student.aliases, student.id))
        return student

    students = tuple(map(continued, roster.students))
    if left := [student.id for student in record.roster.students if student.id in absent]:
        notices.append(
            f"No longer on the roster: {some_of(left)}. Their sheets are kept, and what they send is marked."
        )
    return replace(record, roster=replace(roster, students=students, notices=()), dropped=tuple(absent.values()))


def _earlier_self(student: Student, absent: Directory) -> Student | None:
    """A placeholder, a namesake or an address that is like a login does not make a newcomer the student who left."""
    for alias in filter(None, (student.id, student.email if "@" in student.email else "", student.login)):
        known = absent.find(alias)
        if known and (loosely(alias) in map(loosely, (known.id, known.email)) or _may_be_called(student, known)):
            return known
    known = absent.find_by_name(student.name) if student.name else None
    return known if known and known.name in ("", known.id) else None


def _may_be_called(student: Student, known: Student) -> bool:
    new, old = set(name_words(student.name)), set(name_words(known.name))
    return new <= old or old <= new


def with_sheets(record: Record, exercises: Sequence[Exercise], copies: int, notices: list[str]) -> Record:
    """Add a sheet for each student who lacks one, and coded copies up to that number."""
    have = {sheet.owner for sheet in record.sheets}
    coded = sum(sheet.coded for sheet in record.sheets)
    # In a set of coded copies, the roster only says who should hand one in.
    is_named = len(have) > coded or not (copies or coded)
    names = sorted(student.id for student in record.roster.students if is_named and student.id not in have)
    fresh = _codes(record.quiz.seed, have | {student.id for student in record.roster.students})
    codes = [next(fresh) for _ in range(copies - coded)]

    dealers = list(_dealers(record, exercises))
    files = FileNames(sheet.file for sheet in record.sheets)
    sheets = list(record.sheets)
    owners = names + codes
    columns, repeats = zip(*_dealt(dealers, owners), strict=True)
    for at, (owner, variants) in enumerate(zip(owners, zip(*columns, strict=True), strict=True)):
        fingerprint = _digest([variant.values for variant in variants])
        sheets.append(Sheet(owner, files.add(owner), fingerprint, variants, coded=at >= len(names)))
    for dealer, repeated in zip(dealers, repeats, strict=True):
        notices += dealer.notices
        if repeated:
            notices.append(
                f"Exercise {dealer.exercise.position} has too few variants to go round, so one is repeated on "
                f"{counted(repeated, 'new sheet')}."
            )
    return replace(record, sheets=tuple(sheets))


def _dealt(dealers: list[Dealer], owners: list[str]) -> Iterator[tuple[list[StoredVariant], int]]:
    """Each exercise's variants, and how many repeat. Exercises are independent, so several are dealt at once."""

    def deal(dealer: Dealer) -> tuple[bytes, int]:
        in_turn = progress(owners, f"Drawing exercise {dealer.exercise.position}")
        variants = [dealer.deal(owner, len(owners) - at) for at, owner in enumerate(in_turn)]
        return msgspec.json.encode(variants), dealer.repeats

    together = _AT_ONCE if len(owners) >= WORTHWHILE else 1
    for start in range(0, len(dealers), together):
        for variants, repeats in side_by_side(deal, dealers[start : start + together]):
            yield msgspec.json.decode(variants, type=list[StoredVariant]), repeats


def _dealers(record: Record, exercises: Sequence[Exercise]) -> Iterator[Dealer]:
    # A stream is named by template, not position, so that reordering a quiz leaves its numbers alone.
    uses: Counter[str] = Counter()
    for at, exercise in enumerate(exercises):
        name = exercise.template.name
        uses[name] += 1
        dealer = Dealer(exercise, "sheet", record.quiz.seed, name, str(uses[name]))
        dealer.taken.update(identity(sheet.variants[at].values) for sheet in record.sheets)
        yield dealer


def _codes(seed: str, taken: set[str]) -> Iterator[str]:
    chance = Chance("codes", seed)
    while True:
        code = "".join(_CODE_LETTERS[chance.below(len(_CODE_LETTERS))] for _ in range(4))
        if code not in taken:
            taken.add(code)
            yield code
