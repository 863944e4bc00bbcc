"""`term`, and what it prints."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

import bayesquiz
from bayesquiz.cli.grade import print_lines
from bayesquiz.cli.progress import show_progress
from bayesquiz.grader.files.set_folder import ResultFile

if TYPE_CHECKING:
    from bayesquiz.commands.term import Term

_FEW = 20


@click.command()
@click.argument("course", metavar="[COURSE]", default="course.yaml")
@click.option("--out", metavar="DIR", help="Where the files go, if not in term, beside the course file.")
def term(course: str, **options: Any) -> None:
    """Add up a course's sets: totals, gradebooks, a report and a page for each student."""
    print_lines(_lines(bayesquiz.term(course, progress=show_progress, **options)))


def _lines(added: "Term") -> Iterator[str]:
    from bayesquiz.course.pages import STUDENTS
    from bayesquiz.exercises.writers.messages import counted, some_of
    from bayesquiz.grader.results.rows import score_text
    from bayesquiz.grader.roster.systems import SYSTEMS

    students = counted(len(added.enrolled), "student")
    if totals := [each.total for each in added.enrolled if each.total is not None]:
        mean, least, most = map(score_text, (sum(totals[1:], totals[0]) / len(totals), min(totals), max(totals)))
        yield f"{students}. Mean {mean}%; totals run from {least}% to {most}%."
    else:
        yield f"{students}. No set counts yet."
    yield from (f"Note: {notice}" for notice in added.notices[:_FEW])
    if len(added.notices) > _FEW:
        yield f"The report has {counted(len(added.notices) - _FEW, 'more note')}."
    uses = {
        ResultFile.REPORT: "how the term is going: open this first",
        ResultFile.GRADES: "each student's percentages and total",
        STUDENTS: "a page for each student",
    } | {each.gradebook.file: f"totals, to import into {each.title}" for each in SYSTEMS.values() if each.gradebook}
    yield f"In {added.folder}:"
    yield from (f"  {name:<27}{use}" for name, use in uses.items() if (added.folder / name).exists())
    if provisional := [each.student for each in added.enrolled if each.status == "review"]:
        yield f"Resting on work in review, and so in no gradebook: {some_of(provisional)}."
