"""As many boxes as are shown at once, and the form that confirms them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from flask import render_template, request

from bayesquiz.app.errors import messages
from bayesquiz.commands.reviewing.quick_look import Look
from bayesquiz.commands.reviewing.review import Review
from bayesquiz.grader.kinds import Box
from bayesquiz.reports.handwriting import data_address

MOST, _MOST_LARGE = 15, 6
"""As many as fit a laptop's screen."""


@dataclass
class Screenful:
    """Boxes beside their readings. A doubtful one is saved only if the form says that it was looked at."""

    review: Review
    looks: Sequence[Look]
    typed: dict[str, str] = field(default_factory=dict)
    errors: dict[str, list[str]] = field(default_factory=dict)
    """These two are by a look's id."""

    @classmethod
    def starting(cls, review: Review, looks: Sequence[Look]) -> "Screenful":
        """The first, and those that follow it for the same blank. Doubtful boxes never share a screen with others."""
        first = looks[0]
        alike = takewhile(lambda each: (each.blank, each.is_doubtful) == (first.blank, first.is_doubtful), looks)
        return cls(review, list(alike)[: _MOST_LARGE if _is_large(review, first) else MOST])

    @classmethod
    def posted(cls, review: Review, looks: Sequence[Look]) -> "Screenful":
        """Those of `looks` that the page showed. Any that were settled meanwhile are left as they are."""
        shown = [each for each in looks if f"version-{each.id}" in request.form]
        return cls(review, shown, {each.id: request.form.get(f"text-{each.id}", "").strip() for each in shown})

    def save(self, *, only_changed: bool = False) -> int:
        """All that can be saved, as one change. Returns how many that is."""
        quick, seen, readings = self.review.marker.quick_look, request.form.getlist("seen"), {}
        for each in self.looks:
            text, is_seen = self.typed[each.id], each.id in seen or not each.is_doubtful
            if text and is_seen and not (only_changed and text == each.reading):
                readings[quick.item(each)._replace(version=request.form[f"version-{each.id}"])] = text
        refused = self.review.settle_each(readings).refused if readings else {}
        self.errors = {item.id: messages(error, {"read_as": "This"}) for item, error in refused.items()}
        return len(readings) - len(refused)

    def refused(self) -> "Screenful":
        """Those that could not be saved, as they are now, unless they have been settled meanwhile."""
        quick = self.review.marker.quick_look
        now = [each for each in (*quick.waiting, *quick.by_machine) if each.id in self.errors]
        return replace(self, looks=now or [each for each in self.looks if each.id in self.errors])

    def page(self, name: str, **facts: object) -> str:
        """The pictures are in the page itself, so no key can confirm a box before it shows."""
        quick = self.review.marker.quick_look
        cards = [
            (each, quick.item(each).version, data_address(quick.scans.crop(each.page, each.blank)))
            for each in self.looks
        ]
        return render_template(
            f"scans/{name}.html",
            review=self.review,
            cards=cards,
            typed=self.typed,
            errors=self.errors,
            is_large=all(_is_large(self.review, each) for each in self.looks),
            **facts,
        )


def _is_large(review: Review, look: Look) -> bool:
    """Its picture shows what is around the box, or a choice's options."""
    blanks = review.marker.piles.facts.problem_set.record.blanks
    return look.is_doubtful or blanks[look.place].kind.box is not Box.LINE
