"""`embed`, and what it prints."""

import sys
from typing import Any

import click

import bayesquiz


@click.command()
@click.argument("template", required=False)
@click.option("--with", "pins", multiple=True, metavar="PINS", help="Pins, or a figure's settings: heads=6, or YAML.")
@click.option("--number", type=int, metavar="N", help="Number the exercise and its blanks.")
@click.option("--title", default="", metavar="TEXT", help="The exercise's title, or the figure's caption.")
@click.option("--parts", multiple=True, metavar="LIST", help="Keep only these parts.")
@click.option("--choices", multiple=True, metavar="LIST", help="Offer these numeric parts as choices.")
@click.option("--digits", type=int, metavar="N", help="Significant figures to insist on (default: 2).")
@click.option("--variants", type=int, metavar="N", help="Sets of numbers (default: 50).")
@click.option("--seed", default="", metavar="S", help="Draw other numbers, with their own progress.")
@click.option("--avoid", multiple=True, metavar="SET_OR_QUIZ", help="Show none of its numbers.")
@click.option("--figure", metavar="KIND", help="Print a live figure instead.")
@click.option("--progress", is_flag=True, help="Print the reader's progress in the page's exercises instead.")
@click.option("--no-scripts", is_flag=True, help="Leave out the scripts, which a page needs only once.")
@click.option("--quarto", metavar="DIR", help="Install the filter for fenced blocks in this Quarto project.")
@click.option(
    "--from-quarto", type=click.Choice(["blocks", "sources"]), is_flag=False, flag_value="blocks", hidden=True
)
def embed(
    template: str | None,
    figure: str | None,
    progress: bool,
    quarto: str | None,
    from_quarto: str | None,
    **options: Any,
) -> None:
    """Print a live exercise or figure as HTML for any page, or set up Quarto."""
    if sum(map(bool, (template, figure, progress, quarto, from_quarto))) != 1:
        raise click.UsageError("Give one of TEMPLATE, --figure, --progress and --quarto.")
    if from_quarto:
        return _answer_quarto(from_quarto)
    if quarto:
        _refuse_unused(options)
        installed = bayesquiz.install_quarto_filter(quarto)
        return click.echo("\n".join([f"Installed {installed.path}.", *installed.notices]))
    scripts = not options.pop("no_scripts")
    if template:
        embedded = bayesquiz.exercise(template, scripts=scripts, **options)
    elif figure:
        from bayesquiz.commands.arguments import pins_in

        caption, settings = options.pop("title"), pins_in(options.pop("pins"))
        _refuse_unused(options)
        embedded = bayesquiz.figure(figure, caption, scripts=scripts, **settings)
    else:
        _refuse_unused(options)
        embedded = bayesquiz.progress(scripts=scripts)
    click.echo(embedded.html)
    for notice in embedded.notices:
        click.echo(f"Note: {notice}", err=True)
    return None


def _answer_quarto(about: str) -> None:
    from bayesquiz.commands.embed import answer_quarto, prepare_for_quarto

    if about == "blocks":
        click.echo(answer_quarto(sys.stdin.buffer.read()))
    else:
        for notice in prepare_for_quarto("."):
            click.echo(f"bayesquiz: {notice}", err=True)


def _refuse_unused(options: dict[str, Any]) -> None:
    """Above all, nobody must believe that --avoid has been heeded when it has not."""
    for parameter in embed.params:
        if options.get(parameter.name or ""):
            raise click.UsageError(f"{parameter.opts[0]} is for a TEMPLATE, and would do nothing here.")
