"""Exercises and figures for a notebook or another tool's page."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from bayesquiz.commands.arguments import as_text, names_in, paths_in, pins_in
from bayesquiz.exercises.embedding import quarto, quarto_project
from bayesquiz.exercises.embedding.element import host_script
from bayesquiz.exercises.embedding.pieces import Piece, caption_of, exercise_piece, figure_piece, progress_piece
from bayesquiz.exercises.loading.located_yaml import Source
from bayesquiz.exercises.loading.validation import validate
from bayesquiz.exercises.selfcheck.avoiding import withheld_by
from bayesquiz.exercises.selfcheck.block_settings import ExerciseBlock, figure_maker
from bayesquiz.exercises.selfcheck.lecture.saved_blocks import MEDIA_TYPE, SavedBlock
from bayesquiz.exercises.selfcheck.panels import Panels
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.notices import Notice


@dataclass(frozen=True)
class Embedded:
    """Something live for a web page. Jupyter displays it, and printing it gives its `html`."""

    html: str = field(repr=False)
    markdown: str = field(repr=False)
    """What stands in its place in a PDF. It holds no key."""
    notices: list[Notice] = field(repr=False)
    _saved: SavedBlock = field(repr=False)

    def __str__(self) -> str:
        return self.html

    def _repr_html_(self) -> str:
        # Nobody looks at `notices` in a notebook.
        for notice in self.notices:
            warnings.warn(str(notice), stacklevel=1)
        return self.html

    def _repr_markdown_(self) -> str:
        return self.markdown

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        """Jupyter saves this beside the other two, and `selfcheck` reads it."""
        return {MEDIA_TYPE: msgspec.json.encode(self._saved).decode()}


def exercise(
    template: str | Path,
    *,
    pins: Mapping[str, Any] | str | Iterable[str] = (),
    number: int | None = None,
    title: str = "",
    parts: Iterable[str] = (),
    choices: Iterable[str] = (),
    digits: int | None = None,
    variants: int | None = None,
    seed: str | int = "",
    avoid: str | Path | Iterable[str | Path] = (),
    scripts: bool = True,
) -> Embedded:
    """A self-check exercise that opens on its `pins`. Its other numbers are those reserved for practice.

    It shows no numbers of a set or a quiz file in `avoid`. Without `scripts`, it needs those of another on its page.
    """
    if number is not None and not (isinstance(number, int) and number >= 1):
        raise InputError("`number` must be a whole number from 1 up", options=["number"])
    given = {"template": str(template), "with": pins_in(pins), "title": title}
    given |= {"parts": names_in(parts), "choices": names_in(choices)}
    given |= {name: str(value) for name, value in (("digits", digits), ("variants", variants)) if value is not None}
    options, places = Source(""), tuple(map(str, paths_in(avoid)))
    panels = Panels(f"{number or ''} {seed}", Path(), None, None, withheld_by(places))
    piece = exercise_piece(panels, validate(given, ExerciseBlock, options), options, number or 0)
    return _embedded(piece, SavedBlock("exercise", given, avoid=places), panels.notices, scripts=scripts)


def figure(kind: str, caption: str = "", *, scripts: bool = True, **settings: Any) -> Embedded:
    """A live figure, with the settings that it has in notes: `figure("update", alpha=3, beta=3)`."""
    made = figure_maker(kind)(as_text(settings), Source(""))
    saved = SavedBlock("figure", as_text(settings), kind, caption)
    return _embedded(figure_piece(kind, made, caption_of(caption)), saved, [], scripts=scripts)


def progress(*, scripts: bool = True) -> Embedded:
    """For the end of a page: the ideas mastered in its exercises, the mistakes that recur, and a mixed round."""
    return _embedded(progress_piece(), SavedBlock("progress"), [], scripts=scripts)


def install_quarto_filter(folder: str | Path) -> quarto_project.Installed:
    """Put the filter for fenced blocks in a Quarto project's folder, or bring it up to date, and turn it on."""
    return quarto_project.install(Path(folder))


def prepare_for_quarto(folder: str | Path) -> list[Notice]:
    """For that filter alone, before each render."""
    return quarto_project.prepare_sources(Path(folder))


def answer_quarto(request: bytes) -> bytes:
    """For that filter alone. Both are JSON."""
    return msgspec.json.encode(quarto.answer(msgspec.json.decode(request, type=quarto.Request)))


def _embedded(piece: Piece, saved: SavedBlock, notices: list[Notice], *, scripts: bool) -> Embedded:
    html = piece.html + (f"\n<script>{host_script()}</script>" if scripts else "")
    return Embedded(html, piece.markdown, notices, saved)
