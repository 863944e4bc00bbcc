"""What a formula gives for someone who rounds some of its unasked steps, and keeps every figure of the others."""

from collections.abc import Iterator, Mapping
from hashlib import blake2b

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import round_to
from bayesquiz.grader.formulas import UNDEFINED, Value
from bayesquiz.grader.keys.graph import Node, Rule
from bayesquiz.grader.keys.tolerance import KeyTolerance, Span, around
from bayesquiz.grader.keys.workings import Method

_TRIED_IN_FULL = 6
"""Every choice among so many steps is tried. With more, the results lie close enough for as many to cover them."""
_BITS = 64
_PATTERNS = tuple(
    int.from_bytes(blake2b(bytes([at]), digest_size=_BITS // 8).digest(), "big") << _TRIED_IN_FULL | at
    for at in range(2**_TRIED_IN_FULL)
)


class _SomeSteps:
    """Rounds a number if the pattern's next bit is set. Numbers that rounding would not change use no bit."""

    def __init__(self, pattern: int) -> None:
        self._pattern = pattern
        self.met = 0

    def __call__(self, number: Q, digits: int) -> Q:
        if (short := round_to(number, digits)) == number:
            return number
        is_rounded = self._pattern >> self.met % _BITS & 1
        self.met += 1
        return short if is_rounded else number


def mixed_spans(node: Node, key: KeyTolerance, entries: Mapping[str, Value]) -> list[Span]:
    """What passes, for each choice of the steps between a blank and the earlier ones, which are in `entries`."""
    kind, digits = node.blank.kind, key.graph.scheme.digits
    try:
        earlier = {name: entries[name] for name in node.key.inputs}
    except UNDEFINED:
        return []
    values = dict.fromkeys(value for value in _results(node.key, key, earlier) if kind.takes(value) and value)
    # With only one result, no step was rounded, and the ordinary bands have it.
    return [around(value, kind, digits) for value in values] if len(values) > 1 else []


def has_unasked_steps(rule: Rule, key: KeyTolerance) -> bool:
    """Whether it names any, and names anything besides earlier blanks that rounding could change."""
    others = [name for name in rule.names if name not in key.graph.nodes]
    return not set(others).issubset(key.steady) and not set(others).issubset(key.graph.draws)


def _results(rule: Rule, key: KeyTolerance, earlier: Mapping[str, Value]) -> Iterator[Value]:
    steps = 0
    for at, pattern in enumerate(_PATTERNS):
        if at >= 2**steps:
            return
        shorten = _SomeSteps(pattern)
        yield key.going_on_from(earlier, Method(shorten, every_step=True)).result(rule)
        steps = max(steps, shorten.met)
