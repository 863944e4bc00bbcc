"""An exercise's question: one tree for the whole class, with a slot for whatever differs between students."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import lru_cache, partial

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.document.tree import Document, Nodes, Passage
from bayesquiz.exercises.loading.bank import Template
from bayesquiz.exercises.loading.fields import PartSpec
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import Where
from bayesquiz.exercises.model.prose_pieces import ProsePieces, Words
from bayesquiz.exercises.model.sketches import empty_axes
from bayesquiz.exercises.model.spec_contents import by_name, columns_of
from bayesquiz.grader.formulas import FormulaError
from bayesquiz.grader.formulas.compiler import cell_name
from bayesquiz.grader.formulas.shown_values import Shown, show_value
from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import Blank, Step
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.kinds.choice import lettered

_ONE_VALUE = Document((t.Value(0),))


class Question:
    """The text and the parts, with their boxes, tables, options and hints."""

    def __init__(
        self,
        template: Template,
        graph: Graph,
        pieces: ProsePieces,
        errors: LoadErrors,
        *,
        left_out: Collection[str],
        choices: Collection[str],
    ) -> None:
        self._spec, self._source, self._graph = template.spec, template.source, graph
        self._pieces, self._errors, self._left_out, self._choices = pieces, errors, left_out, choices
        self._slots: list[Callable[[Variant], t.Filling]] = []
        self._blanks = {blank.name: blank for blank in graph.scheme.blanks}
        self.options: dict[str, dict[str, Words]] = {}
        """For each part that has options, their words by name."""
        self.model_answers: dict[str, Words] = {}
        text = self._asked(self._spec.text, ("text",))
        parts = [part for name, spec in self._spec.parts.items() if (part := self._part(name, spec))]
        self._question_slots = len(self._slots)
        self._question = Document((*text, *parts))
        self._hinted = Document((*text, *map(self._with_hints, parts)))

    def passage(self, variant: Variant, *, hints: bool = False) -> Passage:
        slots = self._slots if hints else self._slots[: self._question_slots]
        document, values = self._hinted if hints else self._question, tuple([slot(variant) for slot in slots])
        if variant.recall:
            return Passage(_with_recall(document, len(values)), (*values, show_value(variant.recall)))
        return Passage(document, values)

    def _slot(self, value: Callable[[Variant], t.Filling]) -> int:
        self._slots.append(value)
        return len(self._slots) - 1

    def _asked(self, text: str, where: Where, *, inline: bool = False) -> Nodes:
        """Prose that goes on the sheet. If it is the same for everyone, it is part of the question's own tree."""
        words = self._pieces.add(text, where, inline=inline, on_sheet=True)
        if self._pieces.last.is_fixed:
            with self._errors.at(where):
                return words(Variant(self._graph, self._graph.values({}))).document.children
        return (t.Nested(self._slot(words)),)

    def _part(self, name: str, spec: PartSpec) -> t.Part | None:
        where = ("parts", name)
        if name in self._left_out:
            self._asked(spec.ask, (*where, "ask"))
            return None
        owners = _owners_of_blanks(name, spec)
        blanks = tuple(blank for blank in self._blanks.values() if blank.part in owners)
        if not blanks:
            return None
        ask = self._asked(spec.ask, (*where, "ask"))
        if spec.kind == "table":
            return t.Part(name, blanks, ask, self._table(spec, where))
        box = blanks[0].kind.box
        self._check_shown_settings(blanks[0], where)
        if box is Box.AXES:
            ask = (*ask, t.Figure(self._slot(partial(empty_axes, name))))
        if box is Box.WRITING:
            self.model_answers[name] = self._pieces.add(spec.answer, (*where, "answer"))
        if blanks[0].kind.has_options:
            self.options[name] = {
                option: self._pieces.add(
                    getattr(text, "text", text), (*where, "options", option), inline=True, on_sheet=True
                )
                for option, text in by_name(spec.options).items()
            }
        offered = name in self.options or name in self._choices
        options = self._slot(partial(self._shown_options, name)) if offered else None
        return t.Part(name, blanks, ask, t.Blank(blanks[0], options))

    def _check_shown_settings(self, blank: Blank, where: Where) -> None:
        for field in blank.kind.shown_settings:
            # A formula that does not compile has been reported with the part's key.
            with self._errors.at((*where, field)), suppress(FormulaError):
                formula = self._graph.compile(blank.kind.settings.get(field, "0"), Step(field, ""))
                if keys := self._graph.answers_behind(formula.names):
                    cause = f"it would show students the key of {min(keys)!r}; work it out from the draws instead"
                    raise self._source.error((*where, field), cause)

    def _shown_options(self, name: str, variant: Variant) -> t.Options:
        words = self.options.get(name)
        return [
            (
                lettered(at, option),
                words[str(option.value)](variant) if words else Passage(_ONE_VALUE, (show_value(option.text),)),
            )
            for at, option in enumerate(variant.options[name])
        ]

    def _table(self, spec: PartSpec, where: Where) -> t.Table:
        headings = [self._asked(text, (*where, "rows"), inline=True) for text in by_name(spec.rows).values()]
        headings.append(t.TOTAL)
        header = [self._asked(spec.heading, (*where, "heading"), inline=True)]
        columns = [headings]
        for name, column, total_name, total in columns_of(spec):
            title = self._asked(
                column.title or name.replace("_", " ").capitalize(), (*where, "columns", name), inline=True
            )
            header.append(title)
            cells = [*(cell_name(name, at) for at in range(len(spec.rows))), total_name if total else ""]
            columns.append([self._cell(cell, heading, title) for cell, heading in zip(cells, headings, strict=True)])
        rows = tuple(zip(*columns, strict=True))
        return t.Table(tuple(header), rows if any(rows[-1][1:]) else rows[:-1], to_fill=True)

    def _cell(self, name: str, row: Nodes, column: Nodes) -> Nodes:
        if name in self._blanks:
            return (t.Blank(self._blanks[name], cell=(row, column)),)
        return (t.Value(self._slot(partial(_given, name))),) if name else ()

    def _with_hints(self, part: t.Part) -> t.Part:
        hints = [
            node
            for text, where in _hints(self._spec.parts[part.name], ("parts", part.name))
            if text
            for node in self._asked(text, (*where, "hint"))
        ]
        return t.Part(part.name, part.blanks, part.ask, part.answer, tuple(hints))


@lru_cache(maxsize=256)
def _with_recall(question: Document, slot: int) -> Document:
    """The same tree for every student, so that writers compile it once."""
    return Document((t.Paragraph((t.Emphasis((t.Value(slot),)),)), *question.children))


def _owners_of_blanks(name: str, part: PartSpec) -> set[str]:
    """A table's blanks belong to its columns and their totals."""
    if part.kind != "table":
        return {name}
    return {owner for column, _, total, _ in columns_of(part) for owner in (column, total)}


def _given(name: str, variant: Variant) -> Shown:
    return show_value(variant.values[name])


def _hints(part: PartSpec, where: Where) -> Iterator[tuple[str, Where]]:
    yield part.hint, where
    for name, column, _, total in columns_of(part):
        yield column.hint, (*where, "columns", name)
        if total:
            yield total.hint, (*where, "columns", name, "total")
