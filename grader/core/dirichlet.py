"""Belief about the proportions of several categories."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core.beta import Beta
from bayesquiz.grader.core.distribution import Parametric
from bayesquiz.grader.core.values import Number, amount, listed, positive, whole

_EACH = "a number for each category, such as [3, 2, 1]"


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Dirichlet(Parametric):
    """The Beta's counterpart for two or more categories, with one α each."""

    alphas: tuple[Fraction, ...]

    parameters = ("alphas",)
    template_members = ("alphas", "mean", "mode", "marginal", "update")
    takes_lists = True
    repr_has_keywords = False

    def __init__(self, alphas: Iterable[Number]) -> None:
        object.__setattr__(self, "alphas", tuple([positive(alpha, "each alpha") for alpha in listed(alphas, _EACH)]))
        if len(self.alphas) < 2:
            raise ValueError("a Dirichlet needs an alpha for each of at least two categories")

    def update(self, counts: Iterable[Number]) -> "Dirichlet":
        """The posterior after seeing each category this many times."""
        seen = [amount(count, "a count") for count in listed(counts, _EACH)]
        if len(seen) != len(self.alphas):
            raise ValueError(f"expected {len(self.alphas)} counts, one for each category, not {len(seen)}")
        return Dirichlet([alpha + count for alpha, count in zip(self.alphas, seen, strict=True)])

    @property
    def mean(self) -> tuple[Fraction, ...]:
        total = sum(self.alphas)
        return tuple([alpha / total for alpha in self.alphas])

    @property
    def mode(self) -> tuple[Fraction, ...]:
        if len(self.alphas) == 2:
            first = self.marginal(0).mode
            return first, 1 - first
        if min(self.alphas) < 1:
            raise ValueError(f"{self} has an alpha below 1, so it has no single mode")
        excess = sum(self.alphas) - len(self.alphas)
        if not excess:
            raise ValueError(f"{self} is flat, so it has no mode")
        return tuple([(alpha - 1) / excess for alpha in self.alphas])

    def marginal(self, index: Number) -> Beta:
        """The belief about one category's proportion. The first category is 0."""
        position = whole(index, "the category")
        if position >= len(self.alphas):
            raise ValueError(f"there is no category {index}: they are numbered 0 to {len(self.alphas) - 1}")
        return Beta(self.alphas[position], sum(self.alphas) - self.alphas[position])
