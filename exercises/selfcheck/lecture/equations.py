"""The formulas of lecture notes: their macros written out, their rows laid out and their numbers given."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from bayesquiz.exercises.document import tex
from bayesquiz.exercises.document.tree import Node, Nodes, ProseError
from bayesquiz.exercises.selfcheck.lecture import nodes as n
from bayesquiz.exercises.selfcheck.lecture.macros import BRACED, Macros, unbraced
from bayesquiz.exercises.selfcheck.lecture.problems import Problems
from bayesquiz.exercises.selfcheck.lecture.spelling import respelt
from bayesquiz.exercises.selfcheck.lecture.targets import Targets

_DISPLAYS = "equation|align|flalign|alignat|gather|multline|eqnarray|displaymath"
ENVIRONMENTS = rf"(?:{_DISPLAYS}|subequations|aligned|gathered|split|cases|array|[pbBvV]?matrix)\*?"
"""A pattern for the names of those that are maths even with no $$ around them."""

_DISPLAY = re.compile(
    rf"\\begin\{{(?P<whole>(?P<name>{_DISPLAYS})\*?)\}}(?:\{{\d+\}})?(?P<body>.*?)\\end\{{(?P=whole)\}}"
)
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}|\(\\#(eq:[^()]*)\)")
_TAG = re.compile(rf"\\tag(\*?)\s*({BRACED}|\d)")
_NO_NUMBER = re.compile(r"\\(?:nonumber|notag)(?![a-zA-Z])")
_REFERENCE = re.compile(r"\\(eq)?ref\s*\{([^{}]*)\}")
_STRUCTURE = re.compile(r"\\begin\b|\\end\b|\\\\\*?(?:\[[^\]]*(?:pt|em|ex|mm|cm|in)\])?|\\.|[{}&]")


def with_references(source: str, number_of: Callable[[str], str]) -> str:
    return _REFERENCE.sub(lambda found: ("({})" if found[1] else "{}").format(number_of(found[2].strip())), source)


class _LaidOut(NamedTuple):
    tex: str
    number: str = ""
    """It goes beside the whole formula."""

    has_row_numbers: bool = False


@dataclass
class Equations:
    """Makes one file's formulas, in the order in which they stand."""

    problems: Problems
    targets: Targets
    macros: Macros = field(default_factory=Macros)

    def formula(self, source: str, line: int, *, display: bool, label: str = "") -> Nodes:
        """Nothing, if it only defines macros or is at fault. `label` is one that was written outside it."""
        try:
            source = respelt(" ".join(self.macros.expanded(self.macros.read(source)).split())).strip()
            if alone := _REFERENCE.fullmatch(source):
                return (n.Reference(alone[2].strip(), "({number})" if alone[1] else "{number}", line),)
            if not source:
                return ()
            anchors: list[Node] = []
            number, by_row = "", False
            if display or _DISPLAY.match(source) or _LABEL.search(source):
                source, number, by_row = self._laid_out(source, label, line, anchors)
                display = True
            if self._check(source, display, line):
                return (*anchors, n.Formula(source, display, line, number, by_row))
        except ProseError as error:
            self.problems.add(line, str(error))
        return ()

    def _check(self, source: str, display: bool, line: int) -> bool:
        """Whether it can be typeset. An unknown command is one problem however often it is used, and hides no other."""
        try:
            tex.parse(with_references(source, lambda _: "1"), display)
        except tex.MathsError as error:
            command = error.__cause__.command if isinstance(error.__cause__, tex.UnknownCommand) else ""
            if not re.fullmatch(r"\\[a-zA-Z]+", command) or command in self.macros:
                raise
            self.problems.needs_renderer(
                line, str(error), "mend it or define it earlier in this file with \\newcommand"
            )
            self.macros.define(command, "{x}")
            self._check(self.macros.expanded(source), display, line)
            return False
        return True

    def _laid_out(self, source: str, label: str, line: int, anchors: list[Node]) -> _LaidOut:
        """Its labels' anchors are added to `anchors`."""
        found = _DISPLAY.fullmatch(source)
        name, body = (found["name"], found["body"]) if found else ("", source)
        is_numbered = found is not None and not found["whole"].endswith("*") and name != "displaymath"
        rows, is_by_row = _rows_to_number(body, name)
        if len(rows) > 1 and not label and is_by_row:
            numbered = [self._numbered(" & ".join(row), "", is_numbered, line, anchors) for row in rows]
            numbers = [number for _, number in numbered]
            return _LaidOut(_table([_rows(row)[0] for row, _ in numbered], numbers), has_row_numbers=any(numbers))
        is_table = len(rows) > 1 or len(rows[0]) > 1
        whole = _table(rows, []) if is_table else rows[0][0]
        return _LaidOut(*self._numbered(whole, label, is_numbered, line, anchors))

    def _numbered(self, row: str, label: str, is_numbered: bool, line: int, anchors: list[Node]) -> tuple[str, str]:
        """The row without its labels and tag, and its number as it is shown."""
        labels = [label] if label else []
        labels += ((latex or bookdown).strip() for latex, bookdown in _LABEL.findall(row))
        number = shown = ""
        if tag := _TAG.search(row):
            number = re.sub(r"\\text\s*\{([^{}]*)\}", r"\1", unbraced(tag[2])).replace("$", "")
            number = f"{{{number}}}" if "\\" in number else rf"\text{{{number}}}"
            shown = number if tag[1] else f"({number})"
        elif labels or (is_numbered and not _NO_NUMBER.search(row)):
            number = self.targets.next_number("Equation")
            shown = f"({number})"
        words = _as_words(number) if tag else number
        anchors += (n.Anchor(self.targets.add(each, line, words, f"Equation {words}")) for each in labels)
        return _TAG.sub("", _LABEL.sub("", _NO_NUMBER.sub("", row)), count=1), shown


def _as_words(source: str) -> str:
    """A tag, such as \\star, as the characters that it is set in."""
    return "".join(tex.parse(source).itertext())


def _rows_to_number(body: str, environment: str) -> tuple[list[list[str]], bool]:
    """A formula's rows, and whether each has a number of its own."""
    inner = re.fullmatch(r"\s*\\begin\{(aligned|split)\}(.*)\\end\{\1\}\s*", body)
    if len(_TAG.findall(body)) > (0 if inner else 1) or len(_LABEL.findall(body)) > 1:
        return _rows(inner[2] if inner else body, is_eqnarray=environment == "eqnarray"), True
    is_one = environment in ("", "equation", "multline", "displaymath")
    return _rows(body, is_eqnarray=environment == "eqnarray"), not is_one


def _rows(body: str, *, is_eqnarray: bool = False) -> list[list[str]]:
    """The cells of each row, leaving whole whatever is in braces or in an inner environment."""
    rows: list[list[str]] = [[]]
    depth = at = 0
    for mark in _STRUCTURE.finditer(body):
        depth += (mark[0] in ("{", "\\begin")) - (mark[0] in ("}", "\\end"))
        if not depth and mark[0].startswith(("&", "\\\\")):
            rows[-1].append(body[at : mark.start()])
            if mark[0] != "&":
                rows.append([])
            at = mark.end()
    rows[-1].append(body[at:])
    if len(rows) > 1 and not "".join(rows[-1]).strip():
        rows.pop()
    return [[row[0], " ".join(row[1:])] for row in rows] if is_eqnarray else rows


def _table(rows: list[list[str]], numbers: list[str]) -> str:
    """Rows with & are aligned there, and the rest are centred. Their numbers get a column of their own."""
    width = max(map(len, rows))
    if width == 1:
        start, end, rows = r"\begin{array}{ccr}", r"\end{array}", [[rf"\displaystyle {row[0]}"] for row in rows]
    else:
        start, end, width = r"\begin{aligned}", r"\end{aligned}", width + width % 2
    if any(numbers):
        # Aligned columns come in pairs.
        margin, filled = ["{}"] * min(width, 2), [[*row, *[""] * (width - len(row))] for row in rows]
        rows = [[*margin, *row, rf"\quad {each}"] for row, each in zip(filled, numbers, strict=True)]
    return start + r" \\ ".join(" & ".join(row) for row in rows) + end
