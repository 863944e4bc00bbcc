"""The list of what waits, and the page on which one item is settled."""

from collections.abc import Sequence

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bayesquiz.app.review.files import file_facts
from bayesquiz.app.review.form import Draft, fetched, is_alone, members_of, save
from bayesquiz.app.review.question import Typesetter
from bayesquiz.app.review.session import reviewing, screen
from bayesquiz.commands.reviewing.piles import entry_id
from bayesquiz.commands.reviewing.review import Review
from bayesquiz.commands.reviewing.views import Item, SavedDecision
from bayesquiz.grader.errors import InputError

_MOST_LISTED = 200
_MOST_MEMBERS = 40
_RECENT = 10
_OLDER = 200


@screen.get("/review")
def page() -> str:
    skip = max(0, request.args.get("skip", 0, type=int))
    until = skip + (_OLDER if skip else _RECENT)
    with reviewing() as review:
        marked, recent = review.marker.piles.marking.marked, review.history(most=until + 1)
        return render_template(
            "review/list.html",
            review=review,
            items=listed(review),
            looks=len(review.marker.quick_look.waiting),
            most=_MOST_LISTED,
            written=sum(each.unread for each in review.questions),
            has_work=bool(marked.scored or marked.inbox.receipts),
            recent=recent[skip:until],
            links={each.id: link for each in recent[skip:until] if (link := _link_to_entry(review, each))},
            older=until if recent[until:] else None,
            notices=[notice for notice in marked.notices if notice.kind == "decision"],
        )


def _link_to_entry(review: Review, decision: SavedDecision) -> str:
    """Empty unless it is about one student's entry."""
    piles, student, blank = review.marker.piles, decision.student, decision.blank
    if student not in piles.rows.results or blank not in piles.facts.worth:
        return ""
    is_in_pile = blank in piles.facts.written and piles.placed(student, blank)
    return url_for("written.answer" if is_in_pile else "review.item", item_id=entry_id(student, blank))


@screen.route("/review/items/<item_id>", methods=["GET", "POST"])
def item(item_id: str) -> ResponseReturnValue:
    with reviewing() as review:
        found = found_or_404(review, item_id)
        if request.method == "GET":
            return _item_page(review, found, Draft.standing(review, found))
        before, draft, was_a_look = listed(review), Draft.posted(), review.marker.quick_look.has(found.id)
        if not save(review, found, draft):
            return _item_page(review, fetched(review, item_id), draft), draft.status
        if was_a_look and not is_alone():
            return redirect(url_for("scans.look"), 303)
        if found.is_file and _is_to_be_typed_out(review, found):
            return redirect(url_for("review.by_hand", item_id=item_id, alone=request.args.get("alone")), 303)
        return redirect(after(review, found, before, draft), 303)


def _is_to_be_typed_out(review: Review, item: Item) -> bool:
    """Whether it has just been given to a student, and holds no answers."""
    files = review.marker.files
    is_given = any(each.read_as == files.student_of(item) for each in review.decisions_on(item))
    return is_given and files.can_be_typed_out(item) and not files.beside(item)[0].answers


def listed(review: Review) -> list[Item]:
    """Handwriting that needs only to be read has screens of its own."""
    quick = review.marker.quick_look
    return [item for item in review.items if not quick.has(item.id)]


def found_or_404(review: Review, item_id: str) -> Item:
    # A damaged file is an error of its own, and no reason to say that the item is gone.
    _ = review.marker.piles
    try:
        return fetched(review, item_id)
    except InputError as error:
        abort(404, str(error))


def position_in(items: Sequence[Item], item: Item) -> int | None:
    for at, each in enumerate(items):
        if each.blank == item.blank and (item.is_file or item.students[0] in each.students):
            return at
    return None


def neighbours(items: Sequence[Item], at: int | None) -> dict[str, Item | None]:
    """For a page's links. An item that is not among them is followed by the first."""
    later = items if at is None else items[at + 1 :]
    return {"previous": items[at - 1] if at else None, "following": later[0] if later else None}


def students_page(item: Item) -> str:
    return url_for("students.one", student=item.students[0], _anchor=None if item.is_file else f"Mark-{item.id}")


def after(review: Review, settled: Item, before: Sequence[Item], draft: Draft) -> str:
    """Those who were left out of a group come next; then what followed it, and then what was skipped."""
    if is_alone() and settled.students:
        return students_page(settled)
    at, now = position_in(before, settled), {item.id: item for item in listed(review)}
    later = [item.id for item in before[at or 0 :] if item.id in now]
    following = next(iter([*sorted(draft.left_out), *later, *now]), None)
    return url_for("review.item", item_id=following) if following else url_for("review.page")


def _item_page(review: Review, item: Item, draft: Draft) -> str:
    items, results = [] if is_alone() else listed(review), review.marker.piles.rows.results
    at = position_in(items, item)
    return render_template(
        "review/file.html" if item.is_file else "review/item.html",
        review=review,
        item=item,
        draft=draft,
        choices=draft.meant or review.choices(item),
        decisions=review.decisions_on(item),
        members=members_of(item),
        student=results[item.students[0]].student if item.students and item.students[0] in results else None,
        back=students_page(item) if is_alone() and item.students else "",
        position=at,
        waiting=len(items),
        **neighbours(items, at),
        **(file_facts(review, item) if item.is_file else _entry_facts(review, item)),
    )


def _entry_facts(review: Review, item: Item) -> dict[str, object]:
    piles, typesetter = review.marker.piles, Typesetter(review)
    result, at = piles.rows.results[item.students[0]], piles.facts.exercise_of[item.blank]
    placed, is_written = piles.placed(item.students[0], item.blank), item.blank in piles.facts.written
    group = (piles.placed(student, item.blank) for student in item.students[: 0 if is_written else _MOST_MEMBERS])
    return {
        "title": typesetter.title(at),
        "exercise": typesetter.exercise(result, at, current=item.blank) if at in result.work else "",
        "key": typesetter.key(placed) if placed else "",
        "model": typesetter.model_answer(placed) if placed and is_written else "",
        "is_whole": not placed or placed.work.by_hand,
        "group": [
            (entry_id(each.result.student.id, item.blank), each.result.student, typesetter.key(each))
            for each in group
            if each
        ],
    }
