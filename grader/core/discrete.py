"""Belief shared among a few hypotheses, and the table that updates it."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import add
from types import MappingProxyType
from typing import Generic, TypeVar

from bayesquiz.grader.core.display import html_table, literal, text_table
from bayesquiz.grader.core.distribution import Distribution
from bayesquiz.grader.core.values import Number, non_negative, proportion

H = TypeVar("H", bound=Hashable)


@dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Discrete(Distribution, Mapping[H, Fraction]):
    """Each hypothesis and its probability, made from weights in any scale."""

    _probabilities: dict[H, Fraction]

    template_members = ("mode", "update", "evidence", "predict", "odds")
    charged_by_count = ("predict", "evidence")
    takes_lists = True

    def __init__(self, weights: Mapping[H, Number]) -> None:
        checked = {hypothesis: non_negative(weight, "a weight") for hypothesis, weight in _items(weights)}
        if not any(checked.values()):
            raise ValueError("at least one hypothesis needs a weight above 0")
        total = _total(checked.values())
        object.__setattr__(self, "_probabilities", {name: weight / total for name, weight in checked.items()})

    def update(self, *likelihoods: Mapping[H, Number]) -> "Discrete[H]":
        """The posterior after independent observations, each given as its likelihood under every hypothesis."""
        unnormalised = self._times(self._likelihood(likelihoods))
        if not any(unnormalised.values()):
            raise ValueError("the data are impossible under every hypothesis the prior allows: there is no posterior")
        return Discrete(unnormalised)

    def evidence(self, *likelihoods: Mapping[H, Number]) -> Fraction:
        """The probability of the observations: the sum of prior × likelihood."""
        return _total(self._times(self._likelihood(likelihoods)).values())

    def predict(self, likelihoods: Mapping[H, Number]) -> Fraction:
        """The probability of an outcome, from its probability under each hypothesis."""
        return self.evidence({name: proportion(p, "an outcome's probability") for name, p in _items(likelihoods)})

    def table(self, *likelihoods: Mapping[H, Number]) -> "UpdateTable[H]":
        """Every step of the update."""
        likelihood = self._likelihood(likelihoods)
        unnormalised = self._times(likelihood)
        return UpdateTable(
            prior=self,
            likelihood=MappingProxyType(likelihood),
            unnormalised=MappingProxyType(unnormalised),
            evidence=_total(unnormalised.values()),
            posterior=self.update(likelihood),
        )

    def odds(self, a: H, b: H) -> Fraction:
        """How many times as probable a is as b."""
        if unknown := [name for name in (a, b) if name not in self]:
            raise ValueError(f"there is no hypothesis {_names(unknown)}; there are {_names(self)}")
        if not self[b]:
            raise ValueError(f"{b!r} has probability 0, so there are no finite odds against it")
        return self[a] / self[b]

    @property
    def mode(self) -> H:
        """The most probable hypothesis."""
        highest = max(self.values())
        best = [name for name, p in self.items() if p == highest]
        if len(best) > 1:
            raise ValueError(f"{_names(best)} are equally probable, so there is no single mode")
        return best[0]

    def _likelihood(self, observations: Iterable[Mapping[H, Number]]) -> dict[H, Fraction]:
        product = {name: type(p)(1) for name, p in self._probabilities.items()}
        for observation in observations:
            given = dict(_items(observation))
            if given.keys() != product.keys():
                raise ValueError(f"the likelihoods are for {_names(given)}, but the hypotheses are {_names(self)}")
            for name, value in given.items():
                product[name] *= non_negative(value, "a likelihood")
        return product

    def _times(self, likelihood: Mapping[H, Fraction]) -> dict[H, Fraction]:
        return {name: p * likelihood[name] for name, p in self._probabilities.items()}

    def __getitem__(self, hypothesis: H) -> Fraction:
        return self._probabilities[hypothesis]

    def __iter__(self) -> Iterator[H]:
        return iter(self._probabilities)

    def __len__(self) -> int:
        return len(self._probabilities)

    def __hash__(self) -> int:
        return hash(frozenset(self._probabilities.items()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({{" + ", ".join(f"{name!r}: {literal(p)}" for name, p in self.items()) + "})"

    def _repr_html_(self) -> str:
        return html_table([("hypothesis", "probability"), *self.items()])


@dataclass(frozen=True, repr=False)
class UpdateTable(Generic[H]):
    """A Bayes table. Each column maps the hypotheses to their cells."""

    prior: Discrete[H]
    likelihood: Mapping[H, Fraction]
    unnormalised: Mapping[H, Fraction]
    evidence: Fraction
    posterior: Discrete[H]

    def _rows(self) -> list[tuple[object, ...]]:
        columns = self.prior, self.likelihood, self.unnormalised, self.posterior
        return [
            ("hypothesis", "prior", "likelihood", "prior × likelihood", "posterior"),
            *((name, *(column[name] for column in columns)) for name in self.prior),
            ("total", 1, "", self.evidence, 1),
        ]

    def __hash__(self) -> int:
        return hash((self.prior, self.posterior, self.evidence))

    def __reduce__(self) -> tuple[object, ...]:
        # The read-only columns cannot be pickled or copied as they are.
        return self.prior.table, (dict(self.likelihood),)

    def __repr__(self) -> str:
        return text_table(self._rows())

    def _repr_html_(self) -> str:
        return html_table(self._rows())


def _items(values: Mapping[H, Number]) -> Iterable[tuple[H, Number]]:
    if not hasattr(values, "items"):
        raise ValueError(f"expected a number for each hypothesis, such as {{'A': 0.5, 'B': 0.6}}, not {values!r}")
    return values.items()


def _total(values: Iterable[Fraction]) -> Fraction:
    return reduce(add, values)


def _names(hypotheses: Iterable[object]) -> str:
    return ", ".join(map(repr, hypotheses)) or "nothing"
