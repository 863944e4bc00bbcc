"""One variant with everything filled in, for its author to read."""

from typing import NamedTuple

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
from bayesquiz.grader.kinds import Answer, Box


class Slip(NamedTuple):
    name: str
    answer: str
    feedback: Passage | None
    """None if an earlier cell of the column has shown it."""


class WorkedBlank(NamedTuple):
    label: str
    name: str
    answer: str
    """Empty for a written answer, which has a model instead."""
    model: Passage | None
    mistakes: list[Slip]


class Worked:
    """One variant with its keys, named mistakes and solution, as text or as a page."""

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

    def _key(self, blank: Blank) -> WorkedBlank:
        variant, wording = self.variant, self.exercise.wording
        name = blank.name
        if name != blank.part:
            rows = self.exercise.scheme.columns[blank.part]
            name = f"{blank.part}, {rows[(self.exercise.graph.steps[name].row or (0,))[0]]}"
        if blank.kind.box is Box.WRITING:
            return WorkedBlank(blank.label, name, "", wording.model_answer(variant, blank), [])
        key = variant.values[blank.name]
        slips = [
            Slip(mistake.name, self._answer(blank, span.value), self._feedback(blank, mistake.name))
            for mistake, span in mistake_spans(self.exercise.graph.nodes[blank.name], variant.key)
            if span.value != as_rational(key)
        ]
        return WorkedBlank(blank.label, name, wording.key(variant, blank).for_student, None, slips)

    def _feedback(self, blank: Blank, mistake: str) -> Passage | None:
        if (blank.part, mistake) in self._explained:
            return None
        self._explained.add((blank.part, mistake))
        return self.exercise.wording.feedback(self.variant, blank, mistake)

    def _answer(self, blank: Blank, value: Answer) -> str:
        """A mistake's value, which may be none of the options."""
        is_chosen = self.variant.answered_as(blank).has_options
        if is_chosen and blank.name in self.variant.options and (option := self.variant.printed(blank, value).exact):
            return option
        if not blank.kind.is_scalar:
            return self.variant.printed(blank, value).for_student
        if isinstance(value, str):
            return value
        is_irrational = isinstance(self.variant.values[blank.name], float) and value.denominator > UGLY
        return result_text(float(value) if is_irrational else value, self.exercise.scheme.digits)
