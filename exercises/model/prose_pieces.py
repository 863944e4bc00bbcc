"""Each piece of a template's prose: parsed once, checked for what it names, and given a student's numbers."""

from collections.abc import Callable, Iterator, Mapping

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.document.branches import maths_error
from bayesquiz.exercises.document.prose import Prose
from bayesquiz.exercises.document.tree import Passage, ProseError
from bayesquiz.exercises.figures import Plot
from bayesquiz.exercises.loading.bank import Template
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import Source, Where
from bayesquiz.exercises.model.intervals import interval_steps, with_brackets
from bayesquiz.exercises.model.plots import figure_of
from bayesquiz.exercises.model.spec_contents import figure_steps
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.errors import Errors, InputError, did_you_mean
from bayesquiz.grader.formulas import UNDEFINED, why_undefined
from bayesquiz.grader.formulas.cost import Metered
from bayesquiz.grader.formulas.shown_values import SHOWN_DIGITS
from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.variant import Variant

Words = Callable[[Variant], Passage]
"""A piece of prose, ready to be given a student's numbers."""


def located(fault: ProseError, source: Source, where: Where) -> InputError:
    """The faults of the prose that is written here, each with its line."""
    errors = Errors()
    for each in (fault, *fault.later):
        error = source.error(where, str(each), each.offset)
        error.__cause__ = each
        errors.add(error)
    return errors.as_one()


class ProsePieces:
    """Gathers a template's prose as it is read, with the errors in it."""

    def __init__(self, template: Template, graph: Graph, errors: LoadErrors) -> None:
        self._spec, self._source, self._graph, self._errors = template.spec, template.source, graph, errors
        self._places: dict[Prose, Where] = {}
        self._faulty: set[Prose] = set()
        self._digits = max(graph.scheme.digits, SHOWN_DIGITS)
        self._intervals = interval_steps(graph)
        self._plain = TextWriter()
        self._labels: dict[str, dict[str, Words]] = {}
        self._pieces: list[tuple[Prose, Words]] = []
        for name, figure in self._spec.figures.items():
            texts = [figure.description, *figure.labels()]
            self._labels[name] = {text: self.add(text, ("figures", name), inline=True) for text in texts}

    def __iter__(self) -> Iterator[tuple[Prose, Words]]:
        return iter(self._pieces)

    @property
    def last(self) -> Prose:
        return self._pieces[-1][0]

    def add(self, text: str, where: Where, *, inline: bool = False, on_sheet: bool = False) -> Words:
        """Prose that goes `on_sheet` may not show a key."""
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

        self._pieces.append((prose, words))
        return words

    def errors_with(self, variant: Variant | None) -> Iterator[InputError]:
        """What is wrong with each piece of prose, given a variant of which some values may be lacking."""
        for prose, words in self._pieces:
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
