"""What a marker needs beside an entry: the question that this student was asked, and its key."""

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.marking.decided_exercise import Work
from bayesquiz.reports.remarks import RemarkWriter


class ReviewContext:
    def __init__(self, problem_set: ProblemSet, remark_writer: RemarkWriter) -> None:
        self._exercises, self._attempt = problem_set.exercises, remark_writer.attempt
        self._writer = TextWriter()
        self._asks: dict[str, t.Document] = {}

    def question_and_key(self, work: Work, at: int, blank: Blank) -> tuple[str, str]:
        """Either is empty if its prose fails for these numbers."""
        wording, owner = self._exercises[at].wording, work.sheet.owner
        key = self._attempt(owner, wording.key, work.variant, blank)
        key_text = key.for_student if key else ""
        if not (question := self._attempt(owner, wording.question, work.variant)):
            return "", key_text
        if blank.label not in self._asks:
            self._asks[blank.label] = t.Document(next(part.ask for part in question.parts if blank in part.blanks))
        return self._writer.finished(t.Passage(self._asks[blank.label], question.values)), key_text
