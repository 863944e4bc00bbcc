"""A QTI 1.2 package for Canvas: a quiz with a group for each part, holding an item for each sheet."""

from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC
from functools import partial
from hashlib import blake2b
from io import BytesIO
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from bayesquiz.exercises.exercise import Exercise
from bayesquiz.exercises.figures import Plot, png, svg
from bayesquiz.exercises.formats import qti
from bayesquiz.exercises.formats.canvas_items import CanvasWriter, Group, Items
from bayesquiz.exercises.formats.course_bank import Bank, Dealt
from bayesquiz.exercises.handout import Handout, Output
from bayesquiz.exercises.quiz import instructions
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.parallel import shared_out
from bayesquiz.grader.rounding import points_text

MOST_ILLUSTRATED_SHEETS = 200
"""Past this, a picture in every solution would take minutes to draw and make the package too large to upload."""

_FILES = "%24IMS-CC-FILEBASE%24/"
_DECIMAL_MARK = "<p>Type decimals with a point, or with a comma if your Canvas language writes them so.</p>"
_LONGEST_TITLE = 200
_BUFFER = 1 << 18
_HUGE = 1000
"""With more sheets than this, the questions might pass the 2 GB that a plain zip allows a file."""
_UNDRAWN = (
    f"with over {MOST_ILLUSTRATED_SHEETS} variants, the solutions of exercise {{}} describe their figures instead of "
    "showing them. A few dozen copies are enough, since they are drawn at random."
)


def write(handout: Handout, output: Output) -> None:
    package = _Package(handout)
    output.write("private/canvas.zip", package.zipped())
    output.notices += package.notices()


class _Package:
    def __init__(self, handout: Handout) -> None:
        self._handout, self._quiz = handout, handout.record.quiz
        # Canvas overwrites what it has imported under the same identifier, so each set has its own.
        self._ident = f"bayesquiz_{handout.record.set_id}"
        self._bank = Bank(handout, "Canvas")
        self._plots: dict[str, Plot] = {}
        """Those that the variant in hand has shown, by path."""
        self._used: dict[str, Plot] = {}
        self._groups: list[Group] = []

    def zipped(self) -> bytes:
        ident, quiz, file = self._ident, self._quiz, BytesIO()
        title = quiz.title[:_LONGEST_TITLE]
        # A ZipInfo has a fixed date, so that the same set gives the same bytes.
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            with archive.open(
                qti.quiz_path(ident), "w", force_zip64=len(self._handout.record.sheets) > _HUGE
            ) as questions:
                questions.write(qti.start_of_quiz(ident, title).encode())
                self._write_groups(questions)
                questions.write(qti.END_OF_QUIZ.encode())
            description = CanvasWriter(self._attach).write(instructions(quiz)) + _DECIMAL_MARK
            total = points_text(sum((Q(group.points) for group in self._groups), Q(0)))
            due = f"{quiz.due.astimezone(UTC):%Y-%m-%dT%H:%M:%S}" if quiz.due else ""
            archive.writestr(ZipInfo(qti.settings_path(ident)), qti.settings(ident, title, description, total, due))
            images = sorted(self._used)
            drawn = shared_out(png, [self._used[path] for path in images], "Drawing figures", slow=True)
            for path, image in zip(images, drawn, strict=True):
                archive.writestr(ZipInfo(path), image, ZIP_STORED)
            archive.writestr(ZipInfo("imsmanifest.xml"), qti.manifest(ident, images))
        return file.getvalue()

    def _write_groups(self, questions: IO[bytes]) -> None:
        """Items are made by variant but filed by part, so each group waits in a temporary file."""
        waiting: dict[Group, IO[bytes]] = {}

        def file_waiting() -> None:
            for group in sorted(waiting):
                with waiting.pop(group) as file:
                    self._write_group(group, file, questions)

        with ExitStack() as stack:
            for exercise in self._handout.exercises:
                solutions = CanvasWriter(partial(self._attach_if_few, exercise))
                items = Items(exercise, self._quiz, self._bank, CanvasWriter(self._attach), solutions)
                for written, plots in self._bank.each(exercise, partial(self._written, items), file_waiting):
                    self._used |= plots
                    for group, item in written:
                        if group not in waiting:
                            waiting[group] = stack.enter_context(TemporaryFile(buffering=_BUFFER))
                        waiting[group].write(item)
            file_waiting()

    def _write_group(self, group: Group, items: IO[bytes], questions: IO[bytes]) -> None:
        title = f"{group.label} {self._handout.exercises[group.position - 1].title}"[:_LONGEST_TITLE]
        ident = f"{self._ident}_{group.position}_{group.place}"
        questions.write(qti.start_of_group(ident, title, group.points).encode())
        items.seek(0)
        copyfileobj(items, questions)
        questions.write(qti.END_OF_GROUP.encode())
        self._groups.append(group)

    def _written(self, items: Items, dealt: Dealt) -> tuple[list[tuple[Group, bytes]], dict[str, Plot]]:
        """A variant's items, and the figures that they use."""
        self._plots, written = {}, []
        used: dict[str, Plot] = {}
        for group, html, response, solution in items.of(dealt.variant):
            ident = f"{self._ident}_{group.label.partition('–')[0]}_{dealt.code}"
            item = qti.item(ident, f"{group.label} {dealt.title}", group.points, html, response, solution)
            if self._plots:
                used |= {path: plot for path, plot in self._plots.items() if path in item}
            written.append((group, item.encode()))
        return written, used

    def _attach(self, plot: Plot) -> str:
        """Named by content: equal figures are drawn once, and a name says nothing about its question."""
        path = f"images/{self._ident}/{blake2b(svg(plot).encode(), digest_size=8).hexdigest()}.png"
        self._plots[path] = plot
        return _FILES + path

    def _attach_if_few(self, exercise: Exercise, plot: Plot) -> str | None:
        if len(self._handout.record.sheets) <= MOST_ILLUSTRATED_SHEETS:
            return self._attach(plot)
        self._bank.lose(_UNDRAWN, str(exercise.position))
        return None

    def notices(self) -> Iterator[str]:
        yield (
            "Canvas: each part is a question of its own, drawn separately and marked right or wrong, with no "
            "follow-through, part credit or feedback on a wrong number."
        )
        if any(group.is_rounded for group in self._groups):
            yield f"Canvas: points are rounded to two decimals: {', '.join(group.points for group in self._groups)}."
        if self._used:
            yield "Canvas: figures are imported into the course's Files; hide their folder, as some may show answers."
        yield from self._bank.notices()
