"""Tables in a template's prose. Markdown never complains of one: it drops cells, or prints the bars as text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bayesquiz.exercises.document.markers import VALUE_OPEN
from bayesquiz.exercises.document.parsing import masked
from bayesquiz.exercises.document.tree import ProseError

_MARGIN = re.compile(r"[\s>]*(?:(?:[-*+]|\d+[.)]) +(?=\|))?")
_STARTS_A_BLOCK = re.compile(r"(?:#+|[-*+]|\d+[.)]) |[-*_ ]{3,}$")


class _Line(NamedTuple):
    text: str
    bare: str
    """Without its margin, and with its maths masked."""

    @property
    def cells(self) -> list[str]:
        return [cell.strip() for cell in self.bare.removeprefix("|").removesuffix("|").split("|")]

    @property
    def is_rule(self) -> bool:
        return "|" in self.bare and all(re.fullmatch(":?-+:?", cell) for cell in self.cells)

    @property
    def is_between_bars(self) -> bool:
        return len(self.bare) > 1 and self.bare[0] == self.bare[-1] == "|"

    def could_be_under(self, header: "_Line") -> bool:
        return self.is_between_bars or ("|" in self.bare and len(self.cells) == len(header.cells))


def _lines(text: str) -> Iterator[_Line]:
    start = 0
    for line in masked(text).split("\n"):
        yield _Line(text[start : start + len(line)], _MARGIN.sub("", line, count=1).rstrip())
        start += len(line) + 1


@lru_cache(maxsize=1024)
def with_rows_joined(text: str) -> str:
    """Without the blank lines that a loop, a condition or a comment leaves between a table's rows."""
    lines = list(_lines(text))
    filled = [at for at, line in enumerate(lines) if line.bare]
    headers = {at for at, after in pairwise(filled) if lines[after].is_rule and "|" in lines[at].bare}
    dropped: set[int] = set()
    header: _Line | None = None
    for before, at in zip([-1, *filled], filled, strict=False):
        line = lines[at]
        if at in headers:
            header = line
        elif header and line.could_be_under(header):
            dropped.update(range(before + 1, at))
        elif at > before + 1:
            header = None
    return "\n".join(line.text for at, line in enumerate(lines) if at not in dropped)


@lru_cache(maxsize=1024)
def check_tables(text: str) -> None:
    """Raises `ProseError` at the first line of a table that would not be set as it is written."""
    lines = list(_lines(text))
    width = offset = 0
    for line, after in zip(lines, [*lines[1:], _Line("", "")], strict=True):
        if not line.bare or (_STARTS_A_BLOCK.match(line.bare) and not line.is_rule):
            width = 0
        elif not width and after.is_rule:
            width = len(after.cells)
            if len(line.cells) != width:
                cause = f"this table has {len(line.cells)} headings, but its line of dashes has {width} cells"
                raise ProseError(f"{cause}; make them the same", offset)
        elif cause := _row_fault(line, width) if width else _stray_fault(line):
            raise ProseError(cause, offset)
        offset += 1 + line.text.count("\n")


def _row_fault(row: _Line, width: int) -> str:
    cells = row.cells
    if "|" not in row.bare and width > 1:
        return "this line would become a row of the table above; put a blank line before it, or each row on one line"
    # A short row with no values in it was typed so, and Markdown pads it.
    if any(cells[width:]) or (len(cells) < width and VALUE_OPEN in row.text):
        remedy = 'put each row on its own line, and spread a list over cells with join(" | ")'
        return f"this row has {len(cells)} cells, but its table has {width} columns; {remedy}"
    return ""


def _stray_fault(line: _Line) -> str:
    if line.is_rule or re.search(r"\|\s*:?-{3,}:?\s*\|", line.bare) or (line.is_between_bars and line.bare[1] == " "):
        return "this row is in no table; a table is a line of headings, a line like |---|---|, and a line for each row"
    return ""
