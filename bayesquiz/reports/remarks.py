"""What a student is told about their work, whatever the format."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from bayesquiz.exercises.document.tree import Passage
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.sets.answer_key import key_of
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.messages import some_of
from bayesquiz.grader.decisions.model import LONGEST_CELL
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.formulas.shown_values import as_text, result_text, show_value
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.marking.one_exercise import Mark
from bayesquiz.grader.marking.rulings import Ruling
from bayesquiz.grader.marking.whole_class import MarkedClass, Result, Work
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.results.rows import score_text

T = TypeVar("T")

VERDICTS = {
    "right": "Right",
    "carried": "Follows from your earlier answers",
    "coarse": "Rounded too much",
    "mistake": "Not right",
    "wrong": "Not right",
    "blank": "No answer",
    "review": "Waiting for a marker",
}
UNAVAILABLE = "This could not be written out for your numbers. Ask your teacher for it."

_NO_RULING = Ruling()


class Fault(NamedTuple):
    """Prose that failed for one sheet's numbers."""

    sheet: str
    cause: str


class Remark(NamedTuple):
    """About one blank. The grader's own notes are for the teacher, and are never here."""

    typed: str
    verdict: str
    tone: str
    """good, partly, bad or quiet."""
    points: str
    key: str = ""
    """Given unless they had it."""
    read_as: str = ""
    advice: Passage | None = None
    """The likely mistake, or the model answer."""
    is_model: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    """One exercise. A question or solution is None if its prose fails for these numbers."""

    sheet: str
    title: str
    score: str
    question: Passage | None
    remarks: dict[str, Remark]
    solution: Passage | None
    by_hand: bool


def key_text(exercise: Exercise, variant: Variant, blank: Blank) -> str:
    """`9/14 ≈ 0.643`, an option, or a model answer."""
    if blank.kind == "text" or blank.name in variant.options:
        return key_of(exercise, variant, blank)[0]
    key = variant.values[blank.name]
    if blank.kind == "exact" and not isinstance(key, float):
        return as_text(show_value(key))
    return result_text(key, exercise.scheme.digits)


class RemarkWriter:
    def __init__(self, problem_set: ProblemSet, marked: MarkedClass) -> None:
        self._problem_set, self._marked = problem_set, marked
        self.faults: list[Fault] = []

    def sections(self, result: Result) -> Iterator[Section]:
        for at, work in enumerate(result.work):
            yield self._section(at, work, result)

    def attempt(self, sheet: str, words: Callable[..., T], *arguments: object) -> T | None:
        """Prose that fails for one student's numbers must not stop the class."""
        try:
            return words(*arguments)
        except UNDEFINED as error:
            self.faults.append(Fault(sheet, str(error)))
            return None

    def notices(self) -> Iterator[Notice]:
        sheets = defaultdict(list)
        for sheet, cause in dict.fromkeys(self.faults):
            sheets[cause].append(sheet)
        for fault, owners in sheets.items():
            lack = f"Some text is missing from the feedback for {some_of(owners)}: {fault}."
            yield Notice("feedback", f"{lack} Mend it, and make the set again with its numbers kept.")

    def _section(self, at: int, work: Work, result: Result) -> Section:
        exercise, owner = self._problem_set.exercises[at], work.sheet.owner
        variant = Variant.restored(exercise.graph, work.sheet.variants[at])
        remarks = {
            mark.blank.label: self._remark(mark, result.rulings.get(mark.blank.label), exercise, variant, work)
            for mark in work.marks
        }
        return Section(
            owner,
            f"{at + 1}. {exercise.title}",
            f"{score_text(work.score)} of {score_text(self._marked.worths[at])}",
            self.attempt(owner, exercise.wording.question, variant),
            remarks,
            self.attempt(owner, exercise.wording.solution, variant),
            work.by_hand,
        )

    def _remark(self, mark: Mark, ruling: Ruling | None, exercise: Exercise, variant: Variant, work: Work) -> Remark:
        blank, verdict, owner = mark.blank, mark.verdict, work.sheet.owner
        typed, points = mark.typed[:LONGEST_CELL], f"{score_text(mark.points)} of {score_text(blank.points)}"
        ruling = ruling or _NO_RULING
        if (why := self._marked.cancelled_blanks.get(blank.label)) is not None:
            return Remark(typed, "Dropped for the whole class", "quiet", "", note=why)
        if work.by_hand:
            said = VERDICTS[verdict] if verdict == "review" else "Marked by hand"
            return Remark("", said, "quiet", "", note=ruling.note)
        if verdict == "right" and ruling is _NO_RULING and not mark.note:
            return Remark(typed, "Right", "good", points)
        if verdict == "review":
            return Remark(typed, VERDICTS[verdict], "quiet", "", note=ruling.note)
        tone = "good" if mark.points == blank.points and verdict in ("right", "carried") else "bad"
        tone = "partly" if tone == "bad" and mark.points else tone
        said = "Partly right" if tone == "partly" and verdict in ("wrong", "mistake") else VERDICTS[verdict]
        read_as = (ruling.read_as.typed or "no answer") if ruling.read_as else ""
        if blank.kind == "text":
            model = self.attempt(owner, exercise.wording.model_answer, variant, blank)
            return Remark(typed, said, tone, points, "", read_as, model, True, ruling.note)
        advice = self.attempt(owner, exercise.wording.feedback, variant, blank, mark.mistake) if mark.mistake else None
        return Remark(typed, said, tone, points, key_text(exercise, variant, blank), read_as, advice, note=ruling.note)
