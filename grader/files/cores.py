"""The one place that uses several cores. Only typesetting is slow enough to gain from them."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bayesquiz.grader.files.progress import tracked

T = TypeVar("T")
R = TypeVar("R")

_MOST_THREADS = 8


def on_every_core(job: Callable[[T], R], items: Sequence[T], step: str) -> list[R]:
    """The job's result for each item, in order. Threads will do, since Typst lets go of Python's lock as it works."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    pool = ThreadPoolExecutor(min(cores, _MOST_THREADS))
    try:
        return [future.result() for future in tracked([pool.submit(job, item) for item in items], step)]
    finally:
        pool.shutdown(cancel_futures=True)
