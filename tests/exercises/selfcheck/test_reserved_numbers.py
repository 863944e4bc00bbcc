"""Practice pages and marked sheets never share their numbers, though neither knows of the other."""

import re

import bayesquiz
from support.classes import keys, write_quiz
from support.pages import build, fence, packed

PAIR = """\
title: Pair
draw:
  story: {coin: {thing: heads}, die: {thing: sixes}}
  n: integer(%s)
  m: integer(%s)
text: You see << n >> << story.thing >> and << m >> others.
parts:
  first: {ask: 'The first?', kind: exact, answer: n}
  second: {ask: 'The second?', kind: exact, answer: m}
"""
SMALL = PAIR % ("1, 8", "1, 8")


def make(folder, entry, copies, template=SMALL):
    (folder / "marked.yaml").write_text(template)
    made = bayesquiz.make(write_quiz(folder, [entry]), copies=copies, out=folder / f"set-{copies}")
    return made, {(int(row["1a"]), int(row["1b"])) for row in keys(made.folder).values()}


def notes(folder, inside="", template=SMALL):
    (folder / "other-name.yaml").write_text(template.replace("heads", "tails"))
    built = build(folder, fence("exercise other-name.yaml", inside), variants=500)
    texts = (text.partition("</p>")[0] for text in packed(built)[0]["questions"])
    return built, [tuple(map(int, re.findall(r"\d+", text))) for text in texts]


def test_sheets_and_pages_split_the_numbers_between_them_in_any_story_order_or_file(tmp_path):
    made, dealt = make(tmp_path, "marked.yaml", 200)
    published = set(notes(tmp_path)[1])
    assert dealt == {(n, m) for n in range(1, 9) for m in range(1, 9)} - published
    assert {(m, n) for n, m in published} == published
    assert 6 <= len(published) <= 20
    assert "too few variants to go round" in made.notices[0]


def test_partly_pinned_sheets_and_notes_keep_to_their_shares(tmp_path):
    published = set(notes(tmp_path)[1])
    n = min(published)[0]
    assert not make(tmp_path, f"{{template: marked.yaml, with: {{n: {n}}}}}", 30)[1] & published
    assert notes(tmp_path, f"with: {{n: {n}}}")[1][0] in published


def test_a_quiz_that_is_pinned_to_practice_numbers_gets_them_and_is_told(tmp_path):
    n, m = notes(tmp_path)[1][0]
    made, dealt = make(tmp_path, f"{{template: marked.yaml, with: {{n: {n}, m: {m}}}}}", 1)
    assert dealt == {(n, m)}
    assert ["reserved for practice" in notice for notice in made.notices] == [True]


def test_a_template_with_one_combination_serves_sheets_and_notes_whichever_share_it_is_in(tmp_path):
    reserved = notes(tmp_path)[1][0]
    dealt = min(make(tmp_path, "marked.yaml", 3)[1])
    for copies, (n, m) in enumerate((reserved, dealt), 1):
        template = PAIR % (f"{n}, {n}", f"{m}, {m}")
        assert make(tmp_path, "marked.yaml", copies, template)[1] == {(n, m)}
        built, shown = notes(tmp_path, template=template)
        assert shown == [(n, m)]
        assert "too few numbers to reserve any" in built.notices[0]
