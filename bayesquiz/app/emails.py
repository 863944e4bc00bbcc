"""Whom a mail merge can reach. Addresses that the class list has gained since a set was made count too."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bayesquiz.app.current import course
from bayesquiz.app.held_set import HeldSet
from bayesquiz.app.watching import Stamp, stamp_of
from bayesquiz.grader.roster.joining import earlier_selves
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.tables import read_table
from bayesquiz.grader.tables.delimited import csv_bytes


class Emails(NamedTuple):
    """Some students of a set, and the addresses of those who have one, by id."""

    students: list[Student]
    addresses: dict[str, str]

    @classmethod
    def of(cls, held: HeldSet, ids: Collection[str]) -> "Emails":
        people = {each.id: each for each in held.record.everyone}
        listed = roster.students if (roster := course().readable_roster()) else ()
        known = earlier_selves(listed, people.values())
        addresses = {each.id: each.email for each in people.values()}
        addresses |= {known[each.id].id: each.email for each in listed if each.email and each.id in known}
        students = [people.get(each) or Student(each) for each in ids]
        return cls(students, {each: addresses[each] for each in ids if addresses.get(each)})

    @property
    def has_any(self) -> bool:
        return bool(self.addresses)

    @property
    def lacking(self) -> list[str]:
        return [each.name_or_id for each in self.students if each.id not in self.addresses]


def merge_table(held: HeldSet, path: Path) -> bytes:
    """The table with the students' present addresses, and without rows that would have none."""
    header, letters = _read(path, stamp_of(path))
    addresses = merge_recipients(held, path).addresses
    reached = (each | {"email": addresses[each["student"]]} for each in letters if each["student"] in addresses)
    return csv_bytes(header, ([each.get(name, "") for name in header] for each in reached))


def merge_recipients(held: HeldSet, path: Path) -> Emails:
    """Whom the table is about. Someone who is on no class list has the address that came with their work."""
    _, letters = _read(path, stamp_of(path))
    emails = Emails.of(held, [each["student"] for each in letters])
    in_table = {each["student"]: each["email"] for each in letters if each["email"]}
    return emails._replace(addresses=in_table | emails.addresses)


@lru_cache(maxsize=2)
def _read(path: Path, _: Stamp) -> tuple[Sequence[str], list[dict[str, str]]]:
    """It holds everyone's feedback, and would otherwise be most of the time that the page of results takes."""
    header, *rows = (row.cells for row in read_table(path)[0].rows)
    return header, [dict(zip(header, row, strict=False)) for row in rows]
