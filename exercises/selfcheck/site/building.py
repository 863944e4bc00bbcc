"""Building every page of a site, with the ways from each to the others."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.model.quiz import is_quiz
from bayesquiz.exercises.selfcheck.lecture.arranging import plain_words
from bayesquiz.exercises.selfcheck.lecture.front_matter import Heading
from bayesquiz.exercises.selfcheck.lecture.problems import Problems
from bayesquiz.exercises.selfcheck.lecture.targets import Targets
from bayesquiz.exercises.selfcheck.notes import Notes, read_notes
from bayesquiz.exercises.selfcheck.page import Draft, Settings, lone_draft, notes_draft
from bayesquiz.exercises.selfcheck.site.contents import contents_of
from bayesquiz.exercises.selfcheck.site.site_links import SiteLinks, SiteMap, relative
from bayesquiz.exercises.selfcheck.site.withholding import Withholding
from bayesquiz.grader.errors import Errors, InputError
from bayesquiz.grader.files.disk import read_bytes
from bayesquiz.grader.notices import Notice

INDEX = "index.html"
MAX_PAGES = 500


class Entry(NamedTuple):
    """A page, as another page lists it."""

    href: str
    title: str
    keys: list[str]
    """Those of its exercises that can be solved."""


@dataclass(frozen=True)
class Site:
    """Pages that are ready to be written, by their paths from the top of the site. The index is the first."""

    drafts: dict[str, Draft]
    linked_files: dict[str, Path]
    notices: list[Notice]
    sources: list[Path]
    """The files that its pages were made from."""

    @property
    def title(self) -> str:
        return self.drafts[INDEX].panels.title

    def files(self, *, in_course: bool = False) -> dict[str, bytes]:
        """`in_course` is for pages that a course system shows, and whose progress it keeps."""
        files = {path: read_bytes(file) for path, file in self.linked_files.items() if path not in self.drafts}
        for address, draft in self.drafts.items():
            files[address] = draft.page(site=self._around(address), in_course=in_course).html.encode()
        return files

    def _around(self, address: str) -> dict[str, object] | None:
        if len(self.drafts) == 1:
            return None
        entries = [
            Entry(relative(each, address), draft.panels.title, draft.keys) for each, draft in self.drafts.items()
        ]
        at = list(self.drafts).index(address)
        return {
            "index": entries[0],
            "pages": entries[1:] if address == INDEX else [],
            "previous": entries[at - 1] if at else None,
            "next": entries[at + 1] if at + 1 < len(entries) else None,
            "keys": [key for entry in entries for key in entry.keys],
        }


def folder_site(folder: Path, settings: Settings, publish: Iterable[str | Path]) -> Site:
    contents = contents_of(folder)
    if len(contents.files) > MAX_PAGES:
        raise InputError(f"has more than {MAX_PAGES} files of notes; give one of the folders inside it", folder)
    errors, left_out = Errors(), dict(contents.left_out)
    site = SiteMap(folder, Withholding(folder, publish), left_out)
    site.add(INDEX, made_up := _empty_index(folder, contents.title))
    for notes in map(read_notes, contents.files):
        address = notes.path.relative_to(folder).with_suffix(".html").as_posix()
        address = INDEX if address.lower() == INDEX else address
        if reason := _why_left_out(notes, site.withholding, is_listed=contents.is_listed):
            left_out[notes.path] = reason
        elif (other := site.pages.get(address, made_up)) is not made_up:
            errors.add(InputError(f"would make the same page as {other.path.name}; rename or move one", notes.path))
        else:
            site.add(address, notes)
    notices = [Notice("format", f"{file} is left out: {reason}.") for file, reason in left_out.items()]
    if list(site.pages.values()) == [made_up]:
        cause = "has no notes to publish; they are .md, .qmd, .Rmd or .ipynb files, and not drafts"
        raise InputError(". ".join([cause, *notices[:1]]), folder)
    return _drafted(site, settings, errors, notices)


def _why_left_out(notes: Notes, withholding: Withholding, *, is_listed: bool) -> str:
    if notes.heading.withheld_by:
        return f"it has '{notes.heading.withheld_by}'"
    reason = "" if is_listed or notes.heading.is_public else withholding.by_name(notes.path)
    return reason and f"{reason}. To publish it, put 'publish: true' in its front matter"


def lone_site(source: Path, settings: Settings, publish: Iterable[str | Path]) -> Site:
    """One file of notes or one quiz, with the files that it links to."""
    if is_quiz(source):
        draft = lone_draft(source, settings)
        return Site({INDEX: draft}, {}, draft.notices, [source])
    site = SiteMap(source.parent, Withholding(source.parent, publish))
    site.add(INDEX, read_notes(source))
    return _drafted(site, settings, Errors(), [])


def _drafted(site: SiteMap, settings: Settings, errors: Errors, notices: list[Notice]) -> Site:
    drafts, uses = {}, Counter[str]()
    for address, notes in site.pages.items():
        # Progress is kept under a page's title, and the index must tell its pages apart.
        title = plain_words(notes.heading.title)
        uses[title] += 1
        if uses[title] > 1:
            title += f" ({uses[title]})"
        with errors.gathering():
            is_index = address == INDEX and len(site.pages) > 1
            draft = drafts[address] = notes_draft(
                notes, settings, SiteLinks(site, address), title, may_be_empty=is_index
            )
            notices += [Notice(each.kind, f"{notes.path}: {each}") for each in draft.panels.notices]
            notices += notes.problems.notices()
    errors.raise_any()
    return Site(drafts, site.files, notices, [notes.path for notes in site.pages.values() if notes.path.is_file()])


def _empty_index(folder: Path, title: str) -> Notes:
    problems = Problems(folder / "index.md")
    return Notes(problems.path, Heading(title=(t.Text(title),)), (), {}, Targets(problems), problems)
