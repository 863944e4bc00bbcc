"""An exercise: a template as one quiz uses it, compiled once for the whole class."""

import re
from typing import Any

import msgspec

from bayesquiz.exercises.loading.bank import Template, shared_mistakes
from bayesquiz.exercises.loading.fields import ExerciseSpec, TemplateSpec
from bayesquiz.exercises.loading.located_yaml import Source, Where
from bayesquiz.exercises.model.scheme_builder import SchemeBuilder, by_name, constant
from bayesquiz.exercises.model.wording import Wording
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import did_you_mean
from bayesquiz.grader.keys.graph import Graph, SchemeError
from bayesquiz.grader.keys.scheme import part_of
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.record import StoredExercise

DEFAULT_DIGITS = 3


class Exercise:
    """A template with a quiz's pins, parts and points applied: its scheme, its compiled formulas and its wording."""

    def __init__(
        self, template: Template, use: ExerciseSpec, used_at: Source, position: int = 1, digits: int = DEFAULT_DIGITS
    ) -> None:
        self.template = template
        self.use = use
        self.used_at = used_at
        self.position = position
        self.title = use.title or template.spec.title
        self.builder = SchemeBuilder(template, use, used_at, position, use.digits or digits)
        self.scheme = self.builder.scheme
        try:
            self.graph = Graph(self.scheme)
        except SchemeError as error:
            shared = shared_mistakes().get(error.mistake)
            remedy = (
                f" (the shared mistake's formula is {shared.answer}; give your own)" if shared and shared.answer else ""
            )
            raise template.source.error(self.place(error.step, error.mistake), f"{error}{remedy}") from None
        self.pinned = {name: self._pin(name, value) for name, value in use.pinned.items()}
        self.choices = frozenset(self._choice(at, name) for at, name in enumerate(use.choices))
        """The numeric parts that are offered as choices."""
        self.wording = Wording(template, self.builder, self.graph, self.choices)

    @classmethod
    def alone(cls, template: Template, **use: Any) -> "Exercise":
        """A template outside any quiz; the keywords are those of a quiz's entry."""
        return cls(template, ExerciseSpec(template=template.name, **use), Source(template.source.file))

    @classmethod
    def restored(cls, stored: StoredExercise, position: int) -> "Exercise":
        """The exercise as the record has it, whatever has become of its file."""
        source = Source(f"exercise {position} ({stored.name})")
        template = Template(stored.name, msgspec.convert(stored.template, TemplateSpec), source)
        return cls(template, msgspec.convert(stored.use, ExerciseSpec), source, position, stored.scheme.digits)

    def stored(self) -> StoredExercise:
        return StoredExercise(
            self.template.name, msgspec.to_builtins(self.template.spec), msgspec.to_builtins(self.use), self.scheme
        )

    def place(self, step: str, mistake: str = "") -> Where:
        """Where the template has this step's formula, or that of one of its mistakes."""
        if not mistake:
            return self.builder.places[step]
        return (*self.builder.scored[part_of(step)][1], "mistakes", mistake, "answer")

    def shuffles(self, name: str) -> bool:
        """Options such as "Urn A" and "Urn B" stay in order, or their letters would be confused with the list's."""
        part = self.template.spec.parts[name]
        if part.shuffle is not None:
            return part.shuffle
        return not all(
            re.search(rf"\b{letter}\b\W*$", getattr(text, "text", text))
            for letter, text in zip("AB", by_name(part.options).values(), strict=False)
        )

    def _pin(self, name: str, written: Any) -> Any:
        where = ("with", name)
        if name not in self.graph.draws:
            raise self.used_at.error(
                where, f"{self.template.name} draws no {name!r}{did_you_mean(name, self.graph.draws)}"
            )
        if stories := self.graph.stories.get(name):
            if str(written) not in stories:
                raise self.used_at.error(where, f"there is no story {written!r}{did_you_mean(str(written), stories)}")
            return stories[written]
        if written == "":
            raise self.used_at.error(where, "it has no value; give one, and write decimals with a point")
        value = constant(written, self.used_at, where)
        if not isinstance(value, Q) and self.graph.formulas[name].outermost_call == "integer":
            raise self.used_at.error(where, f"{written!r} is not a number; write it like 3, 0.6 or 3/5")
        return value

    def _choice(self, at: int, name: str) -> str:
        suitable = [
            blank.name
            for blank in self.scheme.blanks
            if blank.name in self.template.spec.parts and blank.kind.box is Box.LINE and blank.mistakes
        ]
        if name not in suitable:
            cause = f"{name!r} is not a numeric part with named mistakes{did_you_mean(name, suitable)}"
            raise self.used_at.error(("choices", at), cause)
        return name
