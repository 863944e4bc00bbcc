"""Dealing a student new numbers, as for a resit or after their solutions were seen."""

from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec.structs import replace

from bayesquiz.exercises.draws.withheld import NumbersHad
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.sets.creation import dealers, fingerprint
from bayesquiz.exercises.writers.messages import counted, some_of
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.keys.variant import StoredVariant, Variant
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Record, Sheet, variants_of
from bayesquiz.grader.roster.directory import Directory


def with_reissues(
    record: Record, exercises: tuple[Exercise, ...], students: Iterable[str], notices: list[Notice], had: NumbersHad
) -> Record:
    """Each of these students gets a new sheet under the same file name, and their old one is retired."""
    for old in _sheets_of(record, students):
        new = _new_sheet(record, exercises, old, had)
        sheets = tuple(new if sheet.owner == old.owner else sheet for sheet in record.sheets)
        record = replace(record, sheets=sheets, retired=(*record.retired, old))
        notices.append(Notice("variants", _what_changed(old, new) + _how_to_give_time(record), old.owner))
    return record


def _sheets_of(record: Record, students: Iterable[str]) -> list[Sheet]:
    directory = Directory(record.everyone)
    named = {sheet.owner: sheet for sheet in record.sheets if not sheet.coded}
    found = {}
    for text in students:
        student = directory.find(text)
        if not (student and student.id in named):
            remedy = "give `reissue` one student's id" if named else "for other numbers, raise `copies`"
            raise InputError(f"{text!r} has no sheet of their own in this set; {remedy}", options=["reissue", "copies"])
        found[student.id] = named[student.id]
    return list(found.values())


def _new_sheet(record: Record, exercises: tuple[Exercise, ...], old: Sheet, had: NumbersHad) -> Sheet:
    """The same exercises, with keys as unlike those of the student's earlier sheets as can be found."""
    earlier = [sheet for sheet in (*record.retired, old) if sheet.owner == old.owner]
    variants: list[StoredVariant | None] = []
    # No release before the second rules could reissue, so there are no older draws to stay true to.
    for at, dealer in enumerate(dealers(replace(record, draw_rules=2), exercises)):
        if at not in old.dealt:
            variants.append(None)
            continue
        seen = [Variant.restored(dealer.exercise.graph, stored) for stored in variants_of(at, earlier)]
        is_old = had.by(old.owner, dealer.exercise)
        variants.append(dealer.deal(f"{old.owner}\n{len(earlier)}", unlike=seen, is_old=is_old).stored())
    new = replace(old, fingerprint=fingerprint(variants), variants=tuple(variants))
    if any(new.fingerprint == sheet.fingerprint for sheet in earlier):
        raise InputError(f"this quiz has no numbers that {old.owner} has not had; make a new set with other exercises")
    return new


def _how_to_give_time(record: Record) -> str:
    has_passed = record.quiz.due and record.quiz.due < datetime.now(UTC)
    return " The set's deadline has passed, so give them a `due` decision of their own." if has_passed else ""


def _what_changed(old: Sheet, new: Sheet) -> str:
    pairs = enumerate(zip(old.variants, new.variants, strict=True), 1)
    same = [str(position) for position, (was, now) in pairs if was and now and was.values == now.values]
    unchanged = f" No others could be found for {counted(len(same), 'exercise')} ({some_of(same)})." if same else ""
    return f"{old.owner} has new numbers: hand out their sheet again.{unchanged} The old sheet stays on record."
