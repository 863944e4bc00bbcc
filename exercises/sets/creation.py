"""Making a set's record, or adding to one without changing anybody's numbers."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from secrets import token_hex

import msgspec
from msgspec.structs import replace

from bayesquiz.exercises.draws.dealer import Dealer, identity
from bayesquiz.exercises.draws.reserve import SheetDealer, is_for_practice
from bayesquiz.exercises.draws.withheld import NumbersHad
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.quiz import Quiz
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.sets.sharing_out import share_out
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.files.safe_names import FileNames
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.keys.variant import StoredVariant, Variant
from bayesquiz.grader.notices import Notice, Students
from bayesquiz.grader.record import FORMAT, Record, Settings, Sheet, StoredExercise, variants_of
from bayesquiz.grader.roster.joining import earlier_selves, may_be_called
from bayesquiz.grader.roster.students import Roster, Student

MAX_COPIES = 50_000
FEW_COPIES = 12
"""So many of a set's first coded copies are chosen for their different keys: each may go to many students."""

_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""No digits, which a spreadsheet could make a number or a date, and no vowels, which could make a word."""


def _digest(*data: object) -> str:
    return blake2b(msgspec.json.encode(data, enc_hook=str), digest_size=5).hexdigest()


def fingerprint(variants: Sequence[StoredVariant | None]) -> str:
    return _digest([variant and variant.values for variant in variants])


def empty_record(quiz: Quiz, seed: str) -> Record:
    exercises = tuple(exercise.stored() for exercise in quiz.exercises)
    return replace(new_record(quiz.settings, exercises, seed), alternatives=quiz.alternatives)


def new_record(settings: Settings, exercises: tuple[StoredExercise, ...], seed: str) -> Record:
    """Without a seed, the set gets a secret one. With one, a lost set that is made again has the same id."""
    seed = seed or token_hex(16)
    set_id = _digest(seed, settings.title, [(each.name, each.use, each.scheme) for each in exercises])
    return Record(
        FORMAT,
        set_id,
        replace(settings, seed=seed),
        exercises,
        Roster(()),
        (),
        draw_rules=2,
    )


def with_roster(record: Record, roster: Roster, notices: list[Notice]) -> Record:
    """A student keeps their id, and so their sheet, even if the new roster spells it another way."""
    before = {student.id: student for student in record.everyone}
    earlier = earlier_selves(roster.students, before.values())
    listed = {known.id for known in earlier.values()}
    absent = {student.id: student for student in before.values() if student.id not in listed}

    def continued(student: Student) -> Student:
        if known := before.get(student.id):
            if not may_be_called(student, known):
                notices.append(
                    Notice(
                        "roster",
                        f"{student.id} was {known.name} and is now {student.name}, who gets that same sheet.",
                        student.id,
                    )
                )
        elif known := earlier.get(student.id):
            notices.append(
                Notice(
                    "roster",
                    f"{student.id} on the roster is taken to be {known.id}, who already has a sheet.",
                    known.id,
                )
            )
            return replace(student, id=known.id, aliases=(*student.aliases, student.id))
        return student

    students = tuple(map(continued, roster.students))
    if left := [student.id for student in record.roster.students if student.id in absent]:
        kept = ". Their sheets are kept, and what they send is marked."
        notices.append(Notice.of("roster", "No longer on the roster: ", Students(left), kept))
    return replace(record, roster=replace(roster, students=students, notices=()), departed=tuple(absent.values()))


def with_sheets(
    record: Record,
    exercises: tuple[Exercise, ...],
    copies: int,
    notices: list[Notice],
    had: NumbersHad | None = None,
    *,
    exercises_of: Mapping[str, Collection[int]] | None = None,
) -> ProblemSet:
    """Add a sheet for each student who lacks one, unlike any that they `had`, and coded copies up to that number.

    `exercises_of` gives students the exercises with these indexes, and no sheet to any other student.
    """
    names, codes = _new_owners(record, copies)
    if exercises_of is not None:
        names = [name for name in names if exercises_of.get(name)]
    own = {**share_out(record, names + codes, _stream(record)), **(exercises_of or {})}
    dealt = _deal_all(record, exercises, names, codes, own, had or NumbersHad(), notices)
    files, sheets = FileNames(sheet.file for sheet in record.sheets), list(record.sheets)
    for number, owner in enumerate(names + codes):
        variants = tuple(dealt[owner, at].stored() if at in own[owner] else None for at in range(len(exercises)))
        sheets.append(Sheet(owner, files.add(owner), fingerprint(variants), variants, coded=number >= len(names)))
    return ProblemSet(replace(record, sheets=tuple(sheets)), exercises, dealt)


def _deal_all(
    record: Record,
    exercises: Sequence[Exercise],
    names: list[str],
    codes: list[str],
    own: Mapping[str, Collection[int]],
    had: NumbersHad,
    notices: list[Notice],
) -> dict[tuple[str, int], Variant]:
    """By owner and exercise index. `own` has each owner's indexes."""
    dealt: dict[tuple[str, int], Variant] = {}
    for at, dealer in enumerate(dealers(record, exercises) if names or codes else ()):
        its_names, its_codes = ([owner for owner in owners if at in own[owner]] for owners in (names, codes))
        by_owner = dict(_deal(record, at, dealer, its_names, its_codes, had))
        dealt |= {(owner, at): variant for owner, variant in by_owner.items()}
        notices += _notices_of(dealer, by_owner.values())
    return dealt


def _deal(
    record: Record, at: int, dealer: Dealer, names: list[str], codes: list[str], had: NumbersHad
) -> Iterator[tuple[str, Variant]]:
    """The variant of one exercise for each new sheet."""
    earlier = variants_of(at, (sheet for sheet in record.sheets if sheet.coded))[:FEW_COPIES]
    copies = [Variant.restored(dealer.exercise.graph, stored) for stored in earlier]
    for number, owner in enumerate(tracked(names + codes, f"Drawing exercise {at + 1}")):
        is_one_of_few = number >= len(names) and len(copies) < FEW_COPIES
        variant = dealer.deal(owner, unlike=copies if is_one_of_few else (), is_old=had.by(owner, dealer.exercise))
        if is_one_of_few:
            copies.append(variant)
        yield owner, variant


def _notices_of(dealer: Dealer, dealt: Iterable[Variant]) -> Iterator[Notice]:
    yield from dealer.notices
    exercise = f"Exercise {dealer.exercise.position}"
    if dealer.repeats:
        repeats = f"one is repeated on {counted(dealer.repeats, 'new sheet')}"
        yield Notice("variants", f"{exercise} has too few variants to go round, so {repeats}.")
    if dealer.old_numbers:
        again = f"{counted(dealer.old_numbers, 'student')} had theirs in another set"
        yield Notice("variants", f"{exercise} has too few different numbers, so {again}. Widen its draws.")
    if reserved := 0 if dealer.avoids_practice else sum(map(is_for_practice, dealt)):
        yield Notice(
            "variants",
            f"{exercise} has numbers that are reserved for practice on {counted(reserved, 'new sheet')}. "
            "Build any self-check page that uses its template so that it avoids this set.",
        )


def _new_owners(record: Record, copies: int) -> tuple[list[str], list[str]]:
    """The students who need a sheet, and the codes of the copies that are still wanted."""
    have, enrolled = {sheet.owner for sheet in record.sheets}, {student.id for student in record.roster.students}
    coded = sum(sheet.coded for sheet in record.sheets)
    # In a set of coded copies, the roster only says who should hand one in.
    is_named = len(have) > coded or not (copies or coded)
    fresh = _codes(_stream(record), have | enrolled)
    return sorted(enrolled - have) if is_named else [], [next(fresh) for _ in range(copies - coded)]


def _stream(record: Record) -> tuple[str, ...]:
    """The title counts, so that a quiz that is copied for another week, seed and all, draws other numbers."""
    return (record.quiz.seed,) if record.draw_rules == 1 else (record.quiz.seed, record.quiz.title)


def dealers(record: Record, exercises: Sequence[Exercise]) -> Iterator[Dealer]:
    """One for each exercise, which knows the variants that the set has already dealt."""
    new_dealer = Dealer if record.draw_rules == 1 else SheetDealer
    # A stream is named by template, not position, so that reordering a quiz leaves its numbers alone.
    uses: Counter[str] = Counter()
    for at, exercise in enumerate(exercises):
        name = exercise.template.name
        uses[name] += 1
        dealer = new_dealer(exercise, "sheet", *_stream(record), name, str(uses[name]))
        dealer.taken.update(identity(each.values) for each in variants_of(at, (*record.sheets, *record.retired)))
        yield dealer


def _codes(stream: tuple[str, ...], taken: set[str]) -> Iterator[str]:
    chance = Chance("codes", *stream)
    while True:
        code = "".join(_CODE_LETTERS[chance.below(len(_CODE_LETTERS))] for _ in range(4))
        if code not in taken:
            taken.add(code)
            yield code
