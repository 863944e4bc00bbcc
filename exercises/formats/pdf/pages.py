"""What goes on paper, as Typst code: a student's sheet, a page of keys, and a sheet's worked solutions."""

from collections.abc import Sequence
from typing import NamedTuple

from bayesquiz.exercises.formats.pdf.fonts import Fonts
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.quiz import instructions
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.messages import how_to_answer, own_precision, when_due, worth
from bayesquiz.exercises.writers.typst import TypstWriter, array, string
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.record import Sheet
from bayesquiz.grader.roster.students import Student

MOST_WITH_PLOTS = 500
"""Plots take as long to set as all the rest of the solutions, so larger sets' solutions go without."""
_HOW_TO_WRITE = "Put only the final answer in each box, in dark pen, and work outside it."
_USUAL_ID, _LONGEST_ID = 10, 12


class SheetPages(NamedTuple):
    sheet: Sheet
    questions: str
    solutions: str
    keys: dict[Blank, str]


class Paper:
    """Writes the Typst code of a set's pages."""

    def __init__(self, problem_set: ProblemSet, fonts: Fonts) -> None:
        self._problem_set, self._fonts = problem_set, fonts
        self._writer = TypstWriter(room=problem_set.record.quiz.room)
        self._solver = TypstWriter(plots=len(problem_set.record.sheets) <= MOST_WITH_PLOTS)
        self._quiz = quiz = problem_set.record.quiz
        self._title = string(quiz.title)
        self._digits = problem_set.exercises[0].scheme.digits
        how = string(f"{how_to_answer(self._digits)} {_HOW_TO_WRITE}")
        self._instructions = f"{{{self._writer.write(instructions(quiz))}{how}}}"
        self._id_cells = _id_cells(problem_set.record.roster.students)
        self._headings = {
            exercise: f"{string(_title(exercise))},{string(worth(exercise.scheme.blanks))}"
            for exercise in problem_set.exercises
        }
        self._names = {
            blank: exercise.scheme.name_of(blank)
            for exercise in problem_set.exercises
            for blank in exercise.scheme.blanks
        }
        self.unnamed: dict[str, None] = {}
        """The ids of those whose names no font can set."""

    def pages(self, sheet: Sheet) -> SheetPages:
        questions = solutions = ""
        keys: dict[Blank, str] = {}
        for exercise, variant in self._problem_set.variants(sheet):
            own = {blank: exercise.wording.key(variant, blank).by_eye for blank in exercise.scheme.blanks}
            keys |= own
            questions += self._question(exercise, variant)
            solutions += self._solution(exercise, variant, own)
        student, whose = self._problem_set.student(sheet), self._whose(sheet)
        times = when_due(self._quiz, student)
        facts = array(map(string, [self._problem_set.contents(sheet), *times[:1]]))
        # The rule for late work is a sentence, too long for the line that has the student's name.
        opening = "{" + "".join(f"{string(rule)};parbreak();" for rule in times[1:]) + self._instructions + "}"
        id_cells = self._id_cells if sheet.coded else 0
        cover = array(f"({self._headings[self._problem_set.exercises[at]]})" for at in sheet.dealt if self._quiz.cover)
        return SheetPages(
            sheet,
            f"sheet({self._title},{whose},{id_cells},{facts},{opening},{cover},{{{questions}}})\n",
            f"solutions({self._title},{whose},{{{solutions}}})\n",
            keys,
        )

    def key(self, columns: Sequence[SheetPages]) -> str:
        """These sheets' keys, side by side."""
        rows = []
        for at in sorted({at for each in columns for at in each.sheet.dealt}):
            exercise = self._problem_set.exercises[at]
            rows.append(string(_title(exercise)))
            for blank in exercise.scheme.blanks:
                cells = (
                    blank.label,
                    self._names[blank],
                    points_text(blank.points),
                    *(each.keys.get(blank, "") for each in columns),
                )
                rows.append(array(map(string, cells)))
        return f"key({self._title},{array(f'({self._whose(each.sheet)})' for each in columns)},{array(rows)})\n"

    def _whose(self, sheet: Sheet) -> str:
        """What to print large, and what beside it."""
        if not (student := self._problem_set.student(sheet)):
            return f'{string(f"Sheet {sheet.owner}")},""'
        if self._fonts.lacking(student.name):
            self.unnamed[student.id] = None
        elif student.name not in ("", student.id):
            return f"{string(student.name)},{string(student.id)}"
        return f'{string(student.id)},""'

    def _question(self, exercise: Exercise, variant: Variant) -> str:
        said = own_precision(exercise.scheme.digits, self._digits)
        form = f"{string(said)};parbreak();" if said else ""
        question = self._writer.write(exercise.wording.question(variant, hints=self._quiz.hints))
        return f"\nexercise({self._headings[exercise]});{form}{question}"

    def _solution(self, exercise: Exercise, variant: Variant, keys: dict[Blank, str]) -> str:
        short = [
            f"({string(blank.label)},{string(key)})" for blank, key in keys.items() if blank.kind.box is not Box.WRITING
        ]
        code = f"\nsolved({self._headings[exercise]});{f'answers({array(short)});' if short else ''}"
        code += self._solver.write(exercise.wording.solution(variant))
        for blank in keys:
            if blank.kind.box is Box.WRITING:
                model = self._solver.content(exercise.wording.model_answer(variant, blank))
                code += f'ask({string(blank.label)},"model answer",{model});'
        return code


def _id_cells(students: Sequence[Student]) -> int:
    """Ids that no row of cells could hold, such as emails, are left for a person to read."""
    return max((len(each.id) for each in students if len(each.id) <= _LONGEST_ID), default=_USUAL_ID)


def _title(exercise: Exercise) -> str:
    return f"{exercise.position}. {exercise.title}"
