"""The page of collecting, and what its forms do."""

from collections import Counter
from contextlib import suppress
from typing import Any

from flask import flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bayesquiz.app.collect import uploads
from bayesquiz.app.current import course, current_set, set_screen
from bayesquiz.app.errors import messages
from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.home.standing import Standing
from bayesquiz.app.safety import within
from bayesquiz.app.sending import download
from bayesquiz.app.wording import worded
from bayesquiz.commands.open_set import OpenSet
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.notices import Notice, Students

screen = set_screen("collect")

_ORDER = ("review", "ignored", "superseded", "duplicate", "counted")


@screen.get("/collect")
def page() -> str:
    held = current_set()
    with held.lock:
        try:
            with held.opened() as week:
                account, errors = _account(week), []
        except InputError as error:
            account, errors = {}, messages(error)
        own = held.folder.submissions
        return render_template(
            "collect.html",
            account=account,
            errors=errors,
            kept=uploads.by_folder(own),
            elsewhere=[path.relative_to(course().path) for path in held.submissions if path != own],
            removed=uploads.removed(held.folder),
        )


def _account(week: OpenSet) -> dict[str, Any]:
    inbox = week.marking.marked.inbox
    return {
        "standing": Standing.of(week),
        "receipts": sorted(inbox.receipts, key=lambda receipt: _ORDER.index(receipt.outcome)),
        "late": {grade.student for grade in week.grades if grade.late},
        "missing": [grade for grade in week.grades if grade.status == "missing"],
        "notices": inbox.notices,
    }


@screen.get("/collect/table")
def blank_table() -> ResponseReturnValue:
    """The entry workbook, which otherwise comes only with sheets for paper."""
    from bayesquiz.exercises.formats.pdf import entry_workbook

    held = current_set()
    with held.opened() as week:
        entry_workbook.write_entry(week.problem_set, held.folder)
        return download(held.folder.entry_workbook, f"{held.name}-{held.folder.entry_workbook.name}")


@screen.post("/collect/files")
def add() -> ResponseReturnValue:
    """Some of a drop's files. The page sends them in batches, and then asks for them to be marked."""
    held = current_set()
    with held.lock:
        within(course().path, held.folder.submissions)
        sent = request.files.getlist("files")
        kept = [uploads.keep(held.folder, uploads.safe_path(each.filename or ""), each.stream) for each in sent]
    return jsonify(Counter(kept))


@screen.post("/collect")
def mark() -> ResponseReturnValue:
    new, again, namesakes = (request.form.get(name, 0, int) for name in ("new", "again", "namesake"))
    if new + namesakes:
        flash(f"Added {counted(new + namesakes, 'file')}.")
    if again:
        flash(f"{counted(again, 'file was', 'files were')} here already.", "info")
    if namesakes:
        text = f"{counted(namesakes, 'file has', 'files have')} the name of an earlier one, and both are kept."
        flash(f"{text} If the new one is a correction, remove the earlier one under Files.", "warn")
    _write_results(current_set())
    return redirect(url_for(".page"), 303)


@screen.post("/collect/remove")
def remove() -> ResponseReturnValue:
    held = current_set()
    with held.lock:
        path = within(held.folder.submissions, request.form["name"])
        if path.exists() and path.resolve() != held.folder.submissions.resolve():
            # If no marks were lacking before, then all that go now are those that the teacher has just taken out.
            was_whole, before = _write_results(held), _handed_in(held)
            name = path.resolve().relative_to(held.folder.submissions.resolve())
            uploads.remove(held.folder, name)
            _write_results(held, replace=was_whole)
            flash(f"Removed {name.as_posix()}. You can put it back under Removed files.")
            if emptied := sorted(before - _handed_in(held)):
                notice = Notice.of("submission", "Without it, no work counts for ", Students(emptied), ".")
                flash(worded(notice), "warn")
    return redirect(url_for(".page"), 303)


def _handed_in(held: HeldSet) -> set[str]:
    with suppress(InputError), held.opened() as week:
        return set(week.marking.marked.inbox.counted)
    return set()


@screen.post("/collect/restore")
def restore() -> ResponseReturnValue:
    held = current_set()
    with held.lock:
        for each in uploads.removed(held.folder):
            if each.place == request.form["place"]:
                uploads.put_back(held.folder, each)
                _write_results(held)
                flash(f"Put back {counted(len(each.files), 'file')}.")
    return redirect(url_for(".page"), 303)


def _write_results(held: HeldSet, *, replace: bool = False) -> bool:
    """So that the command line sees the same marks. If that fails, the page of results says why."""
    with suppress(InputError):
        held.results(replace=replace)
        return True
    return False
