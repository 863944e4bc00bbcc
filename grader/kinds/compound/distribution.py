"""`distribution`: a family and its parameters, such as Beta(9, 5)."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from types import MappingProxyType

from bayesquiz.grader.core import Univariate
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import UNDEFINED, Value
from bayesquiz.grader.formulas.values import restore, store
from bayesquiz.grader.kinds.base import Answer
from bayesquiz.grader.kinds.compound.families import (
    FAMILIES,
    RESTATEMENTS,
    doubtful_readings,
    other_readings,
    read_distribution,
    restatements,
    script_tables,
)
from bayesquiz.grader.kinds.compound.several import SeveralNumbers
from bayesquiz.grader.kinds.number import Number
from bayesquiz.grader.kinds.structured import Written

_LARGE_COUNT = 100


class _Parameter(Number):
    def rounds(self, value: Q) -> bool:
        """To three figures, a count of 1,235 would pass for 1,234."""
        return bool(value) and (value.denominator > 1 or abs(value) < _LARGE_COUNT)


class DistributionKind(SeveralNumbers):
    """A form names the family and then says what each number is, as `Gamma shape scale` does."""

    name = "distribution"
    form = "its name and parameters"
    wanted = "a distribution"
    scripts = ("kinds/several", "kinds/distribution")
    item = _Parameter()
    conventions = tuple(f"{name}_for_{each.parameter}" for name, each in RESTATEMENTS.items())
    advice = MappingProxyType(
        {
            "swapped_parameters": "These are the right numbers in the wrong order.",
            "scale_for_rate": "The rate and the scale are mixed up: each is 1 over the other. A number with no name is "
            "read as the rate.",
            "sd_for_variance": "The variance and the standard deviation are mixed up: the variance is the square. A "
            "number with no name is read as the variance.",
            "precision_for_variance": "The variance and the precision are mixed up: each is 1 over the other. A number "
            "with no name is read as the variance.",
        }
    )

    def written(self, text: str) -> Written:
        return read_distribution(text)

    def rewordings(self, text: str) -> Sequence[str]:
        return other_readings(text)

    def doubtful_rewordings(self, text: str) -> Sequence[str]:
        return doubtful_readings(text)

    def script_tables(self) -> object:
        return script_tables()

    def forms(self, value: Value) -> Sequence[str]:
        forms = []
        for same in _by_every_name(value).values():
            family = type(same)
            if family.takes_lists:
                forms.append(f"{family.__name__} {len(_numbers(same))}")
            else:
                ways = product(*([name, *restatements(family, name)] for name in family.parameters))
                forms += (" ".join([family.__name__, *way]) for way in ways)
        return forms

    def items(self, value: Value, form: str) -> Sequence[Q | float] | None:
        family, *stated = form.split()
        same = value if type(value).__name__ == family else _by_every_name(value).get(family)
        if same is None:
            return None
        numbers = _numbers(same)
        if same.takes_lists:
            return numbers if stated == [str(len(numbers))] else None
        own = dict(zip(same.parameters, numbers, strict=True))
        return [
            own[name] if name in own else RESTATEMENTS[name].of_parameter(own[RESTATEMENTS[name].parameter])
            for name in stated
        ]

    def build(self, form: str, numbers: Sequence[Answer]) -> Value:
        name, *stated = form.split()
        family: Value = FAMILIES[name]
        with suppress(*UNDEFINED):
            if family.takes_lists:
                return family(numbers)
            pairs = zip(stated, numbers, strict=True)
            return family(
                *(n if each in family.parameters else RESTATEMENTS[each].to_parameter(n) for each, n in pairs)
            )
        return None

    def confusions(self, form: str) -> Iterator[tuple[str, str]]:
        name, *stated = form.split()
        family = FAMILIES[name]
        if len(stated) == 2:
            yield "swapped_parameters", " ".join([name, *reversed(stated)])
        for at, parameter in enumerate(family.parameters):
            for other in restatements(family, parameter):
                if stated[at] in (parameter, other):
                    instead = other if stated[at] == parameter else parameter
                    yield f"{other}_for_{parameter}", " ".join([name, *stated[:at], instead, *stated[at + 1 :]])

    def item_names(self, value: Value) -> Sequence[str]:
        names: Sequence[str] = value.parameters
        return [f"parameter {at + 1}" for at in range(len(_numbers(value)))] if value.takes_lists else names

    def headings(self, value: Value) -> Sequence[str]:
        names = [type(value).__name__, *(name for name in FAMILIES if name not in _by_every_name(value))]
        return [f"{name}({', '.join(FAMILIES[name].parameters)})" for name in names]

    def write(self, value: Value, numbers: Iterable[str]) -> str:
        """Parameters are named where courses differ over what they are."""
        if any(restatements(type(value), name) for name in value.parameters):
            numbers = map("{}={}".format, value.parameters, numbers)
        return f"{type(value).__name__}({', '.join(numbers)})"

    def store(self, value: Value) -> object:
        return [store(each) for each in (self.forms(value)[0], *_numbers(value))]

    def restore(self, stored: object) -> Value:
        form, *numbers = restore(stored)
        return self.build(form, numbers)

    def takes(self, value: object) -> bool:
        return type(value) in FAMILIES.values()

    def check_key(self, key: object, options: Sequence[str]) -> None:
        if not self.takes(key):
            raise ValueError(f"a key of kind `distribution` must be one of {', '.join(FAMILIES)}")


def _numbers(distribution: Value) -> list[Q]:
    arguments = distribution.arguments
    return [Q(each) for each in (arguments[0] if distribution.takes_lists else arguments)]


@lru_cache(maxsize=4096)
def _by_every_name(value: Value) -> dict[str, Value]:
    """The same distribution as a member of each family that has it, its own first."""
    if not isinstance(value, Univariate):
        return {type(value).__name__: value}
    widest = value.in_widest_family()
    members = {type(value).__name__: value, type(widest).__name__: widest}
    for name, family in FAMILIES.items():
        make: Value = family
        with suppress(*UNDEFINED):
            # A narrower family keeps some of the wider one's parameters, or else is fixed by its ends.
            kept = [getattr(widest, parameter, None) for parameter in family.parameters]
            member = make(*(getattr(widest, "support", ()) if None in kept else kept))
            if member.in_widest_family() == widest:
                members.setdefault(name, member)
    return members
