"""What every table of answers shares: headings that name blanks, and columns that say who and when."""

import re
from collections.abc import Container, Iterator, Sequence
from datetime import datetime
from itertools import takewhile
from string import ascii_lowercase
from typing import Any
from unicodedata import normalize

from bayesquiz.grader.submissions.candidate import File, Parcel
from bayesquiz.grader.submissions.model import Expected, points_label
from bayesquiz.grader.tables import Row, Table
from bayesquiz.grader.tables.headers import bare_words, filled_cells, full_names, role, roles
from bayesquiz.grader.tables.times import read_times

OVERFLOW = "has more cells than the header, so answers may be under the wrong blanks; is there an unquoted comma?"

_WORD = r"(?:(?:q|question|ex|exercise|problem|part|blank|answer|ans)[.\s_]*)?"
_LABEL = re.compile(
    rf"(?:\d+\. +(?={_WORD}\d))?[(\[]?{_WORD}(\d{{1,3}})"
    # After a space the letter must stand alone or be punctuated, or "1. A coin is tossed" would be 1a.
    r"(?:[.\-_]?([a-z]{1,2})(?![^\W_])|[.\s]*[(\[]([a-z]{1,2})[)\]]|[.,\s]*(?:part )?([a-z]{1,2})(?=$|[.:)]))",
    re.IGNORECASE,
)
_AFTER_A_LABEL = re.compile(r"[ .)\]]*[:=]|[)\]]?\.(?:\s|$)|[)\]]|\s+[-–—]\s|(?<=[)\]])|\s+(?=[-−]?\.?\d)|$")
_GRID_ROW = re.compile(r"\[([^\[\]]+)\]$")
_AFTERTHOUGHT = re.compile(r"\s\((\w{2,5})\)\W*$")
_FORM_MARKING = re.compile(r"\[(?:score|feedback|punktzahl|puntuación|comentarios|commentaires?)\]$", re.IGNORECASE)
_ABOUT_AN_ANSWER = re.compile(r"[\W_]*(?:score|point|mark|feedback|comment|note|working)s?\W*", re.IGNORECASE)
_POINTS = re.compile(
    rf"(?:points? *(?:for )?{_WORD}(\d{{1,3}})|{_WORD}(\d{{1,3}}) points)"
    # The most that can be given may follow.
    r"(?:\W*(?:\([^a-z]|\((?:out|of|max)|\[\d|/).*| (?:out of|of|max)\b.*|\W*)",
    re.IGNORECASE,
)
_NOT_LABELS = ("st", "nd", "rd", "th", "am", "pm")
_EMAIL = re.compile(r"[^@\s\"]+@[^@\s\"]+\.\w+")
_IDENTIFYING = ("id", "bare id", "email", "login", "name", "first", "last", "sheet", "time")
_SAMPLE_ROWS = 20


def label_of(heading: str, labels: Container[str]) -> str:
    """The label that a heading such as `Q1a`, `1(a)` or `1a. What is...` gives, even one that the set lacks."""
    heading = heading[:60] + heading[60:][-60:]
    if _FORM_MARKING.search(heading):
        return ""
    grid, aside = _GRID_ROW.search(heading), _AFTERTHOUGHT.search(heading)
    match = (grid and _LABEL.match(grid[1])) or _LABEL.match(heading) or (aside and _LABEL.fullmatch(aside[1]))
    if not match or _ABOUT_AN_ANSWER.fullmatch(match.string, match.end()):
        return ""
    letters = (match[2] or match[3] or match[4]).lower()
    label = f"{int(match[1])}{letters}"
    return label if label in labels or letters not in _NOT_LABELS else ""


def points_of(heading: str) -> str:
    """The key for a marker's points, from a heading such as `points 2 (of 6)` or `Exercise 2 points`."""
    match = _POINTS.fullmatch(" ".join(normalize("NFKC", heading[:100]).split()))
    return points_label(int(match[1] or match[2])) if match else ""


def exercise_points(label: str) -> str:
    """The key for the points of the exercise that has this blank."""
    return points_label(int(label.rstrip(ascii_lowercase)))


def bare_label(cell: str, labels: Container[str]) -> str:
    """The label, if the cell holds nothing else."""
    match = _LABEL.match(cell[:60])
    return label_of(cell, labels) if match and not cell[match.end() :].strip(" .:)]=") else ""


def leading_label(line: str, labels: Container[str]) -> tuple[str, str]:
    """The label and the rest of a line such as `1a: 9`, `1(a) 9` or `1a - 9`; no label if it starts with none."""
    match = _LABEL.match(line[:60])
    if match and (after := _AFTER_A_LABEL.match(line, match.end())):
        label = label_of(match[0], labels)
        # Without a colon, only the set's own labels count: `2x 3` may be working.
        if label in labels or (label and after[0].endswith((":", "="))):
            return label, line[after.end() :].strip()
    return "", line


def identifying(header: Sequence[str]) -> int:
    """How many kinds of column about the sender a row would head."""
    return sum(role in _IDENTIFYING for role in roles(header))


def absent_notice(place: str, labels: Sequence[str], present: Container[str]) -> tuple[str, ...]:
    absent = [label for label in labels if label not in present]
    return (f"{place} has nothing for {', '.join(absent)}.",) if absent else ()


def senders(table: Table, header: Row, rows: Sequence[Row], answer_columns: Container[int]) -> Iterator[dict[str, Any]]:
    """For each row, the fields of a parcel that say who sent it and when."""
    columns = _sender_columns(header.cells, rows[:_SAMPLE_ROWS], answer_columns)
    # A student's own table may say whose it is above the header: `Student ID, 0042`.
    above = [row.cells for row in takewhile(lambda row: row is not header, table.rows) if any(row.cells[1:2])]
    own = {role(cells[0]): cells[1] for cells in above if not role(cells[1])}
    own_ids = (
        () if identifying(header.cells) else tuple(own[key] for key in ("id", "bare id", "email", "name") if key in own)
    )
    ids = columns.get("id", []) + columns.get("bare id", [])
    accounts = columns.get("email", []) + columns.get("login", [])
    stamps = [next(iter(filled_cells(row.cells, columns.get("time", ())[:1])), "") for row in rows]
    for row, stamp, times in zip(rows, stamps, read_times(stamps), strict=True):
        cells = row.cells
        yield {
            "ids": (*filled_cells(cells, ids), *own_ids),
            "accounts": tuple(
                text for text in filled_cells(cells, accounts) if text.lower() not in ("anonymous", "anonym")
            ),
            "names": tuple(full_names(cells, columns)),
            "sheet": next(iter(filled_cells(cells, columns.get("sheet", ()))), "" if ids else own.get("sheet", "")),
            "times": times if ":" in stamp or not times else _whole_day(times),
            "unread_time": "" if times or stamp == "-" else stamp,
        }


def _whole_day(ends: Sequence[datetime]) -> tuple[datetime, ...]:
    """A date with no time could be any moment of that day."""
    return ends[0].replace(hour=0, minute=0, second=0, microsecond=0), ends[-1]


def above_header(file: File, table: Table, header: Row, expected: Expected) -> list[Parcel]:
    """Sorting a table with its header leaves students' rows where a title would be."""
    note = "is above the header, so it was not read; move the header to the top"
    return [
        file.row_parcel(table, [row], kind="fault", note=note, sheet=sheet)
        for row in takewhile(lambda row: row is not header, table.rows)
        if any(row.cells[1:]) and (sheet := next((cell for cell in row.cells if cell in expected.sheets), ""))
        if not role(row.cells[0])
    ]


def _sender_columns(header: Sequence[str], sample: Sequence[Row], answers: Container[int]) -> dict[str, list[int]]:
    """By heading; forms translate theirs, so times and emails are also known by what the column holds."""
    columns = roles(header)

    def held(column: int) -> list[str]:
        usable = column < len(header) and column not in answers
        return [row.cells[column] for row in sample if usable and row.cells[column]]

    def holds_times(column: int) -> bool:
        return bool(texts := held(column)) and all(read_times(texts))

    if bare_words(header[0]) == "id" and holds_times(1) and holds_times(2):
        # Microsoft Forms: a serial number that is nobody's id, then the times of starting and finishing.
        columns["bare id"].remove(0)
        columns["time"] = [2]
    elif any(bare_words(heading).startswith("sis ") for heading in header) or "completion time" in map(
        bare_words, header
    ):
        columns.pop("bare id", None)
    if "time" not in columns:
        columns["time"] = [column for column in (*columns.get("bare time", ()), 0) if holds_times(column)]
    if "email" not in columns and "login" not in columns:
        # Further right, an unknown column of emails could be a partner's or a tutor's.
        columns["email"] = [at for at in range(4) if (texts := held(at)) and all(map(_EMAIL.fullmatch, texts))][:1]
        if columns.keys() & {"id", "bare id"} and not columns["time"]:
            columns["email"] = []
    return columns
