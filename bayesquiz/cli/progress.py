"""One line that shows how far a long step has got. It is drawn only in a terminal, so pipes see nothing."""

import sys

import click


def show_progress(step: str, done: int, total: int) -> None:
    if (done < total and done % (total // 100 or 1)) or not sys.stderr.isatty():
        return
    click.echo(f"\r{step}: {done:,} of {total:,}\x1b[K" if done < total else "\r\x1b[K", nl=False, err=True)
