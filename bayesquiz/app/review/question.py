"""A student's exercise, typeset, with their entries, marks and keys in place of its boxes."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from flask import get_template_attribute, url_for
from markupsafe import Markup

from bayesquiz.commands.reviewing.choices import VERDICTS
from bayesquiz.commands.reviewing.piles import Placed, entry_id
from bayesquiz.commands.reviewing.review import Review
from bayesquiz.exercises.document import tree as t
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.marking.marked_class import Result
from bayesquiz.grader.record import Sheet
from bayesquiz.reports.marked_question import MarkedHtml
from bayesquiz.reports.own_sketches import with_own_sketches

_UNAVAILABLE = Markup('<p class="notice warn">This cannot be written out for these numbers. Check its template.</p>')


class ShownMark(NamedTuple):
    """What stands in place of one box."""

    student: str
    mark: Mark
    verdict: str
    key: str
    read_as: str
    note: str
    id: str
    link: str
    is_written: bool


class _WithEntries(MarkedHtml):
    shown: Mapping[str, str] = {}

    def blank(self, node: t.Blank) -> str:
        label = node.blank.label
        before = f'<span class="cell">{label}</span>' if node.cell else ""
        options = "" if node.options is None else self.filled(node.options, self._listed)
        return f'<div class="marked">{before}{options}{self.later(lambda _: self.shown.get(label, ""))}</div>'

    def comments(self, labels: Sequence[str]) -> str:
        return ""


def item_link(review: Review, student: str, label: str) -> str:
    """To where one student's mark is changed."""
    screen = "written.answer" if label in review.marker.piles.facts.written else "review.item"
    return url_for(screen, item_id=entry_id(student, label), alone=1)


class Typesetter:
    """Writes the parts of students' exercises for one page."""

    def __init__(self, review: Review) -> None:
        self._review, self._writer = review, _WithEntries()
        self._exercises = review.marker.piles.facts.problem_set.exercises
        self._attempt = review.marker.piles.marking.remark_writer.attempt

    def title(self, at: int) -> str:
        return f"{at + 1}. {self._exercises[at].title}"

    def exercise(self, result: Result, at: int, *, current: str = "", links: bool = False) -> Markup:
        """`current` is the label to pick out. With `links`, each mark leads to where it is changed."""
        work, write = result.work[at], get_template_attribute("review/entry.html", "marked")
        marks = (Placed(result, at, work, mark) for mark in work.marks)
        self._writer.shown = {
            each.mark.blank.label: str(write(self._shown(each, links=links), each.mark.blank.label == current))
            for each in marks
        }
        question = self._exercises[at].wording.question
        return self._written(result, lambda: with_own_sketches(question(work.variant), work.variant, work.marks))

    def with_boxes(self, sheet: Sheet, at: int, box: Callable[[Blank, str], str]) -> Markup:
        """An exercise that has no marks yet. `box` writes what stands in place of a blank, given its key."""
        exercise, variant = self._exercises[at], self._review.marker.piles.facts.problem_set.variant(sheet, at)
        self._writer.shown = {
            blank.label: box(blank, self._key(sheet, at, variant, blank)) for blank in exercise.scheme.blanks
        }
        html = self._attempt(sheet.owner, lambda: self._writer.write(exercise.wording.question(variant)))
        return Markup("".join(self._writer.shown.values()) if html is None else html)

    def ask(self, placed: Placed) -> Markup:
        """The one part that this entry answers."""

        def words() -> t.Passage:
            question = self._exercises[placed.at].wording.question(placed.work.variant)
            part = next(part for part in question.parts if placed.mark.blank in part.blanks)
            return t.Passage(t.Document(part.ask), question.values)

        return self._written(placed.result, words)

    def model_answer(self, placed: Placed) -> Markup:
        wording = self._exercises[placed.at].wording
        return self._written(placed.result, lambda: wording.model_answer(placed.work.variant, placed.mark.blank))

    def key(self, placed: Placed) -> str:
        """Empty for a written answer, and for a whole exercise."""
        _, at, work, mark = placed
        if mark.blank.kind.box is Box.WRITING:
            return ""
        if mark.key is not None:
            return work.variant.printed(mark.blank, mark.key).for_student
        return self._key(work.sheet, at, work.variant, mark.blank)

    def _key(self, sheet: Sheet, at: int, variant: Variant, blank: Blank) -> str:
        key = self._attempt(sheet.owner, self._exercises[at].wording.key, variant, blank)
        if not key:
            return ""
        return key.by_eye if blank.name in variant.graph.open_blanks else key.for_student

    def _shown(self, placed: Placed, *, links: bool) -> ShownMark:
        student, mark = placed.result.student.id, placed.mark
        ruling = placed.result.rulings.get(mark.blank.label)
        read_as = (ruling.read_as.typed or "no answer") if ruling and ruling.read_as else ""
        link = item_link(self._review, student, mark.blank.label) if links else ""
        verdict = f"mistake: {mark.mistake.replace('_', ' ')}" if mark.verdict == "mistake" else VERDICTS[mark.verdict]
        if mark.blank.label in self._review.marker.piles.marking.marked.cancelled_blanks:
            verdict = "dropped"
        elif mark.verdict == "wrong" and mark.points:
            verdict = "partly right"
        return ShownMark(
            student,
            mark,
            verdict,
            key=self.key(placed),
            read_as=read_as,
            note=ruling.note if ruling else "",
            id=entry_id(student, mark.blank.label),
            link=link,
            is_written=mark.blank.kind.box is Box.WRITING,
        )

    def _written(self, result: Result, words: Callable[[], t.Passage]) -> Markup:
        html = self._attempt(result.student.id, lambda: self._writer.write(words()))
        return _UNAVAILABLE if html is None else Markup(html)
