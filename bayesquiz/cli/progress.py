"""One line that shows how far a long step has got. It is drawn only in a terminal, so pipes see nothing."""

import sys

import click


def show_progress(step: str, done: int, total: int) -> None:
    if sys.stderr.isatty() and done % (total // 100 or 1) == 0 and done < total:
        click.echo(f"\r{step}: {done:,} of {total:,}\x1b[K", nl=False, err=True)
    elif sys.stderr.isatty() and done == total:
        click.echo("\r\x1b[K", nl=False, err=True)
