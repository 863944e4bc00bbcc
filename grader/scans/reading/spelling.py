"""From the recogniser's chances to the numbers that they may spell."""

import re
from collections import defaultdict

import numpy as np

from bayesquiz.grader.scans.reading.recogniser import Chances

DIGITS = {
    "0": "0OoD",
    "1": "1lI|",
    "2": "2Zz",
    "3": "3",
    "4": "4",
    "5": "5Ss",
    "6": "6b",
    "7": "7",
    "8": "8",
    "9": "9gq",
}
NUMBER_ALPHABET = DIGITS | {".": ".·", ",": ",，", "/": "/", "%": "%", "-": "-−–—"}
NUMBER = re.compile(r"-?(\d+/\d+|(\d+|\d*[.,]\d+)%?)")
BEAM = 16
NEGLIGIBLE = 1e-4


def spellings(chances: Chances, characters: str) -> dict[str, float]:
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
        beam = dict(sorted(longer.items(), key=lambda item: -item[1])[: 2 * BEAM])
    texts: dict[str, float] = defaultdict(float)
    for (text, _), chance in beam.items():
        texts[text] += chance
    return texts
