"""A blank's reusable comments: listing, adding and changing them."""

import re
from collections import Counter
from itertools import count
from typing import TYPE_CHECKING

from bayesquiz.commands.reviewing.saved_rows import Topic, short_digest
from bayesquiz.commands.reviewing.views import ChangedMeanwhile, SharedComment
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.decisions.comments import Comment, Rule, comments_on, differ, read_comment, rule_of
from bayesquiz.grader.decisions.model import Cells
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.typed import Unreadable

if TYPE_CHECKING:
    from bayesquiz.commands.reviewing.marker import Marker

_KEEP_TO: dict[Rule | None, str] = {
    "deduct": "This question's comments take points off full marks, so `points` need a minus sign: "
    "-1 takes one off, and -0 takes nothing off.",
    "add": "This question's comments add points up from zero, so `points` cannot have a minus sign.",
}


class Comments:
    """The comments that every marker can give on one blank. Changing one changes it for all who have it."""

    def __init__(self, marker: "Marker", blank: str) -> None:
        self._marker, self._label = marker, blank

    @property
    def rule(self) -> Rule | None:
        """Whether they `deduct` from full marks or `add` up from zero. The first that carries points decides."""
        return rule_of(self._defined())

    def _defined(self) -> list[Comment]:
        return comments_on(self._label, self._marker.piles.rows.decisions.comments)

    def all(self) -> list[SharedComment]:
        """In the order in which they were first written, so that each keeps its key."""
        rows, label = self._marker.piles.rows, self._label
        given = Counter(name for each in rows.decisions.entries if each.label == label for name in each.comments)
        written = sorted((row for row in rows.history if isinstance(row.meaning, Comment)), key=lambda row: row.saved)
        found = []
        for name in dict.fromkeys(rows.topic(row)[0] for row in written):
            if versions := rows.about(self._topic(name)):
                text, points = str(versions[0].cells.note), str(versions[0].cells.points)
                rivals = rows.shown(versions) if differ(rows.decisions.comments[label, name]) else []
                version = short_digest([row.cells for row in versions], self._marker.piles.facts.worth[label])
                found.append(SharedComment(name, text, points, given[name], version, tuple(rivals)))
        return found

    def add(self, text: str, points: object = "") -> str:
        """Returns its name, which no other marker can have taken, even one whose file has yet to arrive."""
        with self._marker.writing() as file:
            text, points = self._checked(text, points)
            if same := next((each for each in self.all() if (each.text, each.points) == (text, points)), None):
                return same.name
            rows = self._marker.piles.rows
            taken = {rows.topic(row)[0] for row in rows.history}
            start = re.sub(r"\W", "-", self._marker.path.stem.casefold())
            name = next(name for number in count(1) if (name := f"#{start}-{number}") not in taken)
            file.save([self._cells(name, text, points)])
        return name

    def change(self, name: str, text: str, points: object = "", *, version: str = "") -> None:
        """With the `version` that the marker saw, it is refused if someone has changed the comment since."""
        with self._marker.writing() as file:
            now, (text, points) = self._named(name), self._checked(text, points, name)
            if (now.text, now.points) == (text, points) and not now.rivals:
                return
            if version not in ("", now.version):
                raise ChangedMeanwhile(f"Someone has just changed this to “{now.text}”. Save again to replace that.")
            file.save([self._cells(name, text, points)], self._marker.piles.rows.about(self._topic(name)))

    def remove(self, name: str) -> None:
        """Only one that nobody has."""
        with self._marker.writing() as file:
            if given := self._named(name).given:
                raise InputError(f"This comment was given to {counted(given, 'student')}. Take it from them first.")
            file.save([], self._marker.piles.rows.about(self._topic(name)))

    def _named(self, name: str) -> SharedComment:
        if not (found := next((each for each in self.all() if each.name == name), None)):
            raise InputError(f"{self._label} has no comment {name}.")
        return found

    def _checked(self, text: str, points: object, name: str = "") -> tuple[str, str]:
        text, cell = text.strip(), "" if points is None else str(points).strip().removeprefix("+")
        if not text:
            raise InputError("A comment needs its `text`.", options=["text"])
        try:
            new = read_comment("new", self._label, cell, text, self._marker.piles.facts.worth[self._label], "")
        except Unreadable as error:
            raise InputError(str(error), options=["points"]) from None
        rule = rule_of(each for each in self._defined() if each.name != name)
        if rule in _KEEP_TO and rule_of([new]) not in (None, rule):
            raise InputError(_KEEP_TO[rule], options=["points"])
        return text, cell

    def _topic(self, name: str) -> Topic:
        return name, f"comment: {self._label}"

    def _cells(self, name: str, text: str, points: str) -> Cells:
        return Cells("", f"comment: {self._label}", name, "", points, text)
