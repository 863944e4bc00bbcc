"""Adding a decision to a marker's own file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.decisions.model import COLUMNS
from bayesquiz.grader.decisions.reading import read_file
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.tables import read_table, write_csv


def add_decision(path: Path, cells: Sequence[str], worth: Mapping[str, Q]) -> None:
    """Put a row in the file, in place of any about the same entry. A row that would stop marking is not saved."""
    saved = [row.cells for row in read_table(path)[0].rows] if path.exists() else []
    header, *rows = saved or [list(COLUMNS)]
    if tuple(header) != COLUMNS:
        cause = "has other columns than a decision needs, which would be lost; give `marker` another name"
        raise InputError(cause, path, options=["marker"])
    others = [row for row in rows if list(row[:3]) != [cell.strip() for cell in cells[:3]]]
    trial = path.with_name(f".{path.name}")
    try:
        write_csv(trial, COLUMNS, [cells])
        read_file(trial, worth)
    except InputError as error:
        raise InputError(f"The decision was not saved: {error.cause}") from None
    finally:
        trial.unlink(missing_ok=True)
    write_csv(path, COLUMNS, [*others, cells])
