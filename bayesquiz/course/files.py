"""The term's folder: grades.csv, gradebooks, the report and the students' pages."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bayesquiz.course.pages import STUDENTS, page_names, report, student_pages
from bayesquiz.course.so_far import TermSoFar
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import make_folder, write_whole
from bayesquiz.grader.files.set_folder import ResultFile
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.results.gradebooks import GradeItem, item_notices, write_item
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.tables import write_csv

_MARKER = ".term"
_GRADEBOOKS = "gradebook-*.csv"


def write_term(folder: Path, term: TermSoFar, notices: list[Notice]) -> None:
    _check_free(folder, term)
    final = [(each.student, _percentage(each.total)) for each in term.enrolled if each.status == "graded"]
    item = GradeItem(term.course.title, Q(100), final)
    notices += item_notices(term.people.roster, item, "the term")
    pages = page_names(term)
    make_folder(folder / STUDENTS)
    write_whole(folder / _MARKER, "`bayesquiz term` wrote this folder, and replaces its files on every run.\n")
    # A gradebook from an earlier run must not outlive totals that have changed or gone back to review.
    for path in folder.glob(_GRADEBOOKS):
        path.unlink()
    write_csv(folder / ResultFile.GRADES, ("student", "name", *term.columns, "total", "status"), _rows(term))
    write_item(folder, term.people.roster, item)
    write_whole(folder / ResultFile.REPORT, report(term, notices, pages))
    for student, page in student_pages(term):
        write_whole(folder / pages[student], page)
    for path in set((folder / STUDENTS).glob("*.html")) - {folder / name for name in pages.values()}:
        path.unlink()


def _check_free(folder: Path, term: TermSoFar) -> None:
    if any(folder.resolve().is_relative_to(each.folder.handout.resolve()) for each in term.sets.values()):
        raise InputError(
            "is handed out to students, and the term shows everyone's marks; choose another folder", folder
        )
    names = (ResultFile.GRADES, ResultFile.REPORT, _GRADEBOOKS, f"{STUDENTS}/*.html")
    if not (folder / _MARKER).exists() and (found := [path for name in names for path in folder.glob(str(name))]):
        cause = f"already holds {found[0].name}, which is not from a term; move it, or give `out` another folder"
        raise InputError(cause, folder, options=["out"])


def _percentage(share: Q | None) -> Q | None:
    return None if share is None else share * 100


def _rows(term: TermSoFar) -> Iterator[Sequence[str]]:
    for each in term.standings:
        shares = (*(score.share for score in each.sets.values()), each.total)
        yield each.student.id, each.student.name, *(score_text(_percentage(share)) for share in shares), each.status
