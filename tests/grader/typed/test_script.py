"""The pages' number reader against the grader's, in Chromium."""

import json
import sys
from importlib.resources import files

import pytest

from bayesquiz.grader.typed import Unreadable, is_blank, readings, script_tables
from support.typed_inputs import typed_inputs

SCRIPT = (files("bayesquiz.templates") / "scripts" / "numbers.js").read_text(encoding="utf-8")

READ_ALL = """(json) => JSON.stringify(JSON.parse(json).map(([entry, odds]) => {
    try {
        return reader.readings(entry, odds).map(({value, figures}) => [`${value.n}/${value.d}`, figures]);
    } catch (error) {
        return [error.message, reader.isBlank(entry)];
    }
}))"""


@pytest.fixture
def reader_page(page):
    page.set_content(f"<script>{SCRIPT}\nconst reader = numberReader({json.dumps(script_tables())});</script>")
    return page


def in_python(entry, odds):
    try:
        return [[f"{value.numerator}/{value.denominator}", figures] for value, figures in readings(entry, odds=odds)]
    except Unreadable as refusal:
        return [str(refusal), is_blank(entry)]


def test_both_readers_give_the_same_readings_and_messages(reader_page):
    entries = [*typed_inputs(20_000), "😀" * 1000, "😀" * 1001, "𝟗" * 1000, *script_tables()["characters"]]
    entries += filter(str.isnumeric, map(chr, range(sys.maxunicode)))
    cases = [(entry, False) for entry in entries] + [(entry, True) for entry in entries[:4000]]
    in_browser = json.loads(reader_page.evaluate(READ_ALL, json.dumps(cases)))
    assert [(case, got) for case, got in zip(cases, in_browser, strict=True) if got != in_python(*case)] == []
    assert 0.3 < sum(isinstance(got[0], list) for got in in_browser) / len(cases) < 0.7


def test_fractions_are_compared_exactly(reader_page):
    pairs = [["1/3", "2/6"], ["-1/2", "0"], [f"{10**40 + 1}/{10**40}", "1/1"]]
    compare = "(pairs) => pairs.map(([a, b]) => reader.compare(reader.parse(a), reader.parse(b)))"
    assert reader_page.evaluate(compare, pairs) == [0, -1, 1]


def test_nothing_in_the_script_or_its_tables_can_end_a_script_element():
    inlined = (SCRIPT + json.dumps(script_tables())).lower()
    assert "</script" not in inlined
    assert "<!--" not in inlined
