"""The record of a set: what was handed out, and all that marking needs."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, tzinfo
from string import digits
from typing import Any, Literal
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct, field

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import read_bytes, write_whole
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.keys.scheme import Blank, Credits, Scheme
from bayesquiz.grader.keys.variant import StoredVariant
from bayesquiz.grader.kinds import KINDS, Kind
from bayesquiz.grader.roster.students import Roster, Student
from bayesquiz.grader.scans.codes import PrintedSet, set_number
from bayesquiz.grader.scans.layout import Layout, Printing

FORMAT = 2
"""Format 2 only adds fields, with defaults that say what format 1 meant. An earlier release would ignore them."""
MAX_RECORD_BYTES = 500_000_000


class LateRule(Struct, frozen=True):
    """What late work loses."""

    penalty: Q
    """The share of its own score, for each period that has begun."""
    per: Literal["day", "hour"] | None = None
    """Without a period, the penalty is taken once."""
    grace: timedelta = timedelta()
    closes: datetime | None = None
    """After this, work earns nothing."""


class Settings(Struct, frozen=True):
    """What a quiz says besides its exercises."""

    title: str
    seed: str
    """A secret, from which every sheet could be rebuilt."""
    instructions: str = ""
    due: datetime | None = None
    credits: Credits = Credits()
    hints: bool = False
    paper: Literal["a4", "letter"] = "a4"
    timezone: str = ""
    """A name such as Europe/London. Format 1 has none."""
    late: LateRule | None = None
    cover: bool = False
    room: Literal["less", "normal", "more"] = "normal"

    @property
    def zone(self) -> tzinfo:
        """In which a time without a zone is read. Format 1 kept only its deadline's offset."""
        return ZoneInfo(self.timezone) if self.timezone else (self.due and self.due.tzinfo) or UTC


class StoredExercise(Struct, frozen=True):
    """One of a set's exercises, whole, so that editing or losing its template's file changes nothing."""

    name: str
    template: dict[str, Any]
    """The template as it was read, with the shared mistakes written out."""
    use: dict[str, Any]
    """The quiz's entry for it: pinned values, parts kept, points."""
    scheme: Scheme
    accepted: tuple[Scheme, ...] = ()
    """Schemes from before a key was mended, whose answers still earn their marks."""
    follows: tuple[str, int] | None = None
    """In a follow-up: the id of the set that it is taken from, and its index there."""


class Sheet(Struct, frozen=True):
    """The numbers and keys of one student's problem sheet, or of one coded copy."""

    owner: str
    """A student's id, or the code of a copy."""
    file: str
    """The owner as a safe file name, without its ending."""
    fingerprint: str
    """A digest of the drawn values, which an answers file repeats."""
    variants: tuple[StoredVariant | None, ...]
    """One for each of the set's exercises; None for those that are not on this sheet."""
    coded: bool = False

    @property
    def dealt(self) -> dict[int, StoredVariant]:
        """By the index of each exercise that it has."""
        return {at: variant for at, variant in enumerate(self.variants) if variant is not None}


def variants_of(at: int, sheets: Iterable[Sheet]) -> list[StoredVariant]:
    """For the exercise with this index, from those of the sheets that have it."""
    return [variant for sheet in sheets if (variant := sheet.variants[at]) is not None]


class Record(Struct, frozen=True):
    """The contents of a set's record.json."""

    format: int
    set_id: str
    quiz: Settings
    exercises: tuple[StoredExercise, ...]
    roster: Roster
    sheets: tuple[Sheet, ...]
    departed: tuple[Student, ...] = field(default=(), name="dropped")
    """Students who have left the roster. They keep their sheets, and anything that they send is still marked."""
    formats: tuple[str, ...] = ()
    stamp: str = ""
    """A secret that only the teacher's own entry workbook bears. Format 1 has none."""
    draw_rules: Literal[1, 2] = 1
    """A set keeps its rules for life. Under 1, the title plays no part and no numbers are reserved for practice."""
    retired: tuple[Sheet, ...] = ()
    """The earlier sheets of students who were dealt new numbers, oldest first. Only those in `sheets` are marked."""
    follows_roster: bool = False
    """Its roster is the one that its quiz or course names, which `make` reads again each time."""
    alternatives: tuple[tuple[int, ...], ...] = ()
    """Groups of exercises of equal worth, by index. A sheet has one of each group."""
    follows_up: tuple[str, ...] = ()
    """In a follow-up: the ids of the sets that it was made from, even those from which no exercise is taken."""
    printings: dict[str, Printing] = {}
    """Every PDF that was ever made of a sheet, by the number in its pages' codes, oldest first. Format 1 has none."""
    layouts: dict[str, Layout] = {}
    earlier_worths: dict[str, tuple[Q, ...]] = {}
    """By label, what a blank or exercise was worth before its points changed, oldest first. Format 1 has none."""
    noted_worths: dict[str, Q] = {}
    """What each decision that did not say was out of, when its worth changed."""

    @property
    def everyone(self) -> tuple[Student, ...]:
        """Those who have left the roster, and then those who are on it."""
        return (*self.departed, *self.roster.students)

    @property
    def departed_ids(self) -> set[str]:
        return {student.id for student in self.departed}

    @property
    def exercise_groups(self) -> list[tuple[int, ...]]:
        """The exercises' indexes in order, with alternatives together and every other alone."""
        groups = {at: group for group in self.alternatives for at in group}
        return list(dict.fromkeys(groups.get(at, (at,)) for at in range(len(self.exercises))))

    @property
    def printed(self) -> PrintedSet:
        characters = {character for student in self.roster.students for character in student.id if character.isalnum()}
        coded = {sheet.owner for sheet in self.sheets if sheet.coded}
        alphabet = "".join(sorted(characters.union(digits)))
        files = {sheet.owner: sheet.file for sheet in self.sheets}
        return PrintedSet(set_number(self.set_id), self.printings, self.layouts, coded, alphabet, files)

    def layout_of(self, owner: str) -> Layout:
        """Where the boxes are on the latest PDF of this owner's sheet."""
        return self.layouts[next(each.layout for each in reversed(self.printings.values()) if each.owner == owner)]

    def blanks_on(self, sheet: Sheet) -> list[Blank]:
        return [blank for at in sheet.dealt for blank in self.exercises[at].scheme.blanks]

    @property
    def blanks(self) -> list[Blank]:
        return [blank for exercise in self.exercises for blank in exercise.scheme.blanks]


class _Header(Struct):
    format: int


def load_record(folder: SetFolder) -> Record:
    path = folder.record
    if not path.is_file():
        raise InputError("is not a set: it has no private/record.json. Give the folder that `make` wrote", folder.path)
    data = read_bytes(path, MAX_RECORD_BYTES)
    try:
        if (number := msgspec.json.decode(data, type=_Header).format) > FORMAT:
            raise InputError(f"has format {number}, from a later bayesquiz; upgrade bayesquiz to open it", path)
        return msgspec.json.decode(data, type=Record, dec_hook=_restored)
    except msgspec.DecodeError as error:
        raise InputError(
            f"is damaged ({error}); restore it from a backup. "
            "If the quiz has a `seed`, you can also make the set again in a new folder from the same quiz and roster",
            path,
        ) from None


def _restored(wanted: type, stored: Any) -> Kind | Q:
    if wanted is not Kind:
        return Q(stored)
    name, settings = stored if isinstance(stored, list) else (stored, {})
    if name not in KINDS:
        raise ValueError(f"unknown kind of answer {name!r}")
    return KINDS[name].with_settings(settings)


def _stored(value: Kind | Q) -> object:
    return [value.name, value.settings] if isinstance(value, Kind) and value.settings else str(value)


def save_record(folder: SetFolder, record: Record) -> None:
    write_whole(
        folder.record,
        msgspec.json.encode(msgspec.structs.replace(record, format=FORMAT), enc_hook=_stored),
        durable=True,
    )
