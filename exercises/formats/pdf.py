"""PDFs: a sheet for each student, and in private a file for the printer, the keys, and the worked solutions."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar

from bayesquiz.exercises.formats.entry import write_entry
from bayesquiz.exercises.formats.paper import Paper
from bayesquiz.exercises.formats.press import INSTALL_FONTS, Press, joined
from bayesquiz.exercises.handout import Handout, Output
from bayesquiz.exercises.phrases import some_of
from bayesquiz.grader.files import read_bytes
from bayesquiz.grader.parallel import cores, side_by_side
from bayesquiz.grader.progress import progress
from bayesquiz.grader.record import Sheet

T = TypeVar("T")

VOLUME = 250
"""The most sheets in one private file."""
_AT_ONCE = 10
"""Sheets' solutions, or pages of keys. More would share their fonts better, but Typst would hold more in memory."""
_KEYS_ON_A_PAGE = 4
_LARGEST = 500_000_000


def write(handout: Handout, output: Output) -> None:
    volumes = list(enumerate(_batches(handout.record.sheets, VOLUME), 1))
    # Threads contend for Typst's cache, so processes are faster once there are volumes enough to share evenly.
    count = cores() if len(volumes) >= 2 * cores() else 1

    def write_share(first: int) -> tuple[Output, list[str], list[str]]:
        own, quiz = Output(output.folder), handout.record.quiz
        with Press(quiz.title, quiz.paper, among=count) as press:
            writer = Volumes(handout, own, press)
            share = volumes[first * len(volumes) // count : (first + 1) * len(volumes) // count]
            for number, sheets in progress(share, "Typesetting", long=2):
                writer.write(sheets, "" if number == 1 else f"-{number}")
        return own, writer.ownerless, list(writer.paper.unnamed)

    outputs, ownerless, unnamed = zip(*side_by_side(write_share, range(count)), strict=True)
    for own in outputs:
        output.new += own.new
        output.changed += own.changed
    for result, shares in (("There is no PDF for", ownerless), ("The PDFs show only the id of", unnamed)):
        if ids := list(chain(*shares)):
            output.notices.append(
                f"{result} {some_of(ids)}: no font on this computer can set the name; {INSTALL_FONTS}."
            )
    write_entry(handout, output)


class Volumes:
    def __init__(self, handout: Handout, output: Output, press: Press) -> None:
        self.paper = Paper(handout, press.fonts)
        self._output, self._press, self._title = output, press, handout.record.quiz.title
        self._dropped = {student.id for student in handout.record.dropped}
        self.ownerless: list[str] = []
        """Those who have no id that a font can set, and so no PDF."""

    def write(self, sheets: Sequence[Sheet], suffix: str) -> None:
        press = self._press
        handouts, solutions, keys = [], [], []
        for sheet in sheets:
            if press.fonts.lacking(sheet.owner):
                self.ownerless.append(sheet.owner)
                continue
            questions, worked, key = self.paper.pages(sheet)
            name = f"handout/{sheet.file}.pdf"
            handouts.append(
                (sheet, name, questions, self._done(name, [questions]) or press.typeset(questions, tagged=True))
            )
            solutions.append(worked)
            keys.append((sheet, key))
        pages = [self.paper.key(columns) for columns in _batches(keys, _KEYS_ON_A_PAGE)]
        # Everything is started before anything is awaited, so that no core is idle while files are joined.
        private = [
            (name, codes, [press.typeset("".join(some)) for some in _batches(codes, _AT_ONCE)])
            for name, codes in ((f"private/key{suffix}.pdf", pages), (f"private/solutions{suffix}.pdf", solutions))
            if codes and not self._done(name, codes)
        ]
        to_print = {}
        for sheet, name, questions, job in handouts:
            pdf = job if isinstance(job, bytes) else job()
            self._output.write(name, pdf)
            if sheet.owner not in self._dropped:
                to_print[questions] = pdf
        self._print(f"private/print{suffix}.pdf", to_print)
        for name, codes, jobs in private:
            self._output.write(name, joined([job() for job in jobs], self._title, press.stamp(codes)))

    def _print(self, name: str, pdfs: dict[str, bytes]) -> None:
        """`pdfs` has each sheet's code and its file."""
        if not pdfs:
            (self._output.folder / name).unlink(missing_ok=True)
        elif not self._done(name, list(pdfs)):
            stamp = self._press.stamp(pdfs)
            self._output.write(name, joined(list(pdfs.values()), self._title, stamp, fresh_leaves=True))

    def _done(self, name: str, codes: Sequence[str]) -> bytes:
        """The file, if it was made from this very code."""
        path = self._output.folder / name
        pdf = read_bytes(path, _LARGEST) if path.exists() else b""
        return pdf if pdf.rstrip().endswith(b"%%EOF") and self._press.stamp(codes).encode() in pdf else b""


def _batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
