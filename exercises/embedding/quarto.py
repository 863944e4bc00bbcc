"""Quarto's filter: installing it, and making the blocks that it finds in a document."""

import sys
from pathlib import Path

import msgspec

from bayesquiz.exercises.embedding.element import host_script, version
from bayesquiz.exercises.embedding.pieces import Piece, caption_of, exercise_piece, figure_piece, progress_piece
from bayesquiz.exercises.loading.bank import DATA
from bayesquiz.exercises.loading.fields import Digits, Spec
from bayesquiz.exercises.loading.located_yaml import Source
from bayesquiz.exercises.loading.validation import validate
from bayesquiz.exercises.selfcheck.avoiding import withheld_by
from bayesquiz.exercises.selfcheck.block_settings import Variants, read_exercise, read_figure
from bayesquiz.exercises.selfcheck.panels import Panels
from bayesquiz.grader.errors import Errors, InputError
from bayesquiz.grader.files.disk import make_folder, write_whole


class Settings(Spec, frozen=True):
    """What stands under `bayesquiz:` in a document's front matter, or in its project's."""

    digits: Digits | None = None
    variants: Variants | None = None
    avoid: str | list[str] = ""


class Block(msgspec.Struct):
    name: str
    rest: str
    """Of the fence's line."""
    text: str
    line: int = 0
    """Unless it is in another file than the document's own."""


class Request(msgspec.Struct):
    """What the filter sends."""

    file: str
    project: str
    extension: str
    is_live: bool
    blocks: list[Block]
    settings: object = None


def install(folder: Path) -> Path:
    """Gives the extension's folder."""
    if not folder.is_dir():
        raise InputError("is not a folder; name the one that holds _quarto.yml, or your .qmd file", folder)
    extension = folder / "_extensions" / "bayesquiz"
    make_folder(extension)
    for path in (DATA / "quarto").iterdir():
        write_whole(extension / path.name, path.read_bytes())
    # An editor's Render button seldom has this environment on its PATH.
    write_whole(extension / "python.txt", sys.executable)
    write_whole(extension / ".gitignore", "python.txt\nbayesquiz.js\n")
    return extension


def answer(request: Request) -> dict[str, object]:
    """The blocks as HTML or as Markdown. Raises the errors of them all at once."""
    file, project = Path(request.file), Path(request.project)
    settings = validate({"bayesquiz": request.settings or {}}, _FrontMatter, Source(file)).bayesquiz
    avoid = [settings.avoid] if isinstance(settings.avoid, str) else settings.avoid
    # Progress is kept under this name, so it must not depend on where the project is built.
    page = file.relative_to(project).as_posix() if file.is_relative_to(project) else file.name
    variants = settings.variants if request.is_live else 1
    panels = Panels(page, project, settings.digits, variants, withheld_by(project / each for each in avoid if each))
    errors, pieces = Errors(), []
    for block in request.blocks:
        with errors.gathering():
            pieces.append(_piece(block, file, project, panels))
    errors.raise_any()
    if request.is_live:
        _keep_current(Path(request.extension) / "bayesquiz.js", host_script())
    return {
        "pieces": [piece.html if request.is_live else piece.markdown for piece in pieces],
        "version": version(),
        "notices": [str(notice) for notice in panels.notices],
    }


class _FrontMatter(Spec, frozen=True):
    bayesquiz: Settings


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
    return exercise_piece(panels, use, source)


def _keep_current(path: Path, script: str) -> None:
    """A preview renders again whenever a file of an extension is written."""
    if not path.exists() or path.read_bytes() != script.encode():
        write_whole(path, script)
