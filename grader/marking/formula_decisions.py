"""Decisions about everyone whose wrong answer to a blank is what some formula gives on their own work."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

from bayesquiz.grader.decisions.model import Decision
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.formulas import Formula, FormulaError
from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.marking.decided_exercise import Work
from bayesquiz.grader.marking.fitting import WrongEntry, wrong_entries
from bayesquiz.grader.marking.rulings import Ruling, not_used, ruling_from
from bayesquiz.grader.notices import Notice


class FormulaDecisions:
    """Turns such decisions, whose `typed` is the formula, into rulings on the entries that fit.

    They do not depend on the search for patterns, so nobody's marks change with what the rest of the class answered.
    """

    def __init__(self, decisions: Sequence[Decision], memo: Memo) -> None:
        self._memo = memo
        self._by_label: defaultdict[str, list[Decision]] = defaultdict(list)
        for decision in decisions:
            self._by_label[decision.label].append(decision)
        self._unused = {decision: f"no wrong number in {decision.label} fits its formula" for decision in decisions}

    def rulings(self, student: str, work: Mapping[int, Work], earlier: Mapping[str, Ruling]) -> dict[str, Ruling]:
        """Those that take the place of the `earlier` ones, by label. Points that another decision gave stand."""
        if not self._by_label:
            return {}
        entries = self._memo.recall(("wrong", student), work, partial(_wrong_entries, student, work.values()))
        rulings = {}
        for entry in entries:
            label = entry.blank.label
            if fitting := [decision for decision in self._by_label.get(label, ()) if self._fits(decision, entry)]:
                combined = _combined(earlier.get(label, Ruling()), ruling_from(fitting), entry)
                rulings[label] = combined._replace(formulas=tuple(each.typed for each in fitting))
        return rulings

    def _fits(self, decision: Decision, entry: WrongEntry) -> bool:
        step = "fits", entry.student, decision.label, decision.typed
        try:
            fits = self._memo.recall(
                step, entry, lambda: entry.fits(_compiled(entry.graph, entry.blank.name, decision.typed))
            )
        except FormulaError as error:
            self._unused[decision] = str(error)
            return False
        if fits:
            self._unused.pop(decision, None)
        return fits

    def notices(self) -> Iterator[Notice]:
        """Once everyone is marked: one for each decision that applied to nobody."""
        for decision, cause in self._unused.items():
            yield not_used(decision.place, cause)


def _wrong_entries(student: str, work: Iterable[Work]) -> list[WrongEntry]:
    return [entry for each in work for entry in wrong_entries(student, each, named_too=True)]


@lru_cache(maxsize=256)
def _compiled(graph: Graph, blank: str, source: str) -> Formula:
    return graph.compile(source, graph.steps[blank])


def _combined(earlier: Ruling, new: Ruling, entry: WrongEntry) -> Ruling:
    noted = earlier._replace(note=" ".join(filter(None, dict.fromkeys((earlier.note, new.note)))))
    if earlier.points is not None:
        return noted
    if new.dispute:
        return new
    # A named mistake may already earn more.
    return (
        noted._replace(points=new.points, doubt="")
        if new.points is not None and new.points >= entry.mark.points
        else noted
    )
