"""A whole page, from notes or from a quiz."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup, escape

from bayesquiz.exercises.figures.series import STYLES
from bayesquiz.exercises.model.quiz import is_quiz, load_quiz
from bayesquiz.exercises.selfcheck.blocks import NotesWriter, Section, block, plain_words
from bayesquiz.exercises.selfcheck.links import Links
from bayesquiz.exercises.selfcheck.notes import Notes, read_notes
from bayesquiz.exercises.selfcheck.packing import packed
from bayesquiz.exercises.selfcheck.panels import Panel, Panels
from bayesquiz.exercises.selfcheck.practice import Withheld
from bayesquiz.exercises.writers.layouts import layout
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.notices import Notice

_NOT_SENT = " Nothing is marked or sent."
_NEEDS_LECTURE_STYLES = re.compile(
    r'class="(?:equation|mention)"|<(?:pre|dl|details class="call-out|figure><(?:div|img|p))'
)


class Settings(NamedTuple):
    """What the teacher asks of every page."""

    digits: int | None
    variants: int | None
    withheld: Withheld


@dataclass(frozen=True)
class Page:
    html: str
    exercises: int
    live_figures: int
    notices: list[Notice]


@dataclass(frozen=True)
class Draft:
    """A page's own content, before it is framed, alone or as one of a site's."""

    panels: Panels
    heading: str
    subtitle: str
    body: Markup
    sections: list[Section]
    notices: list[Notice]
    anchor: str = ""
    byline: list[Markup] = field(default_factory=list)
    footnotes: list[Markup] = field(default_factory=list)
    live_figures: int = 0
    is_practice: bool = False
    """It has exercises and no notes, and so could be taken for a sheet to hand in."""

    @property
    def keys(self) -> list[str]:
        """Those under which the reader's progress is kept, for the exercises that can be solved."""
        return [panel.key for panel in self.panels.made if panel.can_be_solved]

    def page(self, *, site: dict[str, object] | None = None, in_course: bool = False) -> Page:
        panels = self.panels
        html = layout("selfcheck.html").render(
            vars(self),
            title=panels.title,
            subtitle=self.subtitle + _NOT_SENT if self.is_practice and not in_course else self.subtitle,
            exercises=panels.made,
            kinds=panels.kinds,
            stored_images=Markup(panels.stored_images()),
            series=STYLES,
            packed=packed,
            is_lecture=bool(_NEEDS_LECTURE_STYLES.search(self.body)),
            site=site,
            in_course=in_course,
        )
        return Page(html, len(panels.made), self.live_figures, self.notices)


def lone_draft(path: Path, settings: Settings) -> Draft:
    if is_quiz(path):
        return _quiz_draft(path, settings)
    notes = read_notes(path)
    return notes_draft(notes, settings, Links(notes), plain_words(notes.heading.title))


def notes_draft(notes: Notes, settings: Settings, links: Links, title: str, *, may_be_empty: bool = False) -> Draft:
    """Raises every problem that the notes have, as one."""
    heading, problems = notes.heading, notes.problems
    digits, variants = settings.digits or heading.front.digits, settings.variants or heading.front.variants
    panels = Panels(title, notes.path.parent, digits, variants, settings.withheld)
    writer = NotesWriter(notes, panels, links)
    top, subtitle, *byline = map(writer.html, (heading.title, heading.subtitle, *heading.byline))
    body, footnotes = writer.html(notes.body), writer.footnotes()
    problems.raise_any()
    if not (body or heading.anchor or may_be_empty):
        raise InputError("is empty; write some notes in it", notes.path)
    notices = [*panels.notices, *problems.notices()]
    return Draft(
        panels, top, subtitle, body, writer.sections, notices, heading.anchor, byline, footnotes, writer.live_figures
    )


def _quiz_draft(path: Path, settings: Settings) -> Draft:
    """The quiz's exercises with other numbers. Its instructions and due date are about handing in, and are left out."""
    quiz = load_quiz(path)
    for exercise in quiz.exercises:
        settings.withheld.add_pinned(exercise)
    digits = settings.digits or quiz.spec.digits
    panels = Panels(quiz.settings.title, path.parent, digits, settings.variants, settings.withheld)
    for exercise in quiz.exercises:
        panels.add(exercise.use, exercise.used_at, opens_pinned=False, count=None)
    if not panels.made:
        raise InputError(
            "has no exercise with other numbers than the marked sheets', so a page would publish its keys; "
            "widen the templates' draws",
            path,
        )
    return _practice_draft(panels, [(panel, Markup()) for panel in panels.made])


def practice_page(panels: Panels, shown: Sequence[tuple[Panel, Markup]]) -> Page:
    """Exercises alone: some of those that were made, each with what is to stand above it."""
    return _practice_draft(panels, shown).page()


def _practice_draft(panels: Panels, shown: Sequence[tuple[Panel, Markup]]) -> Draft:
    return Draft(
        panels,
        heading=panels.title,
        subtitle="Practice: check your answers as often as you like.",
        body=Markup("".join(f"{above}{block('exercise', panel, 2)}" for panel, above in shown)),
        sections=[Section(f"Exercise-{p.number}", escape(f"{p.number}. {p.title}"), 2) for p, _ in shown],
        notices=panels.notices,
        is_practice=True,
    )
