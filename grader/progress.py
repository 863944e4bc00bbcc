"""A progress bar for long work. It shows only in a terminal, so pipes and programs see nothing."""

import sys
from collections.abc import Collection, Iterator
from typing import TypeVar

T = TypeVar("T")

_LONG = 500


def progress(items: Collection[T], label: str, *, long: int = _LONG) -> Iterator[T]:
    if len(items) < long or not sys.stderr.isatty():
        yield from items
        return
    import click

    with click.progressbar(items, label=label, file=sys.stderr, update_min_steps=len(items) // 100 or 1) as bar:
        yield from bar
