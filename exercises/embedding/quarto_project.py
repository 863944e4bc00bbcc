"""A Quarto project: installing the filter in it, and keeping Quarto from misreading its files."""

import re
import sys
from codecs import BOM_UTF8
from pathlib import Path
from typing import NamedTuple

from bayesquiz.exercises.loading.bank import DATA
from bayesquiz.exercises.loading.located_yaml import read_yaml
from bayesquiz.exercises.selfcheck.lecture.fences import blocks_in
from bayesquiz.exercises.selfcheck.lecture.front_matter import FRONT_MATTER
from bayesquiz.exercises.selfcheck.lecture.own_blocks import is_own
from bayesquiz.exercises.selfcheck.lecture.project import files_above, setting
from bayesquiz.exercises.selfcheck.site.contents import notes_in
from bayesquiz.grader.errors import Errors, InputError
from bayesquiz.grader.files.disk import make_folder, read_bytes, read_text, write_whole
from bayesquiz.grader.notices import Notice

_SETTINGS = ("_quarto.yml", "_quarto.yaml")
_FILTERS = rb"(?m)^((?:\xef\xbb\xbf)?filters *:"
_ADDITIONS = (
    (_FILTERS + rb"\s*\[)\s*\]", rb"\1bayesquiz]"),
    (_FILTERS + rb"\s*\[)", rb"\1bayesquiz, "),
    (_FILTERS + rb"(?:\s|#[^\n]*)*?)(\r?\n *- )", rb"\1\2bayesquiz\2"),
    (_FILTERS + rb") +([\w./-]+)", rb"\1 [bayesquiz, \2]"),
    (_FILTERS + rb")(?= *(?:#.*)?\r?$)", rb"\1 [bayesquiz]"),
)
"""For each way to write a list of filters, how ours goes into it with no other change to the file."""


class Installed(NamedTuple):
    path: Path
    """The filter's folder."""
    notices: list[Notice]
    """What was changed in the project's own files."""


def install(folder: Path) -> Installed:
    if not folder.is_dir():
        raise InputError("is not a folder; name the one that holds _quarto.yml, or your .qmd file", folder)
    around = list(files_above(folder / _SETTINGS[0], *_SETTINGS))
    if around and around[-1].parent != folder.resolve():
        raise InputError(f"is inside a Quarto project; name that project's folder, {around[-1].parent}", folder)
    extension = folder / "_extensions" / "bayesquiz"
    make_folder(extension)
    for path in (DATA / "quarto").iterdir():
        write_whole(extension / path.name, path.read_bytes())
    # An editor's Render button seldom has this environment on its PATH.
    write_whole(extension / "python.txt", sys.executable)
    write_whole(extension / ".gitignore", "python.txt\nbayesquiz.js\n")
    return Installed(extension, _turn_on(folder / (around[-1].name if around else _SETTINGS[0])) + _unmark(folder))


def _turn_on(settings: Path) -> list[Notice]:
    """For the whole project: in a file that forgot it, a block and its comments would be published as code."""
    before = read_bytes(settings) if settings.exists() else b"project:\n  type: default\n"
    has_fields = settings.exists() and re.search(rb"(?m)^[^#\s]", before.removeprefix(BOM_UTF8))
    filters = setting(read_yaml(settings)[0], ("filters",)) if has_fields else None
    if "bayesquiz" in (filters if isinstance(filters, list) else [filters]):
        return []
    if filters is None:
        newline = b"\r\n" if b"\r\n" in before else b"\n"
        after = newline.join((before.rstrip(b"\r\n"), b"", b"filters: [bayesquiz]", b""))
    elif addition := next((each for each in _ADDITIONS if re.search(each[0], before)), None):
        after = re.sub(*addition, before, count=1)
    else:
        raise InputError("its filters cannot be changed safely; add bayesquiz to them, and run this again", settings)
    write_whole(settings, after)
    return [Notice("format", f"The filter is now turned on in {settings}.")]


def prepare_sources(folder: Path) -> list[Notice]:
    """Quarto reads every file's title before any filter runs, so this comes before that."""
    notices, errors = _unmark(folder), Errors()
    for file in _sources(folder):
        if line := _comment_taken_for_title(read_text(file).replace("\r\n", "\n")):
            cause = "Quarto would publish this line as the page's title; give the file a title, or a heading above it"
            errors.add(InputError(cause, file, line))
    errors.raise_any()
    return notices


def _sources(folder: Path) -> list[Path]:
    return sorted(file for file in notes_in(folder) if file.suffix.lower() != ".ipynb" and file.is_file())


def _unmark(folder: Path) -> list[Notice]:
    """After a byte-order mark Quarto sees neither a title nor front matter, even `draft: true`."""
    notices = []
    for file in _sources(folder):
        if (content := read_bytes(file)).startswith(BOM_UTF8):
            write_whole(file, content.removeprefix(BOM_UTF8))
            notices.append(Notice("format", f"{file} began with a byte-order mark, which Quarto misreads. It is gone."))
    return notices


def _comment_taken_for_title(text: str) -> int | None:
    """Its line. With no title, Quarto takes the first line that starts with #, even in a fence."""
    front = FRONT_MATTER.match(text)
    if front and re.search("(?m)^title *:", front["yaml"]):
        return None
    first = re.compile(r"^#+\s", re.MULTILINE).search(text, front.end() if front else 0)
    return text.count("\n", 0, first.start()) + 1 if first and _is_in_settings(text[: first.end()]) else None


def _is_in_settings(text: str) -> bool:
    """Whether the text ends inside an exercise or a figure, which may itself be in a division."""
    last = next((block for block in blocks_in(text, 1) if not block.is_closed), None)
    if last is None:
        return False
    return bool(is_own(last) and re.match(r"\W*(?:exercise|figure)", last.info)) or _is_in_settings(last.body)
