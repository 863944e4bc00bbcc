"""Compiling a template's formulas, with an error for each one that is at fault."""

import keyword
import re
from collections.abc import Iterator

from msgspec.structs import replace

from bayesquiz.exercises.loading.bank import shared_mistakes
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import Source
from bayesquiz.exercises.model.scheme_builder import NO_VALUE, SchemeBuilder
from bayesquiz.grader.formulas import FormulaError
from bayesquiz.grader.keys.graph import Graph, SchemeError, compile_step
from bayesquiz.grader.keys.scheme import Scheme, Step, part_of


class Compilation:
    """Gives a scheme's `graph`. If there are errors, it has stand-ins, and serves only to find the other errors."""

    def __init__(self, builder: SchemeBuilder, source: Source, errors: LoadErrors) -> None:
        self._builder, self._source, self._errors = builder, source, errors
        try:
            self.graph = Graph(builder.scheme)
        except SchemeError:
            self.graph = self._without_circles(self._without_faulty_formulas(builder.scheme))

    def _without_faulty_formulas(self, scheme: Scheme) -> Scheme:
        steps = {step.name: step for step in scheme.steps}
        for blank in scheme.blanks:
            for mistake in blank.mistakes:
                self._compiles(mistake.formula, steps[blank.name], mistake.name)
        faulty = {part_of(step.name) for step in scheme.steps if not self._compiles(step.formula, step)}
        blanks = tuple(replace(blank, mistakes=()) for blank in scheme.blanks)
        return _with_stand_ins(replace(scheme, blanks=blanks), faulty)

    def _without_circles(self, scheme: Scheme) -> Graph:
        while True:
            try:
                return Graph(scheme)
            except SchemeError as error:
                self._report(str(error), error.step)
                scheme = _with_stand_ins(scheme, {part_of(error.step)})

    def _compiles(self, formula: str, step: Step, mistake: str = "") -> bool:
        faults = list(self._faults(formula, step))
        for fault in faults:
            if not self._follows_from_a_name(fault, formula):
                self._report(str(fault), step.name, mistake)
        return not faults

    def _faults(self, formula: str, step: Step) -> Iterator[FormulaError]:
        """Every unknown name, up to the first fault of another sort."""
        known, columns = set(self._builder.places), self._builder.scheme.columns
        while True:
            try:
                compile_step(formula, step, known, columns)
                return
            except FormulaError as error:
                yield error
                if not error.unknown:
                    return
                known.add(error.unknown)

    def _follows_from_a_name(self, fault: FormulaError, formula: str) -> bool:
        lost = self._errors.lost_names
        refused = (name for name in lost if keyword.iskeyword(name) or not name.isidentifier())
        return fault.unknown in lost or any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", formula) for name in refused)

    def _report(self, cause: str, step: str, mistake: str = "") -> None:
        shared = shared_mistakes().get(mistake)
        if shared and shared.answer:
            cause += f" (the shared mistake's formula is {shared.answer}; give your own)"
        where = self._builder.place(step, mistake)
        with self._errors.at(where):
            raise self._source.error(where, cause)


def _with_stand_ins(scheme: Scheme, parts: set[str]) -> Scheme:
    steps = (
        replace(step, formula=NO_VALUE, kind=None) if part_of(step.name) in parts else step for step in scheme.steps
    )
    return replace(scheme, steps=tuple(steps))
