"""One variant with everything filled in, for its author to read."""

from typing import Any, NamedTuple

from markupsafe import Markup

from bayesquiz.exercises.document.tree import Passage
from bayesquiz.exercises.draws.fairness import drawn_text
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.exercises.writers.layouts import layout
from bayesquiz.exercises.writers.messages import how_to_answer, worth
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.core.rounding import as_rational
from bayesquiz.grader.formulas.shown_values import UGLY, result_text
from bayesquiz.grader.keys.bands import mistake_spans
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.keys.variant import Variant


class Slip(NamedTuple):
    name: str
    answer: str
    feedback: Passage | None
    """None if an earlier cell of the column has shown it."""


class Key(NamedTuple):
    label: str
    name: str
    answer: str
    """Empty for a written answer, which has a model instead."""
    model: Passage | None
    mistakes: list[Slip]


class Worked:
    def __init__(self, exercise: Exercise, variant: Variant) -> None:
        self.exercise = exercise
        self.variant = variant
        self.values = drawn_text(exercise, variant.values)
        self.question = exercise.wording.question(variant, hints=True)
        self._explained: set[tuple[str, str]] = set()
        self.keys = [self._key(blank) for blank in exercise.scheme.blanks]
        self.solution = exercise.wording.solution(variant) if exercise.template.spec.solution else None

    def text(self) -> str:
        write, exercise = TextWriter().finished, self.exercise
        lines = [f"{exercise.title} [{worth(exercise.scheme.blanks)}]", f"with: {self.values}", ""]
        lines += [write(self.question), "", "Keys and named mistakes", ""]
        for key in self.keys:
            lines.append(f"{key.label}. {key.name}: {write(key.model) if key.model else key.answer}")
            for name, answer, feedback in key.mistakes:
                lines.append(f"    {name}: {answer}" + (f". {write(feedback)}" if feedback else ""))
        if self.solution:
            lines += ["", "Solution", "", write(self.solution)]
        return "\n".join(lines)

    def page(self) -> str:
        writer, scheme = HtmlWriter(), self.exercise.scheme
        return layout("worked.html").render(
            title=self.exercise.title,
            worth=worth(scheme.blanks),
            how_to_answer=how_to_answer(scheme.digits),
            worked=self,
            write=lambda passage: Markup(writer.write(passage)),
        )

    def _key(self, blank: Blank) -> Key:
        variant, wording = self.variant, self.exercise.wording
        name = blank.name
        if name != blank.part:
            rows = self.exercise.scheme.columns[blank.part]
            name = f"{blank.part}, {rows[(self.exercise.graph.steps[name].row or (0,))[0]]}"
        if blank.kind == "text":
            return Key(blank.label, name, "", wording.model_answer(variant, blank), [])
        key = variant.values[blank.name]
        slips = [
            Slip(mistake.name, self._answer(blank, span.value), self._feedback(blank, mistake.name))
            for mistake, span in mistake_spans(self.exercise.graph.nodes[blank.name], variant.key)
            if span.value != as_rational(key)
        ]
        return Key(blank.label, name, self._answer(blank, key), None, slips)

    def _feedback(self, blank: Blank, mistake: str) -> Passage | None:
        if (blank.part, mistake) in self._explained:
            return None
        self._explained.add((blank.part, mistake))
        return self.exercise.wording.feedback(self.variant, blank, mistake)

    def _answer(self, blank: Blank, value: Any) -> str:
        if option := self.variant.offered(blank.name, value):
            return option
        if isinstance(value, str):
            return value
        if isinstance(self.variant.values[blank.name], float) and as_rational(value).denominator > UGLY:
            value = float(value)
        return result_text(value, self.exercise.scheme.digits)
