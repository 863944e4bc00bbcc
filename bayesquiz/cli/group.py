"""The commands under one name, and how their errors are printed."""

import io
import sys
from typing import Any

import click

from bayesquiz.cli import app, authoring, embed, followup, grade, make, selfcheck, starting, term
from bayesquiz.cli.progress import show_progress


def _with_flags(error: Exception) -> str:
    """The library names its keyword arguments, and each flag is spelt like one."""
    message = str(error)
    for option in getattr(error, "options", ()):
        message = message.replace(f"`{option}`", f"--{option.replace('_', '-')}")
    return message


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        from bayesquiz.grader.errors import InputError

        if isinstance(sys.stdout, io.TextIOWrapper):
            # A Windows pipe cannot carry θ, or every name on a roster.
            sys.stdout.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (InputError, OSError) as error:
            show_progress("", 0, 0)
            for each in error.errors if isinstance(error, InputError) else [error]:
                click.echo(f"Error: {_with_flags(each)}", err=True)
            ctx.exit(2)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bayesquiz")
def main() -> None:
    """Problem sets on Bayesian updating: different for each student, and marked in exact fractions.

    Start with `bayesquiz demo`.
    """


for command in (
    starting.demo,
    app.app,
    starting.init,
    authoring.list_templates,
    authoring.show,
    authoring.check,
    authoring.schema,
    make.make,
    grade.grade,
    followup.followup,
    term.term,
    selfcheck.selfcheck,
    embed.embed,
):
    main.add_command(command)
