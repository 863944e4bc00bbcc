"""How students name a distribution and its parameters. The families themselves come from the core."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from inspect import Parameter, signature
from typing import Any, NamedTuple

from bayesquiz.grader.core import DISTRIBUTIONS, Continuous, Parametric
from bayesquiz.grader.formulas.functions import FUNCTIONS
from bayesquiz.grader.kinds.compound.several import TABLES, Rewrites, rewritten, split_items, unbracketed
from bayesquiz.grader.kinds.structured import DOUBTFUL, Written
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
_TILDE = r"(?:~|∼|\\sim)"
_IS = rf"(?:{_TILDE}|[=:])"
_PRECISION = r"^(?:the )?(?:posterior )?(?:precision|τ|\\?tau|λ|\\?lambda|φ|\\?phi)(?![a-z²^])[^~∼]*?" + _IS + " ?"
_BEFORE_SIGN = r"(?:_[({][^)}]*[)}]|_(?![({])|[^|~∼:=_])*?"
_ARITHMETIC = r"[/+√⁻]|\\d?frac|sqrt|\b(?:log|ln|logit|exp)\b|[-−](?![a-z]{3})"
_OTHER_SUBJECTS = (
    rf"^(?=[^~∼]*{_TILDE}|[^=(]*= ?[a-z][^=(\d]*\()(?:\d+(?![\d.):]|[a-z][.):])|{_BEFORE_SIGN}(?:{_ARITHMETIC}))",
    rf"^(?:the )?(?:posterior )?precision[^~∼]*?{_IS} ?(?:inv|ig\b)",
)
"""Left sides that do something to a name, as 1/σ² does, or that name the reciprocal of what the family describes."""
_SCIPY = r"^(?:scipy\.)?stats\."
_SAME_IN_SCIPY = r"(?:beta|binom|betabinom|nbinom|poisson|geom|bernoulli|t|dirichlet)\(|uniform\(0,"
_FROM_CODE: Rewrites = (
    (rf"(?:{_SCIPY}norm\(|^np\.random\.normal\(|^dnorm\([a-zα-ω]+,)([^,=]+), ?(?![^,]*=)", "Normal($1, sd="),
    (r"^d(beta|gamma)\([a-zα-ω]+, ?", "$1("),
    (rf"{_SCIPY}(?={_SAME_IN_SCIPY}|\w+\((?:[^,=]*, ?)?[a-z]+ ?=)", ""),
)
"""R and Python give a Normal its sd. In scipy's other families an unnamed number may be a shift, so a person looks."""
_REWRITES: Rewrites = (
    (r"^(?:[^(]|\((?:[^\d)]|(?<=[a-zα-ω_])\d)*\))*(?:~|∼|\\sim) ?", ""),
    (r"^(?:[^=:();]*|[^=:()]*\([^=,()]*\) ?)[=:≈] ?(?=[^\d=(\[]+[(\[])", ""),
    (r"^(?:(?:it|(?:the |my )?(?:posterior|answer)(?: distribution)?) is |it's )?(?:(?:an?|the) )?| distribution", ""),
    # Working, as in Beta(3 + 6, 3 + 2) = Beta(9, 5).
    (r"^([a-z]+) ?\([^=]*\) ?[=≈] ?(?=\1 ?\()", ""),
    *_FROM_CODE,
    (r"\\(alpha|beta|gamma|lambda|mu|nu|sigma|tau|theta|pi)", "$1"),
    (r"(α|β|μ|µ|σ|alpha|beta|mu|sigma)(?:['′ₙ₁]|_\{?(?:n|1|post(?:erior)?)\}?)(?=(?:\^2|²)? ?=)", "$1"),
    (r"student(?:['’]s)?[-_ ]?t", "t"),
    (r"^t_?\{?([\d.]+)\}? ?\(", "t($1, "),
    (r"^t_\{?([\d.]+)\}?$", "t($1)"),
    (r"inv(?:erse)?[-_. ]?gam(?:ma)?", "IG"),
    (r"neg(?:ative)?[-_. ]?bin(?:om(?:ial)?)?|nbinom", "NB"),
    (r"beta[-_. ]?bin(?:om(?:ial)?)?", "BB"),
    (r"bern(?:oulli)? ?\(", "Binomial(1;"),
    (r" with (?:parameters )?", ";"),
    (r",? and ", ", "),
    (r"standard deviation", "sd"),
    (rf"([;(,] ?)(?:an? )?({_SPOKEN}) (?:of |is )?(?=[-−]?[\d.])", "$1$2="),
    # A list of parameters, with a name or as R and numpy make one.
    (r"\( ?(?:(?:alphas?|α|a|concentration) ?= ?)?(?:c|(?:np\.)?array)? ?(?=[(\[][^()]*,[^()]*[)\]] ?\)$)", "("),
    # A course system's menu, and then its boxes.
    (r"^(\w+)\([a-z, ]+\);", "$1;"),
    # The variable in Beta(θ | 9, 5).
    (r"\( ?[^\d|;=(),]+ ?[|;]", "("),
)
_PATTERNS = {
    "named": r"^(?![^\d(\[;]*=)([^-\d()\[\]{};,=.+−]+);?(.*)$",
    "keyword": r"^((?:[^=:{]|\{[^{}=]*\})*)[=:] ?(.*)$",
    "unspoken": r"[ ^*{}_]",
    "squared": r"^([\d.,]+|\([^()]*\)) ?(?:\^ ?2|\^\{2\}|\*\* ?2|²)$",
}
_MESSAGES = {
    "unnamed": "Give the distribution's name, and then its parameters in brackets.",
    "subject": "Its left side is more than a name for what was asked. Give the distribution of just that.",
    "unknown": 'I do not know a distribution called "{}". Write its name in full.',
    "parameters": "Write this distribution as {}.",
}


_OTHER_WAYS = {
    "Pareto": ("$2; $1",),
    "StudentT": ("$1; $2; sqrt($3)", "$3; $1; $2", "$3; $1; sqrt($2)"),
    "BetaBinomial": ("$3; $1; $2",),
    "NegativeBinomial": ("$2; $1",),
}
"""By family, how other books' unnamed parameters become ours. No sheet can say which way is wanted without giving the
family away, so the student gets the best of these readings."""
_DOUBTFUL_WAYS = {
    "StudentT": ("$1; $2; 1/sqrt($3)", "$3; $1; 1/sqrt($2)"),
    "InverseGamma": ("$1; 1/($2)",),
    "NegativeBinomial": ("$1; 1 - ($2)", "$1; ($2)/(1 + ($2))"),
}
"""Those that are as likely to be slips as conventions."""
_UP_TO_LAST_ITEM = r"(?:[^;]+(?=;)|.+(?=, )|.*\d(?= [\d.])|.+(?=,))"
"""A comma between digits parts the items only if nothing else does."""
_DOUBTFUL_REWRITES: Rewrites = (
    # A precision's Gamma is a variance's InverseGamma.
    (_PRECISION + r"(?:gam(?:ma)?|ga|g|Γ) ?\(", "InverseGamma("),
    # This is short for Normal, but also scipy's name for one that is given its sd.
    (rf"(^|[ ~∼=:])(norm\b(?!.*norm){_UP_TO_LAST_ITEM})[;, ] ?(?!.*=)", "$1$2; sd="),
)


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
    return {
        **TABLES,
        "rewrites": _REWRITES,
        "patterns": _PATTERNS,
        "messages": _MESSAGES,
        "tauAsSd": TAU_AS_SD,
        "otherWays": _OTHER_WAYS,
        "doubtfulWays": _DOUBTFUL_WAYS,
        "subjects": _OTHER_SUBJECTS,
        "doubtfulRewrites": _DOUBTFUL_REWRITES,
        "doubtful": DOUBTFUL,
        "names": _names(),
        "slots": _slots(),
    }


def other_readings(text: str) -> list[str]:
    """What else a readable entry may fairly mean."""
    with_sd = re.sub(TAU_AS_SD, "sd", text)
    return ([] if with_sd == text else [with_sd]) + in_other_ways(text, _OTHER_WAYS)


def doubtful_readings(text: str) -> list[str]:
    """What it may mean if a person says so."""
    other = rewritten(text, _DOUBTFUL_REWRITES)
    return ([] if other == rewritten(text, ()) else [other]) + in_other_ways(text, _DOUBTFUL_WAYS)


def in_other_ways(text: str, ways: Mapping[str, Sequence[str]]) -> list[str]:
    """The entry with its parameters put through each of its family's ways, if it has them all and names none."""
    family, items = _family_and_items(text)
    if len(items) != len(_slots()[family]) or any(re.match(_PATTERNS["keyword"], item) for item in items):
        return []
    filled = (re.sub(r"\$(\d)", lambda place: items[int(place[1]) - 1], way) for way in ways.get(family, ()))
    return [f"{family}; {numbers}" for numbers in filled]


def _family_and_items(text: str) -> tuple[str, list[str]]:
    plain = rewritten(text, ())
    if any(re.match(subject, plain, re.ASCII | re.IGNORECASE) for subject in _OTHER_SUBJECTS):
        raise Unreadable(_MESSAGES["subject"])
    named = re.match(_PATTERNS["named"], rewritten(text, _REWRITES), re.ASCII)
    if not named:
        raise Unreadable(_MESSAGES["unnamed"])
    word, inside = named[1].strip(" "), unbracketed(named[2])
    if not (family := _names().get(word.lower())):
        raise Unreadable(_MESSAGES["unknown"].format(word[:40]))
    return family, [inside] if len(_slots()[family]) == 1 else split_items(inside)


def read_distribution(text: str) -> Written:
    """Its form is the family and what each number is, such as `Gamma shape scale`, or `Dirichlet 3`."""
    family, stated = stated_parameters(text)
    form = [name for name, _ in stated] if _slots()[family] else [str(len(stated))]
    return Written(" ".join([family, *form]), tuple(readings(number) for _, number in stated))


def stated_parameters(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The family, and for each of its parameters in order what is stated, such as `scale`, with its value as typed."""
    family, items = _family_and_items(text)
    slots = _slots()[family]
    if not slots:
        # Or its commas would be read as groups of thousands.
        if len(items) == 1:
            raise Unreadable(_MESSAGES["parameters"].format(f"{family}(a, b, ...)"))
        return family, [("", item) for item in items]
    if not (stated := _in_slots(items, slots)):
        raise Unreadable(_MESSAGES["parameters"].format(f"{family}({', '.join(slot.name for slot in slots)})"))
    return family, stated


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
        filled[place] = _unsquared(name, item, is_unnamed=not keyword)
    stated = [filled.get(at, (slot.name, slot.default)) for at, slot in enumerate(slots)]
    return stated if all(number for _, number in stated) else None


def _unsquared(name: str, number: str, *, is_unnamed: bool) -> tuple[str, str]:
    """What is stated and its number, without a square that is only notation."""
    squared = re.match(_PATTERNS["squared"], number, re.ASCII)
    if squared and name == "variance":
        # In N(3, 1.41^2) it is the standard deviation that was rounded.
        return "sd", squared[1]
    if squared and name == "scale" and is_unnamed:
        # t(10, 3, 0.2^2) is how books write a t whose scale is 0.2.
        return name, squared[1]
    return name, number
