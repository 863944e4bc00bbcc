"""Following up: each student gets the exercises that they did worst, as a new set or as a practice page."""

from pathlib import Path

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import bayesquiz
from bayesquiz.app.current import course
from bayesquiz.app.errors import flash_notices, messages
from bayesquiz.app.forms import as_percentage, as_time
from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.sending import download_zip
from bayesquiz.commands.followup import FollowedUp
from bayesquiz.exercises.model.course import course_from
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.errors import InputError

screen = Blueprint("followup", __name__, url_prefix="/followup")

_PRACTICE = "practice-pages"


@screen.get("")
def page(errors: dict[str, list[str]] | None = None) -> str:
    marked = [held for held in course().sets().values() if held.has_work and not held.is_followup]
    return render_template("followup.html", marked=marked, errors=errors or {}, form=request.values)


@screen.post("")
def make() -> ResponseReturnValue:
    chosen = [held for name, held in course().sets().items() if name in request.form.getlist("sets")]
    if not chosen:
        return page({"sets": ["Tick at least one set."]}), 422
    is_practice = "practice" in request.form
    try:
        if not is_practice:
            course_from(course().file, {"title": "_", "followups": _worth("it")})
    except InputError:
        return page({"wins_back": ["Give a percentage above 0 and up to 100, or leave this empty."]}), 422
    try:
        with course().lock:
            for held in chosen:
                held.bring_up_to_date()
            return _practice(chosen) if is_practice else _for_marks(chosen)
    except InputError as error:
        return page({"exercises" if "exercises" in error.options else "sets": messages(error)}), 422


def _worth(name: str) -> dict[str, dict[str, str]]:
    share = request.form.get("wins_back", "").strip()
    return {name: {"wins_back": as_percentage(share)}} if share else {}


def _follow_up(chosen: list[HeldSet], out: Path, *, due: str = "", practice: bool = False) -> FollowedUp:
    return bayesquiz.followup(
        *(held.folder.path for held in chosen),
        out=out,
        exercises=request.form.get("exercises", 0, int),
        title=request.form.get("title", "").strip(),
        due=due,
        practice=practice,
        progress=course().activity.report,
    )


def _for_marks(chosen: list[HeldSet]) -> ResponseReturnValue:
    name = course().free_name(request.form.get("title", "").strip() or "follow-up")
    made = _follow_up(chosen, course().path / name, due=as_time(request.form.get("due", "")))
    if worth := _worth(name):
        with course().editing() as fields:
            fields["followups"] = (fields.get("followups") or {}) | worth
    flash(f"Made {counted(made.sheets, 'sheet')}. Students with nothing to mend have none.")
    flash_notices(made.notices)
    return redirect(url_for("handout.page", set_name=name), 303)


def _practice(chosen: list[HeldSet]) -> ResponseReturnValue:
    made = _follow_up(chosen, course().path / _PRACTICE, practice=True)
    flash(f"Made {counted(made.sheets, 'practice page')}.")
    flash_notices(made.notices)
    return redirect(url_for(".page", made="practice"), 303)


@screen.get("/practice.zip")
def practice_pages() -> ResponseReturnValue:
    return download_zip(sorted((course().path / _PRACTICE).glob("*.html")), f"{_PRACTICE}.zip")
