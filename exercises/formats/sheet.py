"""HTML sheets: one file for each student, which works offline and holds no key."""

from html import escape
from typing import Any

from markupsafe import Markup

from bayesquiz.exercises.document.writer import Writer
from bayesquiz.exercises.formats.html import HtmlWriter
from bayesquiz.exercises.handout import Handout, Output
from bayesquiz.exercises.layouts import layout
from bayesquiz.exercises.phrases import deadline, how_to_answer, own_precision, worth
from bayesquiz.exercises.quiz import instructions
from bayesquiz.grader.record import Sheet

_WHO = '<p><label for="who">Your student id</label> <input id="who" name="who" autocomplete="off"></p>'


def write(handout: Handout, output: Output) -> None:
    writer = HtmlWriter()
    page, shared = layout("sheet.html"), frame(handout, writer)

    def file(sheet: Sheet) -> tuple[str, str]:
        facts = particulars(handout, sheet, shared["worth"])
        html = page.render(
            shared,
            whose=facts[0],
            byline=Markup(byline(sheet, facts)),
            questions=list(map(Markup, questions(handout, sheet, writer))),
            about=about(handout, sheet),
        )
        return f"handout/{sheet.file}.html", html

    output.write_each(handout.record.sheets, file, "Writing sheets")


def frame(handout: Handout, writer: Writer) -> dict[str, Any]:
    """What is the same on every sheet of a set."""
    quiz, digits = handout.record.quiz, handout.exercises[0].scheme.digits
    return {
        "title": quiz.title,
        "instructions": Markup(writer.write(instructions(quiz))),
        "how_to_answer": how_to_answer(digits),
        "worth": worth(handout.record.blanks),
        "exercises": [
            {
                "title": exercise.title,
                "worth": worth(exercise.scheme.blanks),
                "digits": exercise.scheme.digits,
                "precision": own_precision(exercise.scheme.digits, digits),
            }
            for exercise in handout.exercises
        ],
    }


def particulars(handout: Handout, sheet: Sheet, points: str) -> list[str]:
    """What stands under the title: whose sheet it is, then what it is worth and when it is due."""
    student = handout.student(sheet)
    due = (student and student.due) or handout.record.quiz.due
    whose = dict.fromkeys((student.name or student.id, student.id)) if student else [f"Sheet {sheet.owner}"]
    return [*whose, points, f"Due {deadline(due)}"] if due else [*whose, points]


def byline(sheet: Sheet, facts: list[str]) -> str:
    whose, *rest = map(escape, facts)
    spans = " ".join([f"<span>{fact}</span>" for fact in rest])
    return f'<p class="byline"><strong>{whose}</strong> {spans}</p>{_WHO if sheet.coded else ""}'


def questions(handout: Handout, sheet: Sheet, writer: Writer) -> list[str]:
    hints = handout.record.quiz.hints
    return [
        writer.write(exercise.wording.question(variant, hints=hints)) for exercise, variant in handout.variants(sheet)
    ]


def about(handout: Handout, sheet: Sheet) -> dict[str, str]:
    """What the sheet's script puts in an answers file, so that it finds its way back."""
    return {"set": handout.record.set_id, "student": sheet.owner, "sheet": sheet.fingerprint, "file": sheet.file}
