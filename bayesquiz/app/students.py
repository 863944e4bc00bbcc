"""The class, and one student: their sheet, submissions, marks and history."""

from datetime import UTC, datetime

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bayesquiz.app.current import current_set, set_screen
from bayesquiz.app.errors import flash_notices, messages
from bayesquiz.app.forms import as_time
from bayesquiz.app.new_deadline import NewDeadline, posted_deadline
from bayesquiz.app.review.question import Typesetter, item_link
from bayesquiz.app.review.session import reviewing
from bayesquiz.app.sending import download, written_page
from bayesquiz.commands.reviewing.piles import entry_id
from bayesquiz.commands.reviewing.review import Review
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.marking.marked_class import Result
from bayesquiz.grader.record import Sheet
from bayesquiz.grader.submissions.model import points_label

screen = set_screen("students")

_SHEET_FORMS = {"html": "Their sheet", "pdf": "PDF", "ipynb": "Notebook"}
_LABELS = {"until": "New deadline"}
_NO_DEADLINE = "Nothing was reissued. Give them a deadline that has not passed."


@screen.get("/students")
def page() -> str:
    with current_set().opened() as week:
        return render_template("review/students.html", marked=week.marking.marked)


@screen.route("/students/<path:student>", methods=["GET", "POST"], merge_slashes=False)
def one(student: str) -> ResponseReturnValue:
    with reviewing() as review:
        result = _result(review, student)
        if request.method == "GET":
            return _student_page(review, result, {})
        action = request.form.get("action", "")
        try:
            flash(_act(review, result, action))
        except InputError as error:
            return _student_page(review, result, {action: messages(error, _LABELS)}), 422
    return redirect(url_for("students.one", student=result.student.id), 303)


def _result(review: Review, name: str) -> Result:
    rows = review.marker.piles.rows
    student = rows.directory.find(name) or abort(404, "There is no such student in this set.")
    return rows.results[student.id]


def _act(review: Review, result: Result, action: str) -> str:
    student, form = result.student.id, request.form
    if action == "extend":
        review.extend(student, as_time(form.get("until", "")), reason=form.get("reason", ""))
        return "Their deadline is extended."
    if action == "excuse":
        review.excuse(student, reason=form.get("reason", ""))
        return "They are excused from this set."
    if action != "reissue":
        abort(400)
    # A form that is sent twice must not deal twice.
    if (sheet := _sheet_of(result)) and sheet.fingerprint == form.get("fingerprint"):
        if _new_deadline(review, student):
            posted_deadline(current_set().record.quiz.zone, _NO_DEADLINE)
            review.extend(student, as_time(form["until"]), reason="Reissued with new numbers.")
        made = current_set().make(reissue=student)
        flash_notices([each for each in made.notices if each.kind == "decision"])
    return "They have new numbers. Give them their sheet again."


def _new_deadline(review: Review, student: str) -> NewDeadline | None:
    """Once theirs has passed, any answers to a new sheet would be late."""
    due = review.due(student)
    return NewDeadline.from_now(current_set().record.quiz.zone) if due and due < datetime.now(UTC) else None


def _sheet_of(result: Result) -> Sheet | None:
    """Their own, or else the copy that they answered."""
    own = (sheet for sheet in current_set().record.sheets if sheet.owner == result.student.id)
    return next(own, None) or next((work.sheet for work in result.work.values()), None)


def _student_page(review: Review, result: Result, errors: dict[str, list[str]]) -> str:
    student, sheet, typesetter = result.student.id, _sheet_of(result), Typesetter(review)
    marked, folder = review.marker.piles.marking.marked, current_set().folder
    history = review.history(student)
    exercises = [
        {
            "title": typesetter.title(at),
            "work": result.work.get(at),
            "out_of": marked.worths[at],
            "html": typesetter.exercise(result, at, links=True) if at in result.work else "",
            "id": entry_id(student, points_label(at + 1)),
            "link": item_link(review, student, points_label(at + 1)),
        }
        for at in (result.work or (sheet.dealt if sheet and result.status != "excused" else {}))
    ]
    return render_template(
        "review/student.html",
        review=review,
        result=result,
        student=result.student,
        out_of=marked.out_of_for(result),
        exercises=exercises,
        sheet=sheet,
        forms={end: name for end, name in _SHEET_FORMS.items() if sheet and folder.sheet(sheet.file, end).is_file()},
        reissues=sum(each.owner == student for each in marked.record.retired),
        received=review.received(student),
        history=history,
        can_undo=review.last_change in {each.change for each in history} - {""},
        due=review.due(student),
        new_deadline=_new_deadline(review, student),
        notices=[notice for notice in marked.notices if notice.student == student],
        errors=errors,
    )


@screen.get("/sheets/<any(html, pdf, ipynb):ending>/<path:student>", merge_slashes=False)
def sheet(ending: str, student: str) -> Response:
    with reviewing() as review:
        own = _sheet_of(_result(review, student)) or abort(404, "They have no sheet of their own.")
    path = current_set().folder.sheet(own.file, ending)
    return written_page(path) if ending == "html" else download(path)
