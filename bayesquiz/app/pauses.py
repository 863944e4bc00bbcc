"""Keeping Python's garbage collector from stopping a page."""

import gc


def collect_rarely() -> None:
    """For a process that only serves the app.

    A marked class is millions of objects that stay. By default they would all be looked over every twenty decisions
    or so, which for 1,000 students takes about seven times as long as the decision itself.
    """
    gc.set_threshold(50_000, 20, 100)
