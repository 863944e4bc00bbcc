"""Distributions in formulas: made and asked item by item when given lists, and metered."""

import math
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any

from bayesquiz.grader.core import DISTRIBUTIONS, Continuous, Univariate, chance_above, chance_greatest, chance_rising
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas.cost import MAX_WORK, spend
from bayesquiz.grader.formulas.values import Misuse, Vector, adopt, are_distributions, as_list, bits, member, over_cells

TAKE_A_WHOLE_LIST = ("update", "likelihood")
"""The methods whose unnamed argument is a list of observations, even in a table."""

_WORK_OF_AN_ITEM = 10
_WORK_OF_A_COMPARISON = 5_000


def _item_by_item(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, extended to a list in place of any argument, named or not."""

    @wraps(function, assigned=(), updated=())
    def extended(*args: Any, **named: Any) -> Any:
        if Vector not in map(type, (*args, *named.values())):
            return function(*args, **named)

        def for_one(*items: Any) -> Any:
            spend(_WORK_OF_AN_ITEM)
            return adopt(extended(*items[: len(args)], **dict(zip(named, items[len(args) :], strict=True))))

        return over_cells(for_one, *args, *named.values())

    return extended


def method(name: str, owner: Any) -> Callable[..., Any]:
    """`owner.name`, to be called. The owner is a distribution or a list of them."""
    one = owner[0] if are_distributions(owner) else owner
    first = member(one, name)
    if not callable(first):
        raise Misuse(f".{name} is a value, which takes no brackets after it")
    if type(one) not in DISTRIBUTIONS:
        return _item_by_item(first)

    def charged(distribution: Any, *args: Any, **named: Any) -> Any:
        # Exact sums and products take time in proportion to their counts and length.
        if name in distribution.charged_by_count:
            for count in named.values():
                spend(4 * math.ceil(min(abs(count), Q(MAX_WORK))))
        spend(distribution.work(name, *args))
        value = (first if distribution is one else member(distribution, name))(*args, **named)
        if type(value) is Q and name not in distribution.single_products:
            spend(bits(value) / 2)
        return value

    @wraps(first, assigned=())
    def bound(*args: Any, **named: Any) -> Any:
        has_lists = one is not owner or Vector in map(type, (*args, *named.values()))
        if not (has_lists and isinstance(one, Univariate)):
            return charged(owner, *args, **named)
        if name in TAKE_A_WHOLE_LIST:
            return _item_by_item(lambda each, **given: charged(each, *args, **given))(owner, **named)
        return _item_by_item(charged)(owner, *args, **named)

    return bound


# Widening a band, and every named mistake, would otherwise work out the same integral again.
_above = lru_cache(maxsize=1024, typed=True)(chance_above)
_greatest = lru_cache(maxsize=1024)(chance_greatest)
_rising = lru_cache(maxsize=1024)(chance_rising)


def _chance_above(x: Any, y: Any) -> Any:
    parts = [len(each.humps()) if isinstance(each, Continuous) else 1 for each in (x, y)]
    spend(_WORK_OF_A_COMPARISON * math.prod(parts))
    return _above(x, y)


def _chance_greatest(quantities: Any) -> Any:
    spend(_WORK_OF_A_COMPARISON * len(as_list(quantities)) ** 2 / 3)
    return _greatest(quantities)


def _chance_rising(first: Any, middle: Any, last: Any) -> Any:
    spend(_WORK_OF_A_COMPARISON)
    return _rising(first, middle, last)


OF_DISTRIBUTION_LISTS: dict[str, Callable[..., Any]] = {
    "chance_greatest": _chance_greatest,
    **{family.__name__: family for family in DISTRIBUTIONS if family.takes_lists},
}
OF_SINGLE_VALUES: dict[str, Callable[..., Any]] = {
    "chance_above": _item_by_item(_chance_above),
    "chance_rising": _item_by_item(_chance_rising),
    **{family.__name__: _item_by_item(family) for family in DISTRIBUTIONS if not family.takes_lists},
}
