"""Everything that is worked out from a class's marks, for the tables, the workbook and the report to show."""

from dataclasses import dataclass

from bayesquiz.grader.marking.marked_class import MarkedClass
from bayesquiz.grader.patterns.search import Pattern
from bayesquiz.grader.results.copying import Suspicion
from bayesquiz.grader.results.history import Change
from bayesquiz.grader.results.review import Waiting
from bayesquiz.grader.results.statistics import Item


@dataclass(frozen=True)
class Findings:
    """The marks, what waits for a person, each blank's statistics, the copying check, and the scores that changed."""

    marked: MarkedClass
    waiting: list[Waiting]
    items: list[Item]
    suspicions: list[Suspicion]
    changes: list[Change]
    patterns: list[Pattern]
    """The mistakes that no author named."""
