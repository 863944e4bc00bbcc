"""The answers that were once marked wrongly."""

from pathlib import Path

import bayesquiz
from support.classes import read_csv

CASES = Path(__file__).parents[3] / "shared" / "cases" / "faults" / "marking"


def marked(case, folder, student="1001"):
    bayesquiz.make(CASES / case / "quiz.yaml", roster=CASES / "roster.csv", out=folder)
    bayesquiz.grade(folder, CASES / case / "answers.csv")
    return [row for row in read_csv(folder / "results" / "answers.csv") if student in (row["student"], None)]


def test_a_fixed_list_carries_nothing(tmp_path):
    rows = marked("fixed-list", tmp_path, None)
    assert len(rows) == 90
    assert [row for row in rows if row["verdict"] == "carried"] == []


def test_a_misreading_costs_one_blank(tmp_path):
    rows = marked("misread", tmp_path)
    assert [row["mistake"] for row in rows if row["verdict"] not in ("right", "carried")] == ["misread"]


def test_rounding_inside_a_formula(tmp_path):
    assert [row["verdict"] for row in marked("rounded-inside", tmp_path)] == ["right"] * 3


def test_a_rate_carried_to_one(tmp_path):
    assert [row["verdict"] for row in marked("carried-to-one", tmp_path)][3] == "carried"
