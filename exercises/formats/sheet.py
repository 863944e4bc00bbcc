"""HTML sheets: one file for each student, which works offline and holds no key."""

from typing import Any

from markupsafe import Markup

from bayesquiz.exercises.formats.html import HtmlWriter
from bayesquiz.exercises.formats.phrases import deadline, how_to_answer, precision, worth
from bayesquiz.exercises.handout import Handout, Output
from bayesquiz.exercises.layouts import layout
from bayesquiz.exercises.quiz import instructions
from bayesquiz.grader.progress import progress


def write(handout: Handout, output: Output) -> None:
    record, writer = handout.record, HtmlWriter()
    page, shared = layout("sheet.html"), frame(handout, writer)
    for sheet in progress(record.sheets, "Writing sheets"):
        student = handout.student(sheet)
        due = (student and student.due) or record.quiz.due
        questions = [
            Markup(writer.write(exercise.wording.question(variant, hints=record.quiz.hints)))
            for exercise, variant in handout.variants(sheet)
        ]
        about = {"set": record.set_id, "student": sheet.owner, "sheet": sheet.fingerprint, "file": sheet.file}
        html = page.render(shared, student=student, due=deadline(due) if due else "", questions=questions, about=about)
        output.write(f"handout/{sheet.file}.html", html)


def frame(handout: Handout, writer: HtmlWriter) -> dict[str, Any]:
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
                "precision": precision(exercise.scheme.digits) if exercise.scheme.digits != digits else "",
            }
            for exercise in handout.exercises
        ],
    }
