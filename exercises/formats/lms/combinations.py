"""A `select` as one choice among combinations of its options, for a system whose tick boxes reward ticking them all."""

from bayesquiz.grader.formulas import Vector
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.keys.bands import Band, blank_bands
from bayesquiz.grader.keys.scheme import Blank, Credits
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds.choice import letter
from bayesquiz.grader.kinds.several_options import Select
from bayesquiz.grader.marking.structured import best_match

MOST_OFFERED = 14
"""All that four options make, but for none and all of them."""


def combinations(blank: Blank, variant: Variant, credits: Credits) -> list[tuple[str, Band]]:
    """Each combination's letters, and its verdict. Of many, some are picked blind, so that none points to the key."""
    kind, key = blank.kind, variant.values[blank.name]
    assert isinstance(kind, Select)
    options = variant.options[blank.name]
    count, offered = len(options), {tuple(kind.places(key, options))}
    chance = Chance(blank.name, repr(variant.stored()))
    while len(offered) < min(MOST_OFFERED, 2**count - 2):
        if 0 < len(places := tuple(at for at in range(count) if chance.below(2))) < count:
            offered.add(places)
    bands = blank_bands(variant.graph.nodes[blank.name], variant.key, credits)

    def answer(places: tuple[int, ...]) -> Vector:
        return kind.arranged([str(options[at].value) for at in places])

    return [
        (_in_words(places), best_match(kind, bands, answer(places), credits))
        for places in sorted(offered, key=lambda places: (len(places), places))
    ]


def _in_words(places: tuple[int, ...]) -> str:
    *others, last = map(letter, places)
    return f"{', '.join(others)} and {last} only" if others else f"{last} only"
