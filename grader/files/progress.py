"""Telling the caller how far a long job has got."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[str, int, int], object]
"""Called with the name of a step, how many of its items are done, and how many it has."""

# Not an argument of every function between a command and its loops. Each thread has its own.
_listener: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def reporting_to(listener: Progress | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def tracked(items: Collection[T], step: str) -> Iterator[T]:
    """The items, with a report to the listener before the first and after each."""
    report = _listener.get() or (lambda *_: None)
    report(step, 0, len(items))
    for done, item in enumerate(items, 1):
        yield item
        report(step, done, len(items))
