"""Written answers: one question at a time, with names hidden, beside the model answer."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from flask import abort, flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bayesquiz.app.current import set_screen
from bayesquiz.app.errors import messages
from bayesquiz.app.review.form import Draft, fetched, is_alone, members_of, save
from bayesquiz.app.review.items import found_or_404, neighbours, position_in, students_page
from bayesquiz.app.review.question import Typesetter
from bayesquiz.app.review.session import reviewing
from bayesquiz.commands.reviewing.piles import share_of
from bayesquiz.commands.reviewing.review import Review
from bayesquiz.commands.reviewing.shares import Shares
from bayesquiz.commands.reviewing.views import Item
from bayesquiz.grader.decisions.shares import MOST_SHARES
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.results.rows import score_text

screen = set_screen("written")


class Share(NamedTuple):
    """One marker's part of a pile, which links give as `2of3`."""

    number: int = 1
    of: int = 1

    @classmethod
    def asked_for(cls) -> "Share":
        found = re.fullmatch(r"(\d\d?)of(\d\d?)", request.args.get("share", ""))
        return cls(int(found[1]), int(found[2])) if found and 1 <= int(found[1]) <= int(found[2]) else cls()

    @property
    def in_link(self) -> str | None:
        return f"{self.number}of{self.of}" if self.of > 1 else None

    def pile(self, review: Review, label: str) -> list[Item]:
        return review.written(label, share=self.number, of=self.of)

    def link(self, item: Item) -> str:
        return url_for("written.answer", item_id=item.id, share=self.in_link)


@screen.get("/written")
def page() -> str:
    with reviewing() as review:
        sharing = Shares(review.marker)
        markers = sharing.count
        piles, typesetter, questions = review.marker.piles, Typesetter(review), []
        for question in review.questions:
            first = next(piles.answers(piles.facts.written[question.blank]), None)
            title = typesetter.title(piles.facts.exercise_of[question.blank])
            shares = _shares(review.written(question.blank), markers) if markers > 1 else []
            questions.append((question, title, typesetter.ask(first) if first else "", shares))
        return render_template(
            "review/questions.html", review=review, questions=questions, sharing=sharing, most=MOST_SHARES
        )


@screen.post("/written")
def split() -> Response:
    with reviewing() as review:
        Shares(review.marker).split(min(max(request.form.get("markers", 1, type=int), 1), MOST_SHARES))
    return redirect(url_for("written.page"), 303)


@screen.post("/written/<label>")
def take_share(label: str) -> Response:
    with reviewing() as review:
        share, sharing = Share.asked_for(), Shares(review.marker)
        if share.of != sharing.count:
            flash("A colleague has just split the piles differently. Choose a share again.", "warn")
            return redirect(url_for("written.page"), 303)
        sharing.take(_written_label(review, label), share.number)
    return redirect(url_for("written.question", label=label, share=share.in_link), 303)


def _shares(pile: Sequence[Item], markers: int) -> list[tuple[Share, int, int]]:
    """Each with how many answers it has, and how many of those wait."""
    answers, waiting = Counter[int](), Counter[int]()
    for item in pile:
        number = share_of(item, markers)
        answers[number] += len(item.students)
        waiting[number] += len(item.students) * item.waits
    return [(Share(number, markers), answers[number], waiting[number]) for number in range(1, markers + 1)]


@screen.get("/written/<label>")
def question(label: str) -> Response:
    """Where its marking was left."""
    with reviewing() as review:
        share = Share.asked_for()
        pile = share.pile(review, _written_label(review, label))
    start = [item for item in pile if item.waits] + pile
    return redirect(share.link(start[0]) if start else url_for("written.page"))


def _written_label(review: Review, label: str) -> str:
    return label if label in review.marker.piles.facts.written else abort(404, "That is not a written answer.")


@screen.route("/written/answers/<item_id>", methods=["GET", "POST"])
def answer(item_id: str) -> ResponseReturnValue:
    with reviewing() as review:
        item, share = found_or_404(review, item_id), Share.asked_for()
        _written_label(review, item.blank)
        if request.method == "GET":
            return _answer_page(review, item, share, Draft.standing(review, item))
        if not save(review, item, draft := Draft.posted()):
            return _answer_page(review, fetched(review, item_id), share, draft), draft.status
        return redirect(students_page(item) if is_alone() else _after(review, item, share), 303)


def _after(review: Review, item: Item, share: Share) -> str:
    if (going_to := request.form.get("go", "")).startswith(f"{item.blank}-"):
        return share.link(item._replace(id=going_to))
    pile = share.pile(review, item.blank)
    at = position_in(pile, item) or 0
    rest_of_group = [each for each in pile if each.waits and each.students[0] in item.students]
    if following := next((each for each in (*rest_of_group, *pile[at:], *pile) if each.waits), None):
        return share.link(following)
    flash(f"Every answer to {item.blank}{' in your share' * (share.of > 1)} is marked.")
    return url_for("written.page")


def _answer_page(review: Review, item: Item, share: Share, draft: Draft) -> str:
    pile, typesetter = [] if is_alone() else share.pile(review, item.blank), Typesetter(review)
    at, placed = position_in(pile, item), review.marker.piles.placed(item.students[0], item.blank)
    assert placed
    return render_template(
        "review/answer.html",
        review=review,
        item=item,
        draft=draft,
        share=share,
        members=members_of(item),
        title=typesetter.title(placed.at),
        ask=typesetter.ask(placed),
        model=typesetter.model_answer(placed),
        exercise=typesetter.exercise(placed.result, placed.at, current=item.blank),
        comments=review.comments(item.blank).all(),
        rule=review.comments(item.blank).rule,
        choices=review.choices(item),
        decisions=review.decisions_on(item),
        total=_total(review, item.blank, draft),
        student=placed.result.student if is_alone() else None,
        back=students_page(item) if is_alone() else "",
        answers=sum(len(each.students) for each in pile),
        marked=sum(len(each.students) for each in pile if not each.waits),
        **neighbours(pile, at),
    )


def _total(review: Review, label: str, draft: Draft) -> str:
    try:
        return score_text(review.total(label, draft.points, draft.comments)) or "–"
    except InputError:
        return "?"


@screen.get("/written/answers/<item_id>/student")
def whose(item_id: str) -> Response:
    """A link of its own, so that the page need not hold the name."""
    with reviewing() as review:
        return redirect(students_page(found_or_404(review, item_id)))


@screen.post("/written/<label>/total")
def total(label: str) -> Response:
    with reviewing() as review:
        return jsonify(total=_total(review, _written_label(review, label), Draft.posted()))


@screen.post("/written/<label>/comments")
def comment(label: str) -> ResponseReturnValue:
    """Add, change or remove one, and give the list anew with the marker's ticks as they were."""
    form, draft = request.form, Draft.posted()
    with reviewing() as review:
        comments, name = review.comments(_written_label(review, label)), form.get("name", "")
        text, points = form.get("text", "").replace("\r\n", "\n"), form.get("worth", "")
        try:
            if "remove" in form:
                comments.remove(name)
            elif name:
                comments.change(name, text, points, version=form.get("comment_version", ""))
            else:
                draft.comments += (comments.add(text, points),)
        except InputError as error:
            version = next((each.version for each in comments.all() if each.name == name), "")
            return jsonify(errors=messages(error, {"text": "words", "points": "Points"}), version=version), 422
        html = render_template("review/comments.html", comments=comments.all(), draft=draft)
        rule = render_template("review/rule.html", rule=comments.rule)
        return jsonify(html=html, rule=rule, change=review.last_change)
