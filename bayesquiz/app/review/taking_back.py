"""Undoing a change, and withdrawing or restoring one decision."""

from flask import flash, redirect, request, url_for
from werkzeug import Response

from bayesquiz.app.errors import messages
from bayesquiz.app.review.session import back, reviewing, screen
from bayesquiz.grader.errors import InputError


@screen.post("/review/undo")
def undo() -> Response:
    """The page names the change, so that a double click or a second tab cannot undo another."""
    with reviewing() as review:
        try:
            item_id = review.undo(request.form["change"])
        except InputError as error:
            flash(messages(error)[0], "bad")
            return back()
        flash("Undone.")
        if not item_id or "stay" in request.form:
            return back()
        if review.marker.quick_look.has(item_id):
            return redirect(url_for("scans.look", start=item_id), 303)
        if item_id.partition("-")[0] in review.marker.piles.facts.written:
            return redirect(url_for("written.answer", item_id=item_id, share=request.form.get("share") or None), 303)
        return redirect(url_for("review.item", item_id=item_id), 303)


@screen.post("/review/decisions")
def decision() -> Response:
    with reviewing() as review:
        try:
            if "restore" in request.form:
                review.restore(request.form["restore"])
                flash("Restored.")
            else:
                review.withdraw(request.form["withdraw"])
                flash("Withdrawn. It stays in the history, from where it can be restored.")
        except InputError as error:
            flash(messages(error)[0], "bad")
    return back()
