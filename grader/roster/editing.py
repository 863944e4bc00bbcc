"""Adding a student, or email addresses, to a class list. Its own columns stay, since gradebooks are built from them."""

from collections.abc import Callable
from pathlib import Path

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.roster.formats import columns_of, student_rows, system_of
from bayesquiz.grader.roster.reading import headed_lists, read_roster
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.roster.systems import SYSTEMS
from bayesquiz.grader.tables import Row, read_table
from bayesquiz.grader.tables.delimited import csv_bytes


class EditedList:
    """A class list's cells, to be changed and then saved as CSV."""

    def __init__(self, path: Path) -> None:
        self.students = read_roster(path).students
        lists = headed_lists([table for table in read_table(path) if table.rows])
        if lists[1:]:
            raise InputError("The class list is on several worksheets. Change it there, and drop it in again.")
        bare = [Row(at, [each.id]) for at, each in enumerate(self.students)]
        self._header, rows = (list(lists[0][1].cells), lists[0][2]) if lists else (["student"], bare)
        # In a list of names alone, the comma of “Newman, Nora” parts no cells.
        self._rows = [Row(row.line, [", ".join(filter(None, row.cells))]) if row.overflows else row for row in rows]
        layout = SYSTEMS[system_of(self._header)].class_list
        self._columns = columns_of(layout, self._header, self._rows)
        self._students_rows = student_rows(layout, self._header, self._rows, self._columns, path, [])

    def add(self, student: Student) -> None:
        self._rows.append(row := Row(0, []))
        cells = {"id": student.id, "login": student.login, "email": student.email, **self._name_cells(student.name)}
        for role, text in cells.items():
            self._put(row, role, text)

    def fill_emails(self, address_of: Callable[[Student], str]) -> None:
        for row, student in zip(self._students_rows, self.students, strict=True):
            self._put(row, "email", student.email or address_of(student))

    def as_csv(self) -> bytes:
        rows = ([*row.cells, *[""] * (len(self._header) - len(row.cells))] for row in self._rows)
        return csv_bytes(self._header, rows)

    def _name_cells(self, name: str) -> dict[str, str]:
        if not (self._columns.get("first") and self._columns.get("last")):
            return {"name": name}
        last, comma, first = name.partition(",")
        if not comma:
            first, _, last = name.rpartition(" ")
        return {"first": first.strip(), "last": last.strip()}

    def _put(self, row: Row, role: str, text: str) -> None:
        if not text:
            return
        if not self._columns.get(role):
            self._columns[role] = [len(self._header)]
            self._header.append("student id" if role == "id" else role)
        at = self._columns[role][0]
        row.cells.extend([""] * (at + 1 - len(row.cells)))
        row.cells[at] = text
