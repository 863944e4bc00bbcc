"""The form by which an item is settled."""

from dataclasses import dataclass, field

from flask import flash, request

from bayesquiz.app.errors import messages
from bayesquiz.commands.reviewing.piles import entry_id
from bayesquiz.commands.reviewing.review import Review
from bayesquiz.commands.reviewing.views import ChangedMeanwhile, Item
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.decisions.comments import split_points
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.results.rows import score_text

_LABELS = {"read_as": "Read as", "points": "Points"}


@dataclass
class Draft:
    """What the form's fields hold, and what is wrong with them."""

    read_as: str = ""
    points: str = ""
    comments: tuple[str, ...] = ()
    note: str = ""
    left_out: tuple[str, ...] = ()
    """The entries' ids of those in a group whom this decision is not for."""
    errors: dict[str, list[str]] = field(default_factory=dict)
    """By field; under "" if they are about none."""
    status: int = 200

    @classmethod
    def standing(cls, review: Review, item: Item) -> "Draft":
        """What has been decided already, so that changing one field keeps the others."""
        own = [each for each in review.decisions_on(item) if each.student != "*"]
        if item.is_file or item.kind == "disagreement" or not own:
            return cls()
        points, comments = split_points(next((each.points for each in own if each.points), ""))
        note = " ".join(dict.fromkeys(each.note for each in own if each.note))
        return cls(next((each.read_as for each in own if each.read_as), ""), points, comments, note)

    @classmethod
    def posted(cls) -> "Draft":
        form = request.form
        left_out = tuple(set(form.getlist("listed")) - set(form.getlist("included")))
        note = form.get("note", "").replace("\r\n", "\n")
        return cls(form.get("read_as", ""), form.get("points", ""), tuple(form.getlist("comments")), note, left_out)

    def refuse(self, error: InputError, labels: dict[str, str] | None = None) -> None:
        self.errors[next(iter(error.options), "")] = messages(error, _LABELS | (labels or {}))
        self.status = 409 if isinstance(error, ChangedMeanwhile) else 422


def fetched(review: Review, item_id: str) -> Item:
    """From a student's page, an entry is theirs alone."""
    item = review.item(item_id)
    return review.entry(item.students[0], item.blank) if is_alone() and not item.is_file else item


def is_alone() -> bool:
    return "alone" in request.args


def members_of(item: Item) -> str:
    return "" if item.is_file else " ".join(entry_id(student, item.blank) for student in item.students)


def save(review: Review, item: Item, draft: Draft) -> bool:
    """Settle the item for those whom the page showed, as it showed them. If that fails, the draft says why."""
    seen = _as_seen(review, item, draft)
    read_as, points, comments, note = draft.read_as, draft.points, draft.comments, draft.note
    if number := request.form.get("choice"):
        chosen = {name: request.form.get(f"{name}-{number}", "") for name in ("read_as", "points", "note")}
        read_as, points, comments, note = chosen["read_as"], chosen["points"], (), note or chosen["note"]
    try:
        if is_alone() and not (item.waits or item.is_file or comments or note.strip()):
            raise InputError("Give a reason for changing this mark.", options=["note"])
        review.settle(seen, read_as=read_as, points=points, comments=comments, note=note)
    except InputError as error:
        draft.refuse(error, {"read_as": "Whose it is"} if item.is_file else None)
        return False
    total = None if item.is_file else review.total(item.blank, points, comments)
    what = read_as if item.is_file else f"read as {read_as}" if read_as else counted(score_text(total), "point")
    many = f" for {len(seen.students)} students" if len(seen.students) > 1 else ""
    flash(f"Saved {item.blank[:80]}{many}: {what[:80] if read_as or total is not None else 'a note'}.")
    return True


def _as_seen(review: Review, item: Item, draft: Draft) -> Item:
    item = item._replace(version=request.form.get("version", ""))
    if item.is_file:
        return item
    wanted = set(request.form.get("members", "").split()) - set(draft.left_out)
    if "only" in request.form:
        wanted = {item.id}
    everyone = review.marker.piles.rows.results
    return item._replace(students=tuple(each for each in everyone if entry_id(each, item.blank) in wanted))
