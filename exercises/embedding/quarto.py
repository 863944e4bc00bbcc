"""Quarto's filter: making the blocks that it finds in a document."""

from pathlib import Path

import msgspec

from bayesquiz.exercises.embedding.element import host_script, version
from bayesquiz.exercises.embedding.pieces import Piece, caption_of, exercise_piece, figure_piece, progress_piece
from bayesquiz.exercises.loading.fields import Digits, Spec
from bayesquiz.exercises.loading.located_yaml import Source
from bayesquiz.exercises.loading.validation import validate
from bayesquiz.exercises.selfcheck.avoiding import withheld_by
from bayesquiz.exercises.selfcheck.block_settings import Variants, read_exercise, read_figure
from bayesquiz.exercises.selfcheck.panels import Panels
from bayesquiz.grader.errors import Errors
from bayesquiz.grader.files.disk import write_if_changed


class Settings(Spec, frozen=True):
    """What stands under `bayesquiz:` in a document's front matter, or in its project's."""

    digits: Digits | None = None
    variants: Variants | None = None
    avoid: str | list[str] = ""


class _FrontMatter(Spec, frozen=True):
    bayesquiz: Settings


class Block(msgspec.Struct):
    name: str
    rest: str
    """Of the fence's line."""
    text: str
    line: int = 0
    """Unless it is in another file than the document's own."""
    chapter: str = ""
    """Its own file, where a book's are rendered as one document."""
    has_host_label: bool = False
    """It is inside one of Quarto's numbered exercises."""


class Request(msgspec.Struct):
    """What the filter sends."""

    file: str
    project: str
    extension: str
    is_live: bool
    blocks: list[Block]
    settings: object = None


def answer(request: Request) -> dict[str, object]:
    """The blocks as HTML or as Markdown. Raises the errors of them all at once."""
    file, project = Path(request.file), Path(request.project)
    settings = validate({"bayesquiz": request.settings or {}}, _FrontMatter, Source(file)).bayesquiz
    avoid = [settings.avoid] if isinstance(settings.avoid, str) else settings.avoid
    variants = settings.variants if request.is_live else 1
    withheld = withheld_by(project / each for each in avoid if each)
    errors, pieces, pages = Errors(), [], dict[str, Panels]()
    for block in request.blocks:
        own_file = project / block.chapter if block.chapter else file
        name = _page_name(own_file, project)
        panels = pages.setdefault(name, Panels(name, project, settings.digits, variants, withheld))
        with errors.gathering():
            pieces.append(_piece(block, own_file, project, panels))
    errors.raise_any()
    if request.is_live:
        # A preview renders again whenever a file of an extension is written.
        write_if_changed(Path(request.extension) / "bayesquiz.js", host_script())
    return {
        "pieces": [piece.html if request.is_live else piece.markdown for piece in pieces],
        "version": version(),
        "notices": [str(notice) for page in pages.values() for notice in page.notices],
    }


def _page_name(file: Path, project: Path) -> str:
    """Numbers are drawn and progress is kept under it, so it must not depend on where the project is built."""
    return file.relative_to(project).as_posix() if file.is_relative_to(project) else file.name


def _piece(block: Block, file: Path, project: Path, panels: Panels) -> Piece:
    if block.name == "progress":
        return progress_piece()
    place = file if block.line else Path(f"{file}, in the block '{block.name} {block.rest}'")
    if block.name == "figure":
        kind, _, caption = block.rest.partition(" ")
        figure = read_figure(kind, block.text, place, block.line)
        return figure_piece(kind, figure, caption_of(caption, place, block.line))
    use, source = read_exercise(block.rest, block.text, place, block.line)
    panels.folder = file.parent if (file.parent / use.template).is_file() else project
    number = 0 if block.has_host_label else 1 + sum(panel.number > 0 for panel in panels.made)
    return exercise_piece(panels, use, source, number, has_host_label=block.has_host_label)
