"""From what was typed to the formula that it means."""

import re
from functools import cache, lru_cache

from bayesquiz.grader.algebra import comparison, parser, printing, spellings
from bayesquiz.grader.algebra.parser import Parser, tokens_of
from bayesquiz.grader.algebra.refusals import CAUSES, LIMITS, Refusal
from bayesquiz.grader.algebra.scope import Scope
from bayesquiz.grader.algebra.terms import CONSTANT, Operation, Term, letters, parts
from bayesquiz.grader.typed.arithmetic import BRACKETS
from bayesquiz.grader.typed.reader import quoted, unreadable

_NAME = re.compile(r"[ ∅]*[A-Za-z]\w*'* ?(?:\([^()]*\))? *", re.ASCII)
"""What a student calls their answer, such as p(θ), even if p is one of the variables."""


def read_algebra(text: str, scope: Scope) -> Term:
    """The formula in an entry: the last side of a chain such as "p(θ) ∝ θ^8". Raises `Unreadable` with the reason."""
    try:
        return _last_side(_rewritten(text).split("="), scope)
    except Refusal as refusal:
        cause = CAUSES[refusal.cause].format(letters=_listed(scope), found=quoted(spellings.symbol(refusal.found)))
        raise unreadable(text, cause) from None


def script_tables() -> dict[str, object]:
    """All that the scripts in templates/scripts/algebra-*.js need for any question, ready for JSON."""
    patterns = {"numeral": spellings.NUMERAL, "stray": parser.STRAY, "name": _NAME.pattern}
    return {
        "characters": spellings.CHARACTERS,
        "rules": spellings.RULES,
        "greek": spellings.GREEK,
        "superscripts": spellings.SUPERSCRIPTS,
        "patterns": patterns,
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
    return {"names": own, "upTo": scope.up_to, "letters": _listed(scope)}


def _listed(scope: Scope) -> str:
    return ", ".join(map(spellings.symbol, scope.names))


@lru_cache(maxsize=256)
def _names(scope: Scope) -> list[tuple[str, str, str]]:
    return spellings.names_table(scope.names, takes_constant=bool(scope.up_to))


def _rewritten(text: str) -> str:
    if len(text) > LIMITS["length"]:
        raise Refusal("length")
    text = "".join(spellings.CHARACTERS.get(character, character) for character in text)
    for pattern, replacement, cause in _compiled_rules():
        if not cause:
            text = pattern.sub(replacement, text)
        elif pattern.search(text):
            raise Refusal(cause)
    return text


@cache
def _compiled_rules() -> list[tuple[re.Pattern[str], str, str]]:
    return [
        (re.compile(rule.pattern, re.ASCII), re.sub(r"\$(\d)", r"\\g<\1>", "".join(rule.replacements)), rule.cause)
        for rule in spellings.RULES
    ]


def _last_side(sides: list[str], scope: Scope) -> Term:
    term = _side(sides[-1], scope)
    # In "8/θ - 4/(1-θ) = 0" and "k/n = θ", the last side is not the answer.
    working = sides[1 if _NAME.fullmatch(sides[0]) else 0 : -1]
    if (isinstance(term, str) or not letters(term)) and any(_has_letters(side, scope) for side in working):
        raise Refusal("equation")
    return term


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
