"""A range that is stated after a formula, as in "for 0 < θ < 1". Its twin is in templates/scripts/algebra/reader.js."""

import re
from collections.abc import Mapping

from bayesquiz.grader.algebra.scope import Scope
from bayesquiz.grader.algebra.spellings import spellings

ENDS = r"(-?[\d.]+|-?inf\w*),(-?[\d.]+|inf\w*)"
PATTERNS = {
    "unspoken": r"^,? ?(?:for|where|if|when|on) |[ ∅]",
    "between": rf"^[,(]?(?:(\w+)in)?[(\[]{ENDS}[)\]]",
    "pair": r"(?:^|[,(<>])(?=([-\w.]+)([<>])([-\w.]+)(?:$|[,)<>]))",
    "number": r"^-?(?:\d+\.?\d*|\.\d+)$",
}
MESSAGE = "The range that is given with this formula leaves out values that the question allows."

Ranges = Mapping[str, tuple[float, float]]


def ranges_of(scope: Scope) -> Ranges:
    """By each spelling of each variable. A lone variable need not be named."""
    named = {typed: (float(each.low), float(each.high)) for each in scope.variables for typed in spellings(each.name)}
    return dict(sorted(named.items())) | ({"_": next(iter(named.values()))} if len(scope.variables) == 1 else {})


def contradicts(remark: str, ranges: Ranges) -> bool:
    """Whether the remark rules out part of a variable's range, or has two variables the wrong way round."""
    text = re.sub(PATTERNS["unspoken"], "", remark)
    if between := re.match(PATTERNS["between"], text, re.ASCII):
        text = f"{between[2]}<{between[1] or '_'}<{between[3]}"
    pairs = re.findall(PATTERNS["pair"], text, re.ASCII)
    return any(_cannot_be_less(*((a, b) if sign == "<" else (b, a)), ranges) for a, sign, b in pairs)


def _cannot_be_less(lesser: str, greater: str, ranges: Ranges) -> bool:
    if lesser in ranges and greater in ranges:
        return ranges[lesser][0] >= ranges[greater][1]
    if lesser in ranges and re.match(PATTERNS["number"], greater):
        return float(greater) < ranges[lesser][1]
    return greater in ranges and bool(re.match(PATTERNS["number"], lesser)) and float(lesser) > ranges[greater][0]
