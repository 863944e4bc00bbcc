import runpy
from pathlib import Path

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
