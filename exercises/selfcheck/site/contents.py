"""Which files of a folder are a site's pages, and in what order."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bayesquiz.exercises.loading.located_yaml import read_yaml
from bayesquiz.exercises.selfcheck.lecture.project import setting

NOTES_ENDINGS = (".md", ".markdown", ".qmd", ".rmd", ".ipynb")

_LISTS: dict[str, list[tuple[str, ...]]] = {
    "_toc.yml": [()],
    "myst.yml": [("project", "toc")],
    "_quarto.yml": [("book",), ("project", "render")],
    "_bookdown.yml": [("rmd_files",)],
}
"""The files in which other tools list a book's chapters, and the fields that do."""
_EXCLUSIONS = [
    ("_quarto.yml", ("website", "drafts")),
    ("myst.yml", ("project", "exclude")),
    ("_config.yml", ("exclude",)),
    ("_config.yml", ("exclude_patterns",)),
]
_LISTING_FIELDS = {"root", "file", "href", "part", "glob", "pattern", "html"}
_LISTING_FIELDS |= {"chapters", "parts", "sections", "children", "appendices", "subtrees", "entries"}
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "changelog", "contributing", "code_of_conduct")
_NOT_SOURCES = ("node_modules", "renv", "venv", "site-packages")


class Contents(NamedTuple):
    title: str
    files: list[Path]
    left_out: dict[Path, str]
    """Each with the reason."""
    is_listed: bool = False
    """Whether a book's own list chose the files, so that their names do not matter."""


def contents_of(folder: Path) -> Contents:
    """A book's own list decides, if it has one: what that leaves out may be an exam."""
    found = sorted(sorted(notes_in(folder)), key=lambda file: _natural_order(file.relative_to(folder)))
    title = folder.resolve().name
    for name, fields in _LISTS.items():
        if (folder / name).is_file():
            settings = read_yaml(folder / name)[0]
            title = str(setting(settings, ("book", "title")) or setting(settings, ("project", "title")) or title)
            if entries := [entry for field in fields for entry in _entries(setting(settings, field))]:
                listed = _listed(folder, found, entries)
                unlisted = {file: f"{name} does not list it" for file in found if file not in listed}
                return Contents(title, listed, unlisted, is_listed=True)
    found = [file for file in found if file.stem.lower() not in _ABOUT_THE_FOLDER]
    left_out = excluded(folder, found)
    return Contents(title, [file for file in found if file not in left_out], left_out)


def excluded(folder: Path, found: list[Path]) -> dict[Path, str]:
    """Those of the files that a book's settings keep off its site, each with the reason."""
    left_out: dict[Path, str] = {}
    for name, field in _EXCLUSIONS:
        if (folder / name).is_file() and (entries := list(_entries(setting(read_yaml(folder / name)[0], field)))):
            kept = _listed(folder, found, [f"!{entry}" for entry in entries])
            left_out |= {file: f"{name} excludes it" for file in found if file not in kept}
    return left_out


def notes_in(folder: Path) -> Iterator[Path]:
    """Quarto, bookdown and Jekyll all pass over a name that starts with _ or a dot."""
    for path in folder.iterdir():
        if path.name.startswith(("_", ".", "~")) or path.name in _NOT_SOURCES:
            continue
        if path.is_dir() and not path.is_symlink():
            yield from notes_in(path)
        elif path.suffix.lower() in NOTES_ENDINGS:
            yield path


def _natural_order(path: Path) -> list[list[tuple[int, str]]]:
    """Week 2 comes before week 10, and a folder's index before the rest of it. Spaces and dashes do not count."""
    names = [*path.parent.parts, "" if path.stem.lower() == "index" else path.stem]
    return [
        [(int(run), "") if run.isdecimal() else (-1, run) for run in re.findall(r"\d+|[^\W\d_]+", name.casefold())]
        for name in names
    ]


def _entries(listing: object) -> Iterator[str]:
    if isinstance(listing, str):
        yield listing
    elif isinstance(listing, list):
        for each in listing:
            yield from _entries(each)
    elif isinstance(listing, dict) and listing.get("hidden") != "true":
        yield from _entries([value for name, value in listing.items() if name in _LISTING_FIELDS])


def _listed(folder: Path, found: list[Path], entries: list[str]) -> list[Path]:
    """An entry is a file with or without its ending, a folder or a pattern. Quarto's ! takes files away."""

    def matching(entry: str, *, with_folders: bool) -> list[Path]:
        pattern = re.escape(entry.removeprefix("./").strip("/")).replace(r"\*\*/", "(?:.*/)?").replace(r"\*", "[^/]*")
        after = r"\.\w+|/.*" if with_folders or entry.endswith("/") else r"\.\w+"
        whole = re.compile(f"{pattern}(?:{after})?")
        return [file for file in found if whole.fullmatch(file.relative_to(folder).as_posix())]

    barred = {file for entry in entries if entry.startswith("!") for file in matching(entry[1:], with_folders=True)}
    wanted = found
    if not all(entry.startswith("!") for entry in entries):
        wanted = [file for entry in entries for file in matching(entry, with_folders=False)]
    return [file for file in dict.fromkeys(wanted) if file not in barred]
