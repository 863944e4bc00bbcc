"""An exercise's draws: all of them if they are few, and otherwise a sample that is the same on every run."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from math import prod, sqrt
from typing import TypeVar

from msgspec.structs import replace

from bayesquiz.exercises.audit.findings import VariantCount
from bayesquiz.exercises.document.tree import ProseError
from bayesquiz.exercises.draws.dealer import Drawer
from bayesquiz.exercises.draws.fairness import Rejection, Standard
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.cost import MAX_WORK, Metered
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box

MAX_COUNTED = 5_000
"""With no more ways to draw than this, every one is examined."""
SAMPLE = 600
"""Otherwise draws go on until so many are kept,"""
MAX_SAMPLED = 10_000
"""or so many are made."""
EDGES = 300
"""Then so many more are made at the edges. They can show a fault, but count towards no share."""
_MAX_WORK = 10 * MAX_WORK
"""Costly draws get a smaller sample."""
_ENOUGH_PAIRS = 10

UNWRITABLE = Rejection("prose", "", "", "an option cannot be written out")

K = TypeVar("K", bound=Hashable)


@dataclass(slots=True)
class Draw:
    variant: Variant
    rejection: Rejection | None
    weight: float = 0
    """Its probability if every draw was examined, else the number of times that it came up."""


class _EveryWay(Chance):
    """Goes through every sequence of random choices, like an odometer whose later wheels depend on the earlier."""

    __slots__ = ("_at", "_choices", "_counts")

    def __init__(self) -> None:
        self._choices: list[int] = []
        self._counts: list[int] = []
        self._at = 0

    def below(self, count: int) -> int:
        if self._at == len(self._choices):
            # The real stream's own objections to this count.
            Chance().below(count)
            self._choices.append(0)
            self._counts.append(count)
        self._at += 1
        return self._choices[self._at - 1]

    @property
    def one_in(self) -> int:
        return prod(self._counts)

    def advance(self) -> bool:
        while self._choices and self._choices[-1] + 1 == self._counts[-1]:
            del self._choices[-1], self._counts[-1]
        self._at = 0
        if self._choices:
            self._choices[-1] += 1
        return bool(self._choices)


class _Edges(Chance):
    """Favours the ends of every range, where a count is 0 or two draws tie."""

    __slots__ = ()

    def below(self, count: int) -> int:
        return (super().below(count), 0, count - 1)[super().below(3)]


class Survey:
    """The draws that an audit looks at, each with the reason why it would be redrawn, if any."""

    def __init__(self, exercise: Exercise, standard: Standard, *, is_refused: bool = False) -> None:
        """An exercise that `make` has refused is at fault already, and needs only draws enough to say why."""
        self.exercise = exercise
        self._most_work = MAX_WORK if is_refused else _MAX_WORK
        self.standard = standard
        self._drawer = Drawer(exercise)
        self.fairness = self._drawer.fairness
        self._draws: dict[bytes | Rejection, Draw] = {}
        self._meter = Metered()
        self.is_complete = self._examine_all()
        if not self.is_complete:
            self._draws, self._meter = {}, Metered()
            self._sample()
        self.draws = list(self._draws.values())
        if self.is_complete:
            # Checks that look at only the first few must not see only the smallest numbers.
            self.draws = Chance("check").sample(self.draws, len(self.draws))
        self.kept = [draw for draw in self.draws if draw.rejection is None]
        self.edges = [] if self.is_complete or is_refused else self._at_edges()
        self.parts: dict[str, list[Node]] = defaultdict(list)
        """The blanks of each part, column and total that the grader marks."""
        for blank in exercise.scheme.blanks:
            if blank.kind.box is not Box.WRITING:
                self.parts[blank.part].append(exercise.graph.nodes[blank.name])

    def _examine_all(self) -> bool:
        """Gives up if the draws are too many, which is cheaper to find out than examining them."""
        chance = _EveryWay()
        ways: list[tuple[Variant, bytes | Rejection, float]] = []
        while not ways or chance.advance():
            variant, drawn = self._draw(chance)
            if len(ways) == MAX_COUNTED or chance.one_in > 4 * MAX_COUNTED or self._is_spent:
                return False
            ways.append((variant, drawn, 1 / chance.one_in))
        for way in ways:
            if self._is_spent:
                return False
            self._add(*way)
        return True

    @property
    def _is_spent(self) -> bool:
        return self._meter.used > self._most_work

    def _draw(self, chance: Chance) -> tuple[Variant, bytes | Rejection]:
        with self._meter:
            return self._drawer.draw(chance)

    def _sample(self) -> None:
        chance, kept = Chance("check"), 0
        for _ in range(MAX_SAMPLED):
            kept += self._add(*self._draw(chance), 1).rejection is None
            if kept == SAMPLE or self._is_spent:
                return

    def _at_edges(self) -> list[Draw]:
        chance, self._meter, self._draws = _Edges("check"), Metered(), {}
        for _ in range(EDGES):
            if not self._is_spent:
                self._add(*self._draw(chance), 0)
        return list(self._draws.values())

    def _add(self, variant: Variant, drawn: bytes | Rejection, weight: float) -> Draw:
        if drawn not in self._draws:
            self._draws[drawn] = Draw(variant, drawn if isinstance(drawn, Rejection) else self.rejection(variant))
        self._draws[drawn].weight += weight
        return self._draws[drawn]

    def rejection(self, variant: Variant) -> Rejection | None:
        """Examining writes out each choice's options. If that fails, it is left to the audit of prose."""
        try:
            with self._meter:
                return self.fairness.rejection(variant, self.standard)
        except InputError as error:
            if not isinstance(error.__cause__, ProseError):
                raise
            return UNWRITABLE

    def further(self, count: int) -> Iterator[Variant]:
        """Draws from beyond the sample, not yet examined."""
        chances, self._meter = (Chance("further"), _Edges("further")), Metered()
        for at in range(0 if self.is_complete else count):
            if self._is_spent:
                return
            variant, drawn = self._draw(chances[at % 2])
            if not isinstance(drawn, Rejection):
                yield variant

    def count(self) -> VariantCount:
        """Unseen variants are estimated from those seen once and twice (Chao's estimator, which errs low)."""
        seen = len(self.kept)
        if self.is_complete:
            return VariantCount(seen, "exactly")
        times = Counter(draw.weight for draw in self.kept)
        once, twice = times[1], times[2]
        if twice >= _ENOUGH_PAIRS or not once:
            return VariantCount(int(float(f"{seen + once * (once - 1) / (2 * twice + 2):.2g}")), "about")
        # Too few repeats for an estimate, so take the most of them that chance could plausibly have given.
        least = max(seen - 1, int(once * (once - 1) / (2 * (twice + 2 * sqrt(twice) + 4))))
        return VariantCount(least - least % 10 ** (len(str(least)) - 1), "more than")


def unpinned(exercise: Exercise) -> Exercise:
    if not exercise.pinned:
        return exercise
    use = replace(exercise.use, pinned={})
    return Exercise(exercise.template, use, exercise.used_at, exercise.position, exercise.scheme.digits)


def share(some: Iterable[Draw], of: Iterable[Draw]) -> float:
    return sum(draw.weight for draw in some) / sum(draw.weight for draw in of)


def grouped(draws: Iterable[Draw], key: Callable[[Draw], K]) -> list[tuple[K, list[Draw]]]:
    """The draws by key, the likeliest group first."""
    groups = defaultdict(list)
    for draw in draws:
        groups[key(draw)].append(draw)
    return sorted(groups.items(), key=lambda group: -sum(draw.weight for draw in group[1]))
