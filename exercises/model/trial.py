"""A few draws of a template, to find together the errors that only working it out can show."""

from collections.abc import Iterator, Mapping

from bayesquiz.exercises.loading.located_yaml import Source
from bayesquiz.exercises.model.scheme_builder import SchemeBuilder
from bayesquiz.exercises.model.wording import Wording
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas import UNDEFINED, Value, why_undefined
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.compiler import CHANCE
from bayesquiz.grader.formulas.cost import Metered
from bayesquiz.grader.formulas.values import truth
from bayesquiz.grader.keys.graph import Graph, Values
from bayesquiz.grader.keys.variant import Variant

_DRAWS = 20


class Trial:
    """Finds what fails whatever the numbers. What fails only for some is redrawn, and is for `check` to report."""

    def __init__(self, graph: Graph, builder: SchemeBuilder, source: Source, pinned: Mapping[str, Value]) -> None:
        self._graph, self._builder, self._source, self._pinned = graph, builder, source, pinned
        self._conditions = [name for names in builder.conditions.values() for name in names]

    def errors(self, wording: Wording) -> Iterator[InputError]:
        always: dict[str, str] | None = None
        usable: Variant | None = None
        for attempt in range(_DRAWS):
            # A formula is not to blame for a pinned value of the wrong sort, so every other draw has no pins.
            values = self._graph.values({} if attempt % 2 else self._pinned)
            values[CHANCE] = Chance("trial", str(attempt))
            misused = self._misused(values)
            always = misused if always is None else {step: always[step] for step in always if step in misused}
            if not (usable or attempt % 2) and self._meets_conditions(values):
                usable = Variant(self._graph, values)
            if usable and not always:
                break
        for step, cause in (always or {}).items():
            yield self._source.error(self._builder.place(step), f"it cannot be used: {cause}")
        yield from wording.pieces.errors_with(usable)

    def _meets_conditions(self, values: Values) -> bool:
        return all(values[name] for name in self._conditions if name in values)

    def _misused(self, values: Values) -> dict[str, str]:
        """Works out all that has a value. Gives the steps that meet a value of the wrong sort, and how."""
        misused = {}
        with Metered():
            for name in self._graph.order:
                if all(used in values for used in self._graph.formulas[name].names):
                    try:
                        value = values[name]
                        if name in self._conditions:
                            truth(value)
                    except UNDEFINED as error:
                        if isinstance(error, TypeError):
                            misused[name] = why_undefined(error)
        return misused
