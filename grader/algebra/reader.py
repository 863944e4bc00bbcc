"""From what was typed to the formula that it means."""

import re
from functools import cache, lru_cache

from bayesquiz.grader.algebra import comparison, fitting, parser, printing, ranges, spellings
from bayesquiz.grader.algebra.parser import Parser, tokens_of
from bayesquiz.grader.algebra.refusals import CAUSES, LIMITS, Refusal
from bayesquiz.grader.algebra.scope import Scope
from bayesquiz.grader.algebra.terms import CONSTANT, Operation, Term, letters, parts
from bayesquiz.grader.typed.arithmetic import BRACKETS
from bayesquiz.grader.typed.reader import quoted, unreadable
from bayesquiz.grader.typed.rules import for_python

_NAME = re.compile(r"[ ∅]*[A-Za-z]\w*'* ?(?:\([^()]*\))? *", re.ASCII)
"""What a student calls their answer, such as p(θ), even if p is one of the variables."""
_EQUALS = r"=(?![^(){}\[\]]*[)}\]])"
"""Between two sides, and not in brackets as in P(X = k)."""

_THING = r"[({]?∅?[A-Za-z]+(?:_\w+)?'*(?:[\^↑]\{?2\}?)?(?:_\w+)?(?:[(\[][^()\[\]]*[)\]])?[)}]?"
_SUBJECTS = {
    "changed": rf"^(?:\(?[\d.]+[-+*/]?{_THING}\)?|ƒ\{{[\d.]+\}}\{{{_THING}\}}"
    rf"|{_THING}(?:[-+*/][\d.]+|[\^↑][({{]?-\d[)}}]?)"
    rf"|(?:∅?sqrt|√){_THING}|-(?!∅?(?:log|ln)){_THING})$",
    "logarithm": rf"^-?∅?(?:log|ln){_THING}$",
}
"""Left sides, without spaces, that do something to a name: 1/σ², or log p(θ)."""


# An entry is read again to see that its mark can be stored, and a class has many alike.
@lru_cache(maxsize=1024)
def read_algebra(text: str, scope: Scope) -> Term:
    """The formula in an entry: the last side of a chain such as "p(θ) ∝ θ^8". Raises `Unreadable` with the reason."""
    try:
        return _last_side(re.split(_EQUALS, _rewritten(text)[0]), scope)
    except Refusal as refusal:
        found = spellings.symbol(refusal.found)
        # The rules have respelled the entry, and a student is never quoted what they did not type.
        is_respelled = refusal.cause == "letter" and found not in text and refusal.found not in text
        cause = CAUSES["unlisted" if is_respelled else refusal.cause]
        raise unreadable(text, cause.format(letters=spellings.listed(scope.names), found=quoted(found))) from None


def has_other_range(text: str, scope: Scope) -> bool:
    """Whether an entry that can be read says that it holds where the question does not, as in "for N < 203"."""
    remark = _rewritten(text)[1]
    return bool(remark) and ranges.contradicts(remark, ranges.ranges_of(scope))


def script_tables() -> dict[str, object]:
    """All that the scripts in templates/scripts/algebra/ need for any question, ready for JSON."""
    patterns = {"numeral": spellings.NUMERAL, "stray": parser.STRAY, "name": _NAME.pattern, "equals": _EQUALS}
    return {
        "characters": spellings.CHARACTERS,
        "rules": spellings.RULES,
        "greek": spellings.GREEK,
        "superscripts": spellings.SUPERSCRIPTS,
        "patterns": patterns | _SUBJECTS,
        "range": {"cause": spellings.RANGE, "message": ranges.MESSAGE, **ranges.PATTERNS},
        "ofTwo": spellings.OF_TWO,
        "fitting": fitting.SETTINGS,
        "brackets": BRACKETS,
        "names": _names(Scope(())),
        "signs": parser.SIGNS,
        "starts": parser.STARTS,
        "limits": LIMITS,
        "causes": CAUSES,
        "ranks": printing.RANKS,
        "printed": printing.READABLE_NAMES,
        "comparison": comparison.SETTINGS,
    }


def script_scope(scope: Scope) -> dict[str, object]:
    """What the scripts need in order to read an entry for one question. It tells nothing about the key."""
    own = [row for row in _names(scope) if row not in _names(Scope(()))]
    return {"names": own, "upTo": scope.up_to, "letters": spellings.listed(scope.names)}


@lru_cache(maxsize=256)
def _names(scope: Scope) -> list[tuple[str, str, str]]:
    return spellings.names_table(scope.names, takes_constant=bool(scope.up_to))


@lru_cache(maxsize=16)
def _rewritten(text: str) -> tuple[str, str]:
    """The formula, and any range that was stated after it. The two are asked for one after the other."""
    remark = ""
    if len(text) > LIMITS["length"]:
        raise Refusal("length")
    text = "".join(spellings.CHARACTERS.get(character, character) for character in text)
    for pattern, replacement, cause in _compiled_rules():
        if not (found := pattern.search(text)):
            continue
        if not cause:
            text = pattern.sub(replacement, text)
        elif cause == spellings.RANGE:
            text, remark = text[: found.start()], found[0]
        else:
            raise Refusal(cause)
    return text, remark


@cache
def _compiled_rules() -> list[tuple[re.Pattern[str], str, str]]:
    return [
        (re.compile(rule.pattern, re.ASCII), for_python("".join(rule.replacements)), rule.cause)
        for rule in spellings.RULES
    ]


def _last_side(sides: list[str], scope: Scope) -> Term:
    term = _side(sides[-1], scope)
    # In "8/θ - 4/(1-θ) = 0" and "k/n = θ", the last side is not the answer.
    working = sides[1 if _NAME.fullmatch(sides[0]) else 0 : -1]
    if (isinstance(term, str) or not letters(term)) and any(_has_letters(side, scope) for side in working):
        raise Refusal("equation")
    if len(sides) > 1 and _is_about_another_thing(sides[0].replace(" ", ""), term, scope):
        raise Refusal("subject")
    return term


def _is_about_another_thing(left: str, term: Term, scope: Scope) -> bool:
    """Only a person can say whether 1/σ² is what was asked for. A logarithm is, if the answer has the look of one."""
    if re.match(_SUBJECTS["logarithm"], left, re.ASCII):
        has_logarithm = any(isinstance(part, Operation) and part.name == "ln" for part in parts(term))
        return scope.up_to == "factor" or not (scope.up_to or has_logarithm)
    return bool(re.match(_SUBJECTS["changed"], left, re.ASCII))


def _has_letters(side: str, scope: Scope) -> bool:
    try:
        return bool(letters(_side(side, scope)))
    except Refusal:
        return False


def _side(text: str, scope: Scope) -> Term:
    tokens = tokens_of(text, _names(scope))
    term = Parser(tokens).whole()
    constants = [token.text for token in tokens if token.sort == "constant"]
    if constants and (len(constants) > 1 or not _is_outermost(term, scope)):
        raise Refusal("constant", constants[-1])
    return term


def _is_outermost(term: Term, scope: Scope) -> bool:
    """Whether the term's one unknown constant multiplies all of it or, where that is allowed, is added to it."""
    joins = ("*", "/", "negative") if scope.up_to == "factor" else ("+", "-", "negative")
    while isinstance(term, Operation) and term.name in joins:
        term = next(operand for operand in term.operands if CONSTANT in parts(operand))
    return term == CONSTANT or (scope.up_to == "term" and term == Operation("ln", (CONSTANT,)))
