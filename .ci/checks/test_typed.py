"""The typed-number reader against entries collected from other graders' tests and bug reports."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from bayesquiz.grader.typed import Unreadable, read_number, readings

CASES = Path(__file__).parents[3] / "shared" / "cases" / "typed.jsonl"
ROWS = [json.loads(line) for line in CASES.read_bytes().splitlines()]


def rows(wanted):
    return pytest.mark.parametrize("row", [row for row in ROWS if wanted(row)], ids=lambda row: ascii(row["typed"]))


@rows(lambda row: row["value"] is not None and not row.get("ambiguous"))
def test_a_clear_entry_is_read(row):
    assert read_number(row["typed"]) == Fraction(row["value"])


@rows(lambda row: row["value"] is None)
@pytest.mark.parametrize("odds", [False, True])
def test_a_malformed_entry_is_refused(row, odds):
    with pytest.raises(Unreadable):
        readings(row["typed"], odds=odds)


@rows(lambda row: row.get("ambiguous"))
def test_an_ambiguous_entry_is_refused_or_given_a_listed_meaning(row):
    try:
        values = {reading.value for reading in readings(row["typed"])}
    except Unreadable:
        values = set()
    assert values <= {Fraction(value) for value in row["readings"]}
