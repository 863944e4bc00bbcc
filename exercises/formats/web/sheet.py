"""HTML sheets: one file for each student, which works offline and holds no key."""

from functools import cache
from html import escape
from typing import TypedDict

from markupsafe import Markup

from bayesquiz.exercises.model.quiz import instructions
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.base import Writer
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.exercises.writers.layouts import kind_scripts, layout, script_data
from bayesquiz.exercises.writers.messages import how_to_answer, own_precision, when_due, worth
from bayesquiz.exercises.writers.repeated_page import RepeatedPage, gap
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Sheet

_WHO = (
    '<p class="signature"><label for="who">Your student id</label> '
    '<input id="who" name="who" autocomplete="off" aria-describedby="signing">'
    '<span class="note" id="signing" aria-live="polite">It brings back any answers that you left here.</span></p>'
)


def write(problem_set: ProblemSet, folder: SetFolder) -> list[Notice]:
    writer = HtmlWriter()
    shared = frame(problem_set, writer)

    @cache
    def page(indexes: tuple[int, ...], is_coded: bool) -> RepeatedPage:
        """For the sheets that have the exercises with these indexes."""
        gaps = {name: gap(name) for name in ("whose", "byline", "about")}
        asked = [gap(str(at)) if at in indexes else "" for at in range(len(problem_set.exercises))]
        return RepeatedPage(layout("sheet.html").render(shared, **gaps, questions=asked, is_coded=is_coded))

    for sheet in tracked(problem_set.record.sheets, "Writing sheets"):
        facts = particulars(problem_set, sheet)
        own = {str(at): question for at, question in enumerate(questions(problem_set, sheet, writer))}
        own.update(whose=escape(facts[0]), byline=byline(sheet, facts), about=script_data(about(problem_set, sheet)))
        folder.write(folder.sheet(sheet.file, "html"), page(tuple(sheet.dealt), sheet.coded).filled(own))
    return []


class ExerciseHeading(TypedDict):
    title: str
    worth: str
    digits: int
    precision: str


class Frame(TypedDict):
    """What is the same on every sheet of a set."""

    title: str
    instructions: Markup
    how_to_answer: str
    exercises: list[ExerciseHeading]
    kind_scripts: Markup


def frame(problem_set: ProblemSet, writer: Writer) -> Frame:
    quiz, usual = problem_set.record.quiz, problem_set.exercises[0].scheme.digits
    headings = [
        ExerciseHeading(
            title=each.title,
            worth=worth(each.scheme.blanks),
            digits=each.scheme.digits,
            precision=own_precision(each.scheme.digits, usual),
        )
        for each in problem_set.exercises
    ]
    return Frame(
        title=quiz.title,
        instructions=Markup(writer.write(instructions(quiz))),
        how_to_answer=how_to_answer(usual),
        exercises=headings,
        kind_scripts=kind_scripts(blank.kind for blank in problem_set.record.blanks),
    )


def particulars(problem_set: ProblemSet, sheet: Sheet) -> list[str]:
    """What stands under the title: whose sheet it is, what it is worth, when it is due and what lateness costs."""
    student = problem_set.student(sheet)
    whose = dict.fromkeys((student.name_or_id, student.id)) if student else [f"Sheet {sheet.owner}"]
    return [*whose, problem_set.contents(sheet), *when_due(problem_set.record.quiz, student)]


def byline(sheet: Sheet, facts: list[str]) -> str:
    whose, *rest = map(escape, facts)
    spans = " ".join([f"<span>{fact}</span>" for fact in rest])
    return f'<p class="byline"><strong>{whose}</strong> {spans}</p>{_WHO if sheet.coded else ""}'


def questions(problem_set: ProblemSet, sheet: Sheet, writer: Writer) -> list[str]:
    """One for each of the set's exercises: empty for those that are not on this sheet."""
    hints, written = problem_set.record.quiz.hints, [""] * len(problem_set.exercises)
    for exercise, variant in problem_set.variants(sheet):
        written[exercise.position - 1] = writer.write(exercise.wording.question(variant, hints=hints))
    return written


def about(problem_set: ProblemSet, sheet: Sheet) -> dict[str, str]:
    """What the sheet's script puts in an answers file, so that it finds its way back."""
    return {"set": problem_set.record.set_id, "student": sheet.owner, "sheet": sheet.fingerprint, "file": sheet.file}
