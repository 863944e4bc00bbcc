"""The rows of all the decisions files, by what each is about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property

from bayesquiz.commands.reviewing.views import SavedDecision
from bayesquiz.grader.decisions.comments import Comment
from bayesquiz.grader.decisions.model import (
    EVERYONE,
    Cancellation,
    Decision,
    Decisions,
    FileDecision,
    SavedRow,
    StudentDecision,
    formula_in,
)
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.marking.marked_class import MarkedClass
from bayesquiz.grader.marking.rulings import holds_for
from bayesquiz.grader.submissions.candidate import digest

Topic = tuple[str, str]
"""A student's id, and a label, `due` or `excused`. Or `file` and a source, or a comment's name and label."""

FILE = "\0file"


def short_digest(*parts: object) -> str:
    return digest(repr(parts).encode(errors="replace"))


def is_typed_out(row: SavedRow) -> bool:
    """Whether it says what a file holds."""
    return isinstance(row.meaning, FileDecision) and bool(row.meaning.typed_out)


class SavedRows:
    """What has been decided about a class, as of one marking."""

    def __init__(self, marked: MarkedClass, decisions: Decisions) -> None:
        self.decisions = decisions
        self.results = {result.student.id: result for result in marked.results}
        self.directory = marked.directory
        self._marked = marked

    def topic(self, row: SavedRow) -> Topic:
        match row.meaning:
            case Decision():
                return self._id(row.meaning.student), row.meaning.label
            case FileDecision(source, content):
                return FILE, self._marked.inbox.source_now(source, content)
            case StudentDecision():
                return self._id(row.meaning.student), "due" if row.meaning.due else "excused"
            case Comment():
                return row.meaning.name, f"comment: {row.meaning.label}"
            case Cancellation():
                return EVERYONE, f"drop: {row.meaning.label}"
        return self._id(row.cells.student), row.cells.blank

    def _id(self, name: str) -> str:
        student = None if name == EVERYONE else self.directory.find(name)
        return student.id if student else name

    @cached_property
    def _by_topic(self) -> dict[Topic, list[SavedRow]]:
        rows = defaultdict(list)
        for row in self.decisions.standing:
            rows[self.topic(row)].append(row)
        return rows

    def ever_about(self, topic: Topic) -> Sequence[SavedRow]:
        """Those that have lapsed too."""
        return self._by_topic.get(topic, ())

    def about(self, topic: Topic) -> list[SavedRow]:
        """Those that count now."""
        return [row for row in self.ever_about(topic) if not self._has_lapsed(row, topic)]

    def for_everyone(self, student: str, label: str) -> list[SavedRow]:
        """The decisions about the whole class that fit this student's entry."""
        rows = self.ever_about((EVERYONE, label))
        return [row for row in rows if self._fits(row, student, label)]

    def _fits(self, row: SavedRow, student: str, label: str) -> bool:
        """Whether a decision about the whole class is about this student's entry."""
        if not (formula := formula_in(row.cells)):
            return not self._has_lapsed(row, (student, label))
        ruling = self.results[student].rulings.get(label)
        return bool(ruling and formula in ruling.formulas)

    def _has_lapsed(self, row: SavedRow, topic: Topic) -> bool:
        meaning = row.meaning
        if isinstance(meaning, FileDecision):
            return meaning.content not in ("", self._contents.get(topic[1], meaning.content))
        result = self.results.get(topic[0])
        return bool(isinstance(meaning, Decision) and result and not holds_for(meaning, result.entry(topic[1])))

    @cached_property
    def _contents(self) -> dict[str, str]:
        inbox = self._marked.inbox
        return {each.source: each.content for each in inbox.problems} | {one.source: one.content for one in inbox.sent}

    @property
    def history(self) -> list[SavedRow]:
        """Every decision that was ever made, without the copies that overrule them."""
        return [row for row in self.decisions.rows if row.meaning]

    def concerns(self, row: SavedRow, student: str) -> bool:
        who, what = self.topic(row)
        if isinstance(row.meaning, FileDecision):
            return student in (self._id(row.cells.student), self._id(row.meaning.student))
        if who == EVERYONE and isinstance(row.meaning, Decision):
            return self._fits(row, student, what)
        return who in (student, EVERYONE)

    def find(self, decision: str) -> SavedRow:
        line = decision.partition("-")[0]
        for row in self.history:
            if str(row.line) == line and _row_id(row) == decision:
                return row
        raise InputError("That decision is no longer in its file, or has been changed there.")

    def shown(self, rows: Iterable[SavedRow]) -> list[SavedDecision]:
        """The latest first, and then those from spreadsheets."""
        return list(map(self._shown, sorted(rows, key=lambda row: (row.saved, row.line), reverse=True)))

    def _comment_texts(self, row: SavedRow) -> tuple[str, ...]:
        if not isinstance(decision := row.meaning, Decision):
            return ()
        defined = ((name, self.decisions.comments.get((decision.label, name))) for name in decision.comments)
        return tuple(versions[0].text if versions else name for name, versions in defined)

    def _shown(self, row: SavedRow) -> SavedDecision:
        student, blank, typed, read_as, points, note = map(str, row.cells)
        saved = SavedDecision(
            _row_id(row),
            row.file,
            self._id(student),
            blank,
            typed,
            read_as,
            points,
            note,
            state="stands",
            time=_time(row.saved),
            change=row.change,
            comments=self._comment_texts(row),
        )
        if row.role == "withdrawn":
            return saved._replace(state="withdrawn")
        if copy := self.decisions.overruled.get(row.place):
            return saved._replace(state="overruled", overruled_in=copy.file)
        return saved._replace(state="lapsed") if self._has_lapsed(row, self.topic(row)) else saved


def _row_id(row: SavedRow) -> str:
    return f"{row.line}-{short_digest(row.place, row.change, *map(str, row.written))}"


def _time(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    return None
