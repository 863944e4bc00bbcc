"""A follow-up as a self-check page for each student."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
from markupsafe import Markup

from bayesquiz.exercises.draws.withheld import Withheld
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.selfcheck.page import practice_page
from bayesquiz.exercises.selfcheck.panels import Panel, Panels
from bayesquiz.followups.choice import Choice
from bayesquiz.followups.recall import recall
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Record, StoredExercise

VARIANTS = 10
"""Fewer than notes have, since there is a page for every student."""


class PracticePages:
    """Works out each exercise's variants once for each place that it has on a page, and shares them between pages."""

    def __init__(self, choice: Choice, title: str, other_sets: Iterable[Record]) -> None:
        withheld = Withheld()
        for record in (*(each.record for each in choice.sets), *other_sets):
            withheld.add_set(record)
        self._choice = choice
        self._panels = Panels(title, Path(), None, VARIANTS, withheld)
        self._made: dict[tuple[bytes, int], Panel | None] = {}

    @property
    def notices(self) -> list[Notice]:
        return list(dict.fromkeys(self._panels.notices))

    def __iter__(self) -> Iterator[tuple[str, str, list[str]]]:
        """For each student who has something to practise: their id, their page, and its exercises' titles."""
        for student, attempts in tracked(list(self._choice.weakest.items()), "Writing pages"):
            shown: list[tuple[Panel, Markup]] = []
            for attempt in attempts:
                stored = self._choice.again[attempt.exercise]
                if stored and (panel := self._panel(stored, len(shown) + 1)):
                    shown.append((panel, Markup('<p class="call-out">{}</p>').format(recall(attempt))))
            if shown:
                yield student, practice_page(self._panels, shown).html, [panel.title for panel, _ in shown]

    def _panel(self, stored: StoredExercise, position: int) -> Panel | None:
        key = msgspec.json.encode((stored.template, stored.use, stored.scheme.digits)), position
        if key not in self._made:
            self._made[key] = self._panels.add_loaded(Exercise.restored(stored, position))
        return self._made[key]
