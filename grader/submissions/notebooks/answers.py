"""Each blank's answer: a typed one from the source, a computed one from the saved output. Doubt goes to review."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.submissions.model import Entry
from bayesquiz.grader.submissions.notebooks.cells import Cell, doubt
from bayesquiz.grader.submissions.notebooks.code import Given
from bayesquiz.grader.submissions.notebooks.conventions import SHOW, SIGNATURE, UNANSWERED
from bayesquiz.grader.typed import Unreadable, readings

_LONGEST_QUOTE = 300
_LONG_FLOAT = re.compile(r"-?(?=[\d.]{14})\d{1,17}\.\d{1,22}(?:e[-+]\d{1,3})?")
_COLLECTION = re.compile(r"[\[({].*[ ,].*[\])}]")
_NAMED_NUMBERS = re.compile(r"[A-Z]\w*\((?:[a-z_]++ ?=|[-\d./, ])++\)")
_IN_TEXT = re.compile(r"""^[#`> \t]*+(answer_\d+[a-z]+)[ \t]*+=(?![ \t.r"`]*+$).*""", re.MULTILINE)
_IN_COMMENT = re.compile(
    r"""^(?:[ \t]*+#[# \t]*+(answer_\d+[a-z]+)[ \t]*+=(?![ \t.r"]*+$).*"""
    r"""|(answer_\d+[a-z]+)[ \t]*+=[ \t."]*+(?:#[ \t]*+\S.*|\n#[ \t]*+[-\d.][\d./%,:]*+$))""",
    re.MULTILINE,
)
_QUESTION = re.compile(r"^\*\*(\d+[a-z]+)(?:–\w+)?\*\* \(", re.MULTILINE)


class Answers:
    """The answers in one notebook's cells. It is false if no cell gives any."""

    def __init__(self, cells: Sequence[Cell], not_numbers: Collection[str] = ()) -> None:
        """`not_numbers` are the labels whose answer may be several values, or a formula."""
        self._cells, self._not_numbers = cells, not_numbers
        self._given: dict[str, dict[int, list[Given]]] = defaultdict(lambda: defaultdict(list))
        for at, cell in enumerate(cells):
            if SIGNATURE in cell.text or "answer_" in cell.text.lower():
                for given in cell.code.given:
                    self._given[given.name][at].append(given)

    def __bool__(self) -> bool:
        return any(name != SIGNATURE for name in self._given)

    @property
    def signatures(self) -> tuple[str, ...]:
        given = (each for own in self._given.get(SIGNATURE, {}).values() for each in own)
        return tuple(dict.fromkeys(each.text for each in given if each.text))

    def entry(self, label: str) -> Entry:
        """The answer to one blank, with a problem if a person should look at it."""
        places = self._given.get(f"answer_{label}", {})
        # An untouched copy of a cell says nothing against one that is filled in.
        entries = [entry for at, given in places.items() for entry in self._in_cell(label, at, given) if any(entry)]
        if not entries:
            return self._unanswered(label, list(places))
        if len(entries) == 1 or len({entry.problem or _meaning(entry.typed) for entry in entries}) == 1:
            return entries[0]
        typed = " | ".join(dict.fromkeys(entry.typed for entry in entries))
        return Entry(typed[:_LONGEST_QUOTE], problem="The notebook answers this more than once, and not alike.")

    def _in_cell(self, label: str, at: int, given: list[Given]) -> list[Entry]:
        if all(each.is_typed for each in given):
            return self._typed(label, at, given)
        code = given[-1].text
        if len(given) == 1 and self._lacks_quotes(label, code):
            return [Entry(code)]
        return [self._computed(label, at, code)]

    def _typed(self, label: str, at: int, given: list[Given]) -> list[Entry]:
        cell = self._cells[at]
        if label in self._not_numbers:
            return [Entry(each.text) for each in given]
        if len(given) == 1 and _needs_python(given[0].text) and cell.shown and not cell.fault:
            return [self._computed(label, at, given[0].text)]
        return [Entry(_tidied(each.text)) for each in given]

    def _lacks_quotes(self, label: str, code: str) -> bool:
        """Whether it was meant as text, as Beta(9, 5) or an option's letter may be."""
        if label in self._not_numbers and _NAMED_NUMBERS.fullmatch(code):
            return True
        return bool(re.fullmatch("[A-Za-z]", code)) and code not in self._variables

    def _computed(self, label: str, at: int, code: str) -> Entry:
        values = {value for shown, value, _ in self._cells[at].shown if shown == label}
        why = doubt(self._cells, at)
        if not why and (len(values) != 1 or UNANSWERED in values):
            why = f"its cell was not run, or has no saved output from {SHOW}"
        if why:
            saved = f" The saved output is {min(values)[:80]}." if values - {UNANSWERED} else ""
            return Entry(code[:_LONGEST_QUOTE], problem=f"This answer is computed, but {why}.{saved}")
        value = values.pop()
        if label in self._not_numbers:
            return Entry(value)
        if len(value) > 2 and _COLLECTION.fullmatch(value[:_LONGEST_QUOTE] + value[_LONGEST_QUOTE:][-1:]):
            return Entry(value[:_LONGEST_QUOTE], problem="This answer is several values, not one.")
        if _is_residue(value):
            return Entry(value, problem="This may be 0, but for a rounding error of Python's.")
        return Entry(_tidied(value))

    def _unanswered(self, label: str, places: list[int]) -> Entry:
        """Blank, unless something suggests that the student put an answer where it cannot be taken."""
        if line := self._set_aside.get(f"answer_{label}"):
            return Entry(line[:_LONGEST_QUOTE], problem="The answer is in a comment or a text cell. Should it count?")
        for at in places or self._traces(label):
            if (cell := self._cells[at]).code.has_more:
                problem = f"Its cell has been worked in, but gives answer_{label} no value."
                return Entry(cell.text[:_LONGEST_QUOTE], problem=problem)
            for near in self._cells[max(at - 1, 0) : at + 2]:
                if _is_added_text(near):
                    return Entry(near.text[:_LONGEST_QUOTE], problem="The answer may be in this added text cell.")
        return Entry("")

    @cached_property
    def _set_aside(self) -> dict[str, str]:
        return {
            match[match.lastindex or 0]: match[0].strip()
            for cell in self._cells
            for match in (_IN_COMMENT if cell.cell_type == "code" else _IN_TEXT).finditer(cell.text)
        }

    @cached_property
    def _variables(self) -> set[str]:
        return {name for cell in self._cells for name in cell.code.sets}

    def _traces(self, label: str) -> list[int]:
        """The code cells that once held this blank's line: known by their id, their source, or the question above."""
        mention = re.compile(rf"(?<![^\W_]){label}(?![^\W_])")
        return [
            at
            for at, cell in enumerate(self._cells)
            if cell.cell_type == "code" and mention.search(f"{cell.id} {cell.text}")
        ] + [at + 1 for at, cell in enumerate(self._cells[:-1]) if label in _QUESTION.findall(cell.text)]


def _is_added_text(cell: Cell) -> bool:
    """A text cell that was not handed out. An answer cell that has only been made a text cell says nothing."""
    text = cell.text.strip()
    return cell.cell_type != "code" and bool(text) and SHOW not in text and not _QUESTION.search(text)


def _meaning(typed: str) -> object:
    try:
        return tuple(reading.value for reading in readings(typed, odds=":" in typed))
    except Unreadable:
        return typed.casefold()


def _needs_python(typed: str) -> bool:
    """Arithmetic whose order a person could mean in two ways, such as 1/2/3/4, and which Python has settled."""
    return bool(re.search("[*/].*[*/]", typed[:_LONGEST_QUOTE])) and isinstance(_meaning(typed), str)


def _tidied(typed: str) -> str:
    """A float without its rounding error: 8.999999999999998 is 9, and 3.3333333333333335 is 10/3."""
    if not _LONG_FLOAT.fullmatch(typed) or len(typed.partition("e")[0].replace(".", "").lstrip("-0")) < 14:
        return typed
    value = float(typed)
    if (short := f"{value:.12g}") == f"{value:.9g}":
        return short if 0 < abs(value) < 1e300 else typed
    simple = Q(value).limit_denominator(10_000)
    return str(simple) if abs(simple - value) <= abs(value) * 1e-13 else typed


def _is_residue(value: str) -> bool:
    """What is left when nearly equal floats are subtracted is tiny, and a whole multiple of their last bit."""
    return bool(_LONG_FLOAT.fullmatch(value)) and 0 < abs(float(value)) < 1e-14 and (float(value) * 2**62).is_integer()
