"""What to tell an author whose formula cannot be compiled."""

import re
from collections.abc import Collection, Iterable

from bayesquiz.grader.errors import did_you_mean

_REMEDIES = (
    (r"^$", "it is empty"),
    (r"<<|\$|\\", "a formula takes bare names, with no << >>, $ or TeX"),
    (r"&&|\|\|", "write `and` and `or`"),
    (r"^[^(]*[^=<>!]=[^=]", "compare with =="),
    (r"[-+*/]$", "something is missing at its end"),
    (r"\d ?%(?! ?[\w(])", "write a percentage as a decimal, such as 0.05"),
    (r"\bif\b(?!.*\belse\b)|^if\b", "write a condition like `a if x > 1 else b`"),
    (r"(?<![\w.])0\d", "a number cannot start with 0, unless a point follows"),
    (r"\b\d+ ?(?!if\b|else\b|and\b|or\b|in\b|not\b|e[-+\d])[a-zA-Z]", "write * between a number and a name"),
    (r"\) ?(?!(?:if|else|and|or|in|not)\b)\w", "write * after a closing bracket, as in (1 - p) * n"),
    (r"\b(?!(?:if|else|and|or|in|not)\b)[a-zA-Z_]\w* (?!(?:if|else|and|or|in|not)\b)\w", "write * between two factors"),
    ("", "write it like (a - 1) / (2 * b)"),
)
_OTHER_NAMES = {"randint": "integer", "randrange": "integer", "range": "steps", "choice": "pick", "comb": "choose"}
_OTHER_NAMES |= {"cumsum": "running_sum", "cumprod": "running_product", "var": "variance", "t": "StudentT"}


def why_unreadable(text: str) -> str:
    if any(text.count(opening) != text.count(closing) for opening, closing in ("()", "[]", "{}")):
        return "its brackets do not match"
    return next(remedy for pattern, remedy in _REMEDIES if re.search(pattern, text))


def for_unknown_name(name: str, known: Collection[str], options: Iterable[str]) -> str:
    if name == "e":
        return "; for a power of e, such as e^-r, write exp(-r)"
    for cut in range(1, len(name)):
        if name[:cut] in known and name[cut:] in known:
            return f"; for a product, write {name[:cut]} * {name[cut:]}"
    return did_you_mean(name, [*options, *(each for each in known if each.isidentifier())])


def for_unknown_function(name: str, functions: Iterable[str]) -> str:
    return did_you_mean(_OTHER_NAMES.get(name, name), functions)
