"""The pages of scans: what waits, a screenful to confirm, and a sample."""

from collections import Counter
from collections.abc import Sequence

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bayesquiz.app.current import set_screen
from bayesquiz.app.review.session import reviewing
from bayesquiz.app.scans import pictures
from bayesquiz.app.scans.screenful import MOST, Screenful
from bayesquiz.commands.reviewing.quick_look import Look, Stage
from bayesquiz.exercises.writers.messages import counted

_HEADINGS = {Stage.IDS: "Ids", Stage.ON_PAPER: "Empty in black and white", Stage.DOUBTFUL: "In doubt"}

screen = set_screen("scans")
screen.add_url_rule("/scans/pictures/<page>/<name>", "picture", pictures.send)
screen.add_app_template_global(pictures.handwriting)


@screen.get("/scans")
def page() -> str:
    with reviewing() as review:
        quick = review.marker.quick_look
        by_blank: dict[str, list[Look]] = {}
        for each in quick.waiting:
            by_blank.setdefault(_HEADINGS.get(each.stage, each.blank), []).append(each)
        states = Counter(box.state for box in quick.scans.boxes)
        return render_template("scans/page.html", review=review, quick=quick, by_blank=by_blank, states=states)


@screen.route("/scans/look", methods=["GET", "POST"])
def look() -> ResponseReturnValue:
    """From the look that `start` names, if that still waits."""
    with reviewing() as review:
        waiting = review.marker.quick_look.waiting
        if request.method == "GET":
            at = next((at for at, each in enumerate(waiting) if each.id == request.args.get("start")), 0)
            return Screenful.starting(review, waiting[at:]).page("look") if waiting else redirect(url_for(".page"))
        sent = Screenful.posted(review, waiting)
        if saved := sent.save():
            left = f" {count} will need your judgement, after the quick look." if (count := sent.for_review) else ""
            flash(f"Saved {counted(saved, 'reading')}.{left}")
        if passed := sent.settled_meanwhile:
            flash(f"{counted(passed, 'box', 'boxes')} had been settled meanwhile, so nothing was saved there.", "info")
        if sent.errors:
            return sent.refused().page("look"), 422
        return redirect(_after(sent.looks, review.marker.quick_look.waiting), 303)


def _after(shown: Sequence[Look], waiting: Sequence[Look]) -> str:
    """Whatever was passed over waits on the page of scans."""
    following = next((each for each in waiting if not shown or each > shown[-1]), None)
    return url_for(".look", start=following.id) if following else url_for(".page")


@screen.route("/scans/sample", methods=["GET", "POST"])
def sample() -> ResponseReturnValue:
    """Only corrections are saved, so the rest stay the machine's."""
    skip = max(0, request.args.get("skip", 0, type=int))
    with reviewing() as review:
        settled = review.marker.quick_look.by_machine
        if request.method == "GET":
            shown = Screenful(review, settled[skip : skip + MOST])
            return shown.page("sample", skip=skip, total=len(settled)) if shown.looks else redirect(url_for(".page"))
        sent = Screenful.posted(review, settled)
        saved = sent.save(only_changed=True)
        if sent.errors:
            return sent.refused().page("sample", skip=skip, total=len(settled)), 422
        flash(f"Corrected {saved} of {counted(len(sent.looks), 'box', 'boxes')}.")
        return redirect(url_for(".sample", skip=skip + len(sent.looks) - saved), 303)
