"""What a marker needs beside an entry: the question that this student was asked, and its key."""

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.record import Sheet
from bayesquiz.reports.remarks import RemarkWriter, key_text


class Describer:
    def __init__(self, problem_set: ProblemSet, remark_writer: RemarkWriter) -> None:
        self._problem_set, self._attempt = problem_set, remark_writer.attempt
        self._writer = TextWriter()
        self._asks: dict[str, t.Document] = {}

    def __call__(self, sheet: Sheet, at: int, blank: Blank) -> tuple[str, str]:
        exercise = self._problem_set.exercises[at]
        variant = Variant.restored(exercise.graph, sheet.variants[at])
        key = self._attempt(sheet.owner, key_text, exercise, variant, blank) or ""
        if not (question := self._attempt(sheet.owner, exercise.wording.question, variant)):
            return "", key
        if blank.label not in self._asks:
            parts = (node for node in question.document.children if isinstance(node, t.Part))
            self._asks[blank.label] = t.Document(next(part.ask for part in parts if blank in part.blanks))
        return self._writer.finished(t.Passage(self._asks[blank.label], question.values)), key
