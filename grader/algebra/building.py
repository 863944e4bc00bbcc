"""Terms made by a template's arithmetic, without the `^1`, `1 *` and `+ -3` that nobody would write in a key."""

from collections.abc import Callable

from bayesquiz.grader.algebra.evaluation import OPERATIONS
from bayesquiz.grader.algebra.terms import E, Numeral, Operation, Term, apply
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text, exact_decimal

ZERO, ONE = Q(0), Q(1)


def build(name: str, *operands: Term) -> Term:
    """The operation on these operands, or a shorter term with the same value."""
    if name in ("+", "-", "*", "/", "negative") and isinstance(operands[0], Q) and isinstance(operands[-1], Q):
        value = OPERATIONS[name](*operands)
        return value if isinstance(value, Q) else apply(name, *operands)
    shorter = _SHORTER[name](*operands) if name in _SHORTER else None
    return apply(name, *operands) if shorter is None else shorter


def rebuilt(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with each of its numbers and variables changed."""
    if isinstance(term, Operation):
        return build(term.name, *[rebuilt(operand, change) for operand in term.operands])
    return change(term)


def with_decimals(term: Term, digits: int) -> Term:
    """As a student would type it who rounds every fraction that has no short decimal."""

    def rounded(number: Term) -> Term:
        if not isinstance(number, Q | float) or (isinstance(number, Q) and exact_decimal(number, digits)):
            return number
        text = decimal_text(number, digits)
        numeral = Numeral((text if "." in text else f"{float(number):.1f}").lstrip("-"), hash(number))
        return numeral if number > 0 else apply("negative", numeral)

    return rebuilt(term, rounded)


def _without_minus(term: Term) -> Term | None:
    """The term's negative, if the term would be printed with a minus sign first."""
    if isinstance(term, Q | float):
        return -term if term < 0 else None
    if not isinstance(term, Operation):
        return None
    if term.name == "negative":
        return term.operands[0]
    if term.name in ("*", "/") and (first := _without_minus(term.operands[0])) is not None:
        return build(term.name, first, term.operands[1])
    return None


def _number(term: Term) -> Q | float | None:
    """Comparing a fraction with any other sort of term is slow, so terms are sorted first."""
    return term if isinstance(term, (Q, float)) else None


def _sum(left: Term, right: Term) -> Term | None:
    if _number(left) == 0:
        return right
    if _number(right) == 0:
        return left
    return None if (positive := _without_minus(right)) is None else apply("-", left, positive)


def _difference(left: Term, right: Term) -> Term | None:
    if _number(left) == 0:
        return build("negative", right)
    if _number(right) == 0:
        return left
    return None if (positive := _without_minus(right)) is None else apply("+", left, positive)


def _product(left: Term, right: Term) -> Term | None:
    if isinstance(right, Q) and not isinstance(left, Q):
        return build("*", right, left)
    if _number(left) in (0, 1, -1):
        return ZERO if left == ZERO else right if left == ONE else build("negative", right)
    if isinstance(right, Operation) and right.name == "/":
        return build("/", build("*", left, right.operands[0]), right.operands[1])
    return None


def _quotient(top: Term, bottom: Term) -> Term | None:
    return top if _number(top) == 0 or _number(bottom) == 1 else None


def _power(base: Term, exponent: Term) -> Term | None:
    if _number(exponent) in (0, 1):
        return ONE if exponent == ZERO else base
    return apply("exp", exponent) if isinstance(base, Operation) and base == E else None


_SHORTER: dict[str, Callable[..., Term | None]] = {
    "+": _sum,
    "-": _difference,
    "*": _product,
    "/": _quotient,
    "^": _power,
    "negative": _without_minus,
}
