"""TeX: checking it, and putting values into it.

latex2mathml accepts almost anything without a word, so everything that it would set wrongly is refused here.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from xml.etree.ElementTree import Element

from bayesquiz.exercises.document.markers import RESERVED as RESERVED, SLOT, TEX_SIGNS, VALUE_CLOSE, VALUE_OPEN
from bayesquiz.exercises.document.tex_commands import mend, portable
from bayesquiz.exercises.document.tree import ProseError
from bayesquiz.grader.algebra.tex_printing import is_sum, tex_of
from bayesquiz.grader.formulas.shown_values import (
    ABOUT,
    Algebra,
    Notation,
    Number,
    Shown,
    Symbol,
    as_text,
    written_once,
)

MAX_DEPTH = 60

PLACEHOLDER = re.compile(rf"{VALUE_OPEN}(\d+){VALUE_CLOSE}")
_SLOT = re.compile(rf"{SLOT}(\d+)(\w*){SLOT}")

_TEXT_COMMAND = r"\\(?:text(?:bf|it|rm|sf|tt)?|mbox)\s*\{((?:\\.|[^{}\\])*)\}"
_TEXT_OR_VALUE = re.compile(f"{_TEXT_COMMAND}|{PLACEHOLDER.pattern}")
_OPENS_A_TERM = re.compile(r"(?:^|[{(\[,=<>&^_:;]|\\(?:approx|leq?|geq?|neq?|sim|to|propto|q?quad|\\))\s*$")
_BARE_GROUP = re.compile(r"(?:^|[-+=(\[,]|\\cdot|\\times)\s*\{$")
_ESCAPED = "%$&#_{}"
_HIDDEN, _UNHIDDEN = str.maketrans(_ESCAPED, TEX_SIGNS), str.maketrans(TEX_SIGNS, _ESCAPED)
_IN_WORDS = str.maketrans({"\\": "∖", "~": "∼", "^": "ˆ"} | {sign: f"\\{sign}" for sign in _ESCAPED})
_ENVIRONMENTS = {"align*", "array", "bmatrix", "Bmatrix", "cases", "matrix", "pmatrix", "smallmatrix", "vmatrix"}
_SYNONYMS = [
    (re.compile(r"\\(begin|end)\{(?:align|aligned|split|gather\*?|gathered)\}"), r"\\\1{align*}"),
    (re.compile(r"\\(?:begin|end)\{equation\*?\}|\\(?:nonumber|notag)\b"), ""),
    (re.compile(r"\\(arg|argmax|argmin)(?![a-zA-Z])"), r"\\operatorname{\1}"),
    (re.compile(r"\\mathrm\{([a-zA-Z]+)\}"), r"\\text{\1}"),
    # The library drops a last row that ends in an empty cell.
    (re.compile(r"(?<!\\)&\s*(?=\\end)"), "& {} "),
    (re.compile(r"\\[dt]?binom\s*\{[^{}]*\}\s*\{[^{}]*\}(?=\s*[_^])"), r"{\g<0>}"),
    (re.compile(r"\\operatorname\*"), r"\\operatorname"),
    (re.compile(r"\\operatorname\{arg\\[,; ] ?(max|min)\}"), r"\\operatorname{arg\1}"),
    (re.compile(r"\\(?:sout|[bx]cancel)(?![a-zA-Z])"), r"\\cancel"),
]
_REFUSED = re.compile(
    r"\\(?:href|url|style|class|def|let|(?:re)?new(?:command|environment)|DeclareMath\w+|require|input|include\w*|verb|unicode|char)(?![a-zA-Z])"
)
_ARITY = {"mfrac": 2, "msup": 2, "msub": 2, "msubsup": 3, "mover": 2, "munder": 2, "munderover": 3, "mroot": 2}
_ALPHABETS = {"double-struck": "DOUBLE-STRUCK", "script": "SCRIPT", "bold": "BOLD", "bold-italic": "BOLD ITALIC"}


class MathsError(ProseError):
    """A fault in the maths of some prose. `tex` is the formula as the message quotes it, if it quotes one."""

    def __init__(self, cause: str, offset: int = 0, *, tex: str = "") -> None:
        super().__init__(cause, offset)
        self.tex = tex


class UnknownCommand(ProseError):
    """The cause of a `MathsError` that a macro might mend."""

    def __init__(self, command: str) -> None:
        super().__init__(f"unknown command {command}")
        self.command = command


@cache
def placeholder(index: int) -> str:
    return f"{VALUE_OPEN}{index}{VALUE_CLOSE}"


def needs_brackets(run: Shown, place: str) -> bool:
    """Whether a value would be misread without brackets: as the `base` of a power, or `after` another term."""
    first = run[0] if run else None
    if place and type(first) is Algebra:
        return place == "base" or is_sum(first.term)
    if not place or type(first) is not Number:
        return False
    return first.negative or (place == "base" and bool(first.bottom or first.percent))


def _each_value(tex: str, in_maths: Callable[[int, str], str], in_text: Callable[[int], str]) -> str:
    def replace(match: re.Match[str]) -> str:
        if match[2] is None:
            return PLACEHOLDER.sub(lambda inner: in_text(int(inner[1])), match[0])
        return in_maths(int(match[2]), _place(tex[: match.start()].rstrip(), tex[match.end() :].lstrip()))

    return _TEXT_OR_VALUE.sub(replace, tex)


def _place(before: str, after: str) -> str:
    if after.startswith("}") and _BARE_GROUP.search(before):
        before, after = before[:-1], after[1:].lstrip()
    if after.startswith(("^", "!")):
        return "base"
    return "" if _OPENS_A_TERM.search(before) else "after"


def fill(tex: str, values: Sequence[Shown]) -> str:
    """TeX with its values in, for the formats that hand TeX on."""
    filled, slots = _slotted(tex)
    for index, place, after in slots:
        run = values[index]
        filled += (escape(as_text(run)) if place == "text" else _value(run, place)) + after
    return filled


@lru_cache(maxsize=4096)
def _slotted(tex: str) -> tuple[str, list[tuple[int, str, str]]]:
    """The TeX before any value; then each value's index, place (in words, `text`) and the TeX after it."""
    first, *rest = _SLOT.split(_each_value(tex, _slot, lambda index: _slot(index, "text")))
    return first, list(zip(map(int, rest[::3]), rest[1::3], rest[2::3], strict=True))


def _slot(index: int, place: str) -> str:
    return f"{SLOT}{index}{place}{SLOT}"


def escape(text: str) -> str:
    """Words, for the inside of \\text{}. Look-alikes stand for the characters that TeX has no common escape for."""
    return text.translate(_IN_WORDS)


def signs_outside(tex: str, signs: re.Pattern[str]) -> str:
    """MathJax shows the backslash of \\% inside \\text{}, so such signs go between the words. `signs` has one group."""

    def words(match: re.Match[str]) -> str:
        command = match[0].partition("{")[0].strip().replace("mbox", "text")
        pieces = enumerate(signs.split(match[1]))
        run = [f"{{{piece}}}" if at % 2 else f"{command}{{{piece}}}" for at, piece in pieces if piece]
        return run[0] if len(run) == 1 else f"{{{''.join(run)}}}"

    return re.sub(_TEXT_COMMAND, words, tex)


def _number(number: Number) -> str:
    top, bottom, negative, percent = number
    return "-" * negative + (rf"\frac{{{top}}}{{{bottom}}}" if bottom else top) + r"\%" * percent


_TEX = Notation(
    _number,
    lambda sign: r" \approx " if sign == ABOUT else sign,
    lambda text: rf"\text{{{escape(text)}}}",
    lambda algebra: tex_of(algebra.term),
)


@written_once
def _value(run: Shown, place: str) -> str:
    tex = _TEX.write(run)
    if needs_brackets(run, place):
        tex = rf"\left({tex}\right)"
    # Braced, because \theta^12 is θ¹2; but a relation in braces would lose its spacing.
    return tex if run and type(run[0]) is Symbol else f"{{{tex}}}"


def first_command(text: str) -> str | None:
    """A TeX command in what should be plain words."""
    for match in re.finditer(r"\\[a-zA-Z]{2,}(\{)?", text):
        from latex2mathml.symbols_parser import convert_symbol

        if match[1] or convert_symbol(match[0]):
            return match[0].rstrip("{")
    return None


def parse(tex: str, display: bool = False) -> Element:
    """The formula as MathML.

    A value is a `slot` element with an `index` and a `place`; inside words it is still a placeholder.
    """
    from latex2mathml.converter import convert_to_element

    try:
        source = _each_value(portable(tex), lambda index, place: f"{{\\text{{{_slot(index, place)}}}}}", placeholder)
        for pattern, replacement in _SYNONYMS:
            source = pattern.sub(replacement, source)
        source = re.sub(_TEXT_COMMAND, _hide_escapes, source)
        _check_source(source)
        try:
            math = convert_to_element(source, display="block" if display else "inline")
        # The library's errors share no base class, and some faults surface as Python's own.
        except Exception as error:
            words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(error).__name__.removesuffix("Error")).lower()
            is_telling = type(error).__module__.startswith("latex2mathml") and "token" not in words
            raise ProseError(words if is_telling else "something is missing") from None
        _check_depth(math)
        for element in math.iter():
            _tidy(element)
        for element in list(math.iter()):
            mend(element)
    except ProseError as error:
        quoted = PLACEHOLDER.sub("…", tex)[:100]
        raise MathsError(f"cannot typeset ${quoted}$: {error}", tex=quoted) from error
    return math


def parse_algebra(algebra: Algebra) -> Element:
    return parse(tex_of(algebra.term))


def _check_depth(element: Element, depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise ProseError(f"it nests more than {MAX_DEPTH} deep")
    for child in element:
        _check_depth(child, depth + 1)


def _hide_escapes(match: re.Match[str]) -> str:
    """The library neither undoes escapes in words nor skips their braces, so they pass through it as stand-ins."""
    words = re.sub(rf"\\([{_ESCAPED}])", lambda escaped: escaped[1].translate(_HIDDEN), match[1])
    words = re.sub(r"\\[ ,;:]|~", " ", words)
    if fault := re.search(r"\\[a-zA-Z]*|\$", words):
        raise ProseError(f"{fault[0]} cannot be inside \\text{{}}; close the braces before it")
    return match[0][: match.start(1) - match.start()] + words.replace("&", "&".translate(_HIDDEN)) + "}"


def _check_source(source: str) -> None:
    if refused := _REFUSED.search(source):
        raise ProseError(f"{refused[0]} is not supported")
    bare = re.sub(r"\\[^a-zA-Z]", " ", source)
    if "%" in bare:
        raise ProseError("% starts a comment in TeX; write \\%")
    depths = [0, *accumulate(1 if brace == "{" else -1 for brace in re.findall("[{}]", bare))]
    if min(depths) < 0 or depths[-1]:
        raise ProseError("its braces do not match")
    opened, closed = (re.findall(rf"\\{end}\{{(.*?)\}}", source) for end in ("begin", "end"))
    if unknown := set(opened) - _ENVIRONMENTS:
        raise ProseError(f"the environment {min(unknown)!r} is not supported; try aligned, cases or pmatrix")
    if sorted(opened) != sorted(closed):
        raise ProseError("each \\begin needs its \\end")
    if not opened and ("&" in bare or "\\\\" in source):
        raise ProseError("& and \\\\ belong inside \\begin{aligned} ... \\end{aligned}")


def _sized_bracket(command: str) -> str:
    """After \\big and its like, the library leaves a bracket's command as it was written."""
    from latex2mathml.symbols_parser import convert_symbol

    code = convert_symbol(command)
    return chr(int(code, 16)) if code else command


def _tidy(element: Element) -> None:
    if len(element) != _ARITY.get(element.tag, len(element)):
        raise ProseError("a fraction, root or script lacks one of its parts")
    if not element.text:
        return
    if element.get("minsize") and element.text.startswith("\\"):
        element.text = _sized_bracket(element.text)
    if re.match(r"\\.", element.text):
        raise UnknownCommand(element.text)
    text = re.sub(r"&#x([0-9A-Fa-f]{1,5});", lambda entity: chr(int(entity[1], 16)), element.text)
    element.text = text.translate(_UNHIDDEN)
    if slot := _SLOT.fullmatch(text):
        element.tag, element.text, element.attrib = "slot", None, {"index": slot[1], "place": slot[2]}
    elif SLOT in text:
        raise ProseError("a value cannot be inside this command")
    elif (
        element.tag in ("mi", "mn") and len(text) == 1 and (alphabet := _ALPHABETS.get(element.get("mathvariant", "")))
    ):
        element.text = styled(text, alphabet)
        del element.attrib["mathvariant"]


def styled(letter: str, alphabet: str) -> str:
    """Browsers ignore `mathvariant`, and want Unicode's own mathematical letters."""
    name = re.sub("^(LATIN|GREEK) | LETTER", "", unicodedata.name(letter, ""))
    for spelling in (f"MATHEMATICAL {alphabet} {name}", f"{alphabet} {name}"):
        try:
            return unicodedata.lookup(spelling)
        except KeyError:
            continue
    return letter
