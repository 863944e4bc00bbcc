"""One student's entries so far, and what a later blank's formula gives on them. Follow-through stands on this."""

from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import last_unit
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.keys.graph import Node, Rule
from bayesquiz.grader.keys.tolerance import KeyTolerance, Span, around, hull
from bayesquiz.grader.keys.workings import CUTTING_STEPS, EXACTLY, ROUNDING_STEPS, Method, Working


class Slip(NamedTuple):
    """An entry that is neither right nor carried, from which later answers may follow."""

    meant: Value
    """What the student had before rounding it, as far as is known."""
    is_rounded: bool
    """It is a decimal with all the digits asked for, and they may have gone on with more."""


class OwnWork:
    """A student may go on from what they wrote, or from more digits than they wrote. Both are tried."""

    def __init__(self, key: KeyTolerance) -> None:
        self._key = key
        self.written: dict[str, Value] = {}
        """The entries that are not exactly the key."""
        self._slips: dict[str, Slip] = {}
        self.astray: set[str] = set()
        """The blanks that are slips, or are worked out from one."""
        self.excused: set[str] = set()
        """Those that come from a named mistake, which carries even when it is out of range."""
        # A working is kept until what it goes on from changes, so that keys and mistakes share its steps.
        self._by_method: dict[Method, Working] = {}
        self._from_slips: list[Working] = []

    def rekey(self, key: KeyTolerance) -> None:
        """Go on with other keys, which follow from a choice that the student was free to make."""
        self._key, self._by_method, self._from_slips = key, {}, []

    def enter(self, node: Node, value: Value, *, is_right: bool, slip: Slip | None, excused: bool) -> None:
        """Record a blank once it is marked. Without a `value`, its formula stands in for it."""
        name = node.blank.name
        if value is not None and (value != self._key.values[name] or self.is_astray(node.key)):
            self.written[name], self._by_method = value, {}
        if slip:
            self._slips[name], self._from_slips = slip, []
        elif is_right and value is not None and self.is_astray(node.key):
            # They have found their way back, so later blanks are not to be worked from the slip.
            self._slips[name], self._from_slips = Slip(self._key.values[name], is_rounded=False), []
        if slip or (not is_right and self.is_astray(node.key)):
            self.astray.add(name)
            if excused or self.is_excused(node.key):
                self.excused.add(name)

    def is_astray(self, rule: Rule) -> bool:
        return not self.astray.isdisjoint(rule.inputs)

    def is_excused(self, rule: Rule) -> bool:
        return not self.excused.isdisjoint(rule.inputs)

    def spans(self, node: Node, rule: Rule) -> list[Span]:
        """What the formula gives on this student's work, in each way that they may have gone on.

        Empty if their work makes no difference to it.
        """
        if not (rule.inputs and self.written and (as_written := self._as_written(EXACTLY)).disturbs(rule.names)):
            return []
        kept = self._with_more_digits(node, rule) if self.is_astray(rule) else []
        workings = [as_written]
        if node.blank.kind.is_rounded and rule is node.key:
            workings += map(self._as_written, (ROUNDING_STEPS, CUTTING_STEPS))
        return kept + self._results(node, rule, workings)

    def _with_more_digits(self, node: Node, rule: Rule) -> list[Span]:
        workings = self._as_meant() if node.blank.kind.is_rounded else self._as_meant()[:1]
        spans = self._results(node, rule, workings)
        return [hull(spans)] if spans else []

    def _results(self, node: Node, rule: Rule, workings: list[Working]) -> list[Span]:
        kind, digits = node.blank.kind, self._key.graph.scheme.digits
        values = dict.fromkeys(value for working in workings if kind.takes(value := working.result(rule)))
        return [self._key.with_margin(node, around(value, kind, digits), self.written) for value in values]

    def _as_written(self, method: Method) -> Working:
        if method not in self._by_method:
            self._by_method[method] = self._key.going_on_from(self.written, method)
        return self._by_method[method]

    def _as_meant(self) -> list[Working]:
        """From what the slips were meant to be, and then with each rounded one half a unit either way."""
        if not self._from_slips:
            meant = {name: slip.meant for name, slip in self._slips.items()}
            self._from_slips = [self._key.going_on_from(meant, EXACTLY)]
            for name, (value, is_rounded) in self._slips.items():
                if is_rounded and isinstance(value, Q) and value:
                    unit = last_unit(value, self._key.graph.scheme.digits)
                    self._from_slips += (
                        self._key.going_on_from(meant | {name: value + side * unit / 2}, EXACTLY) for side in (-1, 1)
                    )
        return self._from_slips
