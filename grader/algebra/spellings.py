"""The tables that turn typed algebra, in any notation, into plain names and signs.

The pages' script runs these same tables, so a pattern uses only what Python and JavaScript read alike. Besides ASCII,
the rules work with the number reader's marks (∅ invisible, ¦ a break, ⌈ ⌉ raised, ⌊ ⌋ lowered, ƒ a fraction), with
© for a binomial coefficient and ß for the beta function, with ↑ for a power in raised type, and with ; between two
arguments.
"""

import re
import string
import unicodedata

from bayesquiz.grader.typed.rules import Rule
from bayesquiz.grader.typed.spellings import CHARACTERS as NUMBER_CHARACTERS

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστφχψω", strict=True))
SUPERSCRIPTS = dict(zip("0123456789+-()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾", strict=True))


def _characters() -> dict[str, str]:
    table = {typed: plain for typed, plain in NUMBER_CHARACTERS.items() if typed not in string.ascii_uppercase}
    letters = {letter: f" {name}" for name, letter in GREEK.items()} | {each: each for each in string.ascii_letters}
    # Word's equations are in mathematical italics, and some keyboards give full-width letters.
    styled = (*range(0x1D434, 0x1D468), *range(0x1D6FC, 0x1D71C), *range(0xFF21, 0xFF5B), *map(ord, "ℎϑϕϵµ"))
    for character in (*GREEK.values(), *map(chr, styled)):
        if plain := letters.get(unicodedata.normalize("NFKC", character)):
            table[character] = plain.replace(" ", "∅")
    table |= {raised: f"⌈{unicodedata.normalize('NFKC', raised)}⌉" for raised in "⁽⁾ᵃᵇᵏᵐⁿʳˢᵗˣʸ"}
    table |= {
        "ᶿ": "⌈theta⌉",
        "Θ": "∅theta",
        "Γ": "∅Gamma",
        "∝": "=",
        "∈": " in ",
        "∞": "inf",
        "≥": ">",
        "⩾": ">",
        "！": "!",
    }
    table |= {"Σ": "∅sum", "∑": "∅sum", "Π": "∅prod", "∏": "∅prod", "ᵢ": "_i", "ₙ": "_n", "…": "...", "⋯": "..."}
    # The marks that stand for something in the rules cannot be typed.
    return table | {"·": "*", "⋅": "*", "∙": "*", "•": "*", "÷": "/", "–": "-", "—": "-"} | dict.fromkeys("©ßƒ↑", "@")


CHARACTERS = _characters()


def _rewrite(pattern: str, replacement: str) -> Rule:
    return Rule(pattern, (replacement,))


def _refuse(pattern: str, cause: str) -> Rule:
    return Rule(pattern, (), cause)


RANGE = "range"
"""In place of a cause: the match is taken off the formula, and kept as its range."""


def _set_aside(pattern: str) -> Rule:
    return Rule(pattern, (), RANGE)


_INSIDE = r"(?:[^(),;]|\([^()]*\))*"

_MARKUP = (
    _refuse(r"[\d.]∅+\.?\d", "symbols"),
    _rewrite(r"⌉⌈|⌋⌊", ""),
    _rewrite(r"⌈(\d+)⌉/⌊(\d+)⌋", "ƒ{$1}{$2}"),
    _rewrite(r"⌈([^⌈⌉]*)⌉", "↑{$1}"),
    _rewrite(r"⌊(\d+)⌋", "_$1"),
    _rewrite(r"\\(?:left|right|[Bb]igg?[lr]?|displaystyle|boxed)(?![a-z])|\\!|\\(?=[{}])", ""),
    _rewrite(r"\$|`|¦|\\[()\[\],;: ]|\\q?quad", " "),
    _rewrite(r"\\(?:text|mathrm|mathit|mathbf|operatorname) ?\{([^{}]*)\}", " $1"),
    _rewrite(r" {2,}", " "),
    _rewrite(r"\{,\}", ","),
    _rewrite(r"\\[dtc]?frac ?", "ƒ"),
    _rewrite(r"ƒ(\w)", "ƒ{$1}"),
    _rewrite(r"ƒ(\{[^{}]*\}) ?(\d)", "ƒ$1{$2}"),
    _rewrite(r"\\[lc]?dots[bc]?", "..."),
    _rewrite(r"\\(?:cdot|times|ast)", "*"),
    _rewrite(r"\\div", "/"),
    _rewrite(r"\\(?:leq?|lt)(?![a-z])|<=", "<"),
    _rewrite(r"\\(?:geq?|gt)(?![a-z])|>=", ">"),
    _rewrite(r" ?\\in(?![a-z]) ?| +in +", " in "),
    _rewrite(r"\\(?:propto|approx|sim)|(?:\bis )?\bprop(?:ortional)?\.? ?to\b|:=|~", "="),
    _rewrite(r"\\(?:bar|overline) ?(?:\{([a-z])\}|([a-z]))|([a-z])¯", "$1$2$3bar"),
    _rewrite(r"\\(?:var(?=theta|phi|epsilon))?(?=[A-Za-z])", "∅"),
    _rewrite(r"_\{∅?(\w+)\}", "_$1"),
    _rewrite(r"\b(?:math|np|numpy|sympy|sp|(?:scipy\.)?special)\.", ""),
    _rewrite(r"\*\*", "^"),
)

_OVER_ALL = r"(?:_[ijk]|_\{[ijk] ?= ?1\} ?(?:[\^↑]\{?[nN]\}?)?)?[ ∅]*"
_ITEM = r"([A-Za-z])(?:_?[ijk])?"
_EACH = r"([A-Za-z])_?[ijk]"
_DOTS = r"\.{2,3}"
_SQUARED = r"(?:\^2|[\^↑]\{2\})"
_ENDS = r"(?= ?(?:[-+)}\]=]|$))"


def _listed(sign: str) -> str:
    """x_1, x_2, ..., x_n."""
    return rf"([A-Za-z])_?1 ?{sign} ?(?:\1_?[23] ?{sign} ?)*{_DOTS} ?{sign}? ?\1_?[nN]"


# A summary of a sample becomes one variable, such as x_sum. One of unclear reach stays, and is refused as a letter.
_SUMMARIES = (
    *(
        _rewrite(rf"(?:{word}|{word.title()}){_OVER_ALL}{inside}", f"∅$1_{word}")
        for word in ("min", "max")
        for inside in (rf"[({{]{_listed(',')}[)}}]", rf"[({{]{_ITEM}[)}}]", rf"{_EACH}(?![\w^↑!])")
    ),
    _rewrite(r"([A-Za-z])_\{?\(1\)\}?", "∅$1_min"),
    _rewrite(r"([A-Za-z])_\{?\([nN]\)\}?", "∅$1_max"),
    _rewrite(rf"[Ss]um{_OVER_ALL}\({_ITEM}{_SQUARED}\)", "∅$1_squares"),
    _rewrite(rf"[Ss]um{_OVER_ALL}{_EACH}{_SQUARED}(?![\w.^↑!])", "∅$1_squares"),
    _rewrite(rf"[Ss]um{_OVER_ALL}\((?:∅?(?:log|ln))\({_ITEM}\)\)", "∅$1_logs"),
    _rewrite(rf"[Ss]um{_OVER_ALL}(?:log|ln) ?\({_EACH}\)(?![\^↑!])", "∅$1_logs"),
    _rewrite(rf"[Ss]um{_OVER_ALL}(?:log|ln) {_EACH}{_ENDS}", "∅$1_logs"),
    _rewrite(rf"[Ss]um{_OVER_ALL}\({_ITEM}\)(?![\^↑!])", "∅$1_sum"),
    _rewrite(rf"[Ss]um{_OVER_ALL}{_EACH}(?![\w^↑!])", "∅$1_sum"),
    _rewrite(r"∅sum ?([A-Za-z])(?= ?(?:[-+/)}\]=]|$))", "∅$1_sum"),
    _rewrite(rf"\({_listed('[+]')}\)", "(∅$1_sum)"),
    _rewrite(rf"\{{{_listed('[+]')}\}}", "{∅$1_sum}"),
    _rewrite(rf"\([ ∅]*prod{_OVER_ALL}{_EACH} ?\)", "(exp(∅$1_logs))"),
    _rewrite(rf"[Mm]ean\({_ITEM}\)", "∅$1bar"),
)

_REMARKS = (
    _rewrite(r"""^[ '"]+|[ ."]+$""", ""),
    # Where the formula holds: "for 0 < θ < 1".
    _set_aside(r"(?:,? (?:for|where|if|when) |, ?| \()(?:[-\d.]+ ?[<>] ?)?∅?\w+ ?(?:[<>]| in )[-\w ∅<>.,\[\]()@]*$"),
    _set_aside(r",? on [(\[][-\d., ]+[)\]]$"),
    _refuse(r"\b(?:or|and|not)\b|;", "several"),
    _refuse(r"!=|!!", "symbols"),
    _rewrite(r"^[A-Za-z][A-Za-z ]*(?::| is )", "answer="),
)

_FUNCTIONS = (
    _rewrite(r"[dt]?binom ?\{([^{}]*)\} ?\{([^{}]*)\}", "©($1;$2)"),
    _rewrite(r"[({]([^(){}]+)[ ∅]choose ?([^(){}]+)[)}]", "©($1;$2)"),
    _rewrite(r"(?<![\w.^])(\d+|n) ?(?:C| choose ) ?(\d+|[krxy])(?![\d.])", "©($1;$2)"),
    _rewrite(rf"(?:nCr|C|[Cc]hoose|[Cc]omb|COMBIN|binom(?:ial)?) ?\(({_INSIDE}),", "©($1;"),
    _rewrite(rf"(?:B|[Bb]eta) ?\(({_INSIDE}),", "ß($1;"),
    _refuse(r"(?:^|= ?)∅?(?:ß\([^()]*\)|(?:[Gg]amma|N|[Nn]ormal) ?\([^()]*,[^()]*\))$", "distribution"),
    _rewrite(rf"([Mm]ax|[Mm]in|MAX|MIN)(?:imum)? ?([({{]{_INSIDE}),", "$1$2;"),
    _rewrite(r"log_e", "ln "),
    _rewrite(r"(?:sqrt|√)\[(\d+)\] ?[({]([^(){}]*)[)}]", "(($2)^(1/$1))"),
    _refuse(r"(?:sqrt|√)\[", "reach"),
    _rewrite(r"\|([^|=]+)\|", " abs($1)"),
)

_NUMBERS = (
    _refuse(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)|\([1-9]\d*,\d+\)", "comma"),
    _rewrite(r"(\d),(?=\d)", "$1."),
    # A mixed number or a product; and a power of e that has lost its raised type.
    _refuse(r"(?<![\d^])\d+ ?ƒ\{\d+\}\{\d+\}", "raised"),
    _refuse(r"(?<![A-Za-z])e-(?:[\d.]*[A-Za-z∅(])", "power"),
)

RULES = (*_MARKUP, *_SUMMARIES, *_REMARKS, *_FUNCTIONS, *_NUMBERS)

NUMERAL = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3}(?!\d))?"
FUNCTIONS = {
    "ln": "ln",
    "log": "ln",
    "exp": "exp",
    "sqrt": "sqrt",
    "√": "sqrt",
    "abs": "abs",
    "max": "max",
    "min": "min",
    "factorial": "factorial",
    "fact": "factorial",
    "gamma": "gamma",
    "©": "choose",
    "ß": "beta",
}
OF_TWO = ("choose", "beta", "max", "min")
"""The functions that take two arguments."""
CONSTANTS = ("constant", "const", "c", "C", "k", "K", "A", "Z")
"""What students call a constant of proportionality. A variable of the same name comes first."""


def spellings(name: str) -> set[str]:
    """The ways to type a variable, after the rules: mu_0 is also mu0, and x1 is also x_1."""
    plain = "".join(CHARACTERS.get(character, character) for character in name).replace("∅", "")
    joined = plain.replace("_", "")
    return {plain, joined, re.sub(r"(?<=[A-Za-z])(\d+|bar)$", r"_\1", joined)}


def names_table(variables: tuple[str, ...], *, takes_constant: bool) -> list[tuple[str, str, str]]:
    """Each spelling that an entry may hold, longest first, with the sort of token that it is and what it means."""
    words = {spelling: ("function", name) for spelling, name in FUNCTIONS.items()}
    words |= {"pi": ("named", "pi"), "e": ("named", "e")}
    words |= {spelling: ("constant", spelling) for spelling in CONSTANTS if takes_constant}
    # Or "beta" would be a product of four letters, where the question has those.
    words = dict.fromkeys(GREEK, ("unknown", "")) | words
    own = {spelling: ("variable", name) for name in variables for spelling in spellings(name)}
    # Phones give a capital to the first word, and spreadsheets to every function. Gamma is always the function.
    cased = {
        form: meaning
        for spelling, meaning in (words | own).items()
        for form in (spelling.capitalize(), spelling.upper())
        if len(spelling) > 1 and spelling.isascii()
    }
    table = cased | {"Gamma": words["gamma"]} | words | own
    return sorted(((spelling, *meaning) for spelling, meaning in table.items()), key=lambda row: (-len(row[0]), row))


_SUMMARY_SYMBOLS = {"_sum": "Σ{}ᵢ", "_squares": "Σ{}ᵢ²", "_logs": "Σ log({}ᵢ)", "_min": "min({})", "_max": "max({})"}


def listed(names: tuple[str, ...]) -> str:
    """Variables as a question names them to a student, with Σyᵢ for y_sum."""
    return ", ".join(_SUMMARY_SYMBOLS.get(name[1:], "").format(name[0]) or symbol(name) for name in names)


def symbol(name: str) -> str:
    """A variable as it is printed: θ for theta, and μ_0 for mu_0."""
    return re.sub(r"^[a-z]+", lambda word: GREEK.get(word[0], word[0]), name)
