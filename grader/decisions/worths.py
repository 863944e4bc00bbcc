"""What points are out of, so that those which a person gave keep their share when the quiz's points change."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.typed import Unreadable, readings


@dataclass(frozen=True)
class Worths(Mapping[str, Q]):
    """The points available under each label, with what the record remembers of earlier ones."""

    now: Mapping[str, Q]
    earlier: Mapping[str, tuple[Q, ...]] = field(default_factory=dict)
    noted: Mapping[str, Q] = field(default_factory=dict)
    """What the rows that do not say were out of, by their `GivenPoints.key`."""

    def __getitem__(self, label: str) -> Q:
        return self.now[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self.now)

    def __len__(self) -> int:
        return len(self.now)

    def __hash__(self) -> int:
        return hash(tuple(self.now.items()))

    def known(self, label: str) -> tuple[Q, ...]:
        """All that it has been worth, the latest first."""
        return self.now[label], *reversed(self.earlier.get(label, ()))

    def stated(self, label: str, out_of: str) -> Q | None:
        """The worth that this text rounds. One that the record does not know says nothing, as in format 1."""
        with suppress(Unreadable):
            shown = {points_text(reading.value) for reading in readings(out_of)} if out_of else ()
            return next((worth for worth in self.known(label) if points_text(worth) in shown), None)
        return None

    def scaled(self, label: str, points: Q, out_of: Q) -> Q:
        return Q(points * self.now[label] / out_of) if out_of else points
