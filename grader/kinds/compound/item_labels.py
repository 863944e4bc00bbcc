"""Labels on a list's items, as in `mode=2.3, mean=2.4`. templates/scripts/kinds/several.js shares these patterns."""

import re
from collections.abc import Sequence

from bayesquiz.grader.kinds.compound.several import split_items, unbracketed

Words = Sequence[str]

PATTERNS = {
    "label": r"^(.*?)(?:[=:≈]| is )",
    "arithmetic": r"\\?(?:[dt]?frac|sqrt|exp|ln|log|approx\w*|about|times|cdot)\b|\de[-+]?\d",
    "word": r"[a-zα-ω][a-zα-ω\d]*",
}
SYNONYMS = {"map": "mode", "expectation": "mean", "expected": "mean", "std": "sd", "stdev": "sd", "deviation": "sd"}
_NAMED = re.compile(r"(?:\w+(?:\([^()]*\))?\.)*\w{2,}")
_SHORTEST_BEGINNING = 3


def label_of(item: str) -> Words:
    """Empty if the item has no label. Working, as in 24/10 = 2.4, is none."""
    label = re.match(PATTERNS["label"], item.lower())
    return re.findall(PATTERNS["word"], re.sub(PATTERNS["arithmetic"], " ", label[1], flags=re.ASCII)) if label else []


def names_in(formula: str) -> list[Words]:
    """What a formula such as `[post.mean, 1 - p]` calls each item: here `post mean`, and nothing.

    A lone letter is no name, since students may have their own use for it.
    """
    items = split_items(unbracketed(formula)) if formula.startswith("[") else []
    return [
        re.findall(PATTERNS["word"], re.sub(r"\(.*?\)", "", item.lower())) if _NAMED.fullmatch(item) else []
        for item in items
    ]


def placed(labels: Sequence[Words], names: Sequence[Words]) -> tuple[list[int], list[int]]:
    """For each place, the item that belongs there; and the places that labelled items have only by their order."""
    wanted = [_place_named(label, names) if len(names) == len(labels) else None for label in labels]
    items = {place: at for at, place in enumerate(wanted) if place is not None and wanted.count(place) == 1}
    others = [at for at in range(len(labels)) if at not in items.values()]
    free = [place for place in range(len(labels)) if place not in items]
    items |= zip(free, others, strict=True)
    return [items[place] for place in range(len(labels))], free if any(labels[at] for at in others) else []


def are_out_of_sequence(labels: Sequence[Words]) -> bool:
    """Whether labels count otherwise than upwards, as `d6, d4` and `B, A` do. A question seldom does."""
    numbers = [re.findall(r"\d+", " ".join(label)) for label in labels]
    if all(numbers):
        ranks = [int(found[-1]) for found in numbers]
        return ranks != sorted(ranks)
    letters = [ord(label[-1]) for label in labels if label and len(label[-1]) == 1]
    is_a_run = len(set(letters)) == len(labels) and max(letters) - min(letters) == len(labels) - 1
    return is_a_run and letters != sorted(letters)


def _place_named(label: Words, names: Sequence[Words]) -> int | None:
    """That of the one name which shares the most words with the label."""
    shared = [sum(any(_are_alike(word, other) for other in name) for word in label) for name in names]
    most = max(shared)
    return shared.index(most) if most and shared.count(most) == 1 else None


def _are_alike(one: str, other: str) -> bool:
    short, long = sorted((SYNONYMS.get(one, one), SYNONYMS.get(other, other)), key=len)
    return short == long or (len(short) >= _SHORTEST_BEGINNING and long.startswith(short))
