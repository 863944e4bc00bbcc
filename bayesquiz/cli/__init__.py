"""The command line. Each command calls one public function, imported only when it runs, and prints the result."""

import atexit
import gc
import io
import os
import sys
from typing import Any

import click

from bayesquiz.cli import authoring, grading, making, pages, starting


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        from bayesquiz.grader.errors import InputError

        # A command keeps nearly all that it makes, so looking for cycles as often as usual wastes a tenth of its time,
        # and a last look as it ends frees nothing that the system would not.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        # scipy would start threads that nothing here needs, and a process with threads cannot share out its work.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A Windows pipe cannot carry θ, or every name on a roster.
            sys.stdout.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (InputError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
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
    starting.init,
    authoring.list_templates,
    authoring.show,
    authoring.check,
    authoring.schema,
    making.make,
    grading.grade,
    pages.selfcheck,
):
    main.add_command(command)
