"""`make`, and what it prints."""

from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import bayesquiz
from bayesquiz.cli.progress import show_progress

if TYPE_CHECKING:
    from bayesquiz.commands.make import Made

_FEW = 12


@click.command()
@click.argument("quiz")
@click.option("--roster", metavar="FILE", help="The students: CSV, TSV, xlsx, xls or ods.")
@click.option("--copies", type=int, default=0, metavar="N", help="Make N sheets with codes instead of names.")
@click.option("--seed", metavar="S", help="Draw from this, not the quiz's seed or a secret random one.")
@click.option("--out", required=True, metavar="SET", help="The set's folder: a new one, or one to add to.")
@click.option(
    "--format",
    "formats",
    multiple=True,
    metavar="LIST",
    help="Any of html (the default), class, scorm, pdf, ipynb, moodle, canvas.",
)
@click.option("--keep-numbers", is_flag=True, help="Take a corrected title, wording or formulas; keep all numbers.")
@click.option("--accept-old", is_flag=True, help="With --keep-numbers: the keys from before still earn their marks.")
@click.option("--reissue", multiple=True, metavar="STUDENT", help="Deal this student new numbers. Repeat for several.")
def make(quiz: str, **options: Any) -> None:
    """Make a sheet for each student."""
    print_made(bayesquiz.make(quiz, progress=show_progress, **options))


def print_made(made: "Made") -> None:
    from bayesquiz.exercises.writers.messages import counted
    from bayesquiz.grader.files.set_folder import SetFolder

    click.echo(f"{made.folder}: {counted(made.sheets, 'sheet')}, {made.new_sheets} new.")
    is_addition = made.new_sheets < made.sheets
    _print_files("New", made.new_files, _FEW * 20 if is_addition else _FEW)
    _print_files("Rewritten", made.changed_files, _FEW)
    for notice in made.notices:
        click.echo(f"Note: {notice}")
    folder = SetFolder(made.folder)
    click.echo(f"Students get only what is in {folder.handout}. The keys are in {folder.private}.")


def _print_files(heading: str, paths: list[Path], most: int) -> None:
    kinds = defaultdict(list)
    for path in paths:
        kinds[path.with_stem("*")].append(path)
    for pattern, alike in kinds.items():
        for line in alike if len(alike) <= most else [f"{pattern} ({len(alike):,} files)"]:
            click.echo(f"  {heading}: {line}")
