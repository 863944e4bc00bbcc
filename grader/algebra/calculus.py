"""A term's derivative and its peak, so that the steps of a derivation can follow from a student's own formula."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from bayesquiz.grader.algebra.building import ONE, ZERO, build
from bayesquiz.grader.algebra.evaluation import NO_VALUE, as_decimal, value_at
from bayesquiz.grader.algebra.scope import Variable
from bayesquiz.grader.algebra.terms import Operation, Term, letters
from bayesquiz.grader.core.rational import Q

_GRID = 64
_HALVINGS = 50
_LONGEST_DENOMINATOR = 10**5


# Each mistake, and each way of rounding, asks for the same one again.
@lru_cache(maxsize=256)
def derivative(term: Term, name: str) -> Term:
    if name not in letters(term):
        return ZERO
    if not isinstance(term, Operation):
        return ONE
    if term.name == "ln":
        return _of_logarithm(term.operands[0], name)
    if term.name not in _RULES:
        raise ValueError(f"it has {name} inside a factorial or a gamma function, whose derivative has no formula here")
    return _RULES[term.name](*term.operands, *[derivative(operand, name) for operand in term.operands])


def _of_logarithm(inner: Term, name: str) -> Term:
    """Factor by factor, as by hand, so that the key is one that a teacher would recognise."""
    match inner:
        case Operation("*" | "/" as sign, (left, right)):
            return build("+" if sign == "*" else "-", _of_logarithm(left, name), _of_logarithm(right, name))
        case Operation("^", (base, exponent)) if name not in letters(exponent):
            return build("*", exponent, _of_logarithm(base, name))
        case Operation("exp", (exponent,)):
            return derivative(exponent, name)
    return build("/", derivative(inner, name), inner)


def _of_power(base: Term, exponent: Term, of_base: Term, of_exponent: Term) -> Term:
    by_base = build("*", build("*", exponent, build("^", base, build("-", exponent, ONE))), of_base)
    by_exponent = build("*", of_exponent, build("*", build("^", base, exponent), build("ln", base)))
    return build("+", by_base, by_exponent)


def _of_extreme(sign: str, u: Term, v: Term, du: Term, dv: Term) -> Term:
    """The greater of two is half of their sum plus their distance, and the lesser is half of their sum less it."""
    of_distance = _RULES["abs"](build("-", u, v), build("-", du, dv))
    return build("/", build(sign, build("+", du, dv), of_distance), Q(2))


_RULES: dict[str, Callable[..., Term]] = {
    "+": lambda u, v, du, dv: build("+", du, dv),
    "-": lambda u, v, du, dv: build("-", du, dv),
    "*": lambda u, v, du, dv: build("+", build("*", du, v), build("*", u, dv)),
    "/": lambda u, v, du, dv: build("-", build("/", du, v), build("/", build("*", u, dv), build("^", v, Q(2)))),
    "^": _of_power,
    "negative": lambda u, du: build("negative", du),
    "abs": lambda u, du: build("/", build("*", du, u), build("abs", u)),
    "max": lambda u, v, du, dv: _of_extreme("+", u, v, du, dv),
    "min": lambda u, v, du, dv: _of_extreme("-", u, v, du, dv),
    "sqrt": lambda u, du: build("/", du, build("*", Q(2), build("sqrt", u))),
    "exp": lambda u, du: build("*", du, build("exp", u)),
}


@lru_cache(maxsize=4096)
def peak(term: Term, slope: Term, variable: Variable) -> Q | float:
    """Where the term is greatest, strictly inside the range, given its derivative. A fraction, if it is one."""
    name = variable.name
    heights = {}
    for step in range(1, _GRID):
        with suppress(*NO_VALUE):
            heights[step] = as_decimal(value_at(term, {name: variable.at(Q(step, _GRID))}))
    best = max(heights, key=heights.__getitem__, default=1)
    ends = low, high = variable.at(Q(best - 1, _GRID)), variable.at(Q(best + 1, _GRID))
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if value_at(slope, {name: middle}) > 0 else (low, middle)
    if low == ends[0] or high == ends[1]:
        raise ValueError(f"it has no peak inside the range of {name}")
    fraction = low.limit_denominator(_LONGEST_DENOMINATOR)
    return fraction if low <= fraction <= high else float(low)
