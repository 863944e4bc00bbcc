"""Links between the pages of a site, and to the files that go with them."""

import os
import posixpath
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from bayesquiz.exercises.loading.images import is_remote
from bayesquiz.exercises.selfcheck.lecture.arranging import plain_words
from bayesquiz.exercises.selfcheck.lecture.targets import Target
from bayesquiz.exercises.selfcheck.links import Links
from bayesquiz.exercises.selfcheck.notes import Notes
from bayesquiz.exercises.selfcheck.site.contents import NOTES_ENDINGS, excluded
from bayesquiz.exercises.selfcheck.site.withholding import Withholding

_NEVER_COPIED = (*NOTES_ENDINGS, ".yaml", ".yml")
"""Sources, which may hold comments, hidden cells and keys."""


@dataclass
class SiteMap:
    """What a site holds, by each thing's path from the top of the site."""

    folder: Path
    withholding: Withholding
    left_out: dict[Path, str] = field(default_factory=dict)
    """Files of notes, each with the reason."""
    pages: dict[str, Notes] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)
    """Data, slides and the like, which pages link to."""
    labels: dict[str, tuple[str, Target]] = field(default_factory=dict)
    """Each with its page. Where two pages have a label, the first is the one that others mean."""

    def add(self, address: str, notes: Notes) -> None:
        self.pages[address] = notes
        for label, target in notes.targets.by_label.items():
            self.labels.setdefault(label, (address, target))

    def why_not_copied(self, file: Path) -> str:
        if file.suffix.lower() in _NEVER_COPIED or not file.resolve().is_relative_to(self.folder.resolve()):
            return "that file is not published"
        if self.withholding.is_wanted(file):
            return ""
        # week5.pdf is likely to be week5.qmd, rendered.
        sources = (source.name for source in self.left_out if source.with_suffix("") == file.with_suffix(""))
        reason = self.withholding.by_name(file) or excluded(self.folder, [file]).get(file)
        reason = reason or next((f"it goes with {name}, which is left out" for name in sources), "")
        return reason and f"that file is left out: {reason}. To publish it, name it with the option 'publish'"

    def page_at(self, path: str) -> str | None:
        """A link may name a page's source, its page, its folder, or the source without its ending."""
        stem, ending = posixpath.splitext(path)
        names = [stem] if ending.lower() in (*NOTES_ENDINGS, ".html") else [path, posixpath.join(path, "index")]
        found = [page for name in names if (page := posixpath.normpath(f"{name}.html")) in self.pages]
        if not found and not ending:
            found = [page for page in self.pages if _myst_name(page) == posixpath.basename(path)]
        return found[0] if found else None


def _myst_name(page: str) -> str:
    """MyST publishes 01_linear_models.md as linear-models, and its authors link to that."""
    return re.sub(r"^[\d_.-]+", "", posixpath.basename(page).removesuffix(".html")).replace("_", "-").lower()


def relative(address: str, page: str) -> str:
    """The link that leads from a page to something else in its site."""
    return quote(posixpath.relpath(f"/{address}", posixpath.dirname(f"/{page}")))


class SiteLinks(Links):
    def __init__(self, site: SiteMap, page: str) -> None:
        super().__init__(site.pages[page])
        self._site, self._page = site, page

    def labelled(self, label: str) -> tuple[str, Target] | None:
        if label in self.notes.targets.by_label or label not in self._site.labels:
            return super().labelled(label)
        page, target = self._site.labels[label]
        title = plain_words(self._site.pages[page].heading.title)
        return f"{relative(page, self._page)}#{target.anchor}", target._replace(page=title)

    def outside(self, url: str, line: int) -> tuple[str, str]:
        if is_remote(url):
            return url, url
        name, _, fragment = map(unquote, url.partition("#"))
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self._page), name.partition("?")[0])).lstrip("/")
        if not (page := self._site.page_at(path)):
            return self._file(path, fragment, url, line)
        notes = self._site.pages[page]
        anchor = fragment if fragment.startswith("Exercise-") else notes.targets.anchor_of(fragment)
        if fragment and not anchor:
            self.notes.problems.remark(
                line, f"{name} has no heading or label {fragment!r}, so the link goes to its top."
            )
        return relative(page, self._page) + (f"#{anchor}" if anchor else ""), plain_words(notes.heading.title)

    def _file(self, path: str, fragment: str, url: str, line: int) -> tuple[str, str]:
        file = self._site.folder / path
        if path.startswith("../") or not os.path.isfile(file):  # noqa: PTH113 (it takes any name, however long)
            return self.broken(url, line, "the notes' folder has no such file")
        if reason := self._site.why_not_copied(file):
            return self.broken(url, line, reason)
        self._site.files[path] = file
        return relative(path, self._page) + (f"#{quote(fragment, '=')}" if fragment else ""), file.name

    def image(self, source: str) -> str:
        """In a book, a path that starts with / is from the top of its folder."""
        if source.startswith("/") and os.path.isfile(self._site.folder / unquote(source[1:])):  # noqa: PTH113
            return relative(unquote(source[1:]), self._page)
        return source
