"""`selfcheck`, and what it prints."""

from typing import Any

import click

import bayesquiz


@click.command()
@click.argument("source", metavar="NOTES_QUIZ_OR_FOLDER")
@click.option("--out", required=True, metavar="PATH", help="PAGE.html, a site's folder, or a SCORM package NAME.zip.")
@click.option("--digits", type=int, metavar="N", help="Significant figures to insist on (default: the file's, or 2).")
@click.option("--variants", type=int, metavar="N", help="Sets of numbers for each exercise (default: 50).")
@click.option("--avoid", multiple=True, metavar="SET_OR_QUIZ", help="Show none of its numbers, even if pinned.")
@click.option("--publish", multiple=True, metavar="FILE", help="Put it in the site, though its name looks private.")
def selfcheck(source: str, **options: Any) -> None:
    """Build a self-check page or site from lecture notes or a quiz."""
    from bayesquiz.exercises.writers.messages import counted

    built = bayesquiz.selfcheck(source, **options)
    contents = f"{counted(built.exercises, 'exercise')}, {counted(built.live_figures, 'live figure')}"
    if built.pages > 1:
        contents = f"{built.pages} pages, {contents}"
    click.echo(f"{built.path}: {contents}, {built.size / 1000:,.0f} KB. It needs no other file and no network.")
    if built.published:
        click.echo("\n  ".join(["Published:", *map(str, built.published)]))
    for notice in built.notices:
        click.echo(f"Note: {notice}")
