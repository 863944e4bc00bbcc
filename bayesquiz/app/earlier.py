"""Earlier versions of quizzes, questions and settings, and putting one back."""

import re
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bayesquiz.app.current import course
from bayesquiz.app.quiz_files import yaml_files
from bayesquiz.grader.files.disk import read_bytes

screen = Blueprint("earlier", __name__, url_prefix="/earlier")

_COPY = re.compile(r"(?P<stem>.+) (?P<when>\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d)\.\d+")


class Version(NamedTuple):
    """A copy that was kept when a file was replaced or removed."""

    copy: Path
    original: Path
    when: str
    kind: str
    title: str


@screen.get("")
def page() -> str:
    wanted = request.args.get("of")
    return render_template(
        "earlier.html", versions=[each for each in _versions() if wanted in (None, each.original.name)]
    )


@screen.post("")
def put_back() -> ResponseReturnValue:
    folder = course()
    with folder.lock:
        chosen = next((each for each in _versions() if each.copy.name == request.form["name"]), None) or abort(404)
        folder.save(chosen.original, read_bytes(chosen.copy))
    flash(f"Put back the version from before {chosen.when}. What it replaced is kept under Earlier versions.")
    if chosen.kind != "Quiz":
        return redirect(url_for("term.settings" if chosen.original == folder.file else ".page"), 303)
    if any(held.quiz == chosen.original for held in folder.sets().values()):
        flash("The sheets and marks follow it once you choose “Save, and update the sheets”.", "warn")
    return redirect(url_for("quiz.page", name=chosen.original.name), 303)


def _versions() -> list[Version]:
    """The latest first."""
    folder, found = course(), []
    for path, fields in yaml_files(folder.earlier).items():
        if fields and (named := _COPY.fullmatch(path.stem)):
            original = folder.path / f"{named['stem']}{path.suffix}"
            kind = "Quiz" if "exercises" in fields else "Question"
            if original == folder.file:
                kind = "Settings"
            found.append(Version(path, original, named["when"].replace(".", ":"), kind, str(fields.get("title", ""))))
    return sorted(found, key=lambda each: (each.when, each.copy), reverse=True)
