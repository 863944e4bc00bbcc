"""An exercise's marks as plain data, so that entries which were judged once need not be judged again."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct, structs

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.files.memory import Memory, key_of
from bayesquiz.grader.formulas import UNDEFINED, Value
from bayesquiz.grader.keys.bands import Verdict
from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import Blank, Credits, Scheme
from bayesquiz.grader.keys.variant import StoredVariant, Variant
from bayesquiz.grader.kinds import Compound
from bayesquiz.grader.marking.mark import Mark, Misreading
from bayesquiz.grader.marking.one_exercise import mark_exercise
from bayesquiz.grader.submissions.model import Entry
from bayesquiz.grader.typed import Unreadable

_StoredValue = str | list[object] | None
_number = lru_cache(maxsize=4096)(Q)


class StoredMark(Struct, array_like=True, frozen=True, gc=False):
    """A `Mark`, field for field, without its blank."""

    typed: str
    verdict: Verdict
    points: str
    mistakes: tuple[str, ...]
    note: str
    value: _StoredValue
    own: bool
    misreading: tuple[str, str] | None
    withheld: "StoredMark | None"
    items: "tuple[StoredMark, ...]"
    key: _StoredValue
    meant: _StoredValue
    unmet: str


class SchemeJudge:
    """Judges entries under one scheme of an exercise, and remembers what they earned."""

    def __init__(self, scheme: Scheme, pinned: Sequence[str], credits: Credits, memory: Memory) -> None:
        self.graph, self._credits, self._memory = Graph(scheme, pinned), credits, memory
        self._key = key_of("marks", scheme, pinned, credits)

    def marks(self, variant: Variant, stored: StoredVariant, entries: Mapping[str, Entry]) -> list[Mark]:
        """`stored` is what the variant was restored from. Any keys that it lacks were worked out under this scheme."""
        blanks = self.graph.scheme.blanks
        own = {blank.label: entries[blank.label] for blank in blanks if blank.label in entries}
        key = key_of(self._key, stored, own)
        if known := self._memory.get(key, list[StoredMark]):
            return [_restored(each, blank, variant) for each, blank in zip(known, blanks, strict=True)]
        marks = mark_exercise(variant, own, self._credits)
        # Marks that would not come back exactly are worked out each time.
        with suppress(*UNDEFINED, Unreadable):
            self._memory.put(key, [_stored(mark, blank, variant) for mark, blank in zip(marks, blanks, strict=True)])
        return marks


def _stored(mark: Mark, blank: Blank, variant: Variant) -> StoredMark:
    if mark.blank is not blank and mark.blank != blank:
        raise ValueError(f"{blank.label} has the mark of another blank")
    return StoredMark(
        mark.typed,
        mark.verdict,
        str(mark.points),
        mark.mistakes,
        mark.note,
        _stored_value(mark.value, mark, variant),
        mark.own,
        mark.misreading and (str(mark.misreading.given), str(mark.misreading.used)),
        _stored(mark.withheld, blank, variant) if mark.withheld else None,
        tuple(_stored(each, _item_of(blank), variant) for each in mark.items) if mark.items else (),
        _stored_value(mark.key, mark, variant),
        _stored_value(mark.meant, mark, variant),
        mark.unmet,
    )


def _restored(stored: StoredMark, blank: Blank, variant: Variant) -> Mark:
    typed = stored.typed
    return Mark(
        blank,
        typed,
        stored.verdict,
        _number(stored.points),
        stored.mistakes,
        stored.note,
        _restored_value(stored.value, blank, typed, variant),
        stored.own,
        stored.misreading and Misreading(*map(Q, stored.misreading)),
        _restored(stored.withheld, blank, variant) if stored.withheld else None,
        tuple(_restored(each, _item_of(blank), variant) for each in stored.items) if stored.items else (),
        _restored_value(stored.key, blank, typed, variant),
        _restored_value(stored.meant, blank, typed, variant),
        stored.unmet,
    )


def _item_of(blank: Blank) -> Blank:
    assert isinstance(blank.kind, Compound)
    return structs.replace(blank, kind=blank.kind.item)


def _stored_value(value: Value, mark: Mark, variant: Variant) -> _StoredValue:
    """A fraction as its text. Anything else is in a list, in the form in which the record would hold it as a key."""
    if value is None or type(value) is Q:
        return value if value is None else str(value)
    stored = [mark.blank.kind.store(value)]
    back = _restored_value(stored, mark.blank, mark.typed, variant)
    if type(back) is not type(value) or back != value:
        raise ValueError(f"{mark.blank.label} has a value that cannot be stored")
    return stored


def _restored_value(stored: _StoredValue, blank: Blank, typed: str, variant: Variant) -> Value:
    """A value that the record has no form for, such as a formula, is read again from what was typed."""
    if not isinstance(stored, list):
        return stored and _number(stored)
    if stored[0] is None:
        return blank.kind.read(typed, variant.options.get(blank.name, ()))[0][0]
    return blank.kind.restore(stored[0])
