"""As many boxes as are shown at once, and the form that confirms them."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

from flask import render_template, request

from bayesquiz.app.errors import messages
from bayesquiz.commands.reviewing.quick_look import Look, Stage
from bayesquiz.commands.reviewing.review import Review
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.data_address import data_address

MOST, _MOST_LARGE = 15, 6
"""As many as fit a laptop's screen."""
_LARGE = (Stage.IDS, Stage.CHOICES, Stage.DOUBTFUL)
"""Their pictures show a name, a choice's options, or what is around the box."""
_WIDE = 700
"""Pixels. A wider picture would be too small to read in half of a row."""
_NOT_ONE_STUDENT = "“{}” is not just one student. Type their id, or more of their name. No id is saved yet."
_SECOND_PAPER = "That would give {} two papers. Compare the names. If both are theirs, use Other choices."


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
        """The first, and those of its sort that follow it. A further blank joins them only if all its boxes fit."""
        first = looks[0]
        most = _MOST_LARGE if first.stage in _LARGE else MOST
        alike = takewhile(lambda each: (each.stage, each.paper) == (first.stage, first.paper), looks[: most + 1])
        shown, *further = (list(own) for _, own in groupby(alike, lambda each: each.blank))
        for own in further:
            if len(shown) + len(own) > most:
                break
            shown += own
        return cls(review, shown[:most])

    @classmethod
    def posted(cls, review: Review, looks: Sequence[Look]) -> "Screenful":
        """Those of `looks` that the page showed. Any that were settled meanwhile are left as they are."""
        shown = [each for each in looks if f"version-{each.id}" in request.form]
        return cls(review, shown, {each.id: request.form.get(f"text-{each.id}", "").strip() for each in shown})

    def save(self, *, only_changed: bool = False) -> int:
        """All that can be saved, as one change. Returns how many that is."""
        quick, seen = self.review.marker.quick_look, request.form.getlist("seen")
        checked = [each for each in self.looks if self.typed[each.id] and (each.id in seen or not each.is_doubtful)]
        # Saving one id can settle another paper by its reading, which the marker was about to correct.
        self.errors = self._id_errors({each.id: self.typed[each.id] for each in checked if each.is_id})
        if self.errors:
            return 0
        readings = {
            quick.item(each)._replace(version=request.form[f"version-{each.id}"]): self.typed[each.id]
            for each in checked
            if not (only_changed and self.typed[each.id] == each.reading)
        }
        refused = self.review.settle_each(readings).refused if readings else {}
        self.errors = {item.id: messages(error) for item, error in refused.items()}
        return len(readings) - len(refused)

    def _id_errors(self, given: dict[str, str]) -> dict[str, list[str]]:
        marker, errors = self.review.marker, {}
        for look, text in given.items():
            try:
                marker.files.checked_owner(text)
            except InputError:
                errors[look] = [_NOT_ONE_STUDENT.format(text[:40])]
        taken = marker.quick_look.taken_ids(given)
        return errors | {look: [_SECOND_PAPER.format(student.name_and_id)] for look, student in taken.items()}

    @property
    def settled_meanwhile(self) -> int:
        return sum(name.startswith("version-") for name in request.form) - len(self.looks)

    @property
    def for_review(self) -> int:
        """How many have been read, and cannot be marked as they read."""
        own = {(each.student, each.blank) for each in self.looks}
        quick, piles = self.review.marker.quick_look, self.review.marker.piles
        read = (box for box in quick.scans.boxes if box.state == "decided" and (box.student, box.blank) in own)
        return sum(
            bool((placed := piles.placed(box.student, box.blank)) and placed.mark.verdict == "review") for box in read
        )

    def refused(self) -> "Screenful":
        """Those that could not be saved, as they are now, unless they have been settled meanwhile."""
        quick = self.review.marker.quick_look
        unsaved = {*self.errors, *(each.id for each in self.looks if each.is_id)}
        now = [each for each in (*quick.waiting, *quick.by_machine) if each.id in unsaved]
        return replace(self, looks=now or [each for each in self.looks if each.id in self.errors])

    def page(self, name: str, **facts: object) -> str:
        """The pictures are in the page itself, so no key can confirm a box before it shows."""
        quick = self.review.marker.quick_look
        pictures = {each: quick.picture(each) for each in self.looks}
        cards = [(each, quick.item(each).version, data_address("jpeg", jpeg)) for each, jpeg in pictures.items()]
        return render_template(
            f"scans/{name}.html",
            review=self.review,
            cards=cards,
            wide={each.id for each, jpeg in pictures.items() if _width(jpeg) > _WIDE},
            typed=self.typed,
            errors=self.errors,
            is_large=all(each.stage in _LARGE for each in self.looks),
            **facts,
        )


def _width(jpeg: bytes) -> int:
    from PIL import Image

    return Image.open(io.BytesIO(jpeg)).width
