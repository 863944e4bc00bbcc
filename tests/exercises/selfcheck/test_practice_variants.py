"""Which numbers a page offers, and which it must never publish."""

import re

import pytest

from bayesquiz import InputError, make
from support.pages import PINNED, build, fence, html, packed

SMALL = """\
title: Small
draw:
  story: {coin: {thing: heads}, die: {thing: sixes}}
  n: integer(1, 6)
text: You see << n >> << story.thing >>.
parts:
  twice: {ask: 'Twice that?', kind: exact, answer: 2 * n}
"""
RESERVED = {(1,), (2,)}
"""SMALL's numbers whose BLAKE2b digest is a multiple of five."""


def numbers(exercise):
    return [tuple(map(int, re.findall(r"\d+", text.partition("</p>")[0]))) for text in exercise["questions"]]


def quiz(folder, entries, template=SMALL, **options):
    (folder / "coin.yaml").write_text(template, encoding="utf-8")
    return build(folder, f"title: Quiz\nexercises: {entries}", "quiz.yaml", **options)


def test_notes_open_on_their_pinned_numbers_and_go_on_to_49_others(tmp_path):
    built = build(tmp_path, fence("exercise coin.yaml", PINNED))
    found = numbers(packed(built)[0])
    assert found[0] == (3, 3, 6, 2)
    assert len(set(found)) == 50
    assert "3 significant figures" in html(built)


def test_a_pinned_variant_turns_up_in_no_exercise_and_under_no_story(tmp_path):
    built = quiz(tmp_path, "[{template: coin.yaml, with: {story: die, n: 2}}, coin.yaml]")
    pinned, free = packed(built)
    assert sorted(numbers(pinned)) == sorted(RESERVED - {(2,)})
    assert all("sixes" in text for text in pinned["questions"])
    assert sorted(numbers(free)) == sorted(2 * numbers(pinned))


def test_a_story_that_holds_a_number_is_withheld_like_one(tmp_path):
    template = SMALL.replace("thing: heads", "thing: 20").replace("thing: sixes", "thing: 60")
    built = quiz(tmp_path, "[{template: coin.yaml, with: {story: die}}]", template)
    assert {thing for _, thing in numbers(packed(built)[0])} == {20}


def test_an_exercise_with_no_other_numbers_is_left_out(tmp_path):
    fixed = "title: Fixed\nparts:\n  x: {ask: 'Secret?', kind: exact, answer: 42}"
    built = quiz(tmp_path, "[coin.yaml, three-coins]", fixed, variants=2)
    assert built.exercises == 1
    assert "Secret" not in html(built)
    assert "'Fixed' is left out" in built.notices[0]
    with pytest.raises(InputError, match="would publish its keys"):
        quiz(tmp_path, "[coin.yaml]", fixed)


def test_the_numbers_of_a_set_can_be_avoided(tmp_path):
    quiz(tmp_path, "[{template: coin.yaml, with: {n: 1}}]")
    make(tmp_path / "quiz.yaml", out=tmp_path / "set", copies=3)
    assert set(numbers(packed(quiz(tmp_path, "[coin.yaml]"))[0])) == RESERVED
    assert set(numbers(packed(quiz(tmp_path, "[coin.yaml]", avoid=tmp_path / "set"))[0])) == RESERVED - {(1,)}


def test_a_quiz_s_own_digits_are_kept_and_its_instructions_are_not(tmp_path):
    built = build(
        tmp_path, "title: Q\ndigits: 4\ninstructions: Upload it.\nexercises: [coin.yaml]", "q.yml", variants=2
    )
    assert "4 significant figures" in html(built)
    assert "Upload it" not in html(built)


def test_pinned_numbers_that_hide_a_mistake_are_pointed_out(tmp_path):
    built = build(tmp_path, fence("exercise coin.yaml", "with: {alpha: 200, beta: 200, heads: 10, tails: 0}"))
    assert ["'map' passes for the key of 1b" in notice for notice in built.notices] == [True]


def test_a_template_without_a_solution_unfolds_its_keys(tmp_path):
    exercise = packed(quiz(tmp_path, "[coin.yaml]"))[0]
    assert exercise["solutions"] == [f"<ul><li>1a: {2 * n}</li></ul>" for (n,) in numbers(exercise)]
