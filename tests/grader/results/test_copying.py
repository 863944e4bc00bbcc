import runpy
from pathlib import Path

import pytest

from support.classes import grade_answers, grades, keys, make_set, read_csv


def test_copiers_are_found_and_honest_classes_are_left_alone():
    counts = runpy.run_path(Path(__file__).parents[3] / "benchmarks" / "copying.py")["measure"](2, 300)
    assert (counts["honest classes flagged"], counts["other pairs listed"], counts["copiers"]) == (0, 0, 24)
    assert counts["found"] >= 23


def test_a_pair_is_listed_with_its_evidence_and_no_mark_changes(tmp_path):
    folder = make_set(tmp_path, ["mean-and-map", "ghost-data"], 40)
    right = keys(folder)
    one_exercise = {label: key for label, key in right["s0003"].items() if label.startswith("1")}
    answers = right | {"s0000": right["s0001"], "s0002": right["s0002"] | one_exercise}
    del answers["s0001"]
    grade_answers(folder, answers)
    (pair,) = read_csv(folder / "results" / "copying.csv")
    assert (pair["student"], pair["fits_sheet_of"]) == ("s0000", "s0001")
    assert f"1e: {right['s0001']['1e']}" in pair["evidence"]
    assert "1 in" in pair["chance"]
    assert "s0001" not in (folder / "results" / "feedback" / "s0000.html").read_text("utf-8")
    listed = grades(folder)["s0000"]
    grade_answers(folder, {"s0000": right["s0001"]}, replace=True)
    assert grades(folder)["s0000"] == listed


COMPOUND = """
title: Several numbers
draw: {low: "integer(2, 400)", high: "integer(401, 900)"}
text: Take << low >> and << high >>.
parts:
  both: {ask: Give both., kind: %s, answer: "%s"}
"""
COMPOUNDS = [("distribution", "Beta(low, high)"), ("interval", "[low, high]"), ("list", "[high, low, high - low]")]


def compound_set(folder, kind, seed="seed: Test"):
    folder.mkdir(exist_ok=True)
    (folder / "several.yaml").write_text(COMPOUND % kind)
    return make_set(folder, ["several.yaml", "several.yaml"], 20, seed)


@pytest.mark.parametrize("kind", COMPOUNDS)
def test_answers_of_several_numbers_show_copying(tmp_path, kind):
    folder = compound_set(tmp_path, kind)
    right = keys(folder)
    grade_answers(folder, right | {"s0000": right["s0001"], "s0002": right["s0002"] | {"1a": right["s0003"]["1a"]}})
    (pair,) = read_csv(folder / "results" / "copying.csv")
    assert (pair["student"], pair["fits_sheet_of"]) == ("s0000", "s0001")
    assert f"2a: {right['s0001']['2a']}" in pair["evidence"]


@pytest.mark.parametrize("kind", COMPOUNDS)
def test_answers_of_several_numbers_show_a_table_to_be_another_set_s(tmp_path, kind):
    folder = compound_set(tmp_path, kind)
    other = compound_set(tmp_path / "away", kind, "seed: Other").rename(tmp_path / "week2")
    assert {row["verdict"] for row in grade_answers(folder, keys(folder)).values()} == {"right"}
    assert grade_answers(folder, keys(other), replace=True) == {}
    assert "fits the set week2" in read_csv(folder / "results" / "review.csv")[0]["cause"]


def test_intervals_that_look_like_sums_do_not_put_a_table_in_doubt(tmp_path):
    folder = compound_set(tmp_path, COMPOUNDS[1])
    dashed = {
        student: {label: key.strip("()").replace(", ", "-") for label, key in row.items()}
        for student, row in keys(folder).items()
    }
    assert [row["verdict"] for row in grade_answers(folder, dashed).values()] == ["right"] * 40
