"""One student's numbers for one exercise."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from bayesquiz.grader.formulas import Value
from bayesquiz.grader.formulas.values import restore, store
from bayesquiz.grader.keys.graph import Graph, Values
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.keys.tolerance import KeyTolerance
from bayesquiz.grader.kinds import KINDS, Key, Kind, Option
from bayesquiz.grader.kinds.stand_ins import WithStandIns


class StoredVariant(Struct, frozen=True, omit_defaults=True):
    """A variant as the record holds it."""

    values: dict[str, Any]
    keys: dict[str, Any]
    options: dict[str, list[tuple[str, Any]]] = {}
    recall: str = ""


class Variant:
    """One student's numbers for one exercise: the drawn values, and all that is worked out from them."""

    __slots__ = ("_key", "graph", "options", "recall", "values")

    def __init__(self, graph: Graph, values: Values, options: Mapping[str, tuple[Option, ...]] | None = None) -> None:
        self.graph = graph
        self.values = values
        self._key: KeyTolerance | None = None
        self.options = dict(options or {})
        """For each blank that is answered by choosing, if only in a course system: its options, in the order shown."""
        self.recall = ""
        """On a follow-up sheet: the line above the question, which says how it went last time."""

    @property
    def key(self) -> KeyTolerance:
        if self._key is None:
            self._key = KeyTolerance(self.graph, self.values)
        return self._key

    def forget_tolerance(self) -> None:
        """For a loop over a class, when it has done with this variant. Kept, the workings behind every band would be
        most of the program's objects, and Python's collector would look them all over again and again."""
        self._key = None

    def answered_as(self, blank: Blank) -> Kind:
        """The blank's own kind, unless this sheet offers it as a choice."""
        return KINDS["choice"] if blank.name in self.options and blank.kind.is_scalar else blank.kind

    def printed(self, blank: Blank, value: Value) -> Key:
        """The blank's key, or any other answer to it, in words."""
        return self.answered_as(blank).key(value, self.graph.scheme.digits, self.options.get(blank.name, ()))

    def can_be_answered(self) -> bool:
        """A corrected key may no longer be among the options that were handed out."""
        return all(self.printed(self.graph.nodes[name].blank, self.values[name]).exact for name in self.options)

    def has_right_stand_ins(self) -> bool:
        """The same, for the options that only a course system offers."""
        return all(
            kind.has_right_stand_in(self.values[name], options)
            for name, options in self.options.items()
            if isinstance(kind := self.graph.nodes[name].blank.kind, WithStandIns)
        )

    def stored(self) -> StoredVariant:
        values = self.values
        return StoredVariant(
            {name: store(values[name]) for name in self.graph.draws},
            {blank.name: blank.kind.store(values[blank.name]) for blank in self.graph.scheme.blanks},
            {name: [(text, store(value)) for text, value in options] for name, options in self.options.items()},
            self.recall,
        )

    @classmethod
    def drawn(cls, graph: Graph, stored: StoredVariant) -> "Variant":
        """The drawn values and options alone. Keys come from this graph's formulas, when they are first needed."""
        values = graph.values({name: restore(value) for name, value in stored.values.items()})
        for name, stories in graph.stories.items():
            values[name] = stories[values[name]]
        options = {
            name: tuple(Option(text, restore(value)) for text, value in options)
            for name, options in stored.options.items()
        }
        variant = cls(graph, values, options)
        variant.recall = stored.recall
        return variant

    @classmethod
    def restored(cls, graph: Graph, stored: StoredVariant, *, new_keys: bool = False) -> "Variant":
        """The variant as it was handed out; with `new_keys`, under this graph's formulas instead."""
        variant = cls.drawn(graph, stored)
        values = variant.values
        if not new_keys:
            for name, key in stored.keys.items():
                if key is not None:
                    values[name] = graph.nodes[name].blank.kind.restore(key) if name in graph.nodes else restore(key)
        # Worked out now, before a student's own answers can take the place of the keys behind them.
        for name in (*graph.nodes, *graph.given) if new_keys else graph.given:
            values[name]
        return variant
