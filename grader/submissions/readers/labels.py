"""The ways in which a heading or a typed line names a blank, or the points for an exercise."""

import re
from collections.abc import Container, Sequence
from string import ascii_lowercase
from unicodedata import normalize

from bayesquiz.grader.submissions.model import points_label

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


def most_points(heading: str) -> str:
    """The 6 of `points 2 (of 6)`; empty if it names none."""
    numbers = re.findall(r"\d+(?:[.,]\d+)?", normalize("NFKC", heading[:100]))
    return numbers[-1] if len(numbers) > 1 else ""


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


def absent_notice(place: str, labels: Sequence[str], present: Container[str]) -> tuple[str, ...]:
    """A notice of the blanks that a table lacks, if there are any."""
    absent = [label for label in labels if label not in present]
    return (f"{place} has nothing for {', '.join(absent)}.",) if absent else ()
