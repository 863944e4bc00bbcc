"""A whole page, from notes or from a quiz."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup, escape

from bayesquiz.exercises.figures.series import STYLES
from bayesquiz.exercises.model.quiz import load_quiz
from bayesquiz.exercises.selfcheck.blocks import NotesWriter, Section, block, plain_words
from bayesquiz.exercises.selfcheck.notes import read_notes
from bayesquiz.exercises.selfcheck.panels import Panel, Panels
from bayesquiz.exercises.selfcheck.practice import Withheld
from bayesquiz.exercises.writers.layouts import layout
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.notices import Notice


@dataclass(frozen=True)
class Page:
    html: str
    exercises: int
    live_figures: int
    notices: list[Notice]


def notes_page(path: Path, digits: int | None, variants: int | None, withheld: Withheld) -> Page:
    notes = read_notes(path)
    front = notes.front
    panels = Panels(plain_words(notes.title), path.parent, digits or front.digits, variants or front.variants, withheld)
    writer = NotesWriter(notes, panels)
    authors = [front.author] if isinstance(front.author, str) else front.author
    return _page(
        panels,
        heading=Markup(writer.nodes(notes.title)),
        subtitle=Markup(writer.nodes(notes.subtitle)),
        byline=list(filter(None, [*authors, front.date])),
        body=Markup(writer.nodes(notes.body)),
        sections=writer.sections,
        live_figures=writer.live_figures,
    )


def quiz_page(path: Path, digits: int | None, variants: int | None, withheld: Withheld) -> Page:
    """The quiz's exercises with other numbers. Its instructions and due date are about handing in, and are left out."""
    quiz = load_quiz(path)
    for exercise in quiz.exercises:
        withheld.add_pinned(exercise)
    panels = Panels(quiz.settings.title, path.parent, digits or quiz.spec.digits, variants, withheld)
    for exercise in quiz.exercises:
        panels.add(exercise.use, exercise.used_at, opens_pinned=False, count=None)
    if not panels.made:
        raise InputError(
            "has no exercise with other numbers than the marked sheets', so a page would publish its keys; "
            "widen the templates' draws",
            path,
        )
    return practice_page(panels, [(panel, Markup()) for panel in panels.made])


def practice_page(panels: Panels, shown: Sequence[tuple[Panel, Markup]]) -> Page:
    """Exercises alone: some of those that were made, each with what is to stand above it."""
    return _page(
        panels,
        heading=panels.title,
        subtitle="Practice: check your answers as often as you like. Nothing is marked or sent.",
        byline=[],
        body=Markup("".join(f"{above}{block('exercise', panel, 2)}" for panel, above in shown)),
        sections=[Section(f"Exercise-{p.number}", escape(f"{p.number}. {p.title}"), 2) for p, _ in shown],
        live_figures=0,
    )


def _page(panels: Panels, live_figures: int, **content: object) -> Page:
    html = layout("selfcheck.html").render(
        content,
        title=panels.title,
        exercises=panels.made,
        kinds=panels.kinds,
        stored_images=Markup(panels.stored_images()),
        live_figures=live_figures,
        series=STYLES,
    )
    return Page(html, len(panels.made), live_figures, panels.notices)
