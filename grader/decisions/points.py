"""Points that a person gave."""

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.submissions.model import Entry
from bayesquiz.grader.typed import Unreadable, readings


def read_points(entry: Entry, most: Q) -> Q:
    """A number, or a percentage of `most`. A fraction that a spreadsheet made a date is recovered if only one fits."""
    if entry.problem:
        raise Unreadable(f"The points cannot be read: {entry.problem}.")
    # Nobody types 2/1 for 2.
    texts = [text for text in entry.candidates if not text.endswith("/1")] or [entry.typed]
    try:
        values = {value * most if "%" in text else value for text in texts for value, _ in readings(text)}
    except Unreadable:
        values = set()
    # Two thirds of a point is shown as 0.67, and whoever copies that means all of it.
    shown = Q(points_text(most))
    fitting = {most if value and value == shown else value for value in values if 0 <= value <= max(most, shown)}
    if len(fitting) == 1:
        return min(most, fitting.pop())
    if entry.candidates:
        raise Unreadable(f"A spreadsheet made the points a date or time ({entry.typed}). Give them as a decimal.")
    raise Unreadable(f'The points, "{entry.typed[:40]}", must be one number from 0 to {points_text(most)}.')
