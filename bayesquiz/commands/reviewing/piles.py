"""A class's entries as items for a marker, with those that are the same put together."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from bayesquiz.commands.marking import Marking
from bayesquiz.commands.reviewing.saved_rows import SavedRows, short_digest
from bayesquiz.commands.reviewing.views import Item, ItemKind
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.core.rational import standard_fraction
from bayesquiz.grader.decisions.model import LONGEST_CELL, Decision
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.files.memory import Memory
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.marking.decided_exercise import Work, points_available
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.marking.marked_class import Result
from bayesquiz.grader.marking.whole_class import SubmissionMarker
from bayesquiz.grader.submissions.model import points_label

_NUMBER = re.compile(r"\d[\d.,/%]*")


class Placed(NamedTuple):
    """One student's mark, with the work that it is part of."""

    result: Result
    at: int
    work: Work
    mark: Mark


def _to_review(result: Result) -> list[Placed]:
    return [Placed(result, at, work, mark) for at, work in result.work.items() for mark in result.to_review(work)]


@lru_cache(maxsize=50_000)
def entry_id(student: str, label: str) -> str:
    return f"{label.replace(' ', '')}-{short_digest(student, label)}"


def typed_cell(result: Result, label: str) -> str:
    """What a decision must have under `typed`, so that it lapses if the entry changes."""
    return result.entry(label).seen[:LONGEST_CELL]


def _writer(result: Result, label: str) -> str:
    """Handwriting is never grouped, since only a person knows what it says. Empty for anything typed."""
    return result.student.id if result.entry(label).scan else ""


class SetFacts:
    """What does not change when a decision is made, and so is worked out once for a set."""

    def __init__(self, problem_set: ProblemSet) -> None:
        self.problem_set, record = problem_set, problem_set.record
        self.worth = points_available(record)
        self.exercise_of = {blank.label: at for at, each in enumerate(record.exercises) for blank in each.scheme.blanks}
        self.exercise_of |= {points_label(at + 1): at for at in range(len(record.exercises))}
        self.written = {blank.label: blank for blank in record.blanks if blank.kind.box is Box.WRITING}
        self.trials = Memo()
        self._model_answers: dict[tuple[str, str], str] = {}

    def marker(self, marking: Marking) -> SubmissionMarker:
        """For trying what a decision would earn. What it works out is kept apart from the real marks."""
        cancelled, record = marking.marked.cancelled_blanks, self.problem_set.record
        return self.trials.recall("marker", cancelled, lambda: SubmissionMarker(record, cancelled, Memory()))

    def model_answer(self, placed: Placed, marking: Marking) -> str:
        owner, blank = placed.work.sheet.owner, placed.mark.blank
        if (owner, blank.label) not in self._model_answers:
            wording = self.problem_set.exercises[placed.at].wording
            key = marking.remark_writer.attempt(owner, wording.key, placed.work.variant, blank)
            self._model_answers[owner, blank.label] = key.exact if key else owner
        return self._model_answers[owner, blank.label]


class Piles:
    """The entries of one marking, as items."""

    def __init__(self, marking: Marking, facts: SetFacts) -> None:
        self.marking, self.facts = marking, facts
        self.rows = SavedRows(marking.marked, marking.decisions)
        self._written: dict[str, list[Item]] = {}

    def placed(self, student: str, label: str) -> Placed | None:
        """None if nothing of theirs is marked under that label."""
        result, at = self.rows.results[student], self.facts.exercise_of[label]
        work = result.work.get(at)
        mark = next((mark for mark in work.marks if mark.blank.label == label), None) if work else None
        return Placed(result, at, work, mark) if work and mark else None

    @cached_property
    def waiting(self) -> list[Item]:
        """Blank by blank, the largest groups first. Written answers are here only where markers disagree."""
        groups = defaultdict(list)
        for placed in self._waiting_marks():
            if (kind := self.kind(placed)) != "written":
                groups[self._sameness(placed, kind)].append(placed)
        order = {blank.label: at for at, blank in enumerate(self.facts.problem_set.record.blanks)}
        items = map(self._item, groups.values())
        return sorted(items, key=lambda item: (order.get(item.blank, len(order)), item.blank, -len(item.students)))

    def _waiting_marks(self) -> Iterator[Placed]:
        for result in self.marking.marked.scored:
            if result.status == "review":
                step = "to review", result.student.id
                yield from self.marking.memo.recall(step, result, partial(_to_review, result))

    def kind(self, placed: Placed) -> ItemKind:
        mark, label = placed.mark, placed.mark.blank.label
        ruling = placed.result.rulings.get(label)
        is_disputed = ruling and mark.verdict == "review" and mark.note in filter(None, (ruling.dispute, ruling.doubt))
        if is_disputed and (placed.result.student.id, label) not in self._lacking_comments:
            return "disagreement"
        if placed.work.by_hand:
            return "exercise"
        if label in self.facts.written:
            return "written"
        return "working" if mark.is_held else "entry"

    @cached_property
    def _lacking_comments(self) -> set[tuple[str, str]]:
        """These wait for one cause, which is mended at the comment."""
        lacking: list[Decision] = [each for each in self.marking.decisions.entries if each.problem]
        return {(who.id, each.label) for each in lacking if (who := self.rows.directory.find(each.student))}

    def _sameness(self, placed: Placed, kind: ItemKind) -> Hashable:
        """A letter means another option on another sheet, and working can be judged only as a whole."""
        result, _, work, mark = placed
        if kind in ("working", "exercise") or _writer(result, mark.blank.label):
            return result.student.id, mark.blank.label
        options = tuple(work.variant.options.get(mark.blank.name, ()))
        return (
            mark.blank.label,
            typed_cell(result, mark.blank.label),
            mark.note,
            options,
            self.version(result.student.id, mark.blank.label),
        )

    def version(self, student: str, label: str) -> str:
        result = self.rows.results.get(student)
        said = tuple(row.cells[3:] for row in self.rows.about((student, label)))
        return _version(typed_cell(result, label), (said, self.facts.worth[label])) if result else ""

    def written(self, label: str) -> list[Item]:
        """Marked or not, in an order that says nothing of whose they are, and that stays as work arrives."""
        if label not in self._written:
            alike = defaultdict(list)
            for placed in self.answers(self.facts.written[label]):
                alike[_words(typed_cell(placed.result, label)) + _writer(placed.result, label)].append(placed)
            groups = (group for words in sorted(alike, key=pile_order) for group in self._marked_alike(alike[words]))
            self._written[label] = list(map(self._item, groups))
        return self._written[label]

    def answers(self, blank: Blank) -> Iterator[Placed]:
        for result in () if blank.label in self.marking.marked.cancelled_blanks else self.marking.marked.scored:
            if (placed := self.placed(result.student.id, blank.label)) and placed.mark.verdict != "blank":
                yield placed

    def _marked_alike(self, same_words: list[Placed]) -> Iterable[list[Placed]]:
        """The same words can be right on one sheet and wrong on another, so the model answers must agree too.

        Those may differ in their numbers alone if the students' words have none.
        """
        if len(same_words) == 1:
            return [same_words]
        groups, has_numbers = defaultdict(list), _NUMBER.search(same_words[0].mark.typed)
        for placed in sorted(same_words, key=lambda each: entry_id(each.result.student.id, each.mark.blank.label)):
            model = self.facts.model_answer(placed, self.marking)
            version = self.version(placed.result.student.id, placed.mark.blank.label)
            groups[model if has_numbers else _without_numbers(model), placed.mark.note, version].append(placed)
        return groups.values()

    def _item(self, group: list[Placed]) -> Item:
        """A decision changes few of a pile's items."""
        topic = group[0].result.student.id, group[0].mark.blank.label
        inputs = group, self.rows.ever_about(topic)
        return self.marking.memo.recall(("item", topic), inputs, partial(self._new_item, group))

    def _new_item(self, group: list[Placed]) -> Item:
        mark, students = group[0].mark, tuple(each.result.student.id for each in group)
        label, waits = mark.blank.label, mark.verdict == "review"
        return Item(
            entry_id(students[0], label),
            self.kind(group[0]),
            label,
            typed=mark.typed[:LONGEST_CELL],
            students=students,
            waits=waits,
            version=self.version(students[0], label),
            cause=mark.note,
            points=None if waits else standard_fraction(mark.points),
            out_of=standard_fraction(mark.blank.points),
        )

    def item(self, item_id: str) -> Item:
        """The group that this entry is in, with its student first."""
        start = item_id.partition("-")[0]
        label = next((label for label in self.facts.worth if label.replace(" ", "") == start), "")
        student = next((each for each in self.rows.results if entry_id(each, label) == item_id), None)
        if not (label and student):
            raise InputError("There is no such entry in this set any more.")
        pile = self.written(label) if label in self.facts.written else self.waiting
        for item in pile:
            if item.blank == label and student in item.students:
                return item._replace(id=item_id, students=tuple(dict.fromkeys((student, *item.students))))
        return self.alone(student, label)

    def alone(self, student: str, label: str) -> Item:
        """One student's entry, or the points for one of their exercises, whether or not it waits."""
        if placed := self.placed(student, label):
            return self._item([placed])
        result, at = self.rows.results[student], self.facts.exercise_of[label]
        sheets = (sheet for sheet in self.facts.problem_set.record.sheets if sheet.owner == student)
        if label != points_label(at + 1) or not (at in result.work or any(at in sheet.dealt for sheet in sheets)):
            raise InputError(f"{student} has no mark under {label}. Give points for the whole exercise instead.")
        points = standard_fraction(result.work[at].score) if at in result.work else None
        out_of, version = standard_fraction(self.facts.worth[label]), self.version(student, label)
        return Item(entry_id(student, label), "exercise", label, "", (student,), False, version, "", points, out_of)


@lru_cache(maxsize=20_000)
def _version(typed: str, said: Hashable) -> str:
    return short_digest(_words(typed), said)


@lru_cache(maxsize=20_000)
def _words(typed: str) -> str:
    return " ".join(typed.casefold().split())


@lru_cache(maxsize=20_000)
def _without_numbers(text: str) -> str:
    return _NUMBER.sub("", text)


@lru_cache(maxsize=20_000)
def pile_order(words: str) -> int:
    return int(short_digest(words), 16)


def share_of(item: Item, shares: int) -> int:
    """From 1. It goes by the answer's words alone, so every computer agrees, and late work moves nothing.

    Handwriting has no words, and goes by its id.
    """
    return pile_order(_words(item.typed) or item.id) % shares + 1
