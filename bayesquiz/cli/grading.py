"""`grade`, and what it prints."""

from collections import Counter
from typing import TYPE_CHECKING, Any

import click

import bayesquiz

if TYPE_CHECKING:
    from bayesquiz.commands.grade import Graded


@click.command()
@click.argument("set_folder", metavar="SET")
@click.argument("submissions", metavar="SUBMISSION...", nargs=-1, required=True)
@click.option("--out", metavar="DIR", help="Where the results go, if not SET/results.")
def grade(set_folder: str, submissions: tuple[str, ...], **options: Any) -> None:
    """Mark what students sent: files, tables, folders or zips."""
    print_graded(bayesquiz.grade(set_folder, *submissions, **options))


def print_graded(graded: "Graded") -> None:
    statuses = Counter(result.status for result in graded.results)
    click.echo(", ".join(f"{count} {status}" for status, count in statuses.items()))
    for notice in graded.notices:
        click.echo(f"Note: {notice}")
    click.echo(f"The results are in {graded.folder}.")
