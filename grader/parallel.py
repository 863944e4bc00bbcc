"""Sharing a large class's work between processor cores. The results come in order; of several errors, any one."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any, TypeVar

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.progress import hide_progress, progress

T = TypeVar("T")
R = TypeVar("R")

WORTHWHILE = 200
"""With fewer students than this, starting a process costs more than it saves."""
_FEW = 10
_MOST_PROCESSES = 4
_BATCH = 4_000
_TURNS = 200


def cores() -> int:
    """Only forking is cheap enough, since compiled templates cannot be pickled; and only on Linux is it safe."""
    # The system counts libraries' own threads too. Typst would wait for ever on its threads in a forked copy.
    if sys.platform != "linux" or len(list(Path("/proc/self/task").glob("*"))) != 1:
        return 1
    # A worker in somebody's own pool may have no children.
    if (pools := sys.modules.get("multiprocessing")) and pools.current_process().daemon:
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)


def shared_out(
    work: Callable[[T], R],
    items: Sequence[T],
    label: str,
    *,
    meanwhile: Callable[[], object] = lambda: None,
    slow: bool = False,
) -> Iterator[R]:
    """`work` on each item. It must return all that it learns: its other effects on memory may be lost.

    `meanwhile` is other work, which this process does first while its helpers make a start. If each item is `slow`,
    taking milliseconds, even a few are worth sharing.
    """
    if len(items) < (_FEW if slow else WORTHWHILE) or cores() == 1:
        meanwhile()
        yield from map(work, progress(items, label))
    elif len(items) <= _BATCH:
        yield from _in_turns(work, items, label, meanwhile)
    else:
        # Whatever either process touches is held twice, so a huge class goes in batches, with nothing beside them.
        meanwhile()
        for start in range(0, len(items), _BATCH):
            batch = items[start : start + _BATCH]
            yield from _in_turns(work, batch, f"{label} ({start + len(batch):,} of {len(items):,})")


def _in_turns(
    work: Callable[[T], R], items: Sequence[T], label: str, meanwhile: Callable[[], object] = lambda: None
) -> list[R]:
    """Each process takes the next few items as it becomes free. A pipe hands out each turn's number just once."""

    def take_turns(process: int) -> dict[int, R]:
        if not process:
            meanwhile()
        done, mine = {}, -1
        for at, item in enumerate(progress(items, label)):
            turn = at * _TURNS // len(items)
            while mine < turn:
                (mine,) = os.read(turns, 1) or (_TURNS,)
            if mine == turn:
                done[at] = work(item)
        return done

    turns, filler = os.pipe()
    os.write(filler, bytes(range(_TURNS)))
    os.close(filler)
    try:
        done = reduce(or_, side_by_side(take_turns, range(cores())))
    finally:
        os.close(turns)
    return [done[at] for at in range(len(items))]


def side_by_side(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """`work` on the first item here, and on each other item in a process of its own."""
    if len(items) < 2 or cores() == 1:
        return list(map(work, items))
    from multiprocessing import get_context

    context = get_context("fork")
    helpers = []
    # A helper gets its own copy of all that it touches, and the collector would touch everything.
    gc.freeze()
    try:
        for item in items[1:]:
            receiver, sender = context.Pipe(duplex=False)
            helper = context.Process(target=_help, args=(work, item, receiver, sender), daemon=True)
            helper.start()
            sender.close()
            helpers.append((helper, receiver))
        results = [work(items[0])]
        for _, receiver in helpers:
            try:
                result, error = receiver.recv()
            except EOFError:
                raise InputError("part of the work was stopped from outside; run the command again") from None
            if error:
                raise error
            results.append(result)
        return results
    finally:
        gc.unfreeze()
        for helper, receiver in helpers:
            helper.kill()
            helper.join()
            receiver.close()


def _stop_with_parent() -> None:
    """A helper that outlived a killed command would hold the set's lock, and go on writing files."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _help(work: Callable[[T], R], item: T, receiver: Any, sender: Any) -> None:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    hide_progress()
    receiver.close()
    try:
        try:
            outcome: tuple[R | None, Exception | None] = work(item), None
        except Exception as error:
            outcome = None, error
        sender.send(outcome)
    except (BrokenPipeError, KeyboardInterrupt):
        pass
