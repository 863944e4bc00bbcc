"""The line above a follow-up exercise that reminds a student how it went. It gives away no key."""

import re

from bayesquiz.course.classlist import Attempt
from bayesquiz.course.learning import what_went_wrong


def recall(attempt: Attempt) -> str:
    marked_set, work = attempt
    # No score: sheets are passed along a row, and a class page opens for anyone who knows an id.
    text = f"You lost points on this in {marked_set.record.quiz.title}."
    if wrong := what_went_wrong(attempt):
        return f"{text} {wrong}"
    # The exercise has another number now, and its blanks keep their letters.
    letters = [found[1] for loss in work.losses if (found := re.fullmatch(r"\d+(\D.*)", loss.label))]
    if 0 < len(letters) < work.blanks:
        return f"{text} Take care over {', '.join(f'({letter})' for letter in letters)}."
    return text
