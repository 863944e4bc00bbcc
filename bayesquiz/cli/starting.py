"""`demo` and `init`, and what they print."""

import shlex
import subprocess
import sys
from pathlib import Path

import click

import bayesquiz
from bayesquiz.cli.grade import print_graded


@click.command()
@click.argument("folder", metavar="[DIR]", default="bayesquiz-demo")
def demo(folder: str) -> None:
    """Make, answer and mark a set and a short term for a simulated class."""
    shown = bayesquiz.demo(folder)
    click.echo("This class is simulated: a program made up its students and their answers.\n")
    print_graded(shown.graded)
    click.echo("\nOpen these:")
    width = max(len(str(path)) for path in shown.to_open)
    for path, what in shown.to_open.items():
        click.echo(f"  {path!s:{width}}  {what}")
    click.echo(f"\nTo explore its course in your browser, run:  bayesquiz app {_as_argument(shown.course)}")
    click.echo("For a course of your own, run:               bayesquiz app my-course")


def _as_argument(path: Path) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))


@click.command()
@click.argument("folder", metavar="DIR")
def init(folder: str) -> None:
    """Write a starter course, quiz, roster, template and notes file."""
    for path in bayesquiz.init(folder):
        click.echo(f"Wrote {path}")
    click.echo(f"\nEdit them, and then in {folder} run:")
    click.echo("  bayesquiz check quiz.yaml")
    click.echo("  bayesquiz make quiz.yaml --out set-1")
    click.echo("  bayesquiz selfcheck notes.md --out notes.html")
