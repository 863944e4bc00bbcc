"""A progress bar for long work. It shows only in a terminal, so pipes and programs see nothing."""

import sys
from collections.abc import Collection, Iterator
from typing import TypeVar

T = TypeVar("T")

_LONG = 200

_is_hidden = False


def hide_progress() -> None:
    """For a helper process, whose bars would cross those of the command's own."""
    global _is_hidden
    _is_hidden = True


def progress(items: Collection[T], label: str, *, long: int = _LONG) -> Iterator[T]:
    if len(items) < long or _is_hidden or not sys.stderr.isatty():
        yield from items
        return
    import click

    with click.progressbar(items, label=label, file=sys.stderr, update_min_steps=len(items) // 100 or 1) as bar:
        yield from bar
