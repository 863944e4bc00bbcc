"""`grade`, and what it prints."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click

import bayesquiz
from bayesquiz.cli.progress import show_progress
from bayesquiz.grader.files.set_folder import ResultFile

if TYPE_CHECKING:
    from bayesquiz.commands.views import Graded

_FEW = 10
_USES = {
    ResultFile.REPORT: "how the class did: open this first",
    ResultFile.GRADES: "a score for each student",
    ResultFile.MAIL_MERGE: "feedback, to send by email",
}


@click.command()
@click.argument("set_folder", metavar="SET")
@click.argument("submissions", metavar="[SUBMISSION...]", nargs=-1)
@click.option("--out", metavar="DIR", help="Where the results go, if not SET/results.")
@click.option("--replace", is_flag=True, help="Replace the results even if they have work that this run lacks.")
def grade(set_folder: str, submissions: tuple[str, ...], **options: Any) -> None:
    """Mark what students sent: files, tables, folders or zips. By default, SET/submissions."""
    print_graded(bayesquiz.grade(set_folder, *submissions, progress=show_progress, **options))


def print_graded(graded: "Graded") -> None:
    print_lines((*_summary(graded), *_remarks(graded), *_next_steps(graded)))


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        # Students choose their files' names, which could otherwise send commands to the terminal.
        click.echo("".join(char if char.isprintable() else " " for char in line))


def _summary(graded: "Graded") -> Iterator[str]:
    from bayesquiz.exercises.writers.messages import counted
    from bayesquiz.grader.results.rows import score_text

    statuses = Counter(each.status for each in graded.grades)
    counts = f"{statuses['graded']} graded, {statuses['review']} in review, {statuses['missing']} missing"
    counts += f", {statuses['excused']} excused" if statuses["excused"] else ""
    yield f"{counted(len(graded.grades), 'student')}: {counts}."
    if summary := graded.summary:
        mean, least, most = map(score_text, (summary.mean, summary.least, summary.most))
        if summary.in_percent:
            yield f"Sheets differ in worth. Mean {mean}% of a student's own; scores run from {least}% to {most}%."
        else:
            yield f"Mean {mean} of {score_text(graded.out_of)}; scores run from {least} to {most}."


def _remarks(graded: "Graded") -> Iterator[str]:
    from bayesquiz.exercises.writers.messages import counted, some_of
    from bayesquiz.grader.results.rows import score_text

    for each in graded.patterns:
        labels = ", ".join(each.blanks)
        doubt = f"The key or the wording of {labels} may be wrong: " if each.doubts_key else ""
        yield f"{doubt}{len(each.students)} students answered {labels} as if it were {each.formula}. See the report."
    if late := [each.student for each in graded.grades if each.late and each.student not in graded.penalties]:
        yield f"Late, and marked in full: {some_of(late)}."
    if penalties := [f"{who} ({score_text(lost)})" for who, lost in graded.penalties.items()]:
        yield f"Late, with the points lost: {some_of(penalties)}."
    if graded.changes:
        changes = [
            f"{who} ({score_text(was)} to {score_text(now) or 'none'})" for who, (was, now) in graded.changes.items()
        ]
        yield f"{counted(len(changes), 'score')} changed since the last run: {some_of(changes)}."
    if graded.suspicions:
        yield f"Answers that fit another sheet: {counted(len(graded.suspicions), 'student')}. See the report."
    yield from (f"Note: {notice}" for notice in graded.notices[:_FEW])
    if len(graded.notices) > _FEW:
        yield f"The report has {counted(len(graded.notices) - _FEW, 'more note')}."


def _next_steps(graded: "Graded") -> Iterator[str]:
    from bayesquiz.exercises.writers.messages import counted, some_of
    from bayesquiz.grader.roster.systems import SYSTEMS

    uses = _USES | {each.feedback: f"feedback, to upload to {each.title}" for each in SYSTEMS.values() if each.feedback}
    uses |= {each.gradebook.file: f"scores, to import into {each.title}" for each in SYSTEMS.values() if each.gradebook}
    yield f"In {graded.folder}:"
    yield from (f"  {name:<27}{use}" for name, use in uses.items() if (graded.folder / name).exists())
    if provisional := [each.student for each in graded.grades if each.status == "review"]:
        yield f"In review, and so in no gradebook, feedback zip or mail merge: {some_of(provisional)}."
    if graded.to_review:
        yield f"{counted(graded.to_review, 'item')} to review; until then, those students' scores are provisional."
        review = graded.folder / ResultFile.REVIEW_WORKBOOK
        yield f"Fill in {review}, save it in {graded.decisions} under a new name, and run this again."
