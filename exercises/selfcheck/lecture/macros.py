"""TeX's macros: reading their definitions, and writing them out where they are used."""

import re
from typing import NamedTuple

from bayesquiz.exercises.document.tree import ProseError

MAX_EXPANSIONS = 1000
MAX_LENGTH = 20_000


def _braced(depth: int) -> str:
    inner = f"|{_braced(depth - 1)}" if depth else ""
    return rf"\{{(?:[^{{}}\\]++|\\[\s\S]{inner})*+\}}"


BRACED = _braced(8)
"""A pattern for a group in braces, with any groups inside it."""

_COMMAND = r"\\(?:[a-zA-Z]+|[^a-zA-Z])"
_DEFINITION = re.compile(
    rf"\\(?P<how>(?:new|renew|provide)command|DeclareMathOperator)\*?\s*\{{?\s*(?P<name>{_COMMAND})\s*\}}?\s*"
    rf"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]]*)\]\s*)?)?(?P<body>{BRACED}|{_COMMAND})"
    rf"|\\g?def\s*(?P<def_name>{_COMMAND})\s*(?P<parameters>(?:#\d)*)\s*(?P<def_body>{BRACED})"
    rf"|\\let\s*(?P<alias>{_COMMAND})\s*=?\s*(?P<original>{_COMMAND})"
    rf"|\\DeclarePairedDelimiter\s*\{{?(?P<paired>{_COMMAND})\}}?\s*(?P<left>{BRACED})\s*(?P<right>{BRACED})"
)
DEFINITION = re.sub(r"\(\?P<\w+>", "(?:", _DEFINITION.pattern)
"""A pattern for one definition."""
_USE = re.compile(_COMMAND)
_ARGUMENT = re.compile(rf"\s*({BRACED}|{_COMMAND}|[^\s{{}}])")
_OPTIONAL = re.compile(r"\s*\[([^\]]*)\]")
_COMMENT = re.compile(r"(?<![\\\d])(?<!\d )%.*\n")
_AROUND_DEFINITIONS = re.compile(r"[\s$]+|\\[][()]|%.*")
# Stands for the backslash of a command that is TeX's own, although a macro has since taken its name.
_BUILT_IN = "\0"


class _Macro(NamedTuple):
    body: str
    arguments: int = 0
    default: str | None = None


class Macros:
    """Those that a file has defined so far."""

    def __init__(self) -> None:
        self._defined: dict[str, _Macro] = {}

    def __contains__(self, command: str) -> bool:
        return command in self._defined

    def define(self, command: str, body: str) -> None:
        self._defined[command] = _Macro(body, max(map(int, re.findall(r"#(\d)", body)), default=0))

    def read(self, tex: str) -> str:
        """Takes in the definitions, and gives the rest without its comments. A % after a number is not a comment."""
        return _DEFINITION.sub(self._take, _COMMENT.sub("\n", tex))

    def _take(self, found: re.Match[str]) -> str:
        if found["alias"]:
            built_in = _Macro(found["original"].replace("\\", _BUILT_IN))
            self._defined[found["alias"]] = self._defined.get(found["original"], built_in)
        elif found["paired"]:
            self.define(found["paired"], rf"\left{unbraced(found['left'])} #1 \right{unbraced(found['right'])}")
        elif found["def_name"]:
            self._defined[found["def_name"]] = _Macro(unbraced(found["def_body"]), found["parameters"].count("#"))
        elif found["how"] == "DeclareMathOperator":
            self.define(found["name"], rf"\operatorname{{{unbraced(found['body'])}}}")
        elif found["how"] != "providecommand" or found["name"] not in self:
            self._defined[found["name"]] = _Macro(unbraced(found["body"]), int(found["count"] or 0), found["default"])
        return ""

    def expanded(self, tex: str) -> str:
        at = expansions = 0
        while use := _USE.search(tex, at):
            at = use.end()
            if use[0] in self._defined:
                expansions += 1
                if expansions > MAX_EXPANSIONS or len(tex) > MAX_LENGTH:
                    raise ProseError(f"the macro {use[0]} never stops growing; do not define it in terms of itself")
                body, end = self._applied(use)
                tex, at = _spliced(tex[: use.start()], body, tex[end:]), use.start()
        return tex.replace(_BUILT_IN, "\\")

    def _applied(self, use: re.Match[str]) -> tuple[str, int]:
        """The macro's body with its arguments in, and where those end."""
        macro, tex, at = self._defined[use[0]], use.string, use.end()
        arguments = []
        if macro.default is not None:
            optional = _OPTIONAL.match(tex, at)
            arguments, at = ([optional[1]], optional.end()) if optional else ([macro.default], at)
        elif macro.arguments and tex.startswith("*{", at):
            at += 1
        while len(arguments) < macro.arguments:
            if not (argument := _ARGUMENT.match(tex, at)):
                raise ProseError(f"the macro {use[0]} lacks an argument; it takes {macro.arguments}, each in braces")
            arguments, at = [*arguments, unbraced(argument[1])], argument.end()
        pieces = re.split(rf"(?<!\\)#([1-{len(arguments)}])", macro.body) if arguments else [macro.body]
        pieces[1::2] = [arguments[int(number) - 1] for number in pieces[1::2]]
        return _spliced(*pieces), at


def _spliced(*pieces: str) -> str:
    """A command at the end of one piece must not run into the letters of the next."""
    tex = ""
    for piece in pieces:
        runs_on = piece[:1].isalpha() and re.search(r"[\\\0][a-zA-Z]+$", tex[-40:])
        tex += f" {piece}" if runs_on else piece
    return tex


def unbraced(group: str) -> str:
    return group[1:-1] if group.startswith("{") else group


def only_defines(text: str) -> bool:
    """Whether it holds macros and nothing else. Quarto's and Jupyter's authors hide such blocks."""
    rest, count = _DEFINITION.subn("", text)
    return bool(count) and not _AROUND_DEFINITIONS.sub("", rest)
