"""A term as TeX, for prose."""

from bayesquiz.grader.algebra.printing import outermost, spelled_out
from bayesquiz.grader.algebra.spellings import GREEK
from bayesquiz.grader.algebra.terms import Numeral, Operation, Term
from bayesquiz.grader.core.rational import Q

_NAMES = {"ln": r"\ln", "gamma": r"\Gamma", "beta": r"\text{B}", "pi": r"\pi", "e": "e", "constant": r"\text{const}"}
_NAMES |= {"max": r"\max", "min": r"\min"}
_FORMS = {"/": r"\frac{%s}{%s}", "choose": r"\binom{%s}{%s}", "sqrt": r"\sqrt{%s}", "abs": r"\left|%s\right|"}
"""Those whose own shape groups their operands."""
_SUMS = ("+", "-", "negative")
_TALL = (r"\frac", r"\binom")


def tex_of(term: Term) -> str:
    term = spelled_out(term) if isinstance(term, Q | float) else term
    if isinstance(term, Numeral):
        figures, _, power = term.text.partition("e")
        return rf"({figures} \times 10^{{{int(power)}}})" if power else figures
    return _variable(term) if isinstance(term, str) else _operation(term)


def is_sum(term: Term) -> bool:
    """Whether it needs brackets as a factor, or after a minus sign."""
    if isinstance(term, Operation) and term.name == "*":
        return outermost(term.operands[0]) not in ("+", "-") and is_sum(term.operands[0])
    return outermost(term) in _SUMS


def _variable(name: str) -> str:
    stem, _, index = name.partition("_")
    if index:
        return f"{_word(stem)}_{{{_word(index)}}}"
    return rf"\bar{{{_word(stem[0])}}}" if stem[1:] == "bar" else _word(stem)


def _word(word: str) -> str:
    if word in GREEK:
        return f"\\{word}"
    return word if len(word) == 1 or word.isdecimal() else r"\text{" + word.replace("_", r"\_") + "}"


def _operation(term: Operation) -> str:
    name, operands = term.name, term.operands
    if name in _FORMS:
        return _FORMS[name] % tuple(map(tex_of, operands))
    if name in _SUMS:
        return _sum(name, *operands)
    if name == "*":
        return _product(*operands)
    if name == "^":
        return f"{_base(operands[0])}^{{{tex_of(operands[1])}}}"
    if name == "factorial":
        return f"{_base(operands[0])}!"
    inside = ", ".join(map(tex_of, operands))
    if name == "exp":
        return rf"\exp{_bracketed(inside)}" if _is_tall(inside) else f"e^{{{inside}}}"
    return _NAMES[name] + (_bracketed(inside) if operands else "")


def _sum(name: str, *operands: Term) -> str:
    if name == "negative":
        return f"-{_factor(operands[0])}"
    left, right = operands
    after = _factor(right) if name == "-" else tex_of(right)
    return f"{tex_of(left)} {name} {_bracketed(after) if after.startswith('-') else after}"


def _product(left: Term, right: Term) -> str:
    before = _bracketed(tex_of(left)) if outermost(left) in ("+", "-") else tex_of(left)
    after = _factor(right)
    # Side by side, two numbers would read as one, and a number and a fraction as a mixed number.
    sign = r" \cdot " if after[0] in "0123456789." or after.startswith(r"\frac") else r"\,"
    return before + sign + after


def _factor(term: Term) -> str:
    return _bracketed(tex_of(term)) if is_sum(term) else tex_of(term)


def _base(term: Term) -> str:
    return tex_of(term) if outermost(term) in ("", "pi", "e", "abs") else _bracketed(tex_of(term))


def _is_tall(tex: str) -> bool:
    return any(command in tex for command in _TALL)


def _bracketed(tex: str) -> str:
    return rf"\left({tex}\right)" if _is_tall(tex) else f"({tex})"
