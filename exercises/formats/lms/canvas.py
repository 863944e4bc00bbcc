"""A QTI 1.2 package for Canvas: a quiz with a group for each part, holding an item for each sheet."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC
from hashlib import blake2b
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from bayesquiz.exercises.figures import Plot, png, svg
from bayesquiz.exercises.formats.lms import canvas_qti as qti
from bayesquiz.exercises.formats.lms.canvas_items import CanvasWriter, Group, Items
from bayesquiz.exercises.formats.lms.question_pool import QuestionPool
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.quiz import instructions
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.files.cores import on_every_core
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.notices import Notice

MOST_ILLUSTRATED_SHEETS = 200
"""Past this, a picture in every solution would take minutes to draw and make the package too large to upload."""

_FILES = "%24IMS-CC-FILEBASE%24/"
_DECIMAL_MARK = "<p>Type decimals with a point, or with a comma if your Canvas language writes them so.</p>"
_LONGEST_TITLE = 200
_NO_ALTERNATIVES = "it cannot choose between whole exercises, so all get the first of each `one_of`; {} is left out."
_UNDRAWN = (
    f"with over {MOST_ILLUSTRATED_SHEETS} variants, the solutions of exercise {{}} describe their figures instead of "
    "showing them. A few dozen copies are enough, since they are drawn at random."
)


def write(problem_set: ProblemSet, folder: SetFolder) -> list[Notice]:
    package = _Package(problem_set)
    folder.write(folder.canvas_quiz, package.zipped())
    return [Notice("format", text) for text in package.advice()]


class _Package:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._problem_set, self._quiz = problem_set, problem_set.record.quiz
        # Canvas overwrites what it has imported under the same identifier, so each set has its own.
        self._ident = f"bayesquiz_{problem_set.record.set_id}"
        self._pool = QuestionPool(problem_set, "Canvas")
        self._plots: dict[str, Plot] = {}
        """Those that the variant in hand has shown, by path."""
        self._used: dict[str, Plot] = {}
        self._groups: list[Group] = []
        self._is_illustrated = len(problem_set.record.sheets) <= MOST_ILLUSTRATED_SHEETS

    def zipped(self) -> bytes:
        ident, quiz, file = self._ident, self._quiz, BytesIO()
        title = quiz.title[:_LONGEST_TITLE]
        # A ZipInfo has a fixed date, so that the same set gives the same bytes.
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            with archive.open(qti.quiz_path(ident), "w") as questions:
                questions.write(qti.start_of_quiz(ident, title).encode())
                for exercise, *alternatives in self._pool.groups():
                    self._write_exercise(exercise, questions)
                    for other in alternatives:
                        self._pool.leave_out(_NO_ALTERNATIVES, other)
                questions.write(qti.END_OF_QUIZ.encode())
            description = CanvasWriter(self._attach).write(instructions(quiz)) + _DECIMAL_MARK
            total = points_text(sum((Q(group.points) for group in self._groups), Q(0)))
            due = f"{quiz.due.astimezone(UTC):%Y-%m-%dT%H:%M:%S}" if quiz.due else ""
            archive.writestr(ZipInfo(qti.settings_path(ident)), qti.settings(ident, title, description, total, due))
            images = sorted(self._used)
            drawn = on_every_core(png, [self._used[path] for path in images], "Drawing figures")
            for path, image in zip(images, drawn, strict=True):
                archive.writestr(ZipInfo(path), image, ZIP_STORED)
            archive.writestr(ZipInfo("imsmanifest.xml"), qti.manifest(ident, images))
        return file.getvalue()

    def _write_exercise(self, exercise: Exercise, questions: IO[bytes]) -> None:
        """Items are made by variant, but filed by part."""
        solutions = CanvasWriter(self._attach if self._is_illustrated else lambda _: None)
        items = Items(exercise, self._quiz, self._pool, CanvasWriter(self._attach), solutions)
        groups: defaultdict[Group, list[bytes]] = defaultdict(list)
        for pooled in self._pool.variants(exercise):
            self._plots = {}
            for group, html, response, solution in items.of(pooled.variant):
                ident = f"{self._ident}_{group.label.partition('–')[0]}_{pooled.code}"
                item = qti.item(ident, f"{group.label} {pooled.title}", group.points, html, response, solution)
                self._used |= {path: plot for path, plot in self._plots.items() if path in item}
                groups[group].append(item.encode())
            if solutions.take_undrawn():
                self._pool.lose(_UNDRAWN, str(exercise.position))
        for group in sorted(groups):
            title = f"{group.label} {exercise.title}"[:_LONGEST_TITLE]
            ident = f"{self._ident}_{group.position}_{group.place}"
            questions.write(qti.start_of_group(ident, title, group.points).encode())
            questions.writelines(groups[group])
            questions.write(qti.END_OF_GROUP.encode())
            self._groups.append(group)

    def _attach(self, plot: Plot) -> str:
        """Named by content: equal figures are drawn once, and a name says nothing about its question."""
        path = f"images/{self._ident}/{blake2b(svg(plot).encode(), digest_size=8).hexdigest()}.png"
        self._plots[path] = plot
        return _FILES + path

    def advice(self) -> Iterator[str]:
        yield (
            "Canvas: each part is a question of its own, drawn separately and marked right or wrong, with no "
            "follow-through, part credit or feedback on a wrong number."
        )
        if any(group.is_rounded for group in self._groups):
            yield f"Canvas: points are rounded to two decimals: {', '.join(group.points for group in self._groups)}."
        if self._used:
            yield "Canvas: figures are imported into the course's Files; hide their folder, as some may show answers."
        yield from self._pool.advice()
