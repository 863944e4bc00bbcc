"""What a page's links and cross-references can point at."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from bayesquiz.exercises.selfcheck.lecture.problems import Problems

NUMBERED = {
    "eq": "Equation",
    "fig": "Figure",
    "tbl": "Table",
    "lst": "Listing",
    "thm": "Theorem",
    "lem": "Lemma",
    "cor": "Corollary",
    "prp": "Proposition",
    "cnj": "Conjecture",
    "def": "Definition",
    "exm": "Example",
    "exr": "Problem",
    "rem": "Remark",
    "alg": "Algorithm",
    "nte": "Note",
    "tip": "Tip",
    "wrn": "Warning",
    "imp": "Important",
    "cau": "Caution",
}
"""By the start of its label in Quarto. "Exercise" is left for the page's own, which have their own numbers."""

_BLANK_ID = re.compile(r"(?:ask-|note-)?\d+[a-z]+|stored-image-\d+")


class Target(NamedTuple):
    anchor: str
    number: str
    name: str
    """Such as Equation 3. A heading's words are both its number and its name."""
    page: str = ""
    """The title of its page, if that is not the page in hand."""


@dataclass
class Targets:
    """One page's anchors, and what each of its labels names."""

    problems: Problems
    by_label: dict[str, Target] = field(default_factory=dict)
    anchors: dict[str, int] = field(default_factory=dict)
    """Each with the last number that was added to it to make another."""
    _counts: Counter[str] = field(default_factory=Counter)

    def next_number(self, noun: str) -> str:
        self._counts[noun] += 1
        return str(self._counts[noun])

    def new_anchor(self, words: str) -> str:
        """As GitHub names them, so that links written for it work here. The page's own ids have capitals."""
        anchor = re.sub(r"[^\w -]", "", words.lower()).strip().replace(" ", "-") or "section"
        stem, count = anchor, self.anchors.get(anchor, 0)
        while anchor in self.anchors or _BLANK_ID.fullmatch(anchor):
            count += 1
            anchor = f"{stem}-{count}"
        self.anchors |= {anchor: 0, stem: count}
        return anchor

    def add(self, label: str, line: int, number: str, name: str) -> str:
        """Gives the anchor of a new label."""
        if label in self.by_label:
            self.problems.add(line, f"the label {label!r} is used twice; rename one")
        anchor = self.new_anchor(label.replace(":", "-"))
        self.by_label.setdefault(label, Target(anchor, number, name))
        return anchor

    def anchor_of(self, fragment: str) -> str | None:
        """For what follows the # of a link."""
        if fragment in self.by_label:
            return self.by_label[fragment].anchor
        return fragment.lower() if fragment.lower() in self.anchors else None
