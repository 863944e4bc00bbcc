"""From the recogniser's chances to the likeliest text of a given form."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bayesquiz.grader.scans.reading.picture import Darkness
from bayesquiz.grader.scans.reading.recogniser import Chances, View, recognise

DIGITS = {
    "0": "0OoDU",
    "1": "1lIi|LΛ∧",
    "2": "2Zz",
    "3": "3",
    "4": "4h",
    "5": "5Ss",
    "6": "6b",
    "7": "7",
    "8": "8",
    "9": "9gq",
}
"""Each digit, with what the recogniser takes it for when it is written by hand."""

VIEWS = (View(margin=0.1, stretch=0.8, least_width=320), View(margin=0.2, stretch=1.05, least_width=160))
CERTAIN = 0.98
"""A text as likely as this needs no second view."""
BEAM = 32
NEGLIGIBLE = 1e-4


@dataclass(frozen=True)
class Spelling:
    text: str
    chance: float
    """Among all texts: low when the ink may be something else altogether, such as a word or a sum."""
    share: float
    """Among texts of the right form: low when a character could be another."""


def spell(line: Darkness, alphabet: Mapping[str, str], form: re.Pattern[str]) -> Spelling:
    """The likeliest text in a line of ink that fits a form. `alphabet` gives each character with its look-alikes."""
    by_view = []
    for view in VIEWS:
        texts = _texts(recognise(line, alphabet, view), "".join(alphabet))
        by_view.append({text: chance for text, chance in texts.items() if form.fullmatch(text)})
        if max(by_view[-1].values(), default=0) > CERTAIN:
            break
    fitting = [text for each in by_view for text in each]
    chances = {text: sum(each.get(text, 0) for each in by_view) / len(by_view) for text in fitting}
    if not any(chances.values()):
        return Spelling("", 0, 0)
    best = max(chances, key=lambda text: chances[text])
    return Spelling(best, chances[best], chances[best] / sum(chances.values()))


def _texts(chances: Chances, characters: str) -> dict[str, float]:
    """The likeliest texts, each with its chance summed over the ways of placing it along the line (CTC beam search)."""
    beam = {("", False): 1.0}
    for step in chances:
        likely = [(characters[column], float(step[column + 1])) for column in np.flatnonzero(step[1:] > NEGLIGIBLE)]
        longer: dict[tuple[str, bool], float] = defaultdict(float)
        for (text, on_last), chance in beam.items():
            longer[text, False] += chance * float(step[0])
            for character, its_chance in likely:
                continues = on_last and text[-1] == character
                longer[text if continues else text + character, True] += chance * its_chance
        beam = dict(sorted(longer.items(), key=lambda item: -item[1])[:BEAM])
    texts: dict[str, float] = defaultdict(float)
    for (text, _), chance in beam.items():
        texts[text] += chance
    return texts
