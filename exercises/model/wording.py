"""An exercise's words: its question as one tree, its hints, feedback and worked solution."""

from collections.abc import Iterable

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.document.tree import Document, Passage
from bayesquiz.exercises.loading.bank import Template
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.model.prose_pieces import ProsePieces
from bayesquiz.exercises.model.question import Question
from bayesquiz.exercises.model.scheme_builder import SchemeBuilder
from bayesquiz.exercises.model.spec_contents import mistakes_of
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.core.rounding import decimal_text
from bayesquiz.grader.formulas.shown_values import show_value
from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box, Key

_EITHER = t.Document(
    (
        t.Paragraph((t.Text("More than one mistake gives this answer. Perhaps:"),)),
        t.Nested(0),
        t.Paragraph((t.Text("Or perhaps:"),)),
        t.Nested(1),
    )
)
_OR = t.Document(_EITHER.children[1:])
_ADVICE = Document((t.Paragraph((t.Value(0),)),))


class Wording:
    """All of an exercise's prose, parsed once. Each method gives a piece of it with one student's numbers."""

    def __init__(
        self, template: Template, builder: SchemeBuilder, graph: Graph, choices: frozenset[str], errors: LoadErrors
    ) -> None:
        self._plain = TextWriter()
        self.pieces = pieces = ProsePieces(template, graph, errors)
        """All the prose, for checking it."""
        self.solution = pieces.add(template.spec.solution, ("solution",))
        self._feedback = {
            (part, name): pieces.add(mistake.feedback, (*where, "mistakes", name, "feedback"))
            for part, (scored, where) in builder.scored.items()
            for name, mistake in mistakes_of(scored).items()
        }
        self._question = Question(template, graph, pieces, errors, left_out=builder.left_out, choices=choices)

    def question(self, variant: Variant, *, hints: bool = False) -> Passage:
        return self._question.passage(variant, hints=hints)

    def feedback(self, variant: Variant, blank: Blank, mistake: str) -> Passage | None:
        """What to tell a student who made this mistake; None if only an earlier version of the template knew it."""
        words = self._feedback.get((blank.part, mistake))
        if not words and (advice := blank.kind.advice.get(mistake)):
            return Passage(_ADVICE, (show_value(advice),))
        return words(variant) if words else None

    def explanation(self, variant: Variant, blank: Blank, mistakes: Iterable[str]) -> Passage | None:
        """The feedback for an answer that any of these mistakes would give."""
        told: list[Passage] = []
        for name in mistakes:
            if (passage := self.feedback(variant, blank, name)) and passage not in told:
                told.append(passage)
        while len(told) > 1:
            told[-2:] = [Passage(_EITHER if len(told) == 2 else _OR, tuple(told[-2:]))]
        return told[0] if told else None

    def model_answer(self, variant: Variant, blank: Blank) -> Passage:
        return self._question.model_answers[blank.name](variant)

    def key(self, variant: Variant, blank: Blank) -> Key:
        """The blank's key in words. Every table, page and PDF prints this."""
        if blank.kind.box is Box.WRITING:
            return variant.printed(blank, self._plain.finished(self.model_answer(variant, blank)))
        key = variant.printed(blank, variant.values[blank.name])
        by_eye = _with_allowance(key.by_eye, variant, blank)
        return key if by_eye is key.by_eye else key._replace(by_eye=by_eye)

    def option_texts(self, variant: Variant, name: str) -> dict[str, str]:
        return {option: self._plain.finished(words(variant)) for option, words in self._question.options[name].items()}


def _with_allowance(key: str, variant: Variant, blank: Blank) -> str:
    """Someone who marks on paper must know when other answers than the key are right."""
    graph = variant.graph
    if blank.name in graph.open_blanks:
        return f"any that fits, such as {key}" if graph.nodes[blank.name].condition else f"for that example, {key}"
    if blank.kind.margin and blank.name not in variant.options:
        return f"{key}, give or take {decimal_text(variant.key.margin(graph.nodes[blank.name], {}), 2)}"
    return key
