"""The formulas that are tried, in families: edits of the key's formula, and small formulas in the quantities."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesquiz.grader.patterns.expression import ONE, OPERATIONS, TWO, Expression, Numbers, Path, apply
from bayesquiz.grader.patterns.quantities import Quantities

_ARITHMETIC = ("+", "-", "*", "/")
_IN_THREES, _IN_FOURS = 12, 8
"""How many of the nearest quantities the longer formulas draw on."""


class Batch(NamedTuple):
    """Many formulas' values, a row for each. A formula itself is built only when its row is of interest."""

    values: Numbers
    formula: Callable[[int], Expression]


class Family(NamedTuple):
    """Formulas that are about as simple as one another. The more there are, the more evidence each needs."""

    size: int
    batches: Iterator[Batch]


def families(quantities: Quantities) -> list[Family]:
    """The simplest first. Sizes are known at once, and the large families' values are worked out only on demand."""
    terms, keys = quantities.terms, quantities.keys
    listed = partial(_listed, quantities)
    ones, few, fewer = listed(terms), listed(terms[:_IN_THREES]), listed(terms[:_IN_FOURS])
    twos, few_twos, fewer_twos = _pairs(ones, (*_ARITHMETIC, "**")), _pairs(few), _pairs(fewer)
    # The large families edit only the key as written, and its longest form that still goes on from earlier answers.
    chief = list(dict.fromkeys((keys[0], quantities.without_lets)))
    places = [(key, path, part) for key in chief for path, part in key.subtrees()]
    with_a_term = [
        _put(quantities, key, path, batch)
        for key, path, part in places
        for batch in (ones, _joined(list(_both_ways(listed([part]), ones))))
    ]
    return [
        _family([listed(list(_nudged(keys[0]))), ones]),
        _family([listed([edit for key in keys for edit in (*_nudged(key), *_renamed(key, terms[2:_IN_FOURS]))])]),
        _family([few_twos]),
        _family([*with_a_term, twos]),
        _family([batch for key in chief for batch in _nudged_twice(quantities, key)]),
        Family(len(places) * len(few_twos.values), (_put(quantities, key, path, few_twos) for key, path, _ in places)),
        Family(6 * len(few_twos.values) * len(few.values), _both_ways(few_twos, few)),
        Family(len(fewer_twos.values) ** 2, (_crossed(each, fewer_twos, fewer_twos) for each in "/")),
    ]


def _family(batches: Sequence[Batch]) -> Family:
    """Formulas with the same values are one chance of a fit, and count once."""
    joined = [_joined(batches)] if batches else []
    return Family(sum(len(np.unique(_digests(batch).round(4))) for batch in joined), iter(joined))


def _digests(batch: Batch) -> NDArray[np.float64]:
    """A number for each formula, the same only where the values are."""
    values = np.nan_to_num(batch.values.astype(np.float64), posinf=0, neginf=0)
    return np.asarray((values * np.sqrt(np.arange(2, values.shape[1] + 2))).sum(axis=1))


def _listed(quantities: Quantities, formulas: Sequence[Expression]) -> Batch:
    formulas = list(dict.fromkeys(formulas))
    values = np.array([quantities.values(formula) for formula in formulas], np.float32)
    return Batch(values.reshape(len(formulas), quantities.values(ONE).size), formulas.__getitem__)


def _joined(batches: Sequence[Batch]) -> Batch:
    starts = np.cumsum([0, *(len(batch.values) for batch in batches)])

    def formula(row: int) -> Expression:
        at = int(np.searchsorted(starts, row, "right")) - 1
        return batches[at].formula(row - int(starts[at]))

    return Batch(np.concatenate([batch.values for batch in batches]), formula)


def _crossed(operation: str, left: Batch, right: Batch) -> Batch:
    """Each of the left with each of the right."""
    values = OPERATIONS[operation](left.values[:, None], right.values[None]).reshape(-1, left.values.shape[1])
    count = len(right.values)
    return Batch(values, lambda row: apply(operation, left.formula(row // count), right.formula(row % count)))


def _both_ways(left: Batch, right: Batch) -> Iterator[Batch]:
    yield from (_crossed(operation, left, right) for operation in _ARITHMETIC)
    yield from (_crossed(operation, right, left) for operation in "-/")


def _pairs(terms: Batch, operations: Sequence[str] = _ARITHMETIC) -> Batch:
    """The formulas of two terms, without those that repeat another's values or a single term's."""
    every = _joined([_crossed(operation, terms, terms) for operation in operations])
    digests, first = np.unique(_digests(every), return_index=True)
    rows = np.sort(first[~np.isin(digests, _digests(terms))])
    return Batch(every.values[rows], lambda row: every.formula(int(rows[row])))


def _put(quantities: Quantities, key: Expression, path: Path, batch: Batch) -> Batch:
    """The key, with each of the batch in place of one of its subtrees."""
    return Batch(
        _values_with(quantities, key, {path: batch.values}), lambda row: key.replaced(path, batch.formula(row))
    )


def _values_with(quantities: Quantities, formula: Expression, changes: dict[Path, Numbers]) -> Numbers:
    if not changes or () in changes:
        return changes[()] if changes else quantities.values(formula)
    operands = (
        _values_with(quantities, operand, {path[1:]: values for path, values in changes.items() if path[0] == at})
        for at, operand in enumerate(formula.operands)
    )
    return OPERATIONS[formula.text](*operands)


def _nudges(part: Expression) -> Iterator[Expression]:
    """The small changes that need no other quantity."""
    yield from part.operands
    if len(part.operands) == 2:
        yield from (apply(other, *part.operands) for other in _ARITHMETIC if other != part.text)
        yield from [apply(part.text, *part.operands[::-1])] if part.text not in "+*" else []
    if part.text in ("floor", "ceil"):
        yield apply("floor" if part.text == "ceil" else "ceil", *part.operands)
    if part.text.isdigit():
        yield from (Expression(str(number)) for number in (int(part.text) + 1, int(part.text) - 1) if number > 0)
    else:
        yield from (apply(operation, part, number) for operation in "+-" for number in (ONE, TWO))
        yield from (apply("-", ONE, part), apply("/", ONE, part), apply("*", TWO, part), apply("/", part, TWO))
        yield from (apply("**", part, TWO), apply("sqrt", part))


def _nudged(key: Expression) -> Iterator[Expression]:
    # From the outside in, so that `a + b + 1` comes before `a + 1 + b`.
    return (key.replaced(path, nudge) for path, part in key.subtrees() for nudge in _nudges(part))


def _nudged_twice(quantities: Quantities, key: Expression) -> Iterator[Batch]:
    """In two separate places, as in (a + 1) / (a + b + 2)."""
    nudges = {path: _listed(quantities, list(_nudges(part))) for path, part in key.subtrees()}
    for first, second in combinations(nudges, 2):
        if second[: len(first)] != first:
            one, other = nudges[first], nudges[second]
            values = _values_with(quantities, key, {first: one.values[:, None], second: other.values[None]})
            yield Batch(values.reshape(-1, values.shape[-1]), partial(_with_both, key, first, one, second, other))


def _with_both(key: Expression, first: Path, one: Batch, second: Path, other: Batch, row: int) -> Expression:
    at_first, at_second = divmod(row, len(other.values))
    return key.replaced(first, one.formula(at_first)).replaced(second, other.formula(at_second))


def _renamed(key: Expression, others: Sequence[Expression]) -> Iterator[Expression]:
    """One quantity taken for another wherever it stands, or two exchanged."""
    terms = key.terms()
    named = [term for term in dict.fromkeys(terms) if not term.is_constant]
    changes = [{one: other, other: one} for one, other in combinations(named, 2)]
    for term in (term for term in named if terms.count(term) > 1):
        shifted = (apply(operation, term, ONE) for operation in "+-")
        changes += [{term: other} for other in (*others, *shifted, apply("-", ONE, term))]
    return (key.with_terms(partial(_changed, change)) for change in changes)


def _changed(change: dict[Expression, Expression], term: Expression) -> Expression:
    return change.get(term, term)
