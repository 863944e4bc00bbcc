"""What practice makes of a decimal of two figures, where a marked sheet would ask for three."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import roundings
from bayesquiz.grader.keys.bands import Band, first_match
from bayesquiz.grader.kinds import Kind

SHORT_DIGITS = 2


def short_bands(key: Q, kind: Kind, bands: Sequence[Band]) -> Iterator[Band]:
    """Bands of one number each, for the roundings of the key and of the mistakes among the blank's own `bands`.

    A number that could have come from either is coarse, and needs its third figure.
    """
    mistakes = [band for band in bands if band.verdict == "mistake" and band.value != key]
    of_key = roundings(key, SHORT_DIGITS)
    for rounded in () if key in of_key else of_key:
        has_rival = any(rounded in _rounded(band) or band.span.holds(rounded) for band in mistakes)
        # Nor is 0.997 as good as certain.
        is_clear = not has_rival and not kind.is_certainty(rounded)
        yield Band("right" if is_clear else "coarse", rounded, rounded, rounded, Q(int(is_clear)))
    for band in mistakes:
        for rounded in _rounded(band):
            verdict = first_match(bands, rounded, SHORT_DIGITS).verdict
            if verdict == "wrong":
                yield replace(band, value=rounded, low=rounded, high=rounded)
            elif verdict == "right" and rounded not in of_key:
                yield Band("coarse", rounded, rounded, rounded, Q(0))


def _rounded(band: Band) -> tuple[Q, ...]:
    return roundings(band.span.number, SHORT_DIGITS)
