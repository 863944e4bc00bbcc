"""The form by which an item is settled."""

from dataclasses import dataclass, field
from fractions import Fraction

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
    seen, decided = _as_seen(review, item, draft), _chosen(draft)
    try:
        if is_alone() and not (item.waits or item.is_file or decided.comments or decided.note.strip()):
            raise InputError("Give a reason for changing this mark.", options=["note"])
        total = None if item.is_file else review.total(item.blank, decided.points, decided.comments)
        review.settle(
            seen, read_as=decided.read_as, points=decided.points, comments=decided.comments, note=decided.note
        )
    except InputError as error:
        draft.refuse(error, {"read_as": "Whose it is"} if item.is_file else None)
        return False
    flash(_saved(seen, decided.read_as[:80], total))
    return True


def _chosen(draft: Draft) -> Draft:
    """A choice's button takes the place of every field but the note."""
    if not (number := request.form.get("choice")):
        return draft
    read_as, points, note = (request.form.get(f"{name}-{number}", "") for name in ("read_as", "points", "note"))
    return Draft(read_as, points, (), draft.note or note)


def _saved(item: Item, read_as: str, total: Fraction | None) -> str:
    what = [read_as if item.is_file else f"read as {read_as}"] if read_as else []
    what += [] if total is None else [counted(score_text(total), "point")]
    many = f" for {len(item.students)} students" if len(item.students) > 1 else ""
    return f"Saved {item.blank.removeprefix('file: ')[:80]}{many}: {', '.join(what) or 'a note'}."


def _as_seen(review: Review, item: Item, draft: Draft) -> Item:
    item = item._replace(version=request.form.get("version", ""))
    if item.is_file:
        return item
    wanted = set(request.form.get("members", "").split()) - set(draft.left_out)
    if "only" in request.form:
        wanted = {item.id}
    everyone = review.marker.piles.rows.results
    return item._replace(students=tuple(each for each in everyone if entry_id(each, item.blank) in wanted))
