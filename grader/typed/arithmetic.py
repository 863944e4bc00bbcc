"""The value of the bare arithmetic that the rules leave. Its twin is templates/scripts/numbers.js."""

import re
from typing import NamedTuple

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import magnitude, roundings, ten_to
from bayesquiz.grader.typed.irrational import PRECISION, Approximations, simple_fraction
from bayesquiz.grader.typed.refusals import LIMITS, Refusal

# Groups: whole part, decimals, repeating decimals, exponent.
NUMBER = r"(?=\.?\d)(\d*)(?:\.(\d*)(?:↻(\d+))?)?(?:e([-+]?\d+))?"
TOKEN = rf"{NUMBER}|[^ ]"
LONE = rf"^[ (\[{{]*[-+]? *{NUMBER}[ )\]}}]*(%?)[ )\]}}]*$"
BRACKETS = {"(": ")", "[": "]", "{": "}"}
FLOAT_DIGITS = 15
IMPLIED_TIMES = "(√⇑⇓πℯ"
"""What may follow a factor with no sign between them."""


class Reading(NamedTuple):
    """What an entry means. `digits` counts a lone number's significant figures; an exact form has None.

    An irrational value is a decimal of twelve figures.
    """

    value: Q
    digits: int | None


def work_out(chain: str) -> Reading:
    """The most exact side of `a = b = ...`, provided that every other side is a rounding of it."""
    sides = [_side(text) for text in chain.split("=")]
    best = min(sides, key=lambda side: side.unit)
    if not all(_agrees(side, best.value) for side in sides):
        raise Refusal("disagree")
    return Reading(best.value, best.digits)


class _Side(NamedTuple):
    value: Q
    digits: int | None
    unit: Q  # of the last digit written; 0 for an exact form


def _side(text: str) -> _Side:
    approximations = Approximations(PRECISION["working"])
    value = _Parser(text, approximations).whole()
    if approximations.are_used:
        return _approximated_side(text, value)
    lone = re.match(LONE, text)
    if not lone or lone[3]:
        return _Side(value, None, Q(0))
    whole, decimals, _, exponent, percent = lone.groups("")
    place = int(exponent or 0) - len(decimals) - 2 * len(percent)
    return _Side(value, len((whole + decimals).lstrip("0")) or 1, Q(10) ** place)


def _approximated_side(text: str, value: Q) -> _Side:
    digits = PRECISION["kept"]
    check = _Parser(text, Approximations(PRECISION["checking"])).whole()
    if abs(value - check) * 10**digits > abs(value):
        raise Refusal("bits")
    if (exact := simple_fraction(value)) is not None:
        return _Side(exact, None, Q(0))
    return _Side(_bounded(roundings(value, digits)[0]), digits, ten_to(magnitude(abs(value)) - digits + 1))


def _agrees(side: _Side, exact: Q) -> bool:
    gap = abs(exact - side.value)
    # Nobody rounds 9/14 to 1 or to 0.
    if side.digits is None or not side.value or (side.digits == 1 and side.unit == 1):
        return not gap
    rounded = 2 * gap <= side.unit
    cut_off = gap < side.unit and abs(side.value) < abs(exact)
    float_noise = side.digits > FLOAT_DIGITS and gap * 10**FLOAT_DIGITS <= abs(exact)
    return rounded or cut_off or float_noise


def _bits(value: Q) -> int:
    return max(abs(value.numerator), value.denominator).bit_length()


def _bounded(value: Q) -> Q:
    if _bits(value) > LIMITS["bits"]:
        raise Refusal("bits")
    return value


def _divide(top: Q, bottom: Q) -> Q:
    if not bottom:
        raise Refusal("zero")
    return _bounded(top / bottom)


def _whole_power(base: Q, exponent: int) -> Q:
    if not (base or exponent):
        raise Refusal("power")
    times = abs(exponent)
    if times > LIMITS["exponent"]:
        raise Refusal("exponent")
    if (_bits(base) - 1) * times > LIMITS["bits"]:
        raise Refusal("bits")
    return _divide(Q(1), base**times) if exponent < 0 else _bounded(base**times)


def _literal(whole: str, decimals: str, repeat: str, exponent: str) -> Q:
    digits = Q(int(whole + decimals))
    if repeat:
        digits += Q(int(repeat), 10 ** len(repeat) - 1)
    return _bounded(digits / 10 ** len(decimals) * _whole_power(Q(10), int(exponent or 0)))


class _Parser:
    """Recursive descent over one side, from the loosest operator (the colon of odds) to the tightest."""

    def __init__(self, text: str, approximations: Approximations) -> None:
        self.approximations = approximations
        self.tokens = [token[0] for token in re.finditer(TOKEN, text)][::-1]
        self.depth = 0

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.peek() in wanted else ""

    def whole(self) -> Q:
        value = self.sum()
        if self.take(":"):
            value = _divide(value, self.sum())
        if self.tokens:
            raise Refusal("brackets" if self.peek() in BRACKETS.values() else "form")
        return value

    def sum(self) -> Q:
        value = self.product()
        while operator := self.take("+", "-"):
            term = self.product()
            value = _bounded(value + term if operator == "+" else value - term)
        return value

    def product(self) -> Q:
        value = self.factor()
        operator = ""
        while self.peek() in ("*", "/", *IMPLIED_TIMES):
            # People disagree on whether 6/2(3) is 9 or 1.
            if operator == "/" and self.peek() in IMPLIED_TIMES:
                raise Refusal("order")
            operator = self.take("*", "/")
            factor = self.factor()
            value = _divide(value, factor) if operator == "/" else _bounded(value * factor)
        return value

    def factor(self) -> Q:
        if self.depth > LIMITS["nesting"]:
            raise Refusal("nesting")
        self.depth += 1
        sign = self.take("+", "-")
        value = self.atom()
        if self.take("%"):
            value = _divide(value, Q(100))
        if self.take("^"):
            value = self.power(value, self.factor())
        self.depth -= 1
        return -value if sign == "-" else value

    def power(self, base: Q, exponent: Q) -> Q:
        # A power of an approximation would only gather digits that mean nothing.
        is_long = self.approximations.are_used and _bits(base) * abs(exponent) > LIMITS["bits"] // 4
        if exponent.denominator == 1 and not is_long:
            return _whole_power(base, exponent.numerator)
        return self.approximations.power(base, exponent)

    def atom(self) -> Q:
        if self.take("π"):
            return self.approximations.pi()
        if self.take("ℯ"):
            return self.approximations.exp(Q(1))
        if self.take("√"):
            return self.power(self.group(*BRACKETS), Q(1, 2))
        if self.take("⇑"):
            return self.approximations.exp(self.group(*BRACKETS))
        if self.take("⇓"):
            return self.approximations.ln(self.group(*BRACKETS))
        if self.take("ƒ"):
            return _divide(self.group("{"), self.group("{"))
        number = re.match(NUMBER, self.peek())
        if not number:
            return self.group(*BRACKETS)
        value = _literal(*number.groups(""))
        if self.tokens.pop().isdigit() and self.peek() == "ƒ":
            part = self.atom()
            if not 0 < part < 1 or self.peek() == "^":
                raise Refusal("mixed")
            value = _bounded(value + part)
        return value

    def group(self, *openers: str) -> Q:
        opener = self.take(*openers)
        if not opener:
            raise Refusal("form")
        value = self.sum()
        if not self.take(BRACKETS[opener]):
            raise Refusal("brackets" if not self.tokens or self.peek() in BRACKETS.values() else "form")
        return value
