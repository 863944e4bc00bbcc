"""What the template would deal to other students, by which a fit or a miss is judged telling or not."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational, round_to
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.compiler import CHANCE
from bayesquiz.grader.keys.graph import Graph, Values
from bayesquiz.grader.kinds import Compound

OTHER_SHEETS = 300


@lru_cache(maxsize=32)
def other_sheets(graph: Graph) -> list[Values]:
    """From the template's draws and not the class's sheets, so that adding a student changes nobody's marks."""
    chance, sheets = Chance("other sheets"), []
    for _ in range(OTHER_SHEETS):
        drawing = graph.values({CHANCE: chance})
        with suppress(*UNDEFINED):
            sheets.append(graph.values({name: drawing[name] for name in graph.draws}))
    return sheets


@lru_cache(maxsize=256)
def usual_keys(graph: Graph, name: str) -> Counter[Q]:
    """How often each number is a key of this blank, or one of its items, to three figures."""
    keys, kind = Counter[Q](), graph.nodes[name].blank.kind
    for values in other_sheets(graph):
        with suppress(*UNDEFINED):
            key = values[name]
            for number in kind.own_items(key) if isinstance(kind, Compound) else [key]:
                keys[round_to(as_rational(number), 3)] += 1
    return keys
