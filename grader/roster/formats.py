"""The formats of class list: how each is recognised, and what its columns and rows mean.

To add one, subclass `Plain`, list it in `FORMATS`, and add its name to `students.System`.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from bayesquiz.grader.notices import Notice
from bayesquiz.grader.roster.students import System
from bayesquiz.grader.tables import Row
from bayesquiz.grader.tables.headers import bare_words, filled_cells, full_names, roles

IDENTIFYING = ("id", "bare id", "login", "email", "name", "first", "last", "participant")

Columns = dict[str, list[int]]
"""The columns in each role of `headers.roles`. `participant` has ids that students never see, and `identity` all that
a gradebook must repeat."""


class Plain:
    """Any table with a column of ids, logins, emails or names."""

    system: System = "plain"

    def fits(self, header: Sequence[str]) -> bool:
        """Whether a table with this header is in this format."""
        return True

    def columns(self, header: Sequence[str], rows: Sequence[Row]) -> Columns:
        columns = roles(header)
        columns["identity"] = sorted(column for role in IDENTIFYING for column in columns.get(role, ()))
        ids = columns["id"] = columns.get("id", []) + columns.get("bare id", [])
        named = [column for column in ids if bare_words(header[column]) == "student"]
        # Beside another id, a column headed `student` may hold names.
        if named and len(ids) > 1 and "name" not in columns and any(" " in row.cells[named[0]] for row in rows):
            columns |= {"id": [column for column in ids if column not in named], "name": named}
        return columns

    def student_rows(self, rows: list[Row], columns: Columns, path: Path, notices: list[Notice]) -> list[Row]:
        """The rows that are real students."""
        return rows

    def assignments(self, header: Sequence[str]) -> tuple[str, ...]:
        """The headings under which the course system would take marks back."""
        return ()


class Moodle(Plain):
    """Moodle's list of participants, or an assignment's grading worksheet."""

    system = "moodle"

    def fits(self, header: Sequence[str]) -> bool:
        headings = set(map(bare_words, header))
        return {"identifier", "full name"} <= headings or {"first name", "email address", "groups"} <= headings


class Canvas(Plain):
    """Canvas's gradebook export."""

    system = "canvas"
    _IDENTITY = re.compile("student|lastname|firstname|id|sis user id|sis login id|section|integration id|root account")
    _ASSIGNMENT = re.compile(r".* \(\d+\)", re.DOTALL)
    _TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
    _TEST_NAMES = ("Student, Test", "Test Student")
    _NOT_NAMES = ("", "points possible")

    def fits(self, header: Sequence[str]) -> bool:
        headings, names = set(map(bare_words, header)), {"student", "lastname"}
        in_order = bare_words(header[0]) in names and "ID" in header[1:3]
        return {"id", "section"} <= headings and bool(headings & names) and (in_order or "sis login id" in headings)

    def columns(self, header: Sequence[str], rows: Sequence[Row]) -> Columns:
        columns, headings = roles(header), list(map(bare_words, header))
        return columns | {
            "identity": [at for at, heading in enumerate(headings) if self._IDENTITY.fullmatch(heading)],
            "id": [at for at in columns.get("id", ()) if headings[at] != "student"],
            "name": [at for at in columns.get("id", ()) if headings[at] == "student"],
            # Students never see Canvas's own `ID`.
            "participant": columns["bare id"] + [at for at, text in enumerate(headings) if text == "integration id"],
        }

    def student_rows(self, rows: list[Row], columns: Columns, path: Path, notices: list[Notice]) -> list[Row]:
        kept = []
        for row in rows:
            name = next(iter(full_names(row.cells, columns)), "")
            logins = filled_cells(row.cells, columns.get("login", ()))
            if any(map(self._TEST_LOGIN.fullmatch, logins)) or (not logins and name in self._TEST_NAMES):
                notices.append(Notice("roster", f"{path.name}:{row.line}: Canvas's test student is left out."))
            elif logins or filled_cells(row.cells, columns["bare id"]) or bare_words(name) not in self._NOT_NAMES:
                kept.append(row)
        return kept

    def assignments(self, header: Sequence[str]) -> tuple[str, ...]:
        return tuple(filter(self._ASSIGNMENT.fullmatch, header))


FORMATS = (Canvas(), Moodle(), Plain())
"""The first that fits a header is used."""
