"""What can be embedded: an exercise, a figure, and the reader's progress in a page's exercises."""

from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.document.parsing import parse
from bayesquiz.exercises.document.tex import RESERVED
from bayesquiz.exercises.embedding.element import element
from bayesquiz.exercises.embedding.still import PrintWriter, StillWriter, picture
from bayesquiz.exercises.loading.located_yaml import Source
from bayesquiz.exercises.selfcheck.block_settings import ExerciseBlock
from bayesquiz.exercises.selfcheck.blocks import block, plain_words
from bayesquiz.exercises.selfcheck.live import Figure
from bayesquiz.exercises.selfcheck.panels import Panels
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.grader.errors import InputError

_NEEDS_SCRIPTS = (
    "<p><small>This is live where scripts may run. In Jupyter, run the cell or trust the notebook.</small></p>"
)


class Piece(NamedTuple):
    html: str
    """Without the scripts."""
    markdown: str
    """For print. It holds no key."""


def exercise_piece(
    panels: Panels, use: ExerciseBlock, source: Source, number: int, *, has_host_label: bool = False
) -> Piece:
    """With a `number` of 0 it has none. `has_host_label` says that the host puts its own "Exercise 2.1" above it."""
    panel = panels.add(use, source, opens_pinned=True, count=use.variants, position=number)
    if not panel:
        raise source.error((), "this exercise has no numbers but those of the marked sheets; widen its draws")
    unnumbered = "" if has_host_label else "Exercise. "
    label = f"Exercise {panel.number}. " if panel.number else unnumbered
    heading = label + panel.title
    still = Markup("<p><b>{}</b></p>{}").format(heading, Markup(StillWriter().write(panel.opening) + _NEEDS_SCRIPTS))
    printer = PrintWriter()
    return Piece(
        element("exercise", heading, block("exercise", panel, 2) + panels.stored_images(), still),
        f"**{label}{printer.write(panel.typeset_title).strip()}**\n\n{printer.write(panel.opening)}",
    )


def figure_piece(kind: str, figure: Figure, caption: t.Nodes) -> Piece:
    words = t.Passage(t.Document(caption))
    content = block("figure", kind, Markup(HtmlWriter().write(words)), Markup(figure.still), figure.settings)
    writer, printer, given = StillWriter(), PrintWriter(), t.Passage(t.Document(figure.given))
    still = f"<p>{writer.drawing(figure.plot)}</p>{writer.write(given)}<p>{writer.write(words)}</p>"
    if figure.settings:
        still += _NEEDS_SCRIPTS
    html = element("figure", plain_words(caption) or "Figure", content, still)
    return Piece(html, f"{picture(figure.plot)}{printer.write(given)}{printer.write(words)}\n\n")


def progress_piece() -> Piece:
    return Piece(element("progress", "How you are doing", block("progress"), ""), "")


def caption_of(text: str, file: str | Path = "", line: int | None = None) -> t.Nodes:
    try:
        return parse(RESERVED.sub("", text), inline=True).children
    except t.ProseError as error:
        raise InputError(f"in the caption, {error}", file, line) from None
