"""Exercises with numbers drawn, as a student would see them, and with their keys and solutions."""

from collections.abc import Sequence
from secrets import token_hex

from flask import render_template
from markupsafe import Markup

from bayesquiz.exercises.audit.worked import Worked
from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.quiz import instructions
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.exercises.writers.messages import how_to_answer, when_due, worth
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.record import Settings


def preview_of(exercises: Sequence[Exercise], settings: Settings | None = None) -> str:
    """With other numbers each time. `settings` are those of a whole quiz."""
    writer = HtmlWriter()
    worked = [Worked(each, Dealer(each, "preview", token_hex(8)).deal("")) for each in exercises]
    return render_template(
        "quiz/preview.html",
        worked=worked,
        hints=bool(settings and settings.hints),
        top=settings and {"due": when_due(settings, None), "instructions": instructions(settings)},
        how_to_answer=how_to_answer(exercises[0].scheme.digits),
        has_numbers=any(blank.kind.box is not Box.WRITING for each in exercises for blank in each.scheme.blanks),
        worth=worth,
        write=lambda passage: Markup(writer.write(passage)),
    )
