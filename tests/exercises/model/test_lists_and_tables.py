"""Lists in comparisons, and tables made by loops and values: each works as it was meant, or is a fault."""

import re
from textwrap import indent

import pytest

import bayesquiz
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.keys.variant import StoredVariant, Variant
from support.marking import exercise_from, verdicts


def template(value="1", text=""):
    return (
        "title: T\ndraw:\n  n: integer(2, 90)\n  story: {bus: {rate: 1}}\n"
        f"let:\n  data: [1, 0, 1]\n  value: '{value}'\n"
        "parts:\n  a: {ask: What?, kind: exact, answer: n + value}\n"
        f"text: |\n  << n >> << data >> << story >>\n\n{indent(text, '  ')}\n"
    )


def saved(folder, **fields):
    (folder / "t.yaml").write_text(template(**fields), "utf-8")
    return folder / "t.yaml"


@pytest.mark.parametrize(
    "value",
    [
        *("2 if data == 1 else 3", "1 != data", "[data] == data", "data in [0, 1]", "data not in [0, 1]"),
        *("1 in [data, data]", "count([data], 1)", "sum((data == [1, 1, 1]) * data)", "1 if data > 0 else 2"),
        *("data > 0 and 1", "0 or data", "not data"),
    ],
)
def test_a_list_taken_for_one_value_is_a_fault(tmp_path, value):
    assert [fault.line for fault in bayesquiz.check(saved(tmp_path, value=value)).faults] == [7]


@pytest.mark.parametrize(
    "value", ["data == [1, 0, 1]", "data != sorted(data)", "data in [data]", "0 in data", "data != []"]
)
def test_whole_lists_can_still_be_compared(tmp_path, value):
    assert bayesquiz.show(saved(tmp_path, value=value), pins="n=5").keys == {"1a": "6"}


def test_a_named_mistake_is_checked_too(tmp_path):
    mistake = "n + value, mistakes: {m: {answer: 200 + n if data == 1 else 100 + n, feedback: No.}}}"
    (tmp_path / "t.yaml").write_text(template().replace("n + value}", mistake))
    assert [(fault.kind, fault.line) for fault in bayesquiz.check(tmp_path / "t.yaml").faults] == [("mistake", 9)]


def test_a_set_that_was_handed_out_with_such_faults_is_unchanged(tmp_path):
    text = "<% if data == 1 %>Yes<% else %>No << value >><% endif %>\n\n| a |\n|---|\n| 1 | << n >> |"
    exercise = Exercise.restored(exercise_from(tmp_path, template("2 if data == 1 else 3", text)).stored(), 1)
    variant = Variant.restored(exercise.graph, StoredVariant({"n": 5, "story": "'bus"}, {"a": 8}))
    assert "No 3" in TextWriter().write(exercise.wording.question(variant))
    assert verdicts(variant, a="8") == ["right"] != verdicts(variant, a="7")


@pytest.mark.parametrize(
    ("test", "holds"), [("data == [1, 0, 1]", True), ('story == "bus"', True), ('story not in ["bus"]', False)]
)
def test_prose_compares_as_formulas_do(tmp_path, test, holds):
    assert ("Indeed" in bayesquiz.show(saved(tmp_path, text=f"<% if {test} %>Indeed<% endif %>")).text) == holds


HEAD = "| a | b | c |\n|---|---|---|\n"
ROW = "| << x >> | $P(A|B)$ | 7 |"
LOOPED = [["1", "P(A|B)", "7"], ["0", "P(A|B)", "7"], ["1", "P(A|B)", "7"]]


@pytest.mark.parametrize(
    ("rows", "cells"),
    [
        ('| << data | join(" | ") >> |', [["1", "0", "1"]]),
        ('| << data | join("|") >> |', [["1", "0", "1"]]),
        ("|<% for x in data %> << x >> |<% endfor %>", [["1", "0", "1"]]),
        (f"<% for x in data %>\n{ROW}\n<% endfor %>", LOOPED),
        (f"<% for x in data %>{ROW}\n<% endfor %>\n| 4 | 5 | 6 |", [*LOOPED, ["4", "5", "6"]]),
        (f"<% for x in data %>\n<% if x %>\n{ROW}\n<% endif %>\n<% endfor %>", LOOPED[::2]),
        ("<# A note. #>\n| 4 | 5 | 6 |", [["4", "5", "6"]]),
    ],
)
def test_a_table_is_built_as_meant(tmp_path, rows, cells):
    path = saved(tmp_path, text=f"{HEAD}{rows}\n\n{HEAD}| 9 | 9 | 9 |")
    bayesquiz.show(path, page=tmp_path / "page.html")
    first = re.search("<table.*?</table>", (tmp_path / "page.html").read_text("utf-8"), re.DOTALL)[0]
    found = [
        [re.sub("<.*?>", "", cell) for cell in re.findall("<t[dh][ >].*?</t[dh]>", row)] for row in first.split("</tr>")
    ]
    assert found[1:-1] == cells
    assert bayesquiz.check(path).faults == []


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (HEAD + '| x | << data | join(" | ") >> |', 15),
        (HEAD + "| x | << data >> |", 15),
        (HEAD + '| << "1 | 2 | 3" >> |', 15),
        (HEAD + f"<% for x in data %>{ROW}<% endfor %>", 15),
        (HEAD + "| 1 | 2 | 3 |\nSo what?", 16),
        ('| Roll | << data | join(" | ") >> |\n|---|---|\n| a | b |', 13),
        ("| Heading | b |\n| << n >> | 2 |", 13),
        *((f"<% if {test} %>Yes<% endif %>", 13) for test in ("data == 1", "data > [1]", "data in [0, 1]", "not data")),
    ],
)
def test_what_cannot_be_set_is_a_fault(tmp_path, text, line):
    assert [fault.line for fault in bayesquiz.check(saved(tmp_path, text=text)).faults] == [line]
