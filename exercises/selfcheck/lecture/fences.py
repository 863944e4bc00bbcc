"""Finding the blocks and comments in Markdown, before a parser sees it.

markdown-it's own fences do not fit: Quarto nests ::: blocks of one length, and knitr lets the code in a list item be
indented less than its fence.
"""

import re
from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

CODE_SPAN = r"(?P<ticks>`++)(?:[^\n]|\n(?![ \t]*\n)){1,2000}?(?<!`)(?P=ticks)(?!`)"
DETAILS, COMMENT, INDENTED = "<details", "<!--", "    "

_PREFIX = r"^(?P<prefix>[ \t>]*+(?:(?:[-*+]|\d+[.)])[ \t]+)?)"
_OPENING = re.compile(
    rf"{_PREFIX}(?P<marker>`{{3,}}+(?=[^`\n]*$)|~{{3,}}+|:{{3,}}+)(?P<info>.*)"
    r"|^(?P<indent>[ \t]*)(?P<details><details\b[^<>]*>)|(?P<end></details>)|(?P<comment><!--)"
    r"|(?<=\n\n)(?P<code>(?: {4}|\t)[ \t]*+[^\s<`~:].*(?:\n+(?: {4}|\t).*)*+)"
    rf"|{CODE_SPAN}|\\[^\n]",
    re.MULTILINE,
)
_TAKES_INDENTED_TEXT = re.compile(r"\s|[-*+:~]\s|\(?\w{1,3}[.)]\s|\[\^|<|!!!|\$\$|\\")
_NOT_CODE = re.compile(r"[$\\]|```|~~~|:::|<[!a-z]|!\[|\A\s*(?:[-*+]|\d+[.)]) ")


class Block(NamedTuple):
    """A fenced block, a <details> element, indented code or a comment."""

    marker: str
    info: str
    body: str
    line: int
    start: int
    end: int
    prefix: str = ""
    """What stands before it on its first line: indentation, and the signs of quotations and of a list item."""
    is_closed: bool = True

    @property
    def is_fenced(self) -> bool:
        """With backticks or tildes."""
        return self.marker[0] in "`~"

    @property
    def is_division(self) -> bool:
        """With colons."""
        return self.marker[0] == ":"


def blocks_in(text: str, line: int) -> Iterator[Block]:
    """The outermost blocks of a text that starts on this line."""
    at = counted = 0
    while found := _OPENING.search(text, at):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if block := _block(found, line):
            at = block.end
            yield block
        else:
            at = _after(found)


def _after(found: re.Match[str]) -> int:
    """Where the search goes on. Indented lines that are not code may themselves hold a block."""
    return found.start() + 1 if found["code"] else found.end()


def _block(found: re.Match[str], line: int) -> Block | None:
    text, start = found.string, found.start()
    if found["code"]:
        before = text[text.rfind("\n\n", 0, start - 2) + 1 : start].lstrip("\n")
        if _NOT_CODE.search(found[0]) or any(map(_TAKES_INDENTED_TEXT.match, before.splitlines())):
            return None
        return Block(INDENTED, "", dedent(found[0]) + "\n", line, start, found.end())
    if not (found["marker"] or found["details"] or found["comment"]):
        return None
    closing = _closing(found)
    inner_end, end = closing or (len(text), len(text))
    body = text[found.end() : inner_end]
    if found["comment"]:
        return Block(COMMENT, "", body, line, start, end, is_closed=bool(closing))
    if found["details"]:
        return Block(DETAILS, found["details"], body, line, start, end, found["indent"], bool(closing))
    prefix = found["prefix"]
    body = _without_margin(body[1:], prefix)
    return Block(found["marker"], found["info"].strip(), body, line, start, end, prefix, bool(closing))


def _without_margin(body: str, prefix: str) -> str:
    """Each line loses at most as many quotations' signs, and then as much indentation, as the fence has."""
    signs, indentation = prefix.count(">"), len(prefix.rpartition(">")[2])
    return re.sub(rf"^(?:[ \t]*>){{0,{signs}}}[ \t]{{0,{indentation}}}", "", body, flags=re.MULTILINE)


def _closing(opening: re.Match[str]) -> tuple[int, int] | None:
    """Where the mark that closes this block starts and ends."""
    text, marker = opening.string, opening["marker"] or ""
    if opening["details"] or marker.startswith(":"):
        return _closing_of_nested(opening)
    ending = rf"^[ \t>]*{marker}{marker[:1]}*[ \t]*$" if marker else "-->"
    found = re.compile(ending, re.MULTILINE).search(text, opening.end())
    return found.span() if found else None


def _closing_of_nested(opening: re.Match[str]) -> tuple[int, int] | None:
    if opening["marker"] and not opening["info"].strip():
        return opening.end(), opening.end()
    text, at, depth = opening.string, opening.end(), 1
    while found := _OPENING.search(text, at):
        at = _after(found)
        is_fence = (found["marker"] or "").startswith(("`", "~"))
        if is_fence or found["comment"]:
            closing = _closing(found)
            at = closing[1] if closing else len(text)
        elif opening["details"]:
            depth += bool(found["details"]) - bool(found["end"])
        elif found["marker"]:
            depth += 1 if found["info"].strip() else -1
        if not depth:
            return found.span()
    return None
