"""A file that cannot be read, beside its student's blanks."""

from flask import abort, flash, get_template_attribute, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bayesquiz.app.review.files import file_facts
from bayesquiz.app.review.form import Draft, is_alone
from bayesquiz.app.review.items import after, found_or_404, listed, students_page
from bayesquiz.app.review.names import name_of
from bayesquiz.app.review.question import Typesetter
from bayesquiz.app.review.session import reviewing, screen
from bayesquiz.commands.reviewing.by_hand import HandMarking, TypedOut
from bayesquiz.commands.reviewing.review import Review
from bayesquiz.commands.reviewing.views import Item
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.submissions.model import points_label


@screen.route("/review/items/<item_id>/by-hand", methods=["GET", "POST"])
def by_hand(item_id: str) -> ResponseReturnValue:
    with reviewing() as review:
        item, draft = found_or_404(review, item_id), Draft()
        if not (item.is_file and review.marker.files.can_be_typed_out(item)):
            abort(404, "That cannot be marked by hand.")
        if not (student := review.marker.files.student_of(item)):
            return redirect(url_for("review.item", item_id=item_id), 303)
        marking = HandMarking(review.marker.piles, item, student)
        if request.method == "GET":
            typed = marking.so_far
            return _page(review, item, student, typed._replace(copy=request.args.get("copy", typed.copy)), draft)
        before, typed = listed(review), TypedOut(_posted("answer "), _posted("given "), request.form.get("copy", ""))
        try:
            seen = item._replace(version=request.form.get("version", ""))
            review.mark_by_hand(seen, student, answers=typed.answers, points=typed.points, copy=typed.copy)
        except InputError as error:
            for each in error.errors:
                draft.refuse(each)
            return _page(review, item, student, typed, draft), draft.status
        flash(_saved(review, student))
        return redirect(after(review, item._replace(students=(student,)), before, draft), 303)


def _posted(start: str) -> dict[str, str]:
    return {name.removeprefix(start): text for name, text in request.form.items() if name.startswith(start)}


def _saved(review: Review, student: str) -> str:
    result, marked = review.marker.piles.rows.results[student], review.marker.piles.marking.marked
    score = f"{score_text(result.score or 0)} of {score_text(marked.out_of_for(result))}"
    return f"Saved. {name_of(student)} has {score}{' so far' * (result.status == 'review')}."


def _page(review: Review, item: Item, student: str, typed: TypedOut, draft: Draft) -> str:
    piles, typesetter = review.marker.piles, Typesetter(review)
    marking, write = HandMarking(piles, item, student), get_template_attribute("review/entry.html", "to_type")
    sheet = marking.sheet(typed.copy)

    def box(blank: Blank, key: str) -> str:
        wants_points = blank.label in piles.facts.written or blank.label in typed.points
        return str(write(blank, key, wants_points, typed, draft.errors.get(blank.label, ())))

    exercises = [
        (typesetter.title(at), points_label(at + 1), typesetter.with_boxes(sheet, at, box))
        for at in (sheet.dealt if sheet else ())
        if sheet
    ]
    return render_template(
        "review/by-hand.html",
        review=review,
        item=item,
        student=piles.rows.results[student].student,
        other_work=marking.other_work,
        sheet=sheet,
        exercises=exercises,
        worth=piles.facts.worth,
        typed=typed,
        draft=draft,
        back=students_page(item._replace(students=(student,))) if is_alone() else "",
        **file_facts(review, item),
    )
