"""A student who writes the scale for the rate, or the sd for the variance, may mean the right thing, and pays once."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bayesquiz.grader.formulas import Value
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.keys.workings import EXACTLY, Working
from bayesquiz.grader.kinds import Compound
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.submissions.model import Entry
from bayesquiz.grader.typed import Unreadable

Marks = Mapping[str, Mark]


def shown_to_be_meant(variant: Variant, marks: Marks) -> set[str]:
    """The confused entries from which a later answer is right, and would not be by the entry as it stands."""

    def results(name: str, value: Value) -> list[Value]:
        working = Working(variant.graph, variant.values, EXACTLY, {name: value})
        return [working.result(node.key) for node in variant.graph.nodes.values() if is_right(node.blank.name, name)]

    def is_right(later: str, name: str) -> bool:
        return marks[later].verdict == "right" and name in variant.graph.upstream([later])

    confused = {name: mark for name, mark in marks.items() if mark.meant is not None and mark.value is not None}
    return {name for name, mark in confused.items() if results(name, mark.value) != results(name, mark.meant)}


def in_own_convention(variant: Variant, marks: Marks) -> dict[str, Entry]:
    """By label, the entries that read otherwise in a convention for which another entry has already paid."""
    paid: dict[str, Mark] = {}
    for mark in marks.values():
        if mark.meant is not None:
            paid.setdefault(mark.mistake, mark)
    return {
        mark.blank.label: Entry(variant.printed(mark.blank, value).exact)
        for convention, first in paid.items()
        for mark in marks.values()
        if mark is not first and (value := restated(mark, convention)) is not None
    }


def restated(mark: Mark, convention: str) -> Value:
    """The entry's value in that convention. None if it makes no difference, as when the entry names its sd."""
    kind = mark.blank.kind
    if isinstance(kind, Compound) and mark.value is not None:
        with suppress(Unreadable):
            form, numbers = kind.written(mark.typed)
            other = dict(kind.confusions(form)).get(convention)
            if other and form == kind.forms(mark.value)[0]:
                return kind.build(other, [meanings[0][0] for meanings in numbers])
    return None


def better_of(as_written: Mark, as_meant: Mark, credits: Credits) -> Mark:
    """What is right only in the student's own convention is carried."""
    if as_meant.verdict == "right":
        as_meant = replace(as_meant, verdict="carried", points=as_meant.points * credits.carried)
    return replace(as_meant, typed=as_written.typed, own=True) if as_meant.points > as_written.points else as_written
