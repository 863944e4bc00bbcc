"""How students name a distribution and its parameters. The families themselves come from the core."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from inspect import Parameter, signature
from typing import Any, NamedTuple

from bayesquiz.grader.core import DISTRIBUTIONS, Continuous, Parametric
from bayesquiz.grader.formulas.functions import FUNCTIONS
from bayesquiz.grader.kinds.several import TABLES, Rewrites, rewritten, split_items, unbracketed
from bayesquiz.grader.kinds.structured import Written
from bayesquiz.grader.typed import Unreadable, readings

FAMILIES: dict[str, type[Parametric]] = {
    family.__name__: family
    for family in DISTRIBUTIONS
    if issubclass(family, Parametric) and (not family.takes_lists or len(family.parameters) == 1)
}
"""Those that are written as a name and some numbers."""


class Restatement(NamedTuple):
    """Another quantity that fixes a parameter of a density, such as the scale for the rate."""

    parameter: str
    of_parameter: Callable[[Any], Any]
    to_parameter: Callable[[Any], Any]


RESTATEMENTS = {
    "scale": Restatement("rate", lambda rate: 1 / rate, lambda scale: 1 / scale),
    "sd": Restatement("variance", FUNCTIONS["sqrt"], lambda sd: sd * abs(sd)),
    "precision": Restatement("variance", lambda variance: 1 / variance, lambda precision: 1 / precision),
}
_OTHER_NAMES = {"gaussian": "Normal", "𝒩": "Normal", "t": "StudentT", "β": "Beta", "γ": "Gamma", "expo": "Exponential"}
_OTHER_NAMES |= {"ig": "InverseGamma", "nb": "NegativeBinomial", "bb": "BetaBinomial"}
_RARER = ("BetaBinomial", "NegativeBinomial", "Pareto")
"""These take no short name, such as N or Be, away from a commoner family."""
_SPELLINGS = {
    "alpha": "a α shape1 shape",
    "beta": "b β shape2 scale",
    "minimum": "m xm min b scale",
    "r": "n size",
    "shape": "a α alpha k s",
    "rate": "b β beta r λ lambda lam",
    "scale": "θ theta σ sigma",
    "mean": "m μ µ mu loc",
    "variance": "v var σ2 σ² sigma2 sigma² τ2 τ² tau2 tau²",
    "sd": "σ sigma std stdev scale",
    "precision": "prec τ tau",
    "n": "size trials",
    "p": "prob θ theta π pi",
    "low": "a min lower",
    "high": "b max upper",
    "df": "ν nu",
    "location": "μ µ mu loc mean",
}
_SPOKEN = "alpha|beta|shape|rate|scale|mean|variance|var|sd|precision|df|location"
TAU_AS_SD = r"(?:τ|\\?tau) ?(?==)"
"""τ is a precision in some courses, and a standard deviation in others."""
_REWRITES: Rewrites = (
    (r"^(?:[^(]|\([^\d)]*\))*(?:~|∼|\\sim) ?", ""),
    (r"^(?:[^=:();]*|[^=:()]*\([^=,()]*\) ?)[=:≈] ?(?=[^\d=(\[]+[(\[])", ""),
    (r"^(?:it is |it's )?(?:an?|the) | distribution|^(?:scipy\.)?stats\.", ""),
    (r"\\(alpha|beta|gamma|lambda|mu|nu|sigma|tau|theta|pi)", "$1"),
    (r"student(?:['’]s)?[-_ ]?t", "t"),
    (r"inv(?:erse)?[-_. ]?gam(?:ma)?", "IG"),
    (r"neg(?:ative)?[-_. ]?bin(?:om(?:ial)?)?|nbinom", "NB"),
    (r"beta[-_. ]?bin(?:om(?:ial)?)?", "BB"),
    (r"bern(?:oulli)? ?\(", "Binomial(1;"),
    (r" with (?:parameters )?", ";"),
    (r",? and ", ", "),
    (r"standard deviation", "sd"),
    (rf"([;(,] ?)(?:an? )?({_SPOKEN}) (?:of |is )?(?=[-−]?[\d.])", "$1$2="),
    # A course system's menu, and then its boxes.
    (r"^(\w+)\([a-z, ]+\);", "$1;"),
    # The variable in Beta(θ | 9, 5).
    (r"\( ?[^\d|;=(),]+ ?[|;]", "("),
)
_PATTERNS = {
    "named": r"^([^-\d()\[\]{};,=.+−]+);?(.*)$",
    "keyword": r"^([^=:]*)[=:] ?(.*)$",
    "unspoken": r"[ ^*{}_]",
    "squared": r"^([\d.,]+|\([^()]*\)) ?(?:\^ ?2|\^\{2\}|\*\* ?2|²)$",
}
_MESSAGES = {
    "unnamed": "Give the distribution's name, and then its parameters in brackets.",
    "unknown": 'I do not know a distribution called "{}". Write its name in full.',
    "parameters": "Write this distribution as {}.",
}


class Slot(NamedTuple):
    """A parameter's place in the brackets."""

    name: str
    keywords: dict[str, str]
    """For each word that may stand before =, the parameter or restatement that it means."""
    default: str


def restatements(family: type[Parametric], parameter: str) -> list[str]:
    fitting = (name for name, each in RESTATEMENTS.items() if each.parameter == parameter)
    return list(fitting) if issubclass(family, Continuous) else []


@cache
def _slots() -> dict[str, list[Slot]]:
    """By family. One that takes a list has none."""

    def slot(family: type[Parametric], name: str, written: Parameter) -> Slot:
        meanings = [name, *restatements(family, name)]
        keywords = {word: each for each in meanings for word in (each, *_SPELLINGS.get(each, "").split())}
        return Slot(name, keywords, "" if written.default is written.empty else str(written.default))

    return {
        name: [
            slot(family, *pair)
            for pair in zip(family.parameters, signature(family).parameters.values(), strict=True)
            if not family.takes_lists
        ]
        for name, family in FAMILIES.items()
    }


@cache
def _names() -> dict[str, str]:
    """A family goes by any beginning of its name that no other has: N, Be, Bin."""
    others = {word: name for word, name in _OTHER_NAMES.items() if name in FAMILIES}
    return _own_beginnings(FAMILIES) | _own_beginnings([name for name in FAMILIES if name not in _RARER]) | others


def _own_beginnings(names: Iterable[str]) -> dict[str, str]:
    starts = [(name.lower()[:end], name) for name in names for end in range(1, len(name) + 1)]
    words = [start for start, _ in starts]
    return {start: name for start, name in starts if words.count(start) == 1}


def script_tables() -> object:
    tables = {"rewrites": _REWRITES, "patterns": _PATTERNS, "messages": _MESSAGES, "tauAsSd": TAU_AS_SD}
    return {**TABLES, **tables, "names": _names(), "slots": _slots()}


def read_distribution(text: str) -> Written:
    """Its form is the family and what each number is, such as `Gamma shape scale`, or `Dirichlet 3`."""
    named = re.match(_PATTERNS["named"], rewritten(text, _REWRITES), re.ASCII)
    if not named:
        raise Unreadable(_MESSAGES["unnamed"])
    word, inside = named[1].strip(" "), unbracketed(named[2])
    if not (family := _names().get(word.lower())):
        raise Unreadable(_MESSAGES["unknown"].format(word[:40]))
    slots = _slots()[family]
    items = [inside] if len(slots) == 1 else split_items(inside)
    if not slots:
        return Written(f"{family} {len(items)}", tuple(map(readings, items)))
    if not (stated := _in_slots(items, slots)):
        raise Unreadable(_MESSAGES["parameters"].format(f"{family}({', '.join(slot.name for slot in slots)})"))
    return Written(" ".join([family, *(name for name, _ in stated)]), tuple(readings(number) for _, number in stated))


def _in_slots(items: list[str], slots: list[Slot]) -> list[tuple[str, str]] | None:
    """For each slot, what is stated there and its number as typed. None unless each is filled just once."""
    filled: dict[int, tuple[str, str]] = {}
    for at, item in enumerate(items):
        place, name = at, slots[at].name if at < len(slots) else ""
        if keyword := re.match(_PATTERNS["keyword"], item):
            word, item = re.sub(_PATTERNS["unspoken"], "", keyword[1]).lower(), keyword[2]
            found = ((at, slot.keywords[word]) for at, slot in enumerate(slots) if word in slot.keywords)
            place, name = next(found, (at, ""))
        if not (name and item) or place in filled:
            return None
        # In N(3, 1.41^2) it is the standard deviation that was rounded.
        squared = re.match(_PATTERNS["squared"], item, re.ASCII) if name == "variance" else None
        filled[place] = ("sd", squared[1]) if squared else (name, item)
    stated = [filled.get(at, (slot.name, slot.default)) for at, slot in enumerate(slots)]
    return stated if all(number for _, number in stated) else None
