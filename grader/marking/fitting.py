"""Whether a wrong entry that nothing explains is what some formula gives on that student's own numbers and entries."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, exact_decimal, last_unit, round_to, ten_to
from bayesquiz.grader.formulas import UNDEFINED, Formula, Value
from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import part_of
from bayesquiz.grader.keys.tolerance import FEWEST_DIGITS
from bayesquiz.grader.keys.workings import EXACTLY, Working
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.marking.decided_exercise import Work
from bayesquiz.grader.marking.mark import Mark


class WrongEntry:
    """One student's wrong number in one blank, with the work that it came from."""

    def __init__(self, student: str, work: Work, mark: Mark) -> None:
        self.student, self.work, self.mark = student, work, mark
        self.blank, self.graph = mark.blank, work.variant.graph
        self.value: Q = mark.value

    @cached_property
    def reach(self) -> Q:
        """A value less than this far away could have been written so. It is 0 for a count or a fraction."""
        size, digits = abs(self.value), self.graph.scheme.digits
        if not (size and exact_decimal(size)):
            return Q(0)
        if not self.blank.kind.is_rounded and (size.denominator == 1 or round_to(size, digits - 1) == size):
            return Q(0)
        place = ten_to(-digits)
        is_to_places = (size / place).denominator == 1 and size >= place * ten_to(FEWEST_DIGITS - 1)
        return max(last_unit(size, digits), place / 2 if is_to_places else Q(0))

    @cached_property
    def workings(self) -> tuple[Working, ...]:
        """The student went on from what they wrote or, where that was right but rounded, from all its digits."""
        key, usable = self.work.variant.values, steps_apart_from(self.graph, self.blank.part)
        marks = [mark.withheld or mark for mark in self.work.marks if mark.blank.name in usable]
        marks = [mark for mark in marks if mark.value is not None]
        written = {mark.blank.name: mark.value for mark in marks}
        rounded = {
            mark.blank.name: key[mark.blank.name]
            for mark in marks
            if mark.verdict == "right" and mark.value != key[mark.blank.name]
        }
        ways = (written, written | rounded) if rounded else (written,)
        return tuple(Working(self.graph, key, EXACTLY, entries) for entries in ways)

    def results(self, formula: Formula) -> list[Q | None]:
        """The formula's value in each working, if it is one number."""
        return [_number(formula, working) for working in self.workings]

    def fits(self, formula: Formula) -> bool:
        results = (result for result in self.results(formula) if result is not None)
        return any(result == self.value or abs(result - self.value) < self.reach for result in results)


def wrong_entries(student: str, work: Work, *, named_too: bool = False) -> Iterator[WrongEntry]:
    """Those that are one number, and that no key, earlier slip or named mistake explains. Some are out of range."""
    verdicts = ("wrong", "review", "mistake") if named_too else ("wrong", "review")
    for mark in work.marks:
        is_unexplained = mark.verdict in verdicts and not mark.is_held and type(mark.value) is Q
        if is_unexplained and mark.blank.kind.is_scalar and work.variant.answered_as(mark.blank).box is Box.LINE:
            entry = WrongEntry(student, work, mark)
            if not _follows_from_earlier(entry):
                yield entry


def _follows_from_earlier(entry: WrongEntry) -> bool:
    """Follow-through that earned nothing is still explained. And almost any formula turns a wrong 0 into another."""
    inputs = entry.graph.nodes[entry.blank.name].key.inputs
    is_astray = any(mark.verdict == "wrong" for mark in entry.work.marks if mark.blank.name in inputs)
    if is_astray and entry.blank.kind.is_certainty(entry.value):
        return True
    return bool(inputs) and entry.fits(entry.graph.formulas[entry.blank.name])


@lru_cache(maxsize=256)
def steps_apart_from(graph: Graph, part: str) -> frozenset[str]:
    """The steps that a student could have had before answering a part: those that are not worked out from it."""
    later: set[str] = set()
    for name in graph.order:
        if part_of(name) == part or not later.isdisjoint(graph.formulas[name].names):
            later.add(name)
    return frozenset(graph.order) - later


def _number(formula: Formula, working: Working) -> Q | None:
    try:
        value: Value = as_rational(formula.run(working))
    except UNDEFINED:
        return None
    return value if type(value) is Q else None
