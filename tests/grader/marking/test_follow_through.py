"""Follow-through that is tied to the sheet, misread numbers and twin mistakes, on bank questions worked by hand."""

import pytest

import bayesquiz
from support.classes import grade_answers, grades, keys, make_set, read_csv

COINS = "{template: three-coins, with: {counts: [2, 1, 1], chances: [0.5, 0.6, 0.9], side: tails, result: tails}}"
RATE = "{template: gamma-poisson, with: {shape: 6, rate: 3, counts: [4, 2, 3, 4, 2]}, parts: [a, b, quiet]}"


def marked(tmp_path, exercise, entries):
    folder = make_set(tmp_path, [exercise], ["ana"])
    typed = {f"1{letter}": entry for letter, entry in zip("abcdefghijklm", entries.split(","), strict=False)}
    return folder, list(grade_answers(folder, {"ana": typed}).values())


def verdicts(rows):
    return [row["verdict"] for row in rows]


@pytest.mark.parametrize(
    ("entry", "verdict"),
    [
        ("0.0843", "right"),  # (8/9)^21 = 0.08429
        ("0.0845", "right"),  # 0.889^21 = 0.08451
        ("0.0825", "right"),  # 0.888^21 = 0.08254
        ("0.084", "right"),  # three decimal places
        ("8.4%", "right"),
        ("0.0835", "wrong"),  # between two workings, and given by neither
        ("0.08", "wrong"),
    ],
)
def test_a_step_that_is_not_asked_for_may_be_rounded(tmp_path, entry, verdict):
    _, rows = marked(tmp_path, RATE, f"21,8,{entry}")
    assert verdicts(rows) == ["right", "right", verdict]


def test_a_misread_count_costs_one_blank_and_is_named(tmp_path):
    folder, rows = marked(tmp_path, COINS, "3/5,1/5,1/5,0.5,0.6,0.9,0.3,0.12,0.18,0.6,0.5,0.2,0.3")
    assert [(row["blank"], row["mistake"]) for row in rows if row["points"] == "0"] == [("1a", "misread")]
    assert set(verdicts(rows[1:])) == {"right", "carried"}
    assert "It looks as if you used 3 for 2." in read_csv(folder / "results" / "mail-merge.csv")[0]["feedback"]


def test_work_from_nowhere_is_one_item_for_a_person(tmp_path):
    folder, rows = marked(tmp_path, COINS, ",,,,,,0.1,0.1,0.1,0.3,1/3,1/3,1/3")
    assert "carried" not in verdicts(rows)
    assert grades(folder)["ana"]["status"] == "review"
    [item] = read_csv(folder / "results" / "review.csv")
    assert item["blank"] == "1j"
    assert "1a: empty (key 0.5)" in item["question"]
    assert "1g: 0.1 (key 0.25)" in item["question"]


@pytest.mark.parametrize(("points", "later"), [("0.5", "carried"), ("0", "wrong")])
def test_one_decision_settles_all_the_held_work(tmp_path, points, later):
    folder, _ = marked(tmp_path, COINS, ",,,,,,0.1,0.1,0.1,0.3,1/3,1/3,1/3")
    bayesquiz.open_set(folder, tmp_path / "answers.csv").decide("ana", "1j", points=points)
    bayesquiz.grade(folder, tmp_path / "answers.csv")
    assert verdicts(read_csv(folder / "results" / "answers.csv"))[-3:] == [later] * 3
    assert grades(folder)["ana"]["status"] == "graded"


def test_held_work_is_still_listed_when_its_first_blank_is_dropped(tmp_path):
    folder, _ = marked(tmp_path, COINS, ",,,,,,0.1,0.1,0.1,0.3,1/3,1/3,1/3")
    opened = bayesquiz.open_set(folder, tmp_path / "answers.csv")
    opened.decide("*", "1j", read_as="drop")
    assert [item.blank for item in opened.waiting] == [item.blank for item in opened.review().items] == ["1k"]
    opened.decide("ana", "1k", points="100%")
    assert [mark.verdict for mark in opened.marks("ana")[-3:]] == ["carried"] * 3
    assert opened.grades[0].status == "graded"


def test_a_carried_mean_of_one_is_carried_where_it_is_no_probability(tmp_path):
    exercise = "{template: gamma-poisson, with: {shape: 4, rate: 5, counts: [1, 1, 2, 2, 1, 2]}, parts: [a, b, mean]}"
    _, rows = marked(tmp_path, exercise, "11,11,1")
    assert verdicts(rows)[1:] == ["right", "carried"]


@pytest.mark.parametrize(
    ("a", "b", "named"),
    [
        ("6", "6", ["exponent_for_a", "exponent_for_b"]),
        ("6", "8", ["alpha_swapped", "beta_swapped"]),
        ("6", "", ["alpha_swapped or exponent_for_a", ""]),
    ],
)
def test_two_mistakes_with_one_value_are_told_apart_by_the_other_entries(tmp_path, a, b, named):
    # With one more head than tails, a = 7 becomes 6 both by swapping the counts and by giving the exponent.
    exercise = "{template: beta-posterior, with: {alpha: 3, beta: 4, heads: 4, tails: 3}, parts: [a, b]}"
    _, rows = marked(tmp_path, exercise, f"{a},{b}")
    assert [row["mistake"] for row in rows] == named


def test_a_named_mistake_that_is_made_again_keeps_its_name_and_costs_once(tmp_path):
    pins = "{base_rate: 0.02, sensitivity: 0.9, false_rate: 0.16}"
    # With 0.84 for 0.16: 8,232 false alarms, 180/8412 = 0.0214, and 0.0214 × 0.9 / (0.0214 × 0.9 + 0.9786 × 0.84).
    _, rows = marked(tmp_path, f"{{template: screening-test, with: {pins}}}", "180,8232,0.8412,0.0214,0.0229")
    assert verdicts(rows) == ["right", "mistake", "carried", "carried", "carried"]
    assert rows[1]["mistake"] not in ("", "misread")


def test_a_blank_that_is_pinned_for_everyone_ties_no_work_to_a_sheet(tmp_path):
    (tmp_path / "t.yaml").write_text(
        "title: T\ndraw: {level: 'integer(100, 900)', n: 'integer(1000, 9000)'}\ntext: Take << level >> and << n >>.\n"
        "parts:\n  fixed: {ask: x, kind: exact, answer: 2 * level}\n  start: {ask: x, kind: exact, answer: n + 1}\n"
        "  later: {ask: x, kind: exact, answer: 3 * start}\n  other: {ask: x, kind: exact, answer: 2 * n}\n"
    )
    folder = make_set(tmp_path, ["{template: t.yaml, with: {level: 123}}"], ["ana", "ben"], "seed: pinned")
    answers = keys(folder)["ben"] | {"1d": ""}
    assert verdicts(grade_answers(folder, {"ana": answers}).values()) == ["right", "wrong", "review", "blank"]
