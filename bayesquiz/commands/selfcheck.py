"""Build a self-check page, a site or a course system's activity from lecture notes or a quiz."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from bayesquiz.commands.arguments import paths_in
from bayesquiz.exercises.selfcheck.avoiding import withheld_by
from bayesquiz.exercises.selfcheck.block_settings import MAX_VARIANTS
from bayesquiz.exercises.selfcheck.page import Draft, Settings, lone_draft
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import make_folder, write_whole
from bayesquiz.grader.notices import Notice

_PAGE, _PACKAGE = (".html", ".htm"), ".zip"
_ADVICE = (
    "Add it to the course as a SCORM package. Its score, out of 100, is the share of exercises solved. "
    "That suits credit for completion only, since a practice page holds its own keys."
)


@dataclass(frozen=True)
class Built:
    """The page, the site's folder or the package that `selfcheck` wrote."""

    path: Path
    size: int
    """In bytes."""
    exercises: int
    live_figures: int
    notices: list[Notice]
    pages: int = 1
    published: list[Path] = field(default_factory=list)
    """In a site or a package: the files that became pages, and then those that were copied."""


def selfcheck(
    source: str | Path,
    *,
    out: str | Path,
    digits: int | None = None,
    variants: int | None = None,
    avoid: str | Path | Iterable[str | Path] = (),
    publish: str | Path | Iterable[str | Path] = (),
) -> Built:
    """Write one offline page from notes or a quiz file, or a site from a folder of notes.

    If `out` ends in .zip, either becomes a SCORM package. No page shows the numbers of a set or quiz in `avoid`.
    A site leaves out files whose names look private, such as hw1-key.pdf, but for those in `publish`.
    """
    source, out = Path(source), Path(out)
    if digits is not None and not 2 <= digits <= 10:
        raise InputError("`digits` must be from 2 to 10", options=["digits"])
    if variants is not None and not 1 <= variants <= MAX_VARIANTS:
        raise InputError(f"`variants` must be from 1 to {MAX_VARIANTS}", options=["variants"])
    _check_out(source, out)
    settings = Settings(digits, variants, withheld_by(paths_in(avoid)))
    if out.suffix.lower() not in _PAGE:
        return _site_or_package(source, out, settings, paths_in(publish))
    draft = lone_draft(source, settings)
    make_folder(out.parent)
    write_whole(out, draft.page().html)
    return _built(out, out.stat().st_size, [draft], draft.notices, [])


def _check_out(source: Path, out: Path) -> None:
    """The ending also keeps a slip of the hand from replacing a template or an image."""
    ending, cause = out.suffix.lower(), ""
    if out.exists() and source.exists() and out.samefile(source):
        cause = "is the input, and would be overwritten; give `out` another name"
    elif source.is_dir() and ending != _PACKAGE and (ending in _PAGE or out.is_file()):
        cause = "is a file, but a folder of notes makes a site; give `out` a folder, or a name that ends in .zip"
    elif source.exists() and not source.is_dir() and ending not in (*_PAGE, _PACKAGE):
        cause = "is not a page's name; give `out` a file that ends in .html, or in .zip for a course system"
    if cause:
        raise InputError(cause, out, options=["out"])


def _site_or_package(source: Path, out: Path, settings: Settings, publish: Iterable[str | Path]) -> Built:
    from bayesquiz.exercises.formats.lms.scorm_package import scorm_package
    from bayesquiz.exercises.selfcheck.site.activity import activity
    from bayesquiz.exercises.selfcheck.site.building import folder_site, lone_site
    from bayesquiz.exercises.selfcheck.site.writing import write_site

    site = (folder_site if source.is_dir() else lone_site)(source, settings, publish)
    drafts, published = list(site.drafts.values()), [*site.sources, *site.linked_files.values()]
    if out.suffix.lower() != _PACKAGE:
        write_site(files := site.files(), out)
        return _built(out, sum(map(len, files.values())), drafts, site.notices, published)
    html, beside = activity(site, source)
    make_folder(out.parent)
    # One identifier for all, so that a package which replaces another keeps its readers' progress.
    write_whole(out, scorm_package(html, title=site.title, identifier="bayesquiz-practice", beside=beside))
    return _built(out, out.stat().st_size, drafts, [*site.notices, Notice("format", _ADVICE)], published)


def _built(out: Path, size: int, drafts: list[Draft], notices: list[Notice], published: list[Path]) -> Built:
    exercises = sum(len(draft.panels.made) for draft in drafts)
    return Built(out, size, exercises, sum(draft.live_figures for draft in drafts), notices, len(drafts), published)
