"""Results: the report, gradebooks and feedback. Every download is first brought up to date."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from flask import abort, jsonify, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from bayesquiz.app.current import current_set, set_screen
from bayesquiz.app.emails import merge_recipients, merge_table
from bayesquiz.app.errors import messages
from bayesquiz.app.held_set import KEPT_ELSEWHERE, HeldSet
from bayesquiz.app.home.standing import Standing
from bayesquiz.app.left_out import LeftOut
from bayesquiz.app.sending import download, download_zip, written_page
from bayesquiz.commands.open_set import OpenSet
from bayesquiz.commands.views import Graded
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.results.summary import summarise
from bayesquiz.grader.roster.systems import SYSTEMS
from bayesquiz.grader.tables import read_table
from bayesquiz.grader.tables.headers import roles
from bayesquiz.reports.feedback import page_names

screen = set_screen("results")

_GO_ON = "Go on without them"
_BARS = 10


class Offer(NamedTuple):
    """A file for a course system."""

    system: str
    title: str
    file: str
    excused: str = ""
    """The system's mark for an excused student, if it has one."""
    matched_by: tuple[str, str] = ("", "")
    """What tells students apart in every row of a gradebook (`email`, `id` or `login`), and that column's heading."""


def gradebooks_in(folder: Path) -> list[Offer]:
    books = {name: each.gradebook for name, each in SYSTEMS.items() if each.gradebook}
    return [
        Offer(name, SYSTEMS[name].title, book.file, book.excused, _matched_by(folder / book.file))
        for name, book in books.items()
        if (folder / book.file).exists()
    ]


def _matched_by(gradebook: Path) -> tuple[str, str]:
    header, *rows = read_table(gradebook)[0].rows
    for wanted in ("email", "id", "bare id", "login"):
        # The last column holds the scores, under any title.
        for at in roles(header.cells[:-1]).get(wanted, ()):
            if all(row.cells[at] for row in rows):
                return wanted.removeprefix("bare "), header.cells[at]
    return "", ""


@screen.get("/results")
def page() -> str:
    held = current_set()
    if held.is_kept_elsewhere:
        return render_template("results-elsewhere.html", cause=KEPT_ELSEWHERE, files=_files(held, None))
    with held.opened() as week:
        graded = held.current_results()
        return render_template(
            "results.html",
            standing=Standing.of(week),
            summary=summarise(week.marking.marked),
            out_of=week.out_of,
            bars=_histogram(week),
            files=_files(held, graded) if graded else "",
        )


@screen.post("/results/files")
def files() -> ResponseReturnValue:
    """The part of the page that has to wait for the results to be written."""
    held = current_set()
    try:
        return jsonify(html=_files(held, held.results()))
    except InputError as error:
        lines, can_go_on = messages(error, {"replace": _GO_ON}), "replace" in error.options
        return jsonify(html=render_template("results-failed.html", errors=lines, go_on=can_go_on and _GO_ON))


@screen.post("/results/replace")
def replace() -> ResponseReturnValue:
    current_set().results(replace=True)
    return redirect(url_for(".page"), 303)


@screen.get("/results/report")
def report() -> ResponseReturnValue:
    with current_set().lock:
        return written_page(_current_folder() / ResultFile.REPORT)


@screen.get("/results/files/<name>")
def file(name: str) -> ResponseReturnValue:
    held = current_set()
    if name not in tuple(ResultFile):
        abort(404)
    with held.lock:
        path = _current_folder() / name
        content = merge_table(held, path) if name == ResultFile.MAIL_MERGE and path.exists() else path
        return download(content, f"{held.name}-{name}")


@screen.get("/results/whole/<name>")
def whole_gradebook(name: str) -> ResponseReturnValue:
    """With zeros for those who are missing, and the system's mark for those who are excused."""
    held = current_set()
    books = ((system, book) for system, each in SYSTEMS.items() if (book := each.gradebook) and book.file == name)
    system, book = next(books, None) or abort(404)
    return download(LeftOut.of(held).whole_file(system, book), f"{held.name}-whole-{name}")


@screen.get("/results/feedback.zip")
def feedback() -> ResponseReturnValue:
    """Like the other ways of returning work, it leaves out those whose scores are provisional."""
    held = current_set()
    with held.opened() as week:
        folder, marked = _current_folder(), week.marking.marked
        names = page_names(marked)
        paths = [folder / names[result.student.id] for result in marked.final]
        return download_zip(paths, f"{held.name}-{SetFolder.FEEDBACK}.zip")


def _current_folder() -> Path:
    held = current_set()
    return held.folder.results if held.is_kept_elsewhere else held.results().folder


def _files(held: HeldSet, graded: Graded | None) -> str:
    folder = held.folder.results
    zips = {name: each.feedback for name, each in SYSTEMS.items() if each.feedback}
    merge = folder / ResultFile.MAIL_MERGE
    return render_template(
        "results-files.html",
        left_out=LeftOut.of(held) if graded else None,
        emails=merge_recipients(held, merge) if merge.exists() else None,
        graded=graded,
        has_final=bool(graded and any(each.status == "graded" for each in graded.grades)),
        gradebooks=gradebooks_in(folder),
        uploads=[Offer(name, SYSTEMS[name].title, file) for name, file in zips.items() if (folder / file).exists()],
        present={name.name: name.value for name in ResultFile if (folder / name).exists()},
    )


def _histogram(week: OpenSet) -> list[int]:
    """How many students have each tenth of their sheet's points."""
    marked = week.marking.marked
    shares = (each.score / own for each in marked.scored if each.score is not None and (own := marked.out_of_for(each)))
    counts = Counter(min(int(share * _BARS), _BARS - 1) for share in shares)
    return [counts[at] for at in range(_BARS)]
