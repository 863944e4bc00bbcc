"""Which parts of a notebook's cell are marked hidden. A cell has exact ends, so those parts can simply be left out."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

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


def hidden_parts(metadata: Mapping[str, object], options: Attributes) -> set[str]:
    """`options` are those of the cell's #| lines."""
    names = [name for name, value in options.options.items() if hidden.option_hides(name, value)]
    return _parts([*names, *filter(hidden.is_hiding_name, options.classes), *_marks(metadata)])


def hidden_by_settings(path: Path, metadata: Mapping[str, object], first_cell: str) -> set[str]:
    """The parts of every cell of code that the notebook hides, or the Quarto project or Jupyter Book around it."""
    front_matter = first_cell if first_cell.lstrip().startswith("---") else ""
    texts = [front_matter, *map(read_text, files_above(path, *_PROJECT_FILES))]
    names = [quarto or jupyter_book for text in texts for quarto, jupyter_book in _SETTING.findall(text)]
    if metadata.get("hide_input"):
        names.append("hide_input")
    return _parts(names)


def _marks(metadata: Mapping[str, object]) -> Iterator[str]:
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
        if _OF_INPUT.fullmatch(mark):
            parts.add(INPUT)
        elif _OF_OUTPUT.fullmatch(mark):
            parts.add(OUTPUT)
        else:
            parts |= {INPUT, OUTPUT}
    return parts
