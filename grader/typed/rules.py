"""The ordered rewrites that turn a respelled entry into bare arithmetic, or refuse it.

The pages' script runs this same table, so a pattern uses only what Python and JavaScript read alike, and a replacement
names groups as $1. No repeated part of a pattern can match the same text in two ways: that keeps matching quick.
"""

import re
from functools import cache
from typing import NamedTuple


class Rule(NamedTuple):
    pattern: str
    replacements: tuple[str, ...]  # two where the text has two meanings
    cause: str = ""  # a match refuses the entry
    odds: bool | None = None  # only in odds blanks, or only outside them


@cache
def for_python(replacement: str) -> str:
    """With its groups named as `re.sub` needs them."""
    return re.sub(r"\$(\d)", r"\\g<\1>", replacement)


def _rewrite(pattern: str, *replacements: str, odds: bool | None = None) -> Rule:
    return Rule(pattern, replacements, odds=odds)


def _refuse(pattern: str, cause: str, *, odds: bool | None = None) -> Rule:
    return Rule(pattern, (), cause, odds)


# The ends of one side of a chain such as 9/14 = 0.643, and of one run of digits.
_START, _END = r"(?<![^=])", r"(?![^=])"
_FIRST, _LAST = r"(?<![\d.,])", r"(?![\d.,])"
_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)"
_SIMPLE = r"-?[\d.,]+(?: ?/ ?\d+|e-?\d+| ?%)?"

_MARKUP = (
    _refuse(r"[\d.,]∅+[.,]?\d", "hidden"),
    _rewrite(r"∅|⌉⌈|⌋⌊", ""),
    _rewrite(r"⌈(\d+)⌉/⌊(\d+)⌋", "ƒ{$1}{$2}"),
    _rewrite(r"⌈([-+\d]+)⌉", "^{$1}"),
    _rewrite(r"⌊(\d+)⌋", "_{$1}"),
    _rewrite(r"\$|\\[()\[\]]", "¦"),
    _rewrite(r"\\[,;:]|\\ (?=[^ ])", " "),
    _rewrite(r"\\(%)|\{([,.])\}|\\!", "$1$2"),
    _rewrite(r"\\(?:text|textbf|mathrm|mathbf|mbox) ?\{([^{}]*)\}", "$1"),
    _rewrite(r" {3,}", "  "),
    _rewrite(r"ƒ *(\d)", "ƒ{$1}"),
    _rewrite(r"ƒ *(\{[^{}]*\}) *(\d)", "ƒ$1{$2}"),
    # Quotes, and what Python and R print.
    _rewrite(r"""(?<![^=( ¦])(["'`]|\*\*)([^"'`*]+)\1(?![^). ¦])""", "$2"),
    _rewrite(r"^[ ¦]*(?:'|\[1\] )", ""),
    _rewrite(r"\b(?:[a-z]+\.)?(?:fraction|rational)\( *(-?\d+) *, *(-?\d+) *\)", "{$1/$2}"),
    _rewrite(r"\b(?:[a-z]+\.)?(?:fraction|rational|decimal|float\d*|array)\(([^(),]+)\)", "{$1}"),
    _rewrite(r"\b(?:np|numpy)\.u?int\d+\((-?\d+)\)", "{$1}"),
)

# What is counted may follow a number, as in "279 cars". Not so a word that changes its size, or a unit of measure.
_NOT_THINGS = (
    r"(?:[a-z]*(?:ill(?!s)|(?<!dea|bir|mon|.pa)ths|ss$|us$|met[er]{2}s|grams|lit[er]{2}s|seconds|cents|bytes|watts)|mil|bil|hundred|thousand"
    r"|dozen|tens|lakh|lacs|crore|grand|pairs|scores|point|percent|pct|odds|square|cube|root|fact|log|pis|halv|third"
    r"|secs|min|hour|hrs|day|month|week|wks|year|yrs|decade|centur|inch|yard|pound|lbs|ounce|ton|kilo|kgs|kms|cms|mms|degree|rad"
    r"|bits|nats|decibel|sds|sigma|perhaps|upwards|onwards|downwards)"
)

_REMARKS = (
    _rewrite(r"[ ¦]+$|^[ ¦]+", ""),
    _rewrite(r"(?<=[\d%)}a-z¦])(?: ?[.,;]| ?\?+)$", ""),
    # A simulation's standard error.
    _rewrite(r"(?<=[\d%])(?: ?\(|[,;] ?)(?:mc ?)?s\.?e\.? ?(?:[=:~] ?)?[\d.,]+(?: ?%)?\)?$", ""),
    _rewrite(r"(?:,? \(?|\()(?:rounded )?(?:to )?(?<=[( ])\d\d? ?(?:[sd]\.? ?[fp]|sig\.? ?figs?)\.?\)?$", ""),
    _rewrite(r" (?:\(?(?:~\.?|rounded)\)?|chance|heads|tails|tosses)$", ""),
    _rewrite(rf"(?<=\d) (?!{_NOT_THINGS})(?:[a-z]{{3,}}s|people|children|men|women|dice)$", "", odds=False),
    _rewrite(r" in favou?r$", "", odds=True),
    _rewrite(r"~\.(?= )|[-=]>|:=|~", "="),
    _rewrite(r"[ ¦]*=[= ¦]*", "="),
    _rewrite(r"^=|[ ¦]+$", ""),
)

_MARKS = "√⇑⇓ℯ"
_MODULE = r"(?:math|np|numpy|sympy|sp|mpmath)\."
_CALLED = rf"(?:\\|(?<![a-z@_.\\])(?:{_MODULE})?)"

# A name is a function only where it has an argument: "exp = 0.4" is a label.
_FUNCTIONS = (
    _rewrite(r"(?:the )?\bsquare root of ", "√ "),
    _rewrite(rf"{_CALLED}sqrt(?= *(?:[\d(\[{{ƒ]|\.\d|\\?pi))", "√"),
    _rewrite(rf"{_CALLED}cbrt(?= *\()", "√[3]"),
    _rewrite(rf"{_CALLED}exp(?= *[(\[{{])", "⇑"),
    _rewrite(rf"{_CALLED}(?:ln|log_(?:e|\{{e\}}))(?= *(?:[\d(\[{{ƒ]|\.\d))", "⇓"),
    # Python's log is natural, unless a comma gives it a base.
    _rewrite(rf"(?<![a-z@_.]){_MODULE}log(?=\([^,]*$)", "⇓"),
    _rewrite(rf"{_CALLED}e(?= ?(?:\^|\*\*))", "ℯ"),
)

_OPERATORS = (
    _rewrite(r"\*\*", "^"),
    _rewrite(r"¦? ?(?:%|per cent\b)", "%"),
    _refuse(r"(?<![\d.,])0x\d", "symbols"),
    _rewrite(r"(?<=[\d)}%]) *x *(?=[\d(ƒ√⇑⇓ℯ]|\.\d|\\?pi\b)|(?<=%) of ", "*"),
    _rewrite(r"(?<![a-z])pi +x +", "pi*"),
    _rewrite(r" divided by ", "÷"),
    _rewrite(r"(?<=\d) ?\\ ?(?=\d)", "/"),
    _refuse(r"\d–\d", "ratio"),
    _rewrite(r"–", "-"),
    _rewrite(rf"{_START}(?:a )?/2{_END}", "1/2"),
    _rewrite(rf"{_START}a /(?=\d{_END})", "1/"),
    _rewrite(r"(?<=\d  )-/", "/"),
)


def _bracketed(depth: int) -> str:
    inner = f"|{_bracketed(depth - 1)}" if depth > 1 else ""
    return rf"[(\[{{](?:[^()\[\]{{}}]{inner})*[)\]}}]"


# A label is set aside unread, so it must not be able to hide a second answer (a=9, b=5) or a "less than".
_GROUP = _bracketed(3)
_NAME = rf"[a-z@\\{_MARKS}](?:[a-z@\\{_MARKS}_'|^¯ ]|\.(?=[a-z])|(?<=[a-z@{_MARKS}_^\d])\d|{_GROUP})*"
_GROUPS = rf"(?:ƒ?{_GROUP} *)+"
_TERM = rf"(?:{_NAME}|{_GROUPS}|[\d.]+ *)"
# sqrt(2n) is a name, but sqrt(2pi) and sqrt(2e-3) are numbers.
_HAS_NAME = rf"(?=[^=a-z@]*(?<![\d.])(?<!\d )[a-z@]|[^={_MARKS}]*[{_MARKS}][^=]*[a-df-hj-oq-z@])"
_HEDGE = r"\b(?:not|isn't|than|at (?:most|least)|against|under|over|below|above|up to)\b"

_LABELS = (
    _refuse(rf"^[^=(\[]*{_HEDGE}[^=(\[\d]*[=:]", "symbols"),
    _refuse(rf"{_HEDGE} *=", "symbols"),
    _rewrite(r"^(?:q?\d{1,2}[a-z]{1,2}[:)]|\(?[a-z]\)) +", ""),
    _rewrite(rf"^(?=[^:]*[a-z@])(?:{_NAME}(?:(?<!\d):|(?<=\d):(?= )) *)+=?", "name="),
    _rewrite(
        rf"^{_HAS_NAME}(?:1 *[-/] *)?(?:{_NAME}|{_GROUPS})(?:[-+*/·] *(?:{_NAME}|{_GROUPS}))*="
        rf"(?:{_HAS_NAME}{_TERM}(?:[-+*/·] *{_TERM})*=)*",
        "",
    ),
)

# These come after the labels, since π = 0.4 and E = 0.4 name an answer.
_CONSTANTS = (
    _rewrite(rf"{_CALLED}pi(?:\(\))?(?![a-z\d])", "π"),
    # e-2 may be a difference, a power that has lost its raised type, or 0.01.
    _rewrite(rf"(?<!\d)(?<![\d.] ){_CALLED}e(?![a-z]| ?[-+]? ?\d)", "ℯ"),
    _refuse(r"(?<![a-z])log(?![a-z])", "log"),
    # A calculator's 1.2e-3 is often copied as 1.2e^-3.
    _rewrite(rf"{_START}(-?[\d.,]+) ?ℯ\^(?:([-+]?\d+)|[({{]([-+]?\d+)[)}}]){_END}", "$1*ℯ^{$2$3}", "$1e$2$3"),
)

_RESTATEMENTS = (
    _refuse(rf"{_START}[(\[{{] *-?\d+,\d+ *[)\]}}]{_END}", "several"),
    _refuse(rf"{_START}({_SIMPLE}) +\(\1\)$", "several"),
    _rewrite(rf"\(({_SIMPLE})\) +\(\1\)$", "($1)($1)"),
    # These may as well be products; the second meaning stands only if the two parts agree.
    _rewrite(rf"(?<=\)) +\(({_SIMPLE})\)$", "($1)", "=$1"),
    _rewrite(rf"([\d%)] ?[-+] ?[\d.,]+) +\(({_SIMPLE})\)$", "$1($2)", "$1=$2"),
    _rewrite(rf"{_START}([\d.,]+%?)\((\d+/\d+|[\d.,]+%)\)$", "$1*($2)", "$1=$2"),
    _rewrite(rf"{_START}([\d.,]+%|ƒ\{{\d+\}}\{{\d+\}})\(([\d.,]+%?)\)$", "$1*($2)", "$1=$2"),
    # Any other bracket after a space says the answer again: 9/14 (0.643).
    _rewrite(rf"(?<=[\d%}}.πℯ]) +\(({_SIMPLE})\)$| *\(=({_SIMPLE})\)$", "=$1$2"),
)

_MIXED_NUMBERS = (
    _refuse(r"\d ?/ ?-?\d+(?:,| +)\d[\d.,]* ?[/%]", "several"),
    _refuse(rf"{_FIRST}\d{{1,3}} [1-9]\d\d ?/ ?\d{{1,3}}(?! ?\d)", "mixed"),
    # The arithmetic reads a whole number before a fraction as a mixed number.
    _rewrite(rf"{_FIRST}(?<!\d )(\d+) +([1-9]\d*) */ *(\d+){_LAST}(?! ?\d| *[/^(])", "$1ƒ{$2}{$3}"),
    # After a power or a slash, or with arithmetic inside, it may as well be a product.
    _refuse(r"[/^][- ]*\d+ *ƒ|\d *ƒ(?!\{\d+\} ?\{\d+\})", "mixed"),
)

_SEPARATORS = (
    # A raised dot is a times sign, or a British decimal point.
    _rewrite(rf"{_FIRST}0·(?=\d+{_LAST})", "0."),
    _rewrite(rf"{_START}(-?\d+)·(\d+(?: ?%|e[-+]?\d+)?){_END}", "$1*$2", "$1.$2"),
    _refuse(rf"{_FIRST}\d+·\d+ *\*|\* *\d+·\d+{_LAST}", "order"),
    _rewrite(r"·", "*"),
    # Well-formed groups of digits are put in ⌈ ⌉, and then lose their separators.
    _rewrite(rf"{_FIRST}(?<!\d[ '_])([1-9]\d{{0,2}}([ '_])\d{{3}}(?:\2\d{{3}})*)(?![ '_]?\d)", "⌈$1⌉"),
    _rewrite(rf"{_FIRST}([1-9]\d{{0,2}}(?:(?:,\d{{3}}){{2,}}|,\d{{3}}(?=\.\d)))(?![\d,])", "⌈$1⌉"),
    _rewrite(rf"{_FIRST}([1-9]\d?(?:,\d\d)+,\d{{3}})(?![\d,])", "⌈$1⌉"),
    _rewrite(rf"{_FIRST}([1-9]\d{{0,2}}(?:(?:\.\d{{3}}){{2,}}|\.\d{{3}}(?=,\d)))(?![\d.])", "⌈$1⌉"),
    _rewrite(r"(?<=[.,])(\d{3}(?:(?: \d{3})+(?: \d\d?)?| \d\d))(?![\d.,]| ?[/%])", "⌈$1⌉"),
    _rewrite(r"[ '_,.](?=[\d '_,.]*⌉)|[⌈⌉]", ""),
    _rewrite(rf"{_FIRST}([1-9]\d{{0,2}}),(\d{{3}})(?![\d,]|\.\d|\.\.|\(\d+\))", "$1$2", "$1.$2"),
    _rewrite(r"(?<![^\d=]),(?=\d|\(\d|\\)", "."),
)

_REPEATS = (
    _rewrite(r"\\(?:overline|bar|dot) ?(?:\{(\d+)\}|(\d))", "⌈$1$2⌉"),
    # A bar that stands beside the digits, not over them, is clear only if there is one digit.
    _rewrite(r"(\d)¯|(?<=\.)(?:(\d)‾|‾(\d))", "⌈$1$2$3⌉"),
    _rewrite(r"⌉(\d*)⌈", "$1"),
    _rewrite(r"(\.\d*)⌈(\d+)⌉(?!\d)", "$1↻$2"),
    _rewrite(r"\.(?:\((\d+)\)|(\d)\2* ?(?:recurring|repeating))(?!\d)", ".↻$1$2"),
    _rewrite(r"(?<!\d)\.↻", "0.↻"),
    _rewrite(rf"{_START}(-?\d*\.\d+)\((\d+)\)(%?){_END}", "$1↻$2$3", "$1*$2$3"),
    # Dots mean a repeat only when the digits show one; otherwise the decimal was cut off.
    _rewrite(r"(\.\d{0,20}?)(?:([1-9])\2{2,}|(?!00)(\d{2,20}?)\3+) ?\.{3}(?![\d.])", "$1↻$2$3"),
    _rewrite(r"(\.\d+) ?\.{2,4}(?![\d.])", "$1"),
)

_BARE = rf"{_NUMBER}(?:e[-+]?\d+)?(?![\d.e])|[πℯ]|ƒ\{{\d+\}}\{{\d+\}}"

# Without brackets, √2/2 is half of √2 to everyone. People disagree on √1/45, √2π, ln 3/2, 0.05^1/5 and e^-2(3).
_REACH = (
    _refuse(rf"√(?:\[\d+\])? *(?:1 */|(?:{_BARE}) *[(%ƒ↻πℯ⇑⇓])|(?:√ |⇓) *(?:{_BARE}) *[*/÷^(%ƒ↻πℯ√⇑⇓]", "reach"),
    _refuse(rf"\^[- ]*1 */ *\d+(?![\d.])|\^[- ]*{_NUMBER}[π√⇓]|ℯ *\^[- ]*{_NUMBER}\(", "reach"),
    _rewrite(rf"(√(?:\[\d+\])|[√⇓]) *({_BARE})", "$1{$2}"),
    _rewrite(rf"√\[(\d+)\] *({_GROUP})", "($2^{1/$1})"),
    _refuse(r"√\[\d+\] *[(\[{]", "nesting"),
)

_IN_WORDS = rf"{_START}({_NUMBER}) *(?:chances? )?(?:in|out of) *({_NUMBER}){_END}"

_FORMS = (
    _rewrite(r"(?<=[\d.]) ?e ?(?=[-+]?\d)", "e"),
    _rewrite(rf"{_START}([-+]?{_NUMBER}) *\* *10 *\^ *(?:([-+]?\d+)|[({{]([-+]?\d+)[)}}])(%?){_END}", "$1e$2$3$4"),
    _rewrite(rf"{_START}%({_NUMBER}){_END}", "$1%"),
    _rewrite(rf"{_START}(-?\d+ */ *\d+)%{_END}", "($1)%"),
    _rewrite(rf"{_START}(\d+) of (\d+){_END}", "$1 in $2"),
    _refuse(_IN_WORDS, "odds", odds=True),
    _rewrite(_IN_WORDS, "$1/$2"),
    _rewrite(rf"{_START}(\{{?{_NUMBER}) *\\?over *({_NUMBER}\}}?){_END}", "$1/$2"),
    _rewrite(r"(?<=[\d)}%πℯ])(?: *to *|-to-)(?=[\d.(ƒ√⇑⇓πℯ])", ":"),
    _refuse(r"(?<![\d.])\d\d?:0\d|^\d{4}([-/])\d\d?\1\d\d?$|^[0-3]?\d([-/])[0-3]?\d\2(?:19|20)?\d\d$", "date"),
    _refuse(rf"{_START}\d+-\d+{_END}", "odds", odds=True),
    # Spacing or ÷ shows that the fraction after it is one number.
    _rewrite(rf"(?:÷ *| / )({_NUMBER}/{_NUMBER})(?![\d.e↻]| *[/^])", "/($1)"),
    _rewrite(r"÷", "/"),
    _refuse(r"/[\d. ]+/[\d. ]+/|\d */ *\d+%| / [\d.]+\*|/ *[\d.]+ *\* *10 *\^", "order"),
    _refuse(r"[\d%](?: *[,;¦][ ¦]*-?| +(?:or|and) +-?| +)\.?\d", "several"),
    _refuse(r"[^-+*/^%()\[\]{}=:.,\d eƒ↻√⇑⇓πℯ]|(?<![\d.])e", "symbols"),
    _refuse(r":", "ratio", odds=False),
    # Plus-or-minus, and a power of ten that has lost its raised type (1.2×10-3).
    _refuse(r"\+ *[-+]|-\+|\d *\* *10-\d", "form"),
)

RULES = (
    *(*_MARKUP, *_REMARKS, *_FUNCTIONS, *_OPERATORS, *_LABELS, *_CONSTANTS),
    *(*_RESTATEMENTS, *_MIXED_NUMBERS, *_SEPARATORS, *_REPEATS, *_REACH, *_FORMS),
)
