"""A class's scores in a few figures, for the terminal and the report alike."""

from fractions import Fraction
from statistics import mean, median
from typing import NamedTuple

from bayesquiz.grader.core.rational import standard_fraction
from bayesquiz.grader.marking.marked_class import MarkedClass


class ScoreSummary(NamedTuple):
    """The scores of those who handed in: in points or, if sheets differ in worth, as percentages of their own."""

    mean: Fraction
    median: Fraction
    least: Fraction
    most: Fraction
    in_percent: bool


def summarise(marked: MarkedClass) -> ScoreSummary | None:
    """None if nobody has a score."""
    scores = [
        (standard_fraction(each.score), standard_fraction(marked.out_of_for(each)))
        for each in marked.scored
        if each.score is not None
    ]
    in_percent = any(own != standard_fraction(marked.out_of) for _, own in scores)
    values = [100 * score / own for score, own in scores if own] if in_percent else [score for score, _ in scores]
    return ScoreSummary(mean(values), median(values), min(values), max(values), in_percent) if values else None
