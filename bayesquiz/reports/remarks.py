"""What a student is told about their work, whatever the format."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bayesquiz.exercises.document.tree import Passage
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.wording import Wording
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.messages import some_of
from bayesquiz.grader.decisions.model import LONGEST_CELL
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.marking.decided_exercise import Work
from bayesquiz.grader.marking.marked_class import MarkedClass, Result
from bayesquiz.grader.marking.one_exercise import Mark
from bayesquiz.grader.marking.rulings import Ruling
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.results.rows import score_text
from bayesquiz.reports.mistakes import explanation
from bayesquiz.reports.own_sketches import with_own_sketches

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

    sheet_owner: str
    cause: str


class Remark(Struct, frozen=True):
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
    unmet: str = ""
    """The condition that the answer failed."""
    picture: str = ""
    """The address of a picture of their handwriting."""


class Section(Struct, frozen=True):
    """One exercise. A question or solution is None if its prose fails for these numbers."""

    sheet_owner: str
    title: str
    score: str
    question: Passage | None
    remarks: dict[str, Remark]
    solution: Passage | None
    by_hand: bool


class RemarkWriter:
    """Turns marks into what students are told, and keeps note of any prose that failed for a sheet's numbers."""

    def __init__(self, problem_set: ProblemSet, marked: MarkedClass) -> None:
        self._problem_set, self._marked = problem_set, marked
        self.faults: list[Fault] = []

    def sections(self, result: Result) -> Iterator[Section]:
        for at, work in result.work.items():
            yield self._section(at, work, result)

    def attempt(self, sheet_owner: str, words: Callable[..., T], *arguments: object) -> T | None:
        """Prose that fails for one student's numbers must not stop the class."""
        try:
            return words(*arguments)
        except UNDEFINED as error:
            self.faults.append(Fault(sheet_owner, str(error)))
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
        remarks = {}
        for mark in work.marks:
            label = mark.blank.label
            ruling, is_scanned = result.rulings.get(label, _NO_RULING), bool(result.entry(label).scan)
            remarks[label] = self._remark(mark, ruling, exercise, work, is_scanned=is_scanned)
        return Section(
            owner,
            f"{at + 1}. {exercise.title}",
            f"{score_text(work.score)} of {score_text(self._marked.worths[at])}",
            self.attempt(owner, _question, exercise.wording, work),
            remarks,
            self.attempt(owner, exercise.wording.solution, work.variant),
            work.by_hand,
        )

    def _remark(self, mark: Mark, ruling: Ruling, exercise: Exercise, work: Work, *, is_scanned: bool) -> Remark:
        typed = mark.typed[:LONGEST_CELL]
        if is_scanned and not ruling.read_as and (mark.verdict == "review" or ruling.points is not None):
            # Nobody has confirmed the machine's reading.
            typed = ""
        if (why := self._marked.cancelled_blanks.get(mark.blank.label)) is not None:
            return Remark(typed, "Dropped for the whole class", "quiet", "", note=why)
        if mark.verdict == "review":
            return Remark("" if work.by_hand else typed, VERDICTS["review"], "quiet", "", note=ruling.note)
        if work.by_hand:
            return Remark("", "Marked by hand", "quiet", "", note=ruling.note)
        points = f"{score_text(mark.points)} of {score_text(mark.blank.points)}"
        remark = Remark(typed, *_verdict_and_tone(mark), points, note=ruling.note)
        if mark.verdict == "right" and ruling is _NO_RULING and not mark.note:
            return remark
        if ruling.read_as and not is_scanned:
            remark = replace(remark, read_as=ruling.read_as.typed or "no answer")
        return self._with_key(remark, mark, exercise.wording, work)

    def _with_key(self, remark: Remark, mark: Mark, wording: Wording, work: Work) -> Remark:
        blank, variant, owner = mark.blank, work.variant, work.sheet.owner
        if blank.kind.box is Box.WRITING:
            return replace(remark, advice=self.attempt(owner, wording.model_answer, variant, blank), is_model=True)
        advice = self.attempt(owner, explanation, wording, variant, mark) if mark.mistakes else None
        key = (wording.key(variant, blank) if mark.key is None else variant.printed(blank, mark.key)).for_student
        return replace(remark, key=_as_example(key, mark, work), advice=advice, unmet=mark.unmet)


def _as_example(key: str, mark: Mark, work: Work) -> str:
    """A key that is only an example, or is worked from one because the student's own choice failed, says so."""
    graph, name = work.variant.graph, mark.blank.name
    if graph.nodes[name].condition:
        return f"for example, {key}"
    behind = graph.upstream([name]) & graph.open_blanks if name in graph.open_blanks else ()
    failed = [
        each.blank.label
        for each in work.marks
        if each.blank.name in behind and graph.nodes[each.blank.name].condition
        if each.verdict not in ("right", "carried")
    ]
    return f"for the example in {' and '.join(failed)}, {key}" if failed else key


def _question(wording: Wording, work: Work) -> Passage:
    return with_own_sketches(wording.question(work.variant), work.variant, work.marks)


def _verdict_and_tone(mark: Mark) -> tuple[str, str]:
    if mark.points == mark.blank.points and mark.verdict in ("right", "carried"):
        return VERDICTS[mark.verdict], "good"
    if not mark.points:
        return VERDICTS[mark.verdict], "bad"
    return "Partly right" if mark.verdict in ("wrong", "mistake") else VERDICTS[mark.verdict], "partly"
