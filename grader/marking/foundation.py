"""Whether follow-through rests on this sheet's numbers. Copied and invented work is self-consistent too."""

from collections.abc import Iterable
from dataclasses import replace

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, points_text, round_to
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.keys.graph import Graph, Node, Values
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.keys.workings import EXACTLY, Working
from bayesquiz.grader.kinds import Box, Compound
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.marking.other_sheets import OTHER_SHEETS, other_sheets, usual_keys

# What each entry says for or against the work having started from this sheet.
# benchmarks/marking.py measures the result.
TELLING_FIT = 3
SIMPLE_FIT = 1
"""A small count or a short decimal, which another sheet may well share."""
NEAR_MISS = -2
FAR_MISS = -3
NOBODYS_KEY = 4
"""Counted once, if a wrong start is no key that the template would give anyone."""
ENOUGH = -1

_SMALL_COUNT = 30
_LOST_CARRY = 10
_SHEETS_TRIED = 100
_MOST_UNSEEN = 0.25


def hold_if_unfounded(variant: Variant, marks: dict[str, Mark]) -> dict[str, Mark]:
    """The marks, with what rests on the student's slips left for a person, unless the work is tied to the sheet."""
    resting = [name for name, mark in marks.items() if mark.own and (mark.verdict == "carried" or mark.points)]
    if not resting or _is_tied(variant, marks):
        return marks
    labels = [blank.label for blank in variant.graph.scheme.blanks if blank.name in resting]
    worth = points_text(sum((marks[name].points for name in resting), Q(0)))
    note = (
        f"The working in {', '.join(labels)} follows from the earlier entries, but those could not be traced to this "
        f"sheet's numbers. Give {labels[0]} its points to allow all of it ({worth} in all), or 0 to allow none."
    )
    return marks | {
        name: replace(marks[name], verdict="review", points=Q(0), mistakes=(), note=note, withheld=marks[name])
        for name in resting
    }


def _is_tied(variant: Variant, marks: dict[str, Mark]) -> bool:
    """Weighs the entries that need the sheet's own numbers. The others would fit any sheet."""
    graph = variant.graph
    tests = _numbers_from_sheet(graph, marks)
    fitting = [mark for mark in tests if _is_fit(mark) and not _repeats_an_input(mark, graph, marks)]
    missing = [mark for mark in tests if mark.verdict in ("wrong", "review") and mark.value is not None]
    if len(missing) < 2:
        # One slip costs once, so long as something else fits or there is nothing else to go by.
        return bool(fitting) or len(tests) == len(missing)
    return bool(fitting) and _outweigh(fitting, missing, variant, marks)


def _outweigh(fitting: list[Mark], missing: list[Mark], variant: Variant, marks: dict[str, Mark]) -> bool:
    misses = [_miss_weight(mark, variant, marks) for mark in missing]
    fit = sum(_fit_weight(mark, variant, marks) for mark in fitting)
    if fit and misses == [NEAR_MISS] * 2:
        return True
    score = fit + sum(misses)
    if score + NOBODYS_KEY < ENOUGH:
        return False
    return score >= ENOUGH or any(_is_nobodys_key(mark, variant.graph) for mark in missing)


def _numbers_from_sheet(graph: Graph, marks: dict[str, Mark]) -> list[Mark]:
    names = [name for name, node in graph.nodes.items() if _needs_sheet(node, marks)]
    # What is the same for the whole class would be right on a neighbour's sheet too.
    own = [name for name in names if not _is_pinned(name, graph)]
    return [each for name in own or names for each in _numbers(marks[name])]


def _is_pinned(name: str, graph: Graph) -> bool:
    if not graph.pinned:
        return False
    behind = graph.upstream(graph.formulas[name].names, stop=frozenset((*graph.draws, *graph.nodes)))
    draws = behind.intersection(graph.draws)
    return bool(draws) and draws <= graph.pinned


def _needs_sheet(node: Node, marks: dict[str, Mark]) -> bool:
    skips_a_step = any(marks[earlier].value is None for earlier in node.key.inputs)
    # A free choice could have been made on any sheet.
    return not node.condition and (node.key.uses_sheet or skips_a_step)


def _numbers(mark: Mark) -> list[Mark]:
    """A compound answer counts as two numbers at most, since one slip can spoil all that it has."""
    if mark.blank.kind.box is Box.LINE or _is_formula(mark):
        return [mark]
    items = sorted(mark.items, key=_is_fit)
    return [items[0], items[-1]] if len(items) > 2 else items


def _is_formula(mark: Mark) -> bool:
    """It fits or misses as a whole, and has no size by which to call a miss near or far."""
    return mark.blank.kind.box is Box.LONG_LINE and not isinstance(mark.blank.kind, Compound)


def _is_fit(mark: Mark) -> bool:
    if mark.verdict == "mistake" and mark.own:
        # A mistake made on one's own entries may use nothing of the sheet's.
        return False
    return mark.verdict in ("right", "carried", "coarse", "mistake") and not mark.blank.kind.is_certainty(mark.value)


def _repeats_an_input(mark: Mark, graph: Graph, marks: dict[str, Mark]) -> bool:
    """Updating 0.9999 gives 0.9999 on every sheet."""
    if _is_formula(mark):
        return False
    earlier = (marks[name].value for name in graph.nodes[mark.blank.name].key.inputs)
    return any(isinstance(value, Q) and abs(value - _number(mark)) <= abs(value) / 100 for value in earlier)


def _fit_weight(mark: Mark, variant: Variant, marks: dict[str, Mark]) -> int:
    if mark.verdict == "mistake" and not mark.misreading:
        # Each named mistake is one more value to hit by chance.
        return 0
    if _is_formula(mark):
        return TELLING_FIT
    value = _number(mark)
    is_simple = abs(value) < _SMALL_COUNT if _is_count(value, mark) else round_to(value, 2) == value
    return SIMPLE_FIT if is_simple or _follows_on_many_sheets(mark, variant, marks) else TELLING_FIT


def _follows_on_many_sheets(mark: Mark, variant: Variant, marks: dict[str, Mark]) -> bool:
    """However many figures it has, 5 / total takes from the sheet only the 5, which many others have too."""
    graph = variant.graph
    node = graph.nodes[mark.blank.name]
    if not (mark.own and node.blank.kind.is_scalar):
        return False
    here, others = _on_entries(node, graph, variant.values, marks), other_sheets(graph)[:_SHEETS_TRIED]
    alike = sum(_on_entries(node, graph, sheet, marks) == here for sheet in others)
    return alike * _SMALL_COUNT > len(others)


def _miss_weight(mark: Mark, variant: Variant, marks: dict[str, Mark]) -> int:
    """A second slip is made on the student's own entries, and so lies near what those give."""
    if _is_formula(mark):
        return NEAR_MISS
    node = variant.graph.nodes[mark.blank.name]
    aims = [variant.values[mark.blank.name] if mark.key is None else mark.key]
    if node.blank.kind.is_scalar and node.key.inputs:
        aims.append(_on_entries(node, variant.graph, variant.values, marks))
    is_near = any(_is_near(mark, as_rational(aim)) for aim in aims if isinstance(aim, Q | float))
    return NEAR_MISS if is_near else FAR_MISS


def _is_near(mark: Mark, aim: Q) -> bool:
    error = abs(_number(mark) - aim)
    if _is_count(aim, mark):
        return error <= 2 or error == _LOST_CARRY
    # A distribution's parameter is often a count too, though it may be rounded.
    return error <= abs(aim) / 4 or (error == _LOST_CARRY and aim.denominator == 1)


def _on_entries(node: Node, graph: Graph, sheet: Values, marks: dict[str, Mark]) -> Value:
    """What the blank's formula gives on a sheet's numbers and this student's entries, if anything."""
    entries = {name: marks[name].value for name in node.key.inputs if marks[name].value is not None}
    return Working(graph, sheet, EXACTLY, entries).result(node.key)


def _is_count(value: Q, mark: Mark) -> bool:
    return not mark.blank.kind.is_rounded and value.denominator == 1


def _is_nobodys_key(mark: Mark, graph: Graph) -> bool:
    """A start that other sheets would not have was not copied from one."""
    name = mark.blank.name
    if graph.nodes[name].key.inputs or _is_formula(mark):
        return False
    usual = usual_keys(graph, name)
    # Where many keys were met only once, as many more were never met.
    met_once = sum(times == 1 for times in usual.values())
    return met_once <= OTHER_SHEETS * _MOST_UNSEEN and round_to(_number(mark), 3) not in usual


def _number(mark: Mark) -> Q:
    assert isinstance(mark.value, Q)
    return mark.value


def settle_held(marks: list[Mark], decided: Iterable[Mark]) -> list[Mark]:
    """A person's points for the first held blank that has any settle the rest: more than 0 allows them all."""
    settling = next(iter(decided), None)
    if settling is None:
        return marks
    return [_settled(mark, allowed=bool(settling.points), label=settling.blank.label) for mark in marks]


def _settled(mark: Mark, *, allowed: bool, label: str) -> Mark:
    if mark.withheld is None:
        return mark
    if allowed:
        return replace(mark.withheld, note=f"Allowed by the decision about {label}.")
    return replace(mark, verdict="wrong", note=f"Not allowed, by the decision about {label}.", withheld=None)
