"""Build a self-check page from lecture notes or a quiz."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from bayesquiz.exercises.selfcheck.avoiding import withheld_by
from bayesquiz.exercises.selfcheck.block_settings import MAX_VARIANTS
from bayesquiz.exercises.selfcheck.page import notes_page, quiz_page
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import make_folder, write_whole
from bayesquiz.grader.notices import Notice


@dataclass(frozen=True)
class Built:
    """The page that `selfcheck` wrote."""

    path: Path
    size: int
    """In bytes."""
    exercises: int
    live_figures: int
    notices: list[Notice]


def selfcheck(
    source: str | Path,
    *,
    out: str | Path,
    digits: int | None = None,
    variants: int | None = None,
    avoid: str | Path | Iterable[str | Path] = (),
) -> Built:
    """Write one offline page from Markdown notes or a quiz file. It shows no numbers of a set or quiz in `avoid`."""
    source, out = Path(source), Path(out)
    if digits is not None and not 2 <= digits <= 10:
        raise InputError("`digits` must be from 2 to 10", options=["digits"])
    if variants is not None and not 1 <= variants <= MAX_VARIANTS:
        raise InputError(f"`variants` must be from 1 to {MAX_VARIANTS}", options=["variants"])
    if out.exists() and source.exists() and out.samefile(source):
        raise InputError("is the input, and would be overwritten; give `out` another name", out, options=["out"])
    # The ending also keeps a slip of the hand from replacing a template or an image.
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError("is not a page's name; give `out` a file that ends in .html", out, options=["out"])
    build = quiz_page if source.suffix.lower() in (".yaml", ".yml") else notes_page
    page = build(source, digits, variants, withheld_by(avoid))
    make_folder(out.parent)
    write_whole(out, page.html)
    return Built(out, out.stat().st_size, page.exercises, page.live_figures, page.notices)
