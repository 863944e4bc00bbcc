import html
import json

import pytest
from hypothesis import given, strategies as st

from support.inbox import held, receive, saved, typed, zipped

ANSWERS = ["1 1/2", "a<b & c", "Urn Á"]
LINE = saved("0042", *ANSWERS)
CURLED = "".join(part + "“”"[at % 2] for at, part in enumerate(LINE.split('"')))[:-1]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("answers-0042.json", LINE),
        ("answers.csv", LINE),
        ("answers", LINE.encode("utf-16")),
        ("mail.txt", f"Dear Dr Lee,\n\n{LINE}\n\nThanks, Ana".encode("cp1252")),
        ("sorted.json", json.dumps(json.loads(LINE), indent=2, sort_keys=True)),
        ("curled.txt", CURLED),
        ("wrapped.txt", LINE.replace("set1", "se\r\nt1").replace("Urn Á", "Urn\nÁ").replace("/2", "\n/2")),
        ("entry.html", f"<p><span>{html.escape(LINE).replace(' ', '&nbsp;').replace(',', ',</span><br><span>')}</p>"),
        (
            "pasted.docx",
            zipped({"[Content_Types].xml": "", "word/document.xml": f"<w:p><w:t>{html.escape(CURLED)}</w:t></w:p>"}),
        ),
        ("column.csv", '"' + LINE.replace('"', '""') + '"\n'),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_answers_are_found_by_content(tmp_path, name, content):
    inbox = receive(tmp_path, {name: content})
    assert (typed(inbox), inbox.problems) == ({"0042": ANSWERS}, [])


def test_a_line_break_between_digits_is_not_guessed(tmp_path):
    inbox = receive(tmp_path, {"a.txt": LINE.replace("1 1/2", "1\n1/2")})
    assert "line break" in inbox.counted["0042"].answers["1a"].problem


def test_several_students_lines_in_one_file(tmp_path):
    inbox = receive(tmp_path, {"all.txt": "\n".join([saved("0042", "1"), saved("0057", "2")[:-9], saved("0113", "3")])})
    assert (list(inbox.counted), held(inbox)) == (["0042", "0113"], [("all.txt #2", "0057")])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (saved("0042", "9", set="set2"), "another problem set"),
        (saved("0042", "9", sheet="print-0057"), "other numbers"),
        (saved("0042", "9", bayesquiz=2), "newer version"),
        (saved("0042", answers={"7q": "9"}), "not a blank"),
        (saved("0042", answers={"1a": ["9"]}), "altered"),
        (LINE[:-5], "cut short"),
        (LINE.replace('"1 1/2"', "[" * 100_000), "cut short"),
        ("", "is empty"),
        (b"\x00\xff\xfe\x81" * 20, "damaged"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_file_that_cannot_be_trusted_holds_its_student(tmp_path, content, cause):
    inbox = receive(tmp_path, {"answers-0042 (1).json": content, "b.json": saved("0057", "1")})
    assert (list(inbox.counted), held(inbox)) == (["0057"], [("answers-0042 (1).json", "0042")])
    assert cause in inbox.problems[0].cause


def test_the_sheet_itself_is_not_its_answers(tmp_path):
    inbox = receive(tmp_path, {"0042.html": f"<html><p>1a: mean?</p><script>const blank = {saved('0042')}</script>"})
    assert (inbox.counted, held(inbox)) == ({}, [("0042.html", "0042")])
    assert "sheet itself" in inbox.problems[0].cause


@given(
    st.lists(st.text(alphabet='19/ "“”\\{}<p>&;é½\n', max_size=10).map(str.strip), min_size=3, max_size=3),
    st.booleans(),
)
def test_any_answers_come_back_as_typed(tmp_path_factory, answers, as_html):
    line = saved("0042", *answers)
    content = f"<div>{html.escape(line)}</div>" if as_html else line
    assert typed(receive(tmp_path_factory.getbasetemp(), {"any.json": content})) == {"0042": answers}


@pytest.mark.parametrize("answer", ["≈0.64", "−3"])
def test_one_symbol_in_a_utf8_file_is_not_garbled(tmp_path, answer):
    inbox = receive(tmp_path, {"a.json": saved("0042", "9", answer, "1/2"), "b.csv": f"id,1a\n0057,{answer}\n"})
    assert typed(inbox) == {"0042": ["9", answer, "1/2"], "0057": [answer, None, None]}
