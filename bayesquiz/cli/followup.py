"""`followup`, and what it prints."""

from typing import Any

import click

import bayesquiz
from bayesquiz.cli.grade import print_lines
from bayesquiz.cli.make import print_made
from bayesquiz.cli.progress import show_progress


@click.command()
@click.argument("sets", metavar="SET...", nargs=-1, required=True)
@click.option("--out", required=True, metavar="SET", help="The follow-up's folder: a new one, or one to add to.")
@click.option("--exercises", type=int, default=3, metavar="N", help="The most that a student gets; 3 by default.")
@click.option("--title", default="", metavar="TEXT", help="The heading of every sheet.")
@click.option("--due", default="", metavar="TIME", help="The deadline, such as '2027-03-12 17:00'.")
@click.option("--seed", metavar="S", help="Draw from this, not a secret random seed.")
@click.option(
    "--format", "formats", multiple=True, metavar="LIST", help="Any of html (the default), class, scorm, pdf, ipynb."
)
@click.option("--practice", is_flag=True, help="Write a self-check page for each student, instead of a set to mark.")
def followup(sets: tuple[str, ...], **options: Any) -> None:
    """Give each student the exercises that they did worst in marked sets, with new numbers."""
    from bayesquiz.exercises.writers.messages import counted

    made = bayesquiz.followup(*sets, progress=show_progress, **options)
    if options["practice"]:
        print_lines([f"{made.folder}: {counted(made.sheets, 'page')}.", *(f"Note: {each}" for each in made.notices)])
    else:
        print_made(made)
    click.echo("Students with nothing to mend get nothing.")
