"""PDFs: a sheet for each student, and in private a file for the printer, the keys, and the worked solutions."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from bayesquiz.exercises.formats.pdf.entry_workbook import write_entry
from bayesquiz.exercises.formats.pdf.pages import Paper, SheetPages
from bayesquiz.exercises.formats.pdf.printings import Printings, papers_to_print
from bayesquiz.exercises.formats.pdf.typesetter import INSTALL_FONTS, Typesetter, join_pdfs
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.messages import some_of
from bayesquiz.grader.files.disk import read_bytes
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Sheet

T = TypeVar("T")

VOLUME = 250
"""The most sheets in one private file."""
_AT_ONCE = 10
"""Sheets' solutions, or pages of keys. More would share their fonts better, but Typst would hold more in memory."""
_KEYS_ON_A_PAGE = 4
_LARGEST = 500_000_000


def write(problem_set: ProblemSet, folder: SetFolder) -> list[Notice]:
    volumes = _Volumes(problem_set, folder)
    for number, sheets in enumerate(_batches(problem_set.record.sheets, VOLUME), 1):
        volumes.write(sheets, number)
    volumes.write_for_printer()
    unprintable = {"There is no PDF for": volumes.ownerless, "The PDFs show only the id of": volumes.paper.unnamed}
    notices = [
        Notice("format", f"{result} {some_of(ids)}: no font on this computer can set the name; {INSTALL_FONTS}.")
        for result, ids in unprintable.items()
        if ids
    ]
    return notices + write_entry(problem_set, folder)


class _Volumes:
    def __init__(self, problem_set: ProblemSet, folder: SetFolder) -> None:
        self._record, quiz = problem_set.record, problem_set.record.quiz
        self._folder, self._title = folder, quiz.title
        self._typesetter = Typesetter(quiz.title, quiz.paper)
        self._printings = Printings(self._record)
        self._stamps: dict[str, str] = {}
        """Of each sheet that has a PDF, by its owner."""
        self.paper = Paper(problem_set, self._typesetter.fonts)
        self.ownerless: list[str] = []
        """Those who have no id that a font can set, and so no PDF."""

    def write(self, sheets: Sequence[Sheet], number: int) -> None:
        printed: list[SheetPages] = []
        for sheet in sheets:
            if self._typesetter.fonts.lacking(sheet.owner):
                self.ownerless.append(sheet.owner)
            else:
                printed.append(self.paper.pages(sheet))
        self._write_sheets(printed)
        keys = [self.paper.key(columns) for columns in _batches(printed, _KEYS_ON_A_PAGE)]
        self._write_private(self._folder.volume("key", number), keys)
        self._write_private(self._folder.volume("solutions", number), [each.solutions for each in printed])

    def _write_sheets(self, printed: Sequence[SheetPages]) -> None:
        """Each student's own file."""
        stale = [each for each in printed if not self._is_current(each)]
        typeset = self._typesetter.typeset([each.questions for each in stale], "Typesetting sheets", tagged=True)
        pdfs = [self._printings.add(each.sheet, pdf) for each, pdf in zip(stale, typeset, strict=True)]
        # The record goes first: a page must never exist whose boxes cannot be found.
        self._printings.save(self._folder)
        for each, pdf in zip(stale, pdfs, strict=True):
            self._folder.write(self._path(each.sheet), pdf)
        self._stamps |= {each.sheet.owner: self._typesetter.stamp([each.questions]) for each in printed}

    def _is_current(self, pages: SheetPages) -> bool:
        pdf = self._already_made(self._path(pages.sheet), [pages.questions])
        return self._printings.is_recorded(pages.sheet, pdf)

    def write_for_printer(self) -> None:
        papers = papers_to_print(self._record, [sheet for sheet in self._record.sheets if sheet.owner in self._stamps])
        number = 0
        for number, some in enumerate(_batches(papers, VOLUME), 1):
            path = self._folder.volume("print", number)
            sources = [f"{self._stamps[sheet.owner]} {sheet.fingerprint} {serial}" for sheet, serial in some]
            if not self._already_made(path, [self._record.set_id, *sources]):
                pdfs = [self._printings.numbered(read_bytes(self._path(sheet)), serial) for sheet, serial in some]
                stamp = self._typesetter.stamp([self._record.set_id, *sources])
                self._folder.write(path, join_pdfs(pdfs, self._title, stamp, fresh_leaves=True))
        while (left_over := self._folder.volume("print", number := number + 1)).exists():
            left_over.unlink()

    def _path(self, sheet: Sheet) -> Path:
        return self._folder.sheet(sheet.file, "pdf")

    def _write_private(self, path: Path, codes: Sequence[str]) -> None:
        if codes and not self._already_made(path, codes):
            batches = ["".join(some) for some in _batches(codes, _AT_ONCE)]
            pdfs = self._typesetter.typeset(batches, f"Typesetting {path.name}")
            self._folder.write(path, join_pdfs(pdfs, self._title, self._typesetter.stamp(codes)))

    def _already_made(self, path: Path, codes: Sequence[str]) -> bytes:
        """The file, if it was made from this very code."""
        pdf = read_bytes(path, _LARGEST) if path.exists() else b""
        return pdf if pdf.rstrip().endswith(b"%%EOF") and self._typesetter.stamp(codes).encode() in pdf else b""


def _batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
