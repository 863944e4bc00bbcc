"""A notebook's cells, and whether the output saved with one can be trusted."""

from collections.abc import Sequence
from functools import cached_property

import msgspec
from msgspec import Struct

from bayesquiz.grader.submissions.notebooks.code import Code, read_code
from bayesquiz.grader.submissions.notebooks.conventions import SHOWN, check


class _Output(Struct):
    output_type: str = ""
    text: str | list[str] = ""


class Cell(Struct, dict=True):
    """A cell as the notebook file stores it, with its saved output."""

    cell_type: str
    source: str | list[str] = ""
    id: str | None = None
    execution_count: int | None = None
    outputs: Sequence[_Output] = ()

    @cached_property
    def text(self) -> str:
        return "".join(self.source).replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def code(self) -> Code:
        return read_code(self.text) if self.cell_type == "code" else Code()

    @cached_property
    def shown(self) -> list[tuple[str, str, str]]:
        """Each answer in its output: label, value and check."""
        return SHOWN.findall("".join("".join(output.text) for output in self.outputs))

    @cached_property
    def fault(self) -> str:
        """Why its output may not be what its source gives."""
        if any(output.output_type == "error" for output in self.outputs):
            return "stopped with an error"
        if {printed for _, _, printed in self.shown} - {check(self.text)}:
            return "was edited after it was last run"
        return self.code.flaw


class _Notebook(Struct):
    cells: list[Cell]


def cells_of(text: str) -> list[Cell] | None:
    """None if this is not a whole notebook."""
    try:
        return msgspec.json.decode(text, type=_Notebook).cells
    except (msgspec.DecodeError, RecursionError):
        return None


def doubt(cells: Sequence[Cell], at: int) -> str:
    """Why a computed answer in this cell may be out of date, going by the cells above that it takes names from."""
    cell = cells[at]
    if cell.fault:
        return f"its cell {cell.fault}"
    run = cell.execution_count
    # Each name that is needed, and when the earliest cell that needs it was run.
    needs = dict.fromkeys(cell.code.needs, run or 0)
    for above in (cells[before] for before in reversed(range(at)) if needs):
        if not (names := needs.keys() & above.code.sets):
            continue
        used = min(needs.pop(name) for name in names)
        fault, count = above.fault, above.execution_count
        if run and not fault and not 0 < (count or 0) <= used:
            fault = "was run again afterwards" if count else "was not run"
        if fault:
            return f"the cell that sets {min(names)} {fault}"
        needs = dict.fromkeys(above.code.needs, count or 0) | needs
    return ""
