"""From plain names and signs to a tree. Its twin is templates/scripts/algebra/reader.js.

Wherever people would disagree on what an entry means, it is refused: a wrong reading would be a wrong mark.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bayesquiz.grader.algebra.refusals import LIMITS, Refusal
from bayesquiz.grader.algebra.spellings import NUMERAL, OF_TWO
from bayesquiz.grader.algebra.terms import CONSTANT, E, Numeral, Operation, Term, apply, letters
from bayesquiz.grader.typed.arithmetic import BRACKETS

SIGNS = {sign: sign for sign in "+-*/^!;ƒ()[]{}"} | {"↑": "^"}
"""Each with its sort of token."""
STRAY = r"[A-Za-z]+(?:_\w+)?|[^\x00-\x7f]"
"""What is quoted as a wrong letter."""
STARTS = ("numeral", "variable", "named", "constant", "function", "ƒ", *BRACKETS)
"""The tokens that can begin a factor, and so follow another with no sign between them."""

_numeral = re.compile(NUMERAL, re.ASCII).match
_stray = re.compile(STRAY, re.ASCII).match


class Token(NamedTuple):
    sort: str
    """One of `STARTS` or of `SIGNS`; empty past the end."""
    text: str = ""
    is_spaced: bool = False


def tokens_of(text: str, names: Sequence[tuple[str, str, str]]) -> list[Token]:
    tokens: list[Token] = []
    at, is_spaced = 0, False
    while at < len(text):
        if text[at] in " ∅":
            at, is_spaced = at + 1, is_spaced or text[at] == " "
            continue
        spelling, sort, meaning = _token_at(text, at, names)
        tokens.append(Token(sort, meaning, is_spaced))
        at, is_spaced = at + len(spelling), False
        if len(tokens) > LIMITS["tokens"]:
            raise Refusal("tokens")
    return tokens


def _token_at(text: str, at: int, names: Sequence[tuple[str, str, str]]) -> tuple[str, str, str]:
    if numeral := _numeral(text, at):
        if len(numeral[0]) > LIMITS["numeral"]:
            raise Refusal("numeral")
        return numeral[0], "numeral", numeral[0].lower()
    if text[at] in SIGNS:
        return text[at], SIGNS[text[at]], text[at]
    name = next((row for row in names if text.startswith(row[0], at)), None)
    if name and name[1] != "unknown" and not text.startswith("_", at + len(name[0])):
        return name
    raise _stray_at(text, at)


def _stray_at(text: str, at: int) -> Refusal:
    """The whole word is quoted, though it may begin with letters that the question has."""
    while at and text[at - 1 : at + 1].isascii() and text[at - 1 : at + 1].isalpha():
        at -= 1
    stray = _stray(text, at)
    return Refusal("letter", stray[0]) if stray else Refusal("symbols")


class Parser:
    """Recursive descent over one formula, from the loosest operator to the tightest."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.at, self.depth = tokens, 0, 0

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.at + ahead] if self.at + ahead < len(self.tokens) else Token("")

    def take(self, *sorts: str) -> str:
        token = self.peek()
        if token.sort not in sorts:
            return ""
        self.at += 1
        return token.text

    def follows_bracket(self) -> bool:
        return self.peek(-1).sort in BRACKETS.values()

    def whole(self) -> Term:
        term = self.sum()
        if sort := self.peek().sort:
            raise Refusal("brackets" if sort in BRACKETS.values() else "form")
        return term

    def sum(self) -> Term:
        term = self.product()
        while sign := self.take("+", "-"):
            term = apply(sign, term, self.product())
        return term

    def product(self) -> Term:
        term = last = self.factor()
        sign = ""
        while self.peek().sort in ("*", "/", *STARTS):
            if self.peek().sort in STARTS:
                self.check_unsigned_product(last if sign == "/" else None)
            sign = self.take("*", "/") or "*"
            last = self.factor()
            term = apply(sign, term, last)
        return term

    def check_unsigned_product(self, divisor: Term | None) -> None:
        following = self.peek()
        # θ8(1-θ)4 is what pasting leaves of raised type. In "n 2^n" and "8!4!" the number is clearly a new factor.
        is_new_base = self.peek(1).sort == "^" and (following.is_spaced or self.follows_bracket())
        if following.sort == "numeral" and not is_new_base and self.peek(-1).sort != "!":
            raise Refusal("raised")
        # People disagree on 1/2θ, but not on a constant that stands apart, as in "1/B(9, 5) θ^8".
        if divisor is not None and (letters(divisor) or not (following.is_spaced and self.follows_bracket())):
            raise Refusal("order")

    def factor(self) -> Term:
        self.depth += 1
        if self.depth > LIMITS["nesting"]:
            raise Refusal("nesting")
        sign = self.take("+", "-")
        term = self.atom()
        if self.take("!"):
            term = apply("factorial", term)
        if caret := self.take("^"):
            term = self.power(term, is_raised=caret == "↑")
        self.depth -= 1
        return apply("negative", term) if sign == "-" else term

    def power(self, base: Term, *, is_raised: bool) -> Term:
        # Few letters can be typed raised, so e⁻⁹λ is as unclear as e^-9λ. The braces round raised type were not typed.
        first = int(is_raised)
        is_enclosed = self.peek(first).sort in BRACKETS
        is_one = self.peek(first + (self.peek(first).sort == "-")).text == "1"
        exponent = self.factor()
        if not is_enclosed:
            is_unclear = self.may_extend_exponential(exponent) if base == E else self.may_extend_power(is_one)
            # Raised figures on a letter end where they come down, as in σ²μ.
            if is_raised and letters(base) and self.peek().sort != "/":
                is_unclear = False
            if is_unclear:
                raise Refusal("power")
        return apply("exp", exponent) if base == E else apply("^", base, exponent)

    def may_extend_exponential(self, exponent: Term) -> bool:
        """Whether what follows may be meant as part of the exponent: e^-2θ, e^-x^2/2, but not e^-λ/k!."""
        following = self.peek()
        if following.sort == "/":
            return self.peek(2).sort != "!"
        if following.sort not in ("*", *STARTS):
            return False
        return not letters(exponent) or (following.sort != "*" and not following.is_spaced)

    def may_extend_power(self, is_one: bool) -> bool:
        """As in θ^2n and θ^1/2, but not θ^8(1-θ), λ^5e^-λ or x^2y^3."""
        following = self.peek()
        if following.sort == "/":
            return is_one
        is_letter = following.sort in ("variable", "constant") or following.text == "pi"
        return is_letter and not following.is_spaced and self.peek(1).sort != "^"

    def atom(self) -> Term:
        if text := self.take("numeral"):
            return Numeral(text, self.at)
        if name := self.take("variable"):
            return name
        if name := self.take("named"):
            return Operation(name)
        if self.take("constant"):
            return CONSTANT
        if self.take("ƒ"):
            return apply("/", *self.group(), *self.group())
        if name := self.take("function"):
            return self.call(name)
        return self.group()[0]

    def call(self, name: str) -> Term:
        if self.peek().sort in BRACKETS:
            operands = self.group(2 if name in OF_TWO else 1)
            # log(1-θ)^4 is the logarithm of a power to some, and a power of the logarithm to others.
            if name == "ln" and self.peek().sort == "^":
                raise Refusal("reach")
            return apply(name, *operands)
        if name == "gamma" or name in OF_TWO:
            raise Refusal("letter", name)
        if self.peek().sort not in STARTS:
            raise Refusal("form")
        operand = self.factor()
        if self.peek().sort in ("/", *STARTS) and self.peek().sort != "function":
            raise Refusal("reach")
        return apply(name, operand)

    def group(self, count: int = 1) -> list[Term]:
        opener = self.take(*BRACKETS)
        if not opener:
            raise Refusal("form")
        terms = [self.sum()]
        while self.take(";"):
            terms.append(self.sum())
        if not self.take(BRACKETS[opener]):
            raise Refusal("brackets" if self.peek().sort in ("", *BRACKETS.values()) else "form")
        if len(terms) != count:
            raise Refusal("form")
        return terms
