"""Handing out: for each way that students can get a set, its files and its steps."""

from itertools import count, takewhile
from pathlib import Path
from typing import Literal, NamedTuple

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import bayesquiz
from bayesquiz.app.current import course, current_set, set_screen
from bayesquiz.app.emails import Emails, merge_table
from bayesquiz.app.errors import flash_notices
from bayesquiz.app.safety import within
from bayesquiz.app.sending import download, download_zip, written_page
from bayesquiz.commands.set_writing import DRAWN_AT_RANDOM
from bayesquiz.exercises.writers.messages import counted, when_due, worth
from bayesquiz.grader.files.disk import read_text
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import Record, Sheet
from bayesquiz.grader.scans.store import INSTALL_LINE, can_read_scans

screen = set_screen("handout", shows_marks=False)


class Route(NamedTuple):
    """A way of handing out. Its steps are in pages/routes, under its format's name."""

    title: str
    about: str


ROUTES = {
    "class": Route("One page for the class", "Post one file. Each student opens their own sheet with their id."),
    "scorm": Route("An activity in Moodle", "Students answer inside the course and press Hand in."),
    "pdf": Route("On paper", "Print a sheet for each student."),
    "html": Route("By email", "Send each student their own page."),
    "ipynb": Route("As notebooks", "For Jupyter, Colab or VS Code."),
    "moodle": Route("A Moodle quiz", "Moodle deals the questions and marks decimals itself."),
    "canvas": Route("A Canvas quiz", "Canvas deals the questions and marks them itself."),
}


@screen.get("/handout")
def page() -> str:
    held = current_set()
    record, files = held.record, _files(held.folder)
    routes, chosen = _routes(record)
    sheets = _sheets(record)
    return render_template(
        "handout.html",
        routes=routes,
        chosen=chosen,
        files={name: list(filter(Path.exists, paths)) for name, paths in files.items()},
        is_made=chosen in record.formats and all(map(Path.exists, files.get(chosen, ()))),
        facts=_facts(record),
        due=when_due(record.quiz, None),
        scan_install="" if can_read_scans() else INSTALL_LINE,
        sample=sheets[0] if sheets and "html" in record.formats else None,
        emails=Emails.of(held, [sheet.owner for sheet in sheets if not sheet.coded]),
    )


def _facts(record: Record) -> list[str]:
    sheets = _sheets(record)
    return [counted(len(sheets), "sheet"), *(worth(record.blanks_on(each)) for each in sheets[:1])]


def _routes(record: Record) -> tuple[dict[str, Route], str]:
    """Those that suit the set, and the one to show: by default, the last whose files were made."""
    routes = {name: route for name, route in ROUTES.items() if not (name in DRAWN_AT_RANDOM and record.follows_up)}
    likeliest = "pdf" if record.quiz.cover else "class"
    last_added = next((name for name in reversed(record.formats) if name in routes and name != "html"), likeliest)
    chosen = request.args.get("route", last_added)
    return routes, chosen if chosen in routes else abort(404)


@screen.post("/handout")
def make_files() -> ResponseReturnValue:
    held, route = current_set(), request.form["route"]
    with held.lock:
        flash_notices(bayesquiz.add_formats(held.folder.path, route, progress=course().activity.report).notices)
    return redirect(url_for(".page", route=route, _anchor="Download"), 303)


@screen.get("/handout/files/<name>")
def file(name: str) -> ResponseReturnValue:
    held = current_set()
    path = next((path for paths in _files(held.folder).values() for path in paths if path.name == name), None)
    with held.lock:
        content = merge_table(held, path) if path and path == held.folder.mail_merge and path.exists() else path
        return download(content or abort(404), f"{held.name}-{name}")


@screen.get("/handout/sheets.<any(html, pdf, ipynb):ending>.zip")
def sheets(ending: str) -> ResponseReturnValue:
    """Only students' own files, by name: nothing else that is in the set can get into it."""
    held = current_set()
    with held.lock:
        paths = [held.folder.sheet(sheet.file, ending) for sheet in _sheets(held.record)]
        return download_zip(paths, f"{held.name}-sheets-{ending}.zip")


@screen.get("/handout/preview/<name>")
def preview(name: str) -> ResponseReturnValue:
    held = current_set()
    if not any(sheet.file == name for sheet in held.record.sheets):
        abort(404)
    # In the sandbox the sheet would warn that it cannot keep answers, which students do not see.
    sheet = read_text(within(course().path, held.folder.sheet(name, "html")))
    return written_page(f"{sheet}<style>#caution {{ display: none; }}</style>")


def _sheets(record: Record) -> list[Sheet]:
    departed = record.departed_ids
    return [sheet for sheet in record.sheets if sheet.owner not in departed]


def _files(folder: SetFolder) -> dict[str, list[Path]]:
    """Those for the whole class, by what the steps call them."""
    return {
        "class": [folder.class_page],
        "scorm": [folder.scorm_package],
        "moodle": [folder.moodle_quiz],
        "canvas": [folder.canvas_quiz],
        "merge": [folder.mail_merge],
        "entry": [folder.entry_workbook],
        "key_table": [folder.key_table],
        "print": _volumes(folder, "print"),
        "key": _volumes(folder, "key"),
        "solutions": _volumes(folder, "solutions"),
    }


def _volumes(folder: SetFolder, name: Literal["print", "key", "solutions"]) -> list[Path]:
    return list(takewhile(Path.exists, (folder.volume(name, number) for number in count(1))))
