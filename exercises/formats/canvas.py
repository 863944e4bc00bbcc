"""A QTI 1.2 package for Canvas: a quiz with a group for each part, holding an item for each sheet."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC
from hashlib import blake2b
from io import BytesIO
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.exercise import Exercise
from bayesquiz.exercises.figures import Plot, png, svg
from bayesquiz.exercises.formats import qti
from bayesquiz.exercises.formats.canvas_items import CanvasWriter, Items
from bayesquiz.exercises.formats.course import Losses, bank_name, dealt
from bayesquiz.exercises.handout import Handout, Output
from bayesquiz.exercises.quiz import instructions
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.progress import progress
from bayesquiz.grader.rounding import points_text
from bayesquiz.grader.variant_codes import variant_name

MOST_ILLUSTRATED_SHEETS = 200
"""Past this, a picture in every solution would take minutes to draw and make the package too large to upload."""

_FILES = "%24IMS-CC-FILEBASE%24/"
_IMAGE = re.compile(f'&lt;img src="{_FILES}([^"]+)"')
_LONGEST_TITLE = 200


def write(handout: Handout, output: Output) -> None:
    package = _Package(handout)
    output.write("private/canvas.zip", package.zipped())
    output.notices += package.notices()


class _Package:
    def __init__(self, handout: Handout) -> None:
        self._handout, self._quiz = handout, handout.record.quiz
        # Canvas overwrites what it has imported under the same identifier, so each set has its own.
        self._ident = f"bayesquiz_{handout.record.set_id}"
        self._losses = Losses("Canvas")
        self._plots: dict[str, Plot] = {}
        self._used: set[str] = set()
        self._undrawn = False
        self._points: list[Q] = []
        self._questions = CanvasWriter(self._attach)
        self._solutions = CanvasWriter(self._attach_if_few)

    def zipped(self) -> bytes:
        ident, quiz, file = self._ident, self._quiz, BytesIO()
        title = quiz.title[:_LONGEST_TITLE]
        # A ZipInfo has a fixed date, so that the same set gives the same bytes.
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            with archive.open(qti.quiz_path(ident), "w") as questions:
                questions.write(qti.start_of_quiz(ident, title).encode())
                for exercise in self._handout.exercises:
                    self._write_groups(exercise, questions)
                questions.write(qti.END_OF_QUIZ.encode())
            description = self._questions.write(instructions(quiz))
            total = points_text(sum((Q(points_text(points)) for points in self._points), Q(0)))
            due = f"{quiz.due.astimezone(UTC):%Y-%m-%dT%H:%M:%S}" if quiz.due else ""
            archive.writestr(ZipInfo(qti.settings_path(ident)), qti.settings(ident, title, description, total, due))
            for path in progress(images := sorted(self._used), "Drawing figures", long=50):
                archive.writestr(ZipInfo(path), png(self._plots[path]), ZIP_STORED)
            archive.writestr(ZipInfo("imsmanifest.xml"), qti.manifest(ident, images))
        return file.getvalue()

    def _write_groups(self, exercise: Exercise, questions: IO[bytes]) -> None:
        """Items are made by variant but filed by part, so each group waits in a temporary file."""
        items = Items(exercise, self._quiz, self._losses, self._questions, self._solutions)
        groups: dict[str, tuple[t.Part, str, IO[bytes]]] = {}
        with ExitStack() as stack:
            for sheet, code, variant in dealt(self._handout, exercise, "Canvas"):
                title = bank_name(variant_name(exercise.position, code), sheet)
                for part, html, response, solution in items.of(variant):
                    if part.name not in groups:
                        groups[part.name] = part, points_text(_points(part)), stack.enter_context(TemporaryFile())
                    _, points, group = groups[part.name]
                    label = part.blanks[0].label
                    item = qti.item(
                        f"{self._ident}_{label}_{code}", f"{label} {title}", points, html, response, solution
                    )
                    self._used.update(_IMAGE.findall(item))
                    group.write(item.encode())
            for part, points, group in (groups[name] for name in exercise.template.spec.parts if name in groups):
                title = f"{part.label} {exercise.title}"[:_LONGEST_TITLE]
                questions.write(qti.start_of_group(f"{self._ident}_{part.blanks[0].label}", title, points).encode())
                group.seek(0)
                copyfileobj(group, questions)
                questions.write(qti.END_OF_GROUP.encode())
                self._points.append(_points(part))

    def _attach(self, plot: Plot) -> str:
        """Named by content: equal figures are drawn once, and a name says nothing about its question."""
        path = f"images/{self._ident}/{blake2b(svg(plot).encode(), digest_size=8).hexdigest()}.png"
        self._plots[path] = plot
        return _FILES + path

    def _attach_if_few(self, plot: Plot) -> str | None:
        self._undrawn = len(self._handout.record.sheets) > MOST_ILLUSTRATED_SHEETS
        return None if self._undrawn else self._attach(plot)

    def notices(self) -> Iterator[str]:
        yield (
            "Canvas: each part is a question of its own, drawn separately and marked right or wrong, with no "
            "follow-through, part credit or feedback on a wrong number."
        )
        if any(Q(points_text(points)) != points for points in self._points):
            yield f"Canvas: points are rounded to two decimals: {', '.join(map(points_text, self._points))}."
        if self._used:
            yield "Canvas: figures are imported into the course's Files; hide their folder, as some may show answers."
        if self._undrawn:
            yield (
                f"Canvas: with over {MOST_ILLUSTRATED_SHEETS} variants, solutions describe their figures instead of "
                "showing them. A few dozen copies are enough, since they are drawn at random."
            )
        yield from self._losses.notices(self._handout)


def _points(part: t.Part) -> Q:
    return sum((blank.points for blank in part.blanks), Q(0))
