"""A Jupyter notebook as notes: its Markdown cells, its code and what that last showed."""

import re
from base64 import b64encode
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.selfcheck.lecture import hidden, nodes as n
from bayesquiz.exercises.selfcheck.lecture.arranging import captioned
from bayesquiz.exercises.selfcheck.lecture.attributes import Attributes
from bayesquiz.exercises.selfcheck.lecture.front_matter import FRONT_MATTER, Heading, read_front_matter
from bayesquiz.exercises.selfcheck.lecture.hidden_cells import INPUT, OUTPUT, hidden_by_settings, hidden_parts
from bayesquiz.exercises.selfcheck.lecture.reader import Reader
from bayesquiz.exercises.selfcheck.lecture.saved_blocks import is_saved_block, read_saved_block
from bayesquiz.exercises.selfcheck.lecture.typing_habits import as_meant
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import read_text

_PICTURES = ("image/png", "image/jpeg", "image/svg+xml", "image/gif", "image/webp")
_COLOURS = re.compile(r"\x1b\[[\d;]*[a-zA-Z]|^.*\r(?!\n)|[\0-\x08\r]", re.MULTILINE)
_OPTION_LINES = re.compile(r"^(?:#|//) ?\|.*\n?", re.MULTILINE)
_OBJECT = re.compile(r"\[?<[^\n]*>\]?|")


class _Output(msgspec.Struct):
    output_type: str
    name: str = ""
    text: str = ""
    data: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""


class _Cell(msgspec.Struct):
    cell_type: str
    source: str = ""
    metadata: dict[str, Any] = {}
    attachments: dict[str, dict[str, str]] = {}
    outputs: list[_Output] = []
    execution_count: int | None = None

    @property
    def is_code(self) -> bool:
        return self.cell_type == "code"


class _Notebook(msgspec.Struct):
    cells: list[_Cell]
    metadata: dict[str, Any] = {}


def read_notebook(path: Path, reader: Reader) -> tuple[Heading, t.Nodes]:
    notebook, heading, line = _load(path), Heading(), 1
    everywhere = hidden_by_settings(path, notebook.metadata, notebook.cells[0].source if notebook.cells else "")
    body: list[t.Node] = []
    left_out = 0
    for cell in notebook.cells:
        reader.problems.cell_starts.append(line)
        source = cell.source if cell.is_code else as_meant(cell.source, path)
        if line == 1 and not cell.is_code and FRONT_MATTER.match(source):
            heading, source = read_front_matter(source, line, reader)
        options = Attributes()
        if cell.is_code:
            options.take_options("".join(_OPTION_LINES.findall(source)))
        parts = hidden_parts(cell.metadata, options) | (everywhere if cell.is_code else set())
        left_out += INPUT in parts or bool(OUTPUT in parts and cell.outputs)
        if cell.is_code:
            body += _code_cell(cell, line, options, parts, reader)
        elif INPUT in parts:
            reader.equations.macros.read(source)
        else:
            body += _text_cell(cell, source, line, reader)
        line += source.count("\n") + 1
    if left_out:
        reader.problems.remark(None, f"what is marked hidden is left out, in {counted(left_out, 'cell')}.")
    if unrun := sum(map(_was_never_run, notebook.cells)):
        remark = f"{counted(unrun, 'cell')} of code had not been run, so the page shows no results for that code."
        reader.problems.remark(None, remark)
    return heading, tuple(body)


def _load(path: Path) -> _Notebook:
    import nbformat

    text = read_text(path)
    try:
        # Without `nbformat.reads`, which would only log the small departures from the schema that editors make.
        return msgspec.convert(nbformat.convert(nbformat.reader.reads(text), 4), _Notebook)
    except (ValueError, AttributeError, TypeError, KeyError, RecursionError, nbformat.ValidationError):
        raise InputError("is not a notebook that Jupyter could open; save it again from Jupyter", path) from None


def _was_never_run(cell: _Cell) -> bool:
    return cell.is_code and bool(cell.source.strip()) and not cell.outputs and not cell.execution_count


def _text_cell(cell: _Cell, source: str, line: int, reader: Reader) -> t.Nodes:
    if cell.cell_type == "markdown":
        pictures = {name: _picture(data) for name, data in cell.attachments.items()}
        reader.attachments = {
            f"attachment:{spelt}": address for name, address in pictures.items() for spelt in (name, quote(name))
        }
        return reader.markdown(source, line)
    if mark := hidden.mark_in_code(source):
        reader.problems.hidden(line, mark[0])
    elif source.strip():
        reader.problems.needs_renderer(line, "this is a raw cell, for one tool only", "make it a Markdown cell")
    return ()


def _code_cell(cell: _Cell, line: int, options: Attributes, parts: set[str], reader: Reader) -> t.Nodes:
    code = cell.source
    if parts != {INPUT, OUTPUT} and (mark := hidden.mark_in_code(code)):
        remedy = "give the cell the tag remove-cell"
        reader.problems.hidden(line + code.count("\n", 0, mark.start()), mark[0], remedy)
        return ()
    code = _OPTION_LINES.sub("", code).strip("\n")
    listing = (n.Listing(code),) if code.strip() and INPUT not in parts else ()
    if OUTPUT in parts:
        return listing
    words = options.options.get("fig-cap") or options.options.get("tbl-cap", "")
    description = options.options.get("fig-alt") or words or "A picture drawn by the notebook's code"
    shown = tuple(node for output in cell.outputs for node in _output(output, description, line, reader))
    noun = {"fig-": "Figure", "tbl-": "Table"}.get(options.id[:4], "")
    caption = reader.markdown(words, line, inline=True)
    return (*listing, *captioned(reader.targets, noun, options.id if noun else "", line, shown, caption))


def _output(output: _Output, description: str, line: int, reader: Reader) -> t.Nodes:
    data = output.data
    if is_saved_block(data):
        return read_saved_block(data, line, reader)
    if picture := _picture(data):
        return (t.Paragraph((n.Image(picture, description, line),)),)
    if prose := data.get("text/markdown") or data.get("text/latex"):
        # A result has no lines of its own to point at.
        with reader.problems.all_on(line):
            return reader.markdown(as_meant(str(prose), reader.problems.path), line)
    text = f"{output.ename}: {output.evalue}" if output.ename else output.text or str(data.get("text/plain", ""))
    richer = set(data) - {"text/plain"}
    is_table = "<table" in str(data.get("text/html", ""))
    if richer and (_OBJECT.fullmatch(text.strip()) or not is_table):
        cause = "this cell's result is HTML or a widget, which only a notebook can show"
        reader.problems.needs_renderer(line, cause, "give the cell the tag remove-output")
        return ()
    # Warnings name the author's own folders, and a plot's <Axes> says nothing.
    if output.name == "stderr" or _OBJECT.fullmatch(text.strip()):
        return ()
    return (n.Listing(_COLOURS.sub("", text), is_output=True),)


def _picture(data: dict[str, Any]) -> str:
    """Its `data:` address, or nothing."""
    for kind in _PICTURES:
        if content := str(data.get(kind, "")):
            encoded = b64encode(content.encode()).decode() if "<" in content else "".join(content.split())
            return f"data:{kind};base64,{encoded}"
    return ""
