"""An exercise's words: its question as one tree, its hints, feedback and worked solution."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.document.branches import maths_error
from bayesquiz.exercises.document.prose import Prose
from bayesquiz.exercises.document.tree import Document, Nodes, Passage, ProseError
from bayesquiz.exercises.figures import Plot
from bayesquiz.exercises.loading.bank import Template
from bayesquiz.exercises.loading.fields import PartSpec
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import Source, Where
from bayesquiz.exercises.model.intervals import interval_steps, with_brackets
from bayesquiz.exercises.model.plots import figure_of
from bayesquiz.exercises.model.scheme_builder import SchemeBuilder, by_name, columns_of, figure_steps, mistakes_of
from bayesquiz.exercises.model.sketches import empty_axes
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.core.rounding import decimal_text
from bayesquiz.grader.errors import Errors, InputError, did_you_mean
from bayesquiz.grader.formulas import UNDEFINED, FormulaError, why_undefined
from bayesquiz.grader.formulas.compiler import cell_name
from bayesquiz.grader.formulas.cost import Metered
from bayesquiz.grader.formulas.shown_values import SHOWN_DIGITS, Shown, show_value
from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import Blank, Step
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box, Key
from bayesquiz.grader.kinds.choice import lettered

Words = Callable[[Variant], Passage]
"""A piece of prose, ready to be given a student's numbers."""

_ONE_VALUE = Document((t.Value(0),))
_ADVICE = Document((t.Paragraph(_ONE_VALUE.children),))


def located(fault: ProseError, source: Source, where: Where) -> InputError:
    """The faults of the prose that is written here, each with its line."""
    errors = Errors()
    for each in (fault, *fault.later):
        error = source.error(where, str(each), each.offset)
        error.__cause__ = each
        errors.add(error)
    return errors.as_one()


class Wording:
    """All of an exercise's prose, parsed once. Each method gives a piece of it with one student's numbers."""

    def __init__(
        self, template: Template, builder: SchemeBuilder, graph: Graph, choices: frozenset[str], errors: LoadErrors
    ) -> None:
        self._errors, self._left_out = errors, builder.left_out
        self._places: dict[Prose, Where] = {}
        self._faulty: set[Prose] = set()
        self._spec, self._source, self._graph, self._choices = template.spec, template.source, graph, choices
        self._digits = max(graph.scheme.digits, SHOWN_DIGITS)
        self._plain = TextWriter()
        self._intervals = interval_steps(graph)
        self._labels: dict[str, dict[str, Words]] = {}
        self.pieces: list[tuple[Prose, Words]] = []
        """All the prose, for checking it."""
        self._slots: list[Callable[[Variant], t.Filling]] = []
        self._blanks = {blank.name: blank for blank in graph.scheme.blanks}
        self._options: dict[str, dict[str, Words]] = {}
        self._models: dict[str, Words] = {}

        for name, figure in self._spec.figures.items():
            texts = [figure.description, *figure.labels()]
            self._labels[name] = {text: self._words(text, ("figures", name), inline=True) for text in texts}
        self.solution = self._words(self._spec.solution, ("solution",))
        self._feedback = {
            (part, name): self._words(mistake.feedback, (*where, "mistakes", name, "feedback"))
            for part, (scored, where) in builder.scored.items()
            for name, mistake in mistakes_of(scored).items()
        }
        text = self._asked(self._spec.text, ("text",))
        parts = [part for name, spec in self._spec.parts.items() if (part := self._part(name, spec))]
        self._question_slots = len(self._slots)
        self._question = Document((*text, *parts))
        self._hinted = Document((*text, *map(self._with_hints, parts)))

    def question(self, variant: Variant, *, hints: bool = False) -> Passage:
        slots = self._slots if hints else self._slots[: self._question_slots]
        document, values = self._hinted if hints else self._question, tuple([slot(variant) for slot in slots])
        if variant.recall:
            return Passage(_with_recall(document, len(values)), (*values, show_value(variant.recall)))
        return Passage(document, values)

    def feedback(self, variant: Variant, blank: Blank, mistake: str) -> Passage | None:
        """What to tell a student who made this mistake; None if only an earlier version of the template knew it."""
        words = self._feedback.get((blank.part, mistake))
        if not words and (advice := blank.kind.advice.get(mistake)):
            return Passage(_ADVICE, (show_value(advice),))
        return words(variant) if words else None

    def model_answer(self, variant: Variant, blank: Blank) -> Passage:
        return self._models[blank.name](variant)

    def key(self, variant: Variant, blank: Blank) -> Key:
        """The blank's key in words. Every table, page and PDF prints this."""
        if blank.kind.box is Box.WRITING:
            return variant.printed(blank, self._plain.finished(self.model_answer(variant, blank)))
        key = variant.printed(blank, variant.values[blank.name])
        by_eye = _with_allowance(key.by_eye, variant, blank)
        return key if by_eye is key.by_eye else key._replace(by_eye=by_eye)

    def option_texts(self, variant: Variant, name: str) -> dict[str, str]:
        return {option: self._plain.finished(words(variant)) for option, words in self._options[name].items()}

    def errors_with(self, variant: Variant | None) -> Iterator[InputError]:
        """What is wrong with each piece of prose, given a variant of which some values may be lacking."""
        for prose, words in self.pieces:
            where = self._places[prose]
            if self._errors.is_unread(where):
                continue
            if variant and prose not in self._faulty and all(step in variant.values for step in self._used_by(prose)):
                try:
                    with Metered():
                        words(variant)
                except InputError as error:
                    yield from error.errors
            elif fault := maths_error(prose.source, inline=prose.inline):
                yield from located(fault, self._source, where).errors

    def _used_by(self, prose: Prose) -> Iterator[str]:
        for name in prose.names:
            yield from self._steps_shown_as(name)

    def _steps_shown_as(self, name: str) -> list[str]:
        if name not in self._labels:
            return [name]
        labels = (prose for prose, where in self._places.items() if where == ("figures", name))
        return [*figure_steps(name, self._spec.figures[name]), *(used for label in labels for used in label.names)]

    def _prose(self, text: str, where: Where, *, inline: bool, on_sheet: bool) -> Prose:
        """With an error gathered for each fault in it."""
        faults: list[ProseError] = []
        try:
            prose = Prose(with_brackets(text, self._intervals), inline=inline, faults=faults)
        except ProseError as error:
            prose = Prose("")
            faults.append(error)
        for name in sorted(prose.names - self._errors.lost_names):
            if cause := self._why_not_shown(name, on_sheet=on_sheet):
                faults.append(ProseError(cause, prose.offset_of(name)))
        for fault in faults:
            self._faulty.add(prose)
            with self._errors.at(where):
                raise located(fault, self._source, where)
        self._places[prose] = where
        return prose

    def _words(self, text: str, where: Where, *, inline: bool = False, on_sheet: bool = False) -> Words:
        prose = self._prose(text, where, inline=inline, on_sheet=on_sheet)
        plots = prose.names & set(self._labels)

        def words(variant: Variant) -> Passage:
            try:
                values: Mapping[str, object] = variant.values
                if plots:
                    values = {
                        name: self._plot(name, variant) if name in plots else values[name] for name in prose.names
                    }
                return prose.passage(values, self._digits)
            except ProseError as error:
                raise located(error, self._source, where) from error

        self.pieces.append((prose, words))
        return words

    def _why_not_shown(self, name: str, *, on_sheet: bool) -> str:
        if name not in self._labels and name not in self._graph.steps:
            known = [known for known in (*self._graph.steps, *self._labels) if known.isidentifier()]
            return f"unknown name {name!r}{did_you_mean(name, known)}"
        steps = [step for step in self._steps_shown_as(name) if step in self._graph.steps]
        if on_sheet and (keys := self._graph.answers_behind(steps)):
            return (
                f"<< {name} >> would show students the key of {min(keys)!r}; to give it away, "
                "work it out from the draws under `let`"
            )
        return ""

    def _plot(self, name: str, variant: Variant) -> Plot | t.DataSet:
        labels = self._labels[name]
        try:
            return figure_of(
                name, self._spec.figures[name], variant.values, lambda text: self._plain.write(labels[text](variant))
            )
        except UNDEFINED as error:
            raise ProseError(f"the figure {name!r} cannot be drawn: {why_undefined(error)}") from None

    def _slot(self, value: Callable[[Variant], t.Filling]) -> int:
        self._slots.append(value)
        return len(self._slots) - 1

    def _asked(self, text: str, where: Where, *, inline: bool = False) -> Nodes:
        """Prose that goes on the sheet. If it is the same for everyone, it is part of the question's own tree."""
        words = self._words(text, where, inline=inline, on_sheet=True)
        if self.pieces[-1][0].is_fixed:
            with self._errors.at(where):
                return words(Variant(self._graph, self._graph.values({}))).document.children
        return (t.Nested(self._slot(words)),)

    def _part(self, name: str, spec: PartSpec) -> t.Part | None:
        where = ("parts", name)
        if name in self._left_out:
            self._asked(spec.ask, (*where, "ask"))
            return None
        owners = (
            {name}
            if spec.kind != "table"
            else {owner for column, _, total, _ in columns_of(spec) for owner in (column, total)}
        )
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
            self._models[name] = self._words(spec.answer, (*where, "answer"))
        if blanks[0].kind.has_options:
            self._options[name] = {
                option: self._words(
                    getattr(text, "text", text), (*where, "options", option), inline=True, on_sheet=True
                )
                for option, text in by_name(spec.options).items()
            }
        offered = name in self._options or name in self._choices
        return t.Part(
            name, blanks, ask, t.Blank(blanks[0], self._slot(partial(self._shown_options, name)) if offered else None)
        )

    def _check_shown_settings(self, blank: Blank, where: Where) -> None:
        for field in blank.kind.shown_settings:
            # A formula that does not compile has been reported with the part's key.
            with self._errors.at((*where, field)), suppress(FormulaError):
                formula = self._graph.compile(blank.kind.settings.get(field, "0"), Step(field, ""))
                if keys := self._graph.answers_behind(formula.names):
                    cause = f"it would show students the key of {min(keys)!r}; work it out from the draws instead"
                    raise self._source.error((*where, field), cause)

    def _shown_options(self, name: str, variant: Variant) -> t.Options:
        words = self._options.get(name)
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


def _with_allowance(key: str, variant: Variant, blank: Blank) -> str:
    """Someone who marks on paper must know when other answers than the key are right."""
    graph = variant.graph
    if blank.name in graph.open_blanks:
        return f"any that fits, such as {key}" if graph.nodes[blank.name].condition else f"for that example, {key}"
    if blank.kind.margin and blank.name not in variant.options:
        return f"{key}, give or take {decimal_text(variant.key.margin(graph.nodes[blank.name], {}), 2)}"
    return key


@lru_cache(maxsize=256)
def _with_recall(question: Document, slot: int) -> Document:
    """The same tree for every student, so that writers compile it once."""
    return Document((t.Paragraph((t.Emphasis((t.Value(slot),)),)), *question.children))


def _given(name: str, variant: Variant) -> Shown:
    return show_value(variant.values[name])


def _hints(part: PartSpec, where: Where) -> Iterator[tuple[str, Where]]:
    yield part.hint, where
    for name, column, _, total in columns_of(part):
        yield column.hint, (*where, "columns", name)
        if total:
            yield total.hint, (*where, "columns", name, "total")
