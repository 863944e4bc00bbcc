"""The form by which an item is settled."""

from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from flask import flash, request

from bayesquiz.app.current import current_set
from bayesquiz.app.errors import messages
from bayesquiz.app.review.names import name_of, students_fitting
from bayesquiz.app.review.session import in_words
from bayesquiz.commands.reviewing.files import source_of
from bayesquiz.commands.reviewing.piles import entry_id
from bayesquiz.commands.reviewing.review import Review
from bayesquiz.commands.reviewing.views import ChangedMeanwhile, Choice, Item
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.decisions.comments import split_points
from bayesquiz.grader.decisions.model import EVERYONE
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.results.rows import score_text

_LABELS = {"read_as": "Read as", "points": "Points"}
_OUTCOMES = {
    "count": "counts",
    "combine": "counts, with earlier work in its gaps",
    "count late": "counts, as of its latest time",
    "ignore": "is left out",
}
_MOST_MEANT = 5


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
    meant: list[Choice] = field(default_factory=list)
    """The students whom part of a name could mean."""

    @classmethod
    def standing(cls, review: Review, item: Item) -> "Draft":
        """What has been decided already, so that changing one field keeps the others."""
        own = [each for each in review.decisions_on(item) if each.student != EVERYONE]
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
        flash(_save_file(review, seen, decided.read_as, draft) if item.is_file else _save_entry(review, seen, decided))
    except InputError as error:
        draft.refuse(error, {"read_as": "Whose it is"} if item.is_file else None)
        return False
    return True


def _save_entry(review: Review, item: Item, decided: Draft) -> str:
    if is_alone() and not (item.waits or decided.comments or decided.note.strip()):
        raise InputError("Give a reason for changing this mark.", options=["note"])
    total = review.total(item.blank, decided.points, decided.comments)
    review.settle(item, read_as=decided.read_as, points=decided.points, comments=decided.comments, note=decided.note)
    return _saved(item, decided.read_as[:80], total)


def _save_file(review: Review, item: Item, read_as: str, draft: Draft) -> str:
    owner = _owner(review, read_as.strip(), draft)
    review.settle(item, read_as=owner)
    outcome = _OUTCOMES.get(owner.casefold(), f"is from {name_of(owner)}")
    if owner in (sheet.owner for sheet in current_set().record.sheets if sheet.coded):
        outcome = f"is marked against copy {owner}"
    return f"Saved. {source_of(item)[:80]} {outcome}."


def _owner(review: Review, text: str, draft: Draft) -> str:
    """Whom the box means. If part of a name fits several students, they become the draft's choices."""
    students = [result.student for result in review.marker.piles.rows.results.values()]
    if picked := next((each for each in students if each.name_and_id == text), None):
        return picked.id
    with suppress(InputError):
        return review.marker.files.checked_owner(text)
    fitting = students_fitting(text, students)
    # A few figures of an id are too easily a slip for another's.
    if len(fitting) == 1 and not text.isdigit():
        return fitting[0].id
    draft.meant = [Choice(f"It is from {each.name_and_id}", each.id) for each in fitting[:_MOST_MEANT]]
    if fitting:
        more = ", or type more" if len(fitting) > _MOST_MEANT else ""
        raise InputError(
            f"“{text[:40]}” fits {counted(len(fitting), 'student')}. Choose above{more}.", options=["read_as"]
        )
    cause = f"Nobody in this class has “{text[:40]}” in their name or id." if text else "Type part of a name or id."
    raise InputError(cause, options=["read_as"])


def _chosen(draft: Draft) -> Draft:
    """A choice's button takes the place of every field but the note."""
    if not (number := request.form.get("choice")):
        return draft
    read_as, points, note = (request.form.get(f"{name}-{number}", "") for name in ("read_as", "points", "note"))
    return Draft(read_as, points, (), draft.note or note)


def _saved(item: Item, read_as: str, total: Fraction | None) -> str:
    what = [f"is read as {read_as}"] if read_as else []
    what += [] if total is None else [f"has {score_text(total)} of {score_text(item.out_of)}"]
    many = f", for {len(item.students)} students" if len(item.students) > 1 else ""
    return f"Saved. {in_words(item.blank)} {' and '.join(what) or 'has your note'}{many}."


def _as_seen(review: Review, item: Item, draft: Draft) -> Item:
    item = item._replace(version=request.form.get("version", ""))
    if item.is_file:
        return item
    wanted = set(request.form.get("members", "").split()) - set(draft.left_out)
    if "only" in request.form:
        wanted = {item.id}
    everyone = review.marker.piles.rows.results
    return item._replace(students=tuple(each for each in everyone if entry_id(each, item.blank) in wanted))
