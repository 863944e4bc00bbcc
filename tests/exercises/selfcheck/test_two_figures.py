"""Practice takes the key's rounding to two figures, and no other answer that a marked sheet would not."""

import pytest

from support.pages import build, fence, visit

DRAWER = "three-coins", "counts: [2, 1, 1], chances: [0.5, 0.6, 0.9], side: tails, result: heads"
EVEN_DRAWER = "three-coins", "counts: [1, 1, 1], chances: [0.2, 0.5, 0.3], side: heads, result: heads"
DOORS = "three-doors", "weights: [4, 5, 1], picked: 1, opened: 2, bias: 1/3"
CLOSE = """\
title: Close calls
text: Work these out.
parts:
  plain: {ask: Plain, kind: probability, answer: 9/14, mistakes: {far: {answer: 2/3, feedback: The mode.}}}
  close: {ask: Close, kind: probability, answer: 0.246, mistakes: {near: {answer: 1/4, feedback: The prior.}}}
  sure: {ask: Sure, kind: probability, answer: 0.997}
  large: {ask: Large, kind: number, answer: 370/3}
  table:
    ask: Table
    kind: table
    rows: [A, B]
    columns:
      cells:
        title: Cells
        answer: '[0.246, 0.754]'
        mistakes: {near: {answer: '[0.254, 0.1]', feedback: The column.}}
"""
RIGHT, WRONG, THIRD = "✓ Right.", "✗ Not right.", "≈ Nearly. Two figures cannot settle this one: give a third."


def verdict(page, label, entry):
    page.fill(f'[name="{label}"]', entry)
    page.keyboard.press("Enter")
    return page.text_content(f"#note-{label}").strip()


@pytest.mark.parametrize("digits", [None, 2])
@pytest.mark.parametrize(
    ("exercise", "label", "key", "wrong"),
    [
        (EVEN_DRAWER, "1k", "0.2", ["0.24", "0.21"]),
        (EVEN_DRAWER, "1l", "0.5", ["0.6"]),
        (EVEN_DRAWER, "1m", "0.3", ["0.35"]),
        (DOORS, "1h", "4/7", ["1/2", "0.5", "0.58"]),
        (DRAWER, "1l", "4/15", ["0.25", "0.250", "1/4"]),
    ],
)
def test_a_wrong_posterior_is_not_right(page, tmp_path, exercise, label, key, wrong, digits):
    name, numbers = exercise
    visit(page, build(tmp_path, fence(f"exercise {name}", f"with: {{{numbers}}}"), variants=1, digits=digits))
    assert verdict(page, label, key) == RIGHT
    assert [entry for entry in wrong if not verdict(page, label, entry).startswith(WRONG)] == []


def test_the_unchanged_prior_is_named_however_it_is_typed(page, tmp_path):
    visit(page, build(tmp_path, fence("exercise three-coins", f"with: {{{DRAWER[1]}}}"), variants=1))
    assert "the prior" in verdict(page, "1l", "0.25") == verdict(page, "1l", "1/4")


def test_two_figures_are_right_only_where_they_settle_it(page, tmp_path):
    (tmp_path / "close.yaml").write_text(CLOSE)
    visit(page, build(tmp_path, fence("exercise close.yaml")))
    cases = [
        ("1a", "0.64", f"{RIGHT} To 3 figures: 0.643."),
        ("1a", "64%", f"{RIGHT} To 3 figures: 0.643."),
        ("1a", "0.642", RIGHT),
        ("1a", "0.12", WRONG),
        ("1a", "0.65", f"{WRONG} If you rounded, give 3 significant figures."),
        ("1a", "16/25", "≈ Nearly. Too few figures: give 3, or a fraction."),
        ("1a", "0.67", f"{WRONG} The mode."),
        ("1b", "0.25", THIRD),
        ("1b", "0.246", RIGHT),
        ("1b", "0.250", f"{WRONG} The prior."),
        ("1c", "1.0", THIRD),
        ("1d", "120", f"{RIGHT} To 3 figures: 123."),
        ("1e", "0.25", THIRD),
        ("1f", "0.75", f"{RIGHT} To 3 figures: 0.754."),
    ]
    assert [(label, entry, verdict(page, label, entry)) for label, entry, _ in cases] == cases


def test_two_mistakes_with_one_value_are_both_named(page, tmp_path):
    twin = "feedback: The mode.}, twin: {answer: 4/6, feedback: The swap.}"
    (tmp_path / "close.yaml").write_text(CLOSE.replace("feedback: The mode.}", twin))
    visit(page, build(tmp_path, fence("exercise close.yaml")))
    assert {verdict(page, "1a", entry) for entry in ("2/3", "0.67")} == {
        f"{WRONG} More than one mistake gives this answer. Perhaps:The mode.Or perhaps:The swap."
    }
