"""A term's value at a point: a fraction wherever it is one, and otherwise a decimal that cannot underflow.

Its twin is templates/scripts/algebra/values.js.
"""

import math
import operator
from collections.abc import Callable, Mapping
from decimal import Context, Decimal, DivisionByZero, InvalidOperation, Overflow, Underflow
from functools import lru_cache

from bayesquiz.grader.algebra.refusals import LIMITS
from bayesquiz.grader.algebra.scope import Point
from bayesquiz.grader.algebra.terms import Numeral, Operation, Term
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.typed.irrational import PI

Value = Q | Decimal

NO_VALUE = (ArithmeticError, ValueError)
"""What evaluation raises where a term has no value, or one past the limits."""

_MOST_DIGITS = int(LIMITS["growth"] / math.log(10))
_CONTEXT = Context(
    30, Emin=-_MOST_DIGITS, Emax=_MOST_DIGITS, traps=[DivisionByZero, InvalidOperation, Overflow, Underflow]
)
_ONE = Q(1)


def value_at(term: Term, point: Point, shifts: Mapping[Numeral, Q] | None = None) -> Value:
    """With `shifts`, those numerals are taken to be that much greater than they were typed."""
    if isinstance(term, Operation):
        operands = []
        for operand in term.operands:
            operands.append(value_at(operand, point, shifts))
        return OPERATIONS[term.name](*operands)
    if isinstance(term, str):
        return point[term]
    if isinstance(term, Numeral):
        return term.value + shifts.get(term, 0) if shifts else term.value
    return Decimal(term) if isinstance(term, float) else term


def as_decimal(value: Value) -> Decimal:
    return value if isinstance(value, Decimal) else _CONTEXT.divide(value.numerator, value.denominator)


def _bits(value: Q) -> int:
    return (abs(value.numerator) | value.denominator).bit_length()


def _arithmetic(exact: Callable[[Q, Q], Q], rounded: Callable[[Decimal, Decimal], Decimal]) -> Callable[..., Value]:
    def either(left: Value, right: Value) -> Value:
        if isinstance(left, Decimal) or isinstance(right, Decimal):
            return rounded(as_decimal(left), as_decimal(right))
        value = exact(left, right)
        return value if _bits(value) <= LIMITS["bits"] else as_decimal(value)

    return either


add = _arithmetic(operator.add, _CONTEXT.add)
subtract = _arithmetic(operator.sub, _CONTEXT.subtract)
multiply = _arithmetic(operator.mul, _CONTEXT.multiply)
divide = _arithmetic(operator.truediv, _CONTEXT.divide)


def size(value: Value) -> Value:
    return value.copy_abs() if isinstance(value, Decimal) else abs(value)


def _whole(value: Value) -> int | None:
    return value.numerator if not isinstance(value, Decimal) and value.denominator == 1 else None


def _exp(value: Value) -> Value:
    return _CONTEXT.exp(as_decimal(value)) if value else _ONE


# Every sheet's keys take the logarithms of the same few probes.
@lru_cache(maxsize=1024, typed=True)
def _ln(value: Value) -> Value:
    if value <= 0:
        raise ValueError("it takes the logarithm of a number that is not above 0")
    return _CONTEXT.ln(as_decimal(value))


def _power(base: Value, exponent: Value) -> Value:
    times = _whole(exponent)
    if times is not None and not isinstance(base, Decimal) and _bits(base) * abs(times) <= LIMITS["bits"]:
        return base**times
    if not base and exponent > 0:
        return base
    if base < 0 and times is not None:
        return multiply(Q(-1 if times % 2 else 1), _power(size(base), exponent))
    return _exp(multiply(exponent, _ln(base)))


def _gamma(value: Value) -> Value:
    if value <= 0:
        raise ValueError("it takes the factorial of a negative number")
    if (count := _whole(value)) and count <= LIMITS["factorial"]:
        return Q(math.factorial(count - 1))
    return _CONTEXT.exp(Decimal(math.lgamma(value)))


def _factorial(value: Value) -> Value:
    return _gamma(add(value, _ONE))


OPERATIONS: dict[str, Callable[..., Value]] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "^": _power,
    "negative": lambda value: subtract(Q(0), value),
    "abs": size,
    "max": lambda a, b: b if subtract(a, b) < 0 else a,
    "min": lambda a, b: a if subtract(a, b) < 0 else b,
    "sqrt": lambda value: _power(value, Q(1, 2)),
    "exp": _exp,
    "ln": _ln,
    "gamma": _gamma,
    "factorial": _factorial,
    "choose": lambda n, k: divide(divide(_factorial(n), _factorial(k)), _factorial(subtract(n, k))),
    "beta": lambda a, b: multiply(divide(_gamma(a), _gamma(add(a, b))), _gamma(b)),
    "pi": lambda: Decimal(PI),
    "e": lambda: _exp(_ONE),
    "constant": lambda: _ONE,
}
