"""How well one choice of roundings can explain an entry at every point at once.

Its twin is templates/scripts/algebra/fitting.js.
"""

from collections.abc import Callable, Sequence

Errors = Callable[[Sequence[float]], list[float]]
"""An entry's relative error at each point, given how far each numeral is moved: from -1 to 1 of what it may be."""

SETTINGS = {
    "rounds": 12,
    "nudge": 1e-4,  # the move by which slopes are measured
    "damping": 1e-13,  # so that numerals which do the same work, as in 2.00 * 69.2, share it
    "exact": 1e-6,  # an error that is left only by the fitting
    "near": 1e-3,  # an error too small to call the entry wrong unseen
}


def least_error(errors: Errors, count: int) -> float:
    """The greatest error that is left by the best moves of so many numerals, by the method of Gauss and Newton."""
    moves = [0.0] * count
    left = errors(moves)
    least = max(map(abs, left))
    for _ in range(int(SETTINGS["rounds"])):
        if least <= SETTINGS["exact"]:
            break
        moves = _improved(moves, left, [_slopes(errors, moves, left, at) for at in range(count)])
        left = errors(moves)
        least = min(least, max(map(abs, left)))
    return least


def _slopes(errors: Errors, moves: list[float], left: list[float], at: int) -> list[float]:
    nudged = errors([move + SETTINGS["nudge"] * (each == at) for each, move in enumerate(moves)])
    return [(after - before) / SETTINGS["nudge"] for after, before in zip(nudged, left, strict=True)]


def _improved(moves: list[float], left: list[float], slopes: list[list[float]]) -> list[float]:
    """The best moves if errors were linear in them. One that would go too far stays at its limit."""
    moves, free = list(moves), list(range(len(moves)))
    while free:
        steps = _least_squares([slopes[at] for at in free], left)
        wanted = {at: moves[at] + step for at, step in zip(free, steps, strict=True)}
        furthest = max(free, key=lambda at: abs(wanted[at]))
        if abs(wanted[furthest]) <= 1:
            return [wanted.get(at, move) for at, move in enumerate(moves)]
        limit = 1.0 if wanted[furthest] > 0 else -1.0
        left = [error + slope * (limit - moves[furthest]) for error, slope in zip(left, slopes[furthest], strict=True)]
        moves[furthest] = limit
        free.remove(furthest)
    return moves


def _least_squares(slopes: list[list[float]], left: list[float]) -> list[float]:
    """The steps that best cancel the errors that are left."""
    rows = [[*(_dot(one, other) for other in slopes), -_dot(one, left)] for one in slopes]
    damping = SETTINGS["damping"] * (max(row[at] for at, row in enumerate(rows)) or 1)
    for at, row in enumerate(rows):
        row[at] += damping
    for at, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot:
                times = row[at] / pivot[at]
                row[:] = [own - times * other for own, other in zip(row, pivot, strict=True)]
    return [row[-1] / row[at] for at, row in enumerate(rows)]


def _dot(one: list[float], other: list[float]) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))
