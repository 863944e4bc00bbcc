"""A meter for the work that formulas do. It counts rather than times, so every machine refuses the same templates."""

import math
import threading

MAX_WORK = 150_000
"""For one draw, in units of roughly a microsecond. No bundled template uses a fiftieth of it."""


class TooCostly(ValueError):
    """A value past the limits. Other numbers would be as slow, so nothing is redrawn."""


class _Meter(threading.local):
    left = math.inf


_METER = _Meter()


def spend(work: float) -> None:
    """Charged for what is not cheap: long lists, long numbers and the widening of bands."""
    left = _METER.left = _METER.left - work
    if left < 0:
        raise TooCostly("one variant takes too much arithmetic; use shorter lists or smaller numbers")


def is_metered() -> bool:
    """Whether new numbers are being tried, rather than a set's own being read or marked."""
    return _METER.left != math.inf


class Metered:
    """Within this context `MAX_WORK` applies. Marking runs outside it: a limit must never change a mark."""

    used = 0.0
    """The work done in it so far, over every time that it was entered."""

    def __enter__(self) -> None:
        _METER.left = MAX_WORK

    def __exit__(self, *error: object) -> None:
        self.used += MAX_WORK - _METER.left
        _METER.left = math.inf
