"""An exercise: a template as one quiz uses it, compiled once for the whole class."""

import re
from typing import Any

import msgspec

from bayesquiz.exercises.loading.bank import Template
from bayesquiz.exercises.loading.fields import ExerciseSpec, TemplateSpec
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import Source, Where
from bayesquiz.exercises.model.compiling import Compilation
from bayesquiz.exercises.model.listed_rows import with_rows_listed
from bayesquiz.exercises.model.scheme_builder import SchemeBuilder
from bayesquiz.exercises.model.spec_contents import by_name
from bayesquiz.exercises.model.titles import plain_title
from bayesquiz.exercises.model.trial import Trial
from bayesquiz.exercises.model.wording import Wording
from bayesquiz.exercises.model.written_values import constant
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.record import StoredExercise

DEFAULT_DIGITS = 3


class Exercise:
    """A template with a quiz's pins, parts and points applied: its scheme, its compiled formulas and its wording."""

    def __init__(
        self,
        template: Template,
        use: ExerciseSpec,
        used_at: Source,
        position: int = 1,
        digits: int = DEFAULT_DIGITS,
        *,
        try_out: bool = True,
    ) -> None:
        """Raises every error at once. `try_out` adds those that show only with numbers put in, if there are several.

        A single one of those is left to whoever draws, who can say with which values it arose.
        """
        errors = template.errors.copy() if template.errors else LoadErrors()
        self.template = template = with_rows_listed(template, use, errors)
        self.use = use
        self.used_at = used_at
        self.position = position
        self.written_title = use.title or template.spec.title
        self.title = plain_title(self.written_title)
        self.is_known_sound = template.is_bundled and not use.pinned
        """The bank's templates are tried before each release, but not with a teacher's own numbers."""
        self.failures: list[InputError] = []
        """What trying it out has found."""
        with errors.gathering():
            self.builder = SchemeBuilder(template, use, used_at, position, use.digits or digits, errors)
            self.scheme = self.builder.scheme
            self.graph = Compilation(self.builder, template.source, errors).graph
            self.pinned = self._pins(errors)
            self.choices = self._choices(errors)
            """The numeric parts that are offered as choices."""
            self.wording = Wording(template, self.builder, self.graph, self.choices, errors)
            if errors.found or (try_out and not self.is_known_sound):
                self.failures = self.tried_out()
        errors.raise_any(also=self.failures)

    def tried_out(self) -> list[InputError]:
        """The errors of formulas and prose that fail whatever the numbers."""
        return list(Trial(self.graph, self.builder, self.template.source, self.pinned).errors(self.wording))

    @classmethod
    def alone(cls, template: Template, **use: Any) -> "Exercise":
        """A template outside any quiz; the keywords are those of a quiz's entry."""
        return cls(template, ExerciseSpec(template=template.name, **use), Source(template.source.file), try_out=False)

    @classmethod
    def restored(cls, stored: StoredExercise, position: int) -> "Exercise":
        """The exercise as the record has it, whatever has become of its file."""
        source = Source(f"exercise {position} ({stored.name})")
        template = Template(stored.name, msgspec.convert(stored.template, TemplateSpec), source)
        use = msgspec.convert(stored.use, ExerciseSpec)
        return cls(template, use, source, position, stored.scheme.digits, try_out=False)

    def stored(self) -> StoredExercise:
        return StoredExercise(
            self.template.name, msgspec.to_builtins(self.template.spec), msgspec.to_builtins(self.use), self.scheme
        )

    def place(self, step: str, mistake: str = "") -> Where:
        """Where the template has this step's formula, or that of one of its mistakes."""
        return self.builder.place(step, mistake)

    def shuffles(self, name: str) -> bool:
        """Options such as "Urn A" and "Urn B" stay in order, or their letters would be confused with the list's."""
        part = self.template.spec.parts[name]
        if part.shuffle is not None:
            return part.shuffle
        return not all(
            re.search(rf"\b{letter}\b\W*$", getattr(text, "text", text))
            for letter, text in zip("AB", by_name(part.options).values(), strict=False)
        )

    def _pins(self, errors: LoadErrors) -> dict[str, Any]:
        pinned = {}
        for name, written in self.use.pinned.items():
            with errors.at(("draw", name)):
                pinned[name] = self._pin(name, written)
        return pinned

    def _choices(self, errors: LoadErrors) -> frozenset[str]:
        choices = set()
        for at, name in enumerate(self.use.choices):
            with errors.at(("parts", name)):
                choices.add(self._choice(at, name))
        return frozenset(choices)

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
            if blank.name not in self.graph.open_blanks
        ]
        if name not in suitable:
            cause = f"{name!r} is not a numeric part with named mistakes{did_you_mean(name, suitable)}"
            raise self.used_at.error(("choices", at), cause)
        return name


def blanks_of(template: Template) -> tuple[Blank, ...]:
    """For a list of templates. Only a teacher's own is compiled, to raise its errors."""
    if not template.is_bundled:
        return Exercise.alone(template).scheme.blanks
    use, errors = ExerciseSpec(template=template.name), LoadErrors()
    listed = with_rows_listed(template, use, errors)
    return SchemeBuilder(listed, use, template.source, 1, DEFAULT_DIGITS, errors).scheme.blanks
