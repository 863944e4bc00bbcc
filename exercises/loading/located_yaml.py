"""YAML as an author wrote it: every scalar is text, and every value knows its line."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bayesquiz.exercises.loading.flow import has_open_bracket, rejoined
from bayesquiz.exercises.loading.load_errors import LoadErrors, Where as Where
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import read_text

if TYPE_CHECKING:
    from yaml import Event

MAX_BYTES = 500_000
MAX_DEPTH = 20
MAX_VALUES = 20_000
"""Counted with every alias written out."""

_CONTROL = re.compile("[\0-\t\v-\x1f\x85\u2028\u2029]")
_REMEDIES = (
    (r"^ *\t", "indent with spaces, not tabs"),
    (r"^```", "remove the lines of ```"),
    (r'".*\\', "TeX needs single quotes, not double"),
    (r"""(?:^|: |- )[{\[].*\w\([^)]*["'\[{]""", "inside { } or [ ], put single quotes around a formula like this one"),
    ("", "check the indentation; a value that holds ': ' or starts with [ { * or a quote needs single quotes"),
)
_UNSPACED = re.compile(r"([^\W\d][\w-]*):(?!//)([^\s'\"].*)")
"""In {alpha:3}, YAML sees one name and no value."""
_SENTENCES = {("ask",), ("hint",), ("feedback",), ("text",), ("solution",), ("instructions",)}


@dataclass(frozen=True)
class Source:
    """Where things are in a file, for messages."""

    file: str | Path
    lines: dict[Where, int] = field(default_factory=dict)
    under: Where = ()

    def error(self, where: Where, cause: str, offset: int = 0) -> InputError:
        where = found = (*self.under, *where)
        while found and found not in self.lines:
            found = found[:-1]
        name = ".".join(str(key + 1 if isinstance(key, int) else key) for key in where)
        line = self.lines[found] + offset if found in self.lines else None
        return InputError(f"{name}: {cause}" if name else cause, self.file, line)

    def within(self, *where: str | int) -> "Source":
        return Source(self.file, self.lines, (*self.under, *where))


def read_yaml(
    path: Path, is_formula: Callable[[Where], bool] = lambda _: False, errors: LoadErrors | None = None
) -> tuple[Any, Source]:
    return parse_yaml(read_text(path, MAX_BYTES), path, is_formula, errors=errors)


def parse_yaml(
    text: str,
    file: str | Path,
    is_formula: Callable[[Where], bool] = lambda _: False,
    first_line: int = 1,
    errors: LoadErrors | None = None,
) -> tuple[Any, Source]:
    """Mappings, lists and text. Where `is_formula`, a list in brackets is kept as the formula that it also is.

    Errors that leave the rest of the file readable go to `errors`, if that is given.
    """
    import yaml

    reader = _Reader(
        text.replace("\xa0", " ").splitlines(), Source(file), is_formula, first_line, errors or LoadErrors()
    )
    try:
        events = yaml.parse("\n".join(reader.text) + "\n", Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        starts = (event for event in events if isinstance(event, yaml.NodeEvent))
        documents = [data for start in starts if (data := reader.read(start, events, ()))]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        index = min(mark.line, len(reader.text) - 1) if mark else 0
        remedy = next(remedy for pattern, remedy in _REMEDIES if re.search(pattern, reader.text[index]))
        raise InputError(
            f"not valid YAML: {getattr(error, 'problem', error)}; {remedy}", file, index + first_line
        ) from None
    if len(documents) != 1:
        raise InputError("holds several documents; remove the --- between them" if documents else "is empty", file)
    if errors is None:
        reader.errors.raise_any()
    return documents[0], reader.source


@dataclass
class _Reader:
    text: list[str]
    source: Source
    is_formula: Callable[[Where], bool]
    first_line: int
    errors: LoadErrors
    anchors: dict[str, tuple[Any, int]] = field(default_factory=dict)
    count: int = 0

    def read(self, event: Any, events: "Iterator[Event]", where: Where) -> Any:
        kind = type(event).__name__
        # A block of text starts on the line after its bar.
        self.source.lines.setdefault(where, event.start_mark.line + self.first_line)
        if getattr(event, "style", "") in ("|", ">"):
            self.source.lines[where] = event.start_mark.line + self.first_line + 1
        before = self.count
        if kind == "AliasEvent":
            if event.anchor not in self.anchors:
                raise self.source.error(
                    where, f"*{event.anchor} names no anchor; put text that starts with * in single quotes"
                )
            value, size = self.anchors[event.anchor]
        elif kind == "ScalarEvent":
            value, size = str(event.value), 1 + len(event.value) // 100
            if cause := self._why_misread(event, where):
                self._refuse(where, cause)
        else:
            value, size = self._collection(event, events, where), 1
        self.count += size
        if self.count > MAX_VALUES:
            raise self.source.error(where, f"the file holds more than {MAX_VALUES:,} values, counting its aliases")
        if event.anchor and kind != "AliasEvent":
            self.anchors[event.anchor] = value, self.count - before
        return value

    def _refuse(self, where: Where, cause: str) -> None:
        self.errors.refuse(where, self.source.error(where, cause))

    def _why_misread(self, event: Any, where: Where) -> str:
        line, column = self._line(event.end_mark), event.end_mark.column
        if event.style == '"' and (_CONTROL.search(event.value) or re.search(r"\$[^$]*(?<!\\)\\n[a-z]", line[:column])):
            return "double quotes make \\b, \\f, \\n and \\t control characters; use single quotes"
        in_mid_sentence = where[-1:] in _SENTENCES and not event.value.endswith((".", "?", "!"))
        if not event.style and event.value and re.match(" #" if in_mid_sentence else r" #\d", line[column:]):
            cause = "# starts a comment, which would cut this text short; put the text in single quotes"
            return f"{cause}, or a second space before a comment"
        return ""

    def _line(self, mark: Any) -> str:
        return self.text[mark.line] if mark.line < len(self.text) else ""

    def _collection(self, start: Any, events: "Iterator[Event]", where: Where) -> Any:
        if len(where) > MAX_DEPTH:
            raise self.source.error(where[:3], f"it nests more than {MAX_DEPTH} deep")
        if type(start).__name__ == "MappingStartEvent":
            return self._mapping(start, events, where)
        items: list[Any] = []
        are_plain = True
        event: Any
        while not _is_end(event := next(events)):
            items.append(self.read(event, events, (*where, len(items))))
            are_plain &= _is_plain(event)
        if not start.flow_style:
            return items
        lines = self.text[start.start_mark.line : event.end_mark.line + 1]
        lines[-1] = lines[-1][: event.end_mark.column]
        written = " ".join(lines)[start.start_mark.column :]
        if re.search(r"\d[,;] +\d", written) and re.search(r"(?<![\d.])\d+,\d", written) and "(" not in written:
            self._refuse(where, "write decimals with a point, and a space after each comma of a list")
        if self.is_formula(where):
            return written
        return rejoined(items) if are_plain else items

    def _has_no_value(self, key: Any, value: Any) -> bool:
        has_colon = self._line(key.end_mark)[key.end_mark.column :].startswith(":")
        return getattr(value, "value", None) == "" and not has_colon

    def _part_unspaced(self, key: Any, value: Any) -> None:
        if self._has_no_value(key, value) and (unspaced := _UNSPACED.fullmatch(key.value)):
            key.value, value.value = unspaced.groups()

    def _mapping(self, start: Any, events: "Iterator[Event]", where: Where) -> dict[str, Any]:
        items: dict[str, Any] = {}
        cut: str | None = None
        """The key whose value YAML ended at a comma inside round brackets."""
        event: Any
        while not _is_end(event := next(events)):
            line = event.start_mark.line + self.first_line
            if not hasattr(event, "value"):
                cause = "a name is needed before the colon; values in prose are written << name >>"
                raise InputError(cause, self.source.file, line)
            written = next(events)
            if cut is None:
                self._part_unspaced(event, written)
            key, is_bare = event.value, start.flow_style and self._has_no_value(event, written)
            self.source.lines.setdefault((*where, key), line)
            value = self.read(written, events, (*where, key))
            if is_bare and cut is not None:
                items[cut] += f", {key}"
                cut = cut if has_open_bracket(items[cut]) else None
            elif is_bare and items and not re.fullmatch(r"[\w-]+", key):
                cause = "inside { }, a comma ends a value; put this one in single quotes"
                self._refuse((*where, next(reversed(items))), cause)
            elif key in items:
                self.errors.add(InputError(f"{key!r} is given twice; remove or rename one", self.source.file, line))
            else:
                items[key] = value
                cut = key if start.flow_style and _is_plain(written) and has_open_bracket(value) else None
        return items


def _is_end(event: Any) -> bool:
    return type(event).__name__.endswith("EndEvent")


def _is_plain(event: Any) -> bool:
    """A single value without quotes."""
    return hasattr(event, "value") and not event.style
