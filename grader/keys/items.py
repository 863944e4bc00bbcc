"""The bands of a compound answer. Each of its numbers is treated as a blank of its own, so no tolerance is new."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import msgspec

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.keys.bands import Band, blank_bands
from bayesquiz.grader.keys.graph import Node, Rule
from bayesquiz.grader.keys.own_work import OwnWork
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.keys.tolerance import KeyTolerance, Span
from bayesquiz.grader.kinds import Compound


class ItemMistake(NamedTuple):
    """A mistake in a compound answer. It is made only if every number fits it."""

    band: Band
    """Its name and credit."""
    spans: list[list[Span]]
    """For each number, what fits."""
    form: str = ""
    """For a confusion: the form in which the numbers would be right."""


def item_nodes(node: Node, key: KeyTolerance, form: str = "") -> list[Node]:
    """A node for each of the key's numbers in a form, by default its own. `key` then knows them by their names."""
    kind, value = _compound(node), key.values[node.blank.name]
    form = form or kind.forms(value)[0]
    numbers = kind.items(value, form) or ()
    nodes = [_item_node(node, form, at) for at in range(len(numbers))]
    for item, number in zip(nodes, numbers, strict=True):
        key.include(item, number)
    return nodes


def item_bands(node: Node, key: KeyTolerance, credits: Credits, own: OwnWork | None, form: str) -> list[list[Band]]:
    """Each number's bands. Empty if the key cannot be written in this form."""
    return [blank_bands(replace(item, mistakes=()), key, credits, own) for item in item_nodes(node, key, form)]


def item_mistakes(
    node: Node, key: KeyTolerance, credits: Credits, own: OwnWork | None, form: str, count: int
) -> Iterator[ItemMistake]:
    """For an entry that gives `count` numbers in this form. Each is worked out only when it is asked for."""
    yield from _named_mistakes([_item_node(node, form, at) for at in range(count)], key, own)
    for name, other in _compound(node).confusions(form):
        items = item_bands(node, key, credits, own, other)
        if spans := [[band.span for band in each if band.verdict in ("right", "carried")] for each in items]:
            yield ItemMistake(Band("mistake", None, None, None, Q(0), name), spans, other)


def _named_mistakes(items: list[Node], key: KeyTolerance, own: OwnWork | None) -> Iterator[ItemMistake]:
    """Each from the key's values, and then from the student's own."""
    for at, (mistake, rule) in enumerate(items[0].mistakes):
        band = Band("mistake", None, None, None, mistake.credit, mistake.name)
        on_key = [[span] if (span := key.apply(item, item.mistakes[at][1])) else [] for item in items]
        if all(on_key):
            yield ItemMistake(band, on_key)
        if own and all(on_own := [own.spans(item, item.mistakes[at][1]) for item in items]):
            yield ItemMistake(msgspec.structs.replace(band, own=own.is_astray(rule)), on_own)


def _item_node(node: Node, form: str, at: int) -> Node:
    kind = _compound(node)

    def of_item(rule: Rule) -> Rule:
        def run(values: Value) -> Value:
            numbers = kind.items(value, form) if kind.takes(value := rule.run(values)) else None
            return numbers[at] if numbers else None

        return rule._replace(run=run)

    blank = msgspec.structs.replace(node.blank, name=f"{node.blank.name}[{form} {at}]", kind=kind.item)
    mistakes = tuple((mistake, of_item(rule)) for mistake, rule in node.mistakes)
    return replace(node, blank=blank, key=of_item(node.key), mistakes=mistakes)


def _compound(node: Node) -> Compound:
    assert isinstance(node.blank.kind, Compound)
    return node.blank.kind
