"""A term as text. Both forms can be typed back in, and have a bracket wherever a reader could be in doubt."""

from bayesquiz.grader.algebra.spellings import SUPERSCRIPTS, symbol
from bayesquiz.grader.algebra.terms import Numeral, Operation, Term
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import exact_decimal

RANKS = {"+": 1, "-": 1, "*": 2, "/": 2, "negative": 2, "^": 3, "factorial": 3}
"""How tightly each operator binds. Anything else needs no brackets."""
_ATOM = 4
_LONGEST_DECIMAL = 7

_TYPED_NAMES = {"choose": "C", "beta": "B", "gamma": "Gamma", "constant": "const"}
READABLE_NAMES = _TYPED_NAMES | {"gamma": "Γ", "pi": "π", "sqrt": "√", "*": "·", "-": "−"}


def typed_text(term: Term) -> str:
    """In plain ASCII: theta^8 * (1 - theta)^4."""
    return _Printer(is_readable=False).text(term)


def readable_text(term: Term) -> str:
    """For a person: θ⁸ · (1 − θ)⁴."""
    return _Printer(is_readable=True).text(term)


class _Printer:
    def __init__(self, *, is_readable: bool) -> None:
        self.is_readable = is_readable
        self.names = READABLE_NAMES if is_readable else _TYPED_NAMES

    def text(self, term: Term, least_rank: int = 0) -> str:
        term = spelled_out(term) if isinstance(term, Q | float) else term
        if isinstance(term, Numeral):
            return term.text
        if isinstance(term, str):
            return symbol(term) if self.is_readable else term
        text = self.operation(term)
        return text if RANKS.get(term.name, _ATOM) >= least_rank else f"({text})"

    def operation(self, term: Operation) -> str:
        name, operands = term.name, term.operands
        shown, rank = self.names.get(name, name), RANKS.get(name)
        if rank is None:
            return f"{shown}({', '.join(map(self.text, operands))})" if operands else shown
        if name == "negative":
            return self.names.get("-", "-") + self.after_sign(operands[0], rank)
        if name == "factorial":
            return f"{self.text(operands[0], _ATOM)}!"
        if name == "^":
            return self.power(*operands)
        left, right = operands
        # 1/2 · θ is the very thing that people read in two ways.
        is_after_fraction = name in "*/" and outermost(left) == "/"
        left_text = self.text(left, _ATOM if is_after_fraction else rank)
        is_regrouped = name in "+*" and outermost(right) == name
        right_text = self.after_sign(right, rank if is_regrouped else rank + 1)
        return f"{left_text}/{right_text}" if name == "/" else f"{left_text} {shown} {right_text}"

    def after_sign(self, term: Term, least_rank: int) -> str:
        text = self.text(term, least_rank)
        return f"({text})" if text[0] in "-−" else text

    def power(self, base: Term, exponent: Term) -> str:
        below = f"({self.text(base)})" if outermost(base) == "ln" else self.text(base, _ATOM)
        above = self.text(exponent, _ATOM)
        if self.is_readable and above.isdecimal():
            return below + "".join(SUPERSCRIPTS[digit] for digit in above)
        return f"{below}^{'(1)' if above == '1' else above}"


def outermost(term: Term) -> str:
    term = spelled_out(term) if isinstance(term, Q | float) else term
    return term.name if isinstance(term, Operation) else ""


def spelled_out(number: Q | float) -> Numeral | Operation:
    """A template's number as a student would type it: 0.25, 1/3, or -2."""
    if number < 0:
        return Operation("negative", (spelled_out(-number),))
    if isinstance(number, float):
        return Numeral(f"{number:.12g}", 0)
    decimal = exact_decimal(number)
    if decimal and (number.denominator == 1 or len(decimal) <= _LONGEST_DECIMAL):
        return Numeral(decimal, 0)
    return Operation("/", (Numeral(str(number.numerator), 0), Numeral(str(number.denominator), 0)))
