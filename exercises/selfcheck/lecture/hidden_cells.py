"""Which parts of a notebook's cell are marked hidden. A cell has exact ends, so those parts can simply be left out."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from bayesquiz.exercises.selfcheck.lecture import hidden
from bayesquiz.exercises.selfcheck.lecture.attributes import Attributes
from bayesquiz.exercises.selfcheck.lecture.project import files_above
from bayesquiz.grader.files.disk import read_text

INPUT, OUTPUT = "input", "output"

_PROJECT_FILES = ("_quarto.yml", "_quarto.yaml", "_metadata.yml", "_config.yml")
_SETTING = re.compile(r"\b(echo|include|output): *false\b|(remove_code_\w+): *true\b", re.IGNORECASE)
_HIDING_FIELDS = (("collapsed", True), ("cellView", "form"), ("grade", True))
_OF_INPUT = re.compile(r"(?:hide|remove).?(?:input|code|source)|remove_code_source|source_hidden|echo|cellview")
_OF_OUTPUT = re.compile(r"(?:hide|remove).?(?:code_)?(?:output|std)\w*|outputs_hidden|collapsed|output|results")


def hidden_parts(metadata: Mapping[str, Any], options: Attributes) -> set[str]:
    """`options` are those of the cell's #| lines."""
    names = [name for name, value in options.options.items() if hidden.option_hides(name, value)]
    return _parts([*names, *filter(hidden.is_hiding_name, options.classes), *_marks(metadata)])


def hidden_by_settings(path: Path, metadata: Mapping[str, Any], first_cell: str) -> set[str]:
    """The parts of every cell of code that the notebook hides, or the Quarto project or Jupyter Book around it."""
    texts = [first_cell * first_cell.lstrip().startswith("---"), *map(read_text, files_above(path, *_PROJECT_FILES))]
    names = [one or other for text in texts for one, other in _SETTING.findall(text)]
    return _parts(names + ["hide_input"] * bool(metadata.get("hide_input")))


def _marks(metadata: Mapping[str, Any]) -> Iterator[str]:
    """The names of the tags and fields that hide something, however deep a tool has put them."""
    for name, value in metadata.items():
        if name == "tags":
            yield from filter(hidden.is_hiding_name, map(str, value if isinstance(value, list) else [value]))
        elif isinstance(value, dict):
            yield from _marks(value)
        elif value is not None and ((name, value) in _HIDING_FIELDS or hidden.option_hides(name.lower(), str(value))):
            yield name


def _parts(marks: list[str]) -> set[str]:
    """A mark that does not say which part it is about hides the whole cell."""
    parts: set[str] = set()
    for mark in map(str.lower, marks):
        parts |= {INPUT} if _OF_INPUT.fullmatch(mark) else {OUTPUT} if _OF_OUTPUT.fullmatch(mark) else {INPUT, OUTPUT}
    return parts
