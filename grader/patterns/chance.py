"""How likely a careless slip was to give each wrong entry, and so how much a formula's fits say.

Slips are not spread evenly: a count is often one out, and 1/2 is a likelier guess than 7/19. So an entry's chance is
the share of other students' wrong entries that are wrong in the same way, plus an allowance for ways not yet seen.
"""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from bayesquiz.grader.core.rounding import exact_decimal
from bayesquiz.grader.marking.fitting import WrongEntry
from bayesquiz.grader.patterns.quantities import as_float

Floats = NDArray[np.float64]

_SHARES = np.array([0.03, 0.1, 0.2, 0.4, 0.7, 0.95])
"""The shares of a part's wrong entries that a pattern might account for. The evidence is averaged over them."""
_MOST_COMPARED = 600
_TRUST_IN_ALLOWANCE = 20
"""With this many other entries to go by, they and the allowance weigh the same."""
_LEAST_WEIGHT = 0.25
_FINEST, _MOST_ALLOWANCE = 1e-4, 0.3
_MISCOUNTS, _MISCOUNT_CHANCE = (-2, -1, 1, 2), 0.35
_FRACTION_SLIPS = [(step, 0) for step in _MISCOUNTS] + [(0, step) for step in _MISCOUNTS]
_EXACT = 1e-9


class Slips:
    """All of a class's unexplained wrong entries, each described by how it differs from its key."""

    def __init__(self, entries: Sequence[WrongEntry]) -> None:
        self._rows = {entry: row for row, entry in enumerate(entries)}
        self._students = np.array([entry.student for entry in entries])
        self._parts = np.array([hash((entry.graph, entry.blank.part)) for entry in entries])
        keys = [entry.results(entry.graph.formulas[entry.blank.name])[-1] for entry in entries]
        self._key = np.array([as_float(key) for key in keys])
        self._value = np.array([as_float(entry.value) for entry in entries])
        self._reach = np.array([as_float(entry.reach) for entry in entries]) + _EXACT * abs(self._value)
        self._is_count = np.array([not entry.blank.kind.is_rounded for entry in entries])
        bottom = np.array([min(key.denominator, 10**9) if key else 1 for key in keys])
        top = self._key * bottom
        self._fraction_slips = np.packbits(
            [abs((top + above) / (bottom + below) - self._value) < self._reach for above, below in _FRACTION_SLIPS],
            axis=0,
        )[0]
        """For each entry, a bit for each miscount of the key's top or bottom that would give it."""
        self._allowance = self._allowances(np.array([_spacing(entry) for entry in entries]))

    def _allowances(self, spacing: Floats) -> Floats:
        """Slips fall most thickly near the key, and a count is most often out by a little, or by ten."""
        size, gap = abs(self._value), abs(self._value - self._key)
        distance = np.nan_to_num(abs(np.log(self._value / self._key)), nan=np.inf)
        anywhere = np.maximum(2 * self._reach, spacing) / size * (0.15 + 0.2 / (distance + 0.08))
        miscounted = np.where(np.isclose(gap, 10), 0.1, 0.25 / gap**1.5)
        is_whole_gap = self._is_count & np.isclose(gap, np.round(gap))
        place = 10 ** np.floor(np.log10(gap + self._reach))
        is_one_digit = (abs(gap - place * np.round(gap / place)) < self._reach) & (place > 50 * self._reach)
        mistyped = 0.05 * is_one_digit
        likeliest = np.maximum.reduce([anywhere, is_whole_gap * miscounted, mistyped])
        return np.asarray(np.nan_to_num(likeliest, nan=_MOST_ALLOWANCE).clip(_FINEST, _MOST_ALLOWANCE))

    def chances(self, entries: Sequence[WrongEntry], without: Collection[str]) -> Floats:
        """For each of one part's entries, going by the slips of all students but those in `without`."""
        own = np.array([self._rows[entry] for entry in entries])[:, None]
        others = np.flatnonzero((self._is_count == self._is_count[own[0]]) & ~np.isin(self._students, list(without)))
        others = others[:: len(others) // _MOST_COMPARED + 1]
        value, key, reach = self._value, self._key, self._reach
        ratio, gap = value / key, value - key
        alike = (
            (abs(ratio[own] - ratio[others]) < (reach / abs(key))[own] + (reach / abs(key))[others] / 2)
            | (abs(gap[own] - gap[others]) < reach[own] / 2)
            | (value[own] == value[others])
            | (self._fraction_slips[own] & self._fraction_slips[others] > 0)
        ) & (self._students[own] != self._students[others])
        unseen = _TRUST_IN_ALLOWANCE / (len(others) + _TRUST_IN_ALLOWANCE)
        seen = alike.sum(axis=1) / max(len(others), 1) * (1 - unseen)
        # Some keys invite a slip that the rest of the sheet does not.
        in_part = self._parts[others] == self._parts[own[0]]
        seen = np.maximum(seen, alike[:, in_part].sum(axis=1) / (in_part.sum() + _TRUST_IN_ALLOWANCE))
        chances = seen + max(unseen, _LEAST_WEIGHT) * self._allowance[own[:, 0]]
        # Leaving out everyone who is one over would make being one over look rare.
        is_one_miscount = any(np.allclose(gap[own], step) for step in _MISCOUNTS)
        return np.asarray(chances.clip(_MISCOUNT_CHANCE if is_one_miscount else 0, 1))


def _spacing(entry: WrongEntry) -> float:
    """About how far apart numbers as simple as this one are."""
    decimal = exact_decimal(entry.value)
    places = len(decimal.partition(".")[2]) if decimal else np.inf
    return float(max(10.0**-places, 1 / entry.value.denominator**2))


def evidence(fits: NDArray[np.bool_], chances: Floats, weights: Floats) -> Floats:
    """For each row of fits: the log of how much likelier they are if some students use that formula than if all slip.

    If all slip, with these chances, the ratio averages at most 1, so it reaches N at most one time in N.
    """
    shares = _SHARES[:, None]
    gains = np.log1p(shares / (1 - shares) / chances) * weights
    each = fits @ gains.T + np.log1p(-_SHARES) * weights.sum()
    return np.asarray(np.logaddexp.reduce(each, axis=-1) - np.log(len(_SHARES)))
