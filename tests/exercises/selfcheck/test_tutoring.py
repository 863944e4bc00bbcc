"""Follow-through on a practice page, and the review at its end."""

import json
from collections import Counter

import msgspec
import pytest

from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import BANK, bundled, load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.selfcheck.checks import checks
from bayesquiz.exercises.selfcheck.follow_through import FollowThrough
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.exercises.writers.layouts import kind_scripts, number_tables, scripts
from bayesquiz.grader.core.rounding import as_rational, decimal_text
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.marking.entries import judge_entries
from bayesquiz.grader.submissions.model import Entry
from support.accessibility import violations
from support.pages import COIN, PINNED, build, fence, visit

# The right answers are 9, 5, 9/14, 2/3 and 3/4.
MEAN_AND_MAP = fence("exercise mean-and-map", "with: {story: coin, alpha: 3, beta: 3, heads: 6, tails: 2}")


def answer(page, label, entry):
    page.fill(f'[name="{label}"]', entry)
    page.keyboard.press("Enter")
    return page.text_content(f"#note-{label}").strip()


def test_a_step_that_follows_from_a_named_slip_is_called_so(page, tmp_path):
    visit(page, build(tmp_path, MEAN_AND_MAP, variants=2))
    page.fill('[name="1a"]', "9")
    page.fill('[name="1b"]', "11")  # Every toss added, in place of the tails.
    assert answer(page, "1c", "9/20").startswith("↳ Right method. This follows from your slip in 1b.")
    assert page.text_content("#note-1b").startswith("✗")
    for rounded in ("0.444", "0.44"):
        assert "slip in 1b." in answer(page, "1d", rounded)
    assert answer(page, "1d", "0.454") == "✗ Not right. It builds on 1b: put that right first."
    page.fill('[name="1b"]', "5")
    assert page.text_content("#note-1c") == ""
    assert answer(page, "1c", "9/20") == "✗ Not right."


def test_swapping_both_counts_is_followed_too(page, tmp_path):
    visit(page, build(tmp_path, MEAN_AND_MAP, variants=2))
    page.fill('[name="1a"]', "5")
    page.fill('[name="1b"]', "9")
    assert "slip in 1a, 1b." in answer(page, "1d", "1/3")


def work_with_a_slip(variant, part, mistake):
    """The entries of a reader who makes this mistake throughout a part, and does all else rightly."""
    graph = variant.graph
    values, entries = graph.values({name: variant.values[name] for name in graph.printed}), {}
    for name, node in graph.nodes.items():
        if node.blank.part == part and (rule := {each.name: rule for each, rule in node.mistakes}.get(mistake)):
            values[name] = rule.run(variant.values)
        kind = node.blank.kind
        if kind.box is Box.LINE and kind.is_rounded:
            entries[node.blank.label] = decimal_text(as_rational(values[name]), 3)
        elif kind.box is not Box.WRITING and kind.takes(values[name]):
            entries[node.blank.label] = variant.printed(node.blank, values[name]).exact
    return entries


JUDGE_ALL = """(json) => JSON.parse(json).flatMap(([question, held, readers]) => {
    document.body.innerHTML = question;
    const boxOf = (label) => document.querySelector(`[name="${label}"]`);
    return readers.map(([entries, labels]) =>
        labels.map((each) => judgeInTurn(reader, held, each, entries, boxOf).verdict));
})"""


def test_the_page_follows_one_named_slip_as_the_grader_does(page):
    sent, expected, write = [], [], HtmlWriter().write
    for name in bundled():
        exercise = Exercise.alone(load_template(BANK / f"{name}.yaml"))
        variant, follow_through, readers = Dealer(exercise, "test").sample, FollowThrough(exercise.graph), []
        held = checks(exercise.wording, variant, write, follow_through=follow_through)
        blanks = exercise.scheme.blanks
        for part, mistake in dict.fromkeys((blank.part, each.name) for blank in blanks for each in blank.mistakes):
            try:
                entries = work_with_a_slip(variant, part, mistake)
            except (*UNDEFINED, AttributeError):
                continue
            marks = judge_entries(variant, {label: Entry(text) for label, text in entries.items()}, Credits()).values()
            if any(mistake in mark.mistakes for mark in marks):
                later = [m for m in marks if m.verdict in ("right", "carried") and m.blank.label in held["blanks"]]
                readers.append((dict.fromkeys(held["blanks"], "") | entries, [mark.blank.label for mark in later]))
                expected.append([(name, mistake, mark.blank.label, mark.verdict) for mark in later])
        held["uses"] = follow_through.labels_used()
        sent.append((write(exercise.wording.question(variant)), held, readers))
    needed = scripts("numbers", "practice/verdicts", "practice/follow-through")
    code = f"{needed}const reader = numberReader({number_tables()})"
    page.set_content(f"{kind_scripts()}<script>{code}</script>")
    got = page.evaluate(JUDGE_ALL, json.dumps(msgspec.to_builtins(sent, enc_hook=str)))
    pairs = [
        pair for wanted, verdicts in zip(expected, got, strict=True) for pair in zip(wanted, verdicts, strict=True)
    ]
    assert [(wanted, verdict) for wanted, verdict in pairs if wanted[-1] != verdict] == []
    assert Counter(verdict for _, verdict in pairs)["carried"] > 200


@pytest.fixture
def lesson(page, tmp_path):
    """Four ideas, which are one sum under four titles."""
    for name in ("Second", "Third", "Fourth"):
        (tmp_path / f"{name}.yaml").write_text(COIN.replace("A coin", name), encoding="utf-8")
    names = ("coin", "Second", "Third", "Fourth")
    return visit(page, build(tmp_path, "".join(fence(f"exercise {name}.yaml", PINNED) for name in names), variants=3))


def standings(page):
    return [each.get_attribute("data-standing") for each in page.locator(".ideas b").all()]


def solve(page, number):
    text = page.text_content(f"#Exercise-{number} .asked p")
    alpha, beta, heads, tails = page.evaluate("text => text.match(/\\d+/g).map(Number)", text)
    answer(page, f"{number}a", str(alpha + heads))
    answer(page, f"{number}b", f"{alpha + heads}/{alpha + beta + heads + tails}")


def test_the_review_tells_mastery_from_a_mended_slip_and_counts_mistakes(lesson):
    solve(lesson, 1)
    assert lesson.is_hidden(".review button.primary >> nth=0")
    answer(lesson, "2b", "2/3")
    solve(lesson, 2)
    assert "coming back" not in lesson.inner_text(".review")
    answer(lesson, "3b", "2/3")
    lesson.reload()
    lesson.wait_for_selector("#Progress")
    assert standings(lesson) == ["mastered", "helped", "weak", "untried"]
    assert "MAP: 2 times, in “Second” and “Third”." in lesson.inner_text(".review")
    assert violations(lesson) == []


def test_a_mixed_round_asks_the_weakest_ideas_on_new_numbers_and_counts(lesson):
    solve(lesson, 1)
    answer(lesson, "2b", "2/3")
    solve(lesson, 2)
    answer(lesson, "4b", "2/3")
    lesson.get_by_role("button", name="Start a mixed round").click()
    for number, button in ((4, "Next question"), (2, "Next question"), (3, "Finish the round")):
        assert "Beta(3, 3); 6 heads" not in lesson.inner_text(f".round #Exercise-{number}")
        solve(lesson, number)
        lesson.get_by_role("button", name=button).click()
    assert standings(lesson) == ["mastered"] * 4
    assert "coming back" not in lesson.inner_text(".review")
    assert [each.get_attribute("id")[-1] for each in lesson.locator("article > .practice").all()] == list("1234")
