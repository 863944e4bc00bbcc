"""What users stored in format 1 must open, and mark the same, for ever. Never regenerate these files."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import bayesquiz
from support.classes import read_csv

STORED = Path(__file__).parent / "fixtures" / "format-1"

# Exercise 1 is Beta(3, 3) with 6 heads and 2 tails, and 2 is the three coins with posteriors 0.4, 0.24 and 0.36.
# The key of 3a was mended from a share to odds, and the old one is still accepted.
VERDICTS = {
    "0042": {
        "1a": "right",
        "1b": "mistake",
        "1c": "carried",
        "1d": "carried",
        "1e": "right",
        **{f"2{letter}": "right" for letter in "abcdefghijkl"},
        "2m": "mistake",
        "3a": "right",
        "3b": "right",
        "3c": "wrong",
    },
    "0057": {
        "1a": "right",
        "1b": "right",
        "1c": "mistake",
        "1d": "coarse",
        "1e": "mistake",
        "3a": "right",
        "3b": "review",
    },
    "0113": {"1a": "right", "1b": "mistake", "1c": "carried"},
}
# The table is scaled from 8 points to 13, so a posterior is worth 13/8.
SCORES = {"0042": 4 + 13 - Fraction(13, 8) + Fraction(7, 2), "0057": Fraction(7, 2), "0113": 2, "0200": None}


def test_a_stored_set_marks_the_same(tmp_path):
    folder = shutil.copytree(STORED / "set", tmp_path / "set")
    graded = bayesquiz.grade(folder, STORED / "sent")
    found = {}
    for row in read_csv(folder / "results" / "answers.csv"):
        if row["verdict"] != "blank":
            found.setdefault(row["student"], {})[row["blank"]] = row["verdict"]
    assert found == VERDICTS
    assert (graded.scores, graded.out_of) == (SCORES, 22)
    assert "Worked solution" in (folder / "results" / "feedback" / "0042.html").read_text("utf-8")


def test_a_stored_set_adds_students_as_it_would_have(tmp_path):
    """Its last exercise alone, before any of its students had joined."""
    record = json.loads((STORED / "set" / "private" / "record.json").read_text("utf-8"))
    record |= {"exercises": record["exercises"][2:], "sheets": [], "roster": {"students": []}, "dropped": []}
    for blank in record["exercises"][0]["scheme"]["blanks"]:
        blank["label"] = blank["label"].replace("3", "1")
    record["exercises"][0]["accepted"] = []
    path = tmp_path / "set" / "private" / "record.json"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(record))
    shutil.copy(STORED / "own.yaml", tmp_path)
    (tmp_path / "quiz.yaml").write_text("title: Format 1\nexercises: [own.yaml]\n")
    (tmp_path / "roster.csv").write_text("id\n0042\n0057\n0113\n0200\n")
    bayesquiz.make(tmp_path / "quiz.yaml", roster=tmp_path / "roster.csv", out=tmp_path / "set")
    odds = [row["exact"] for row in read_csv(tmp_path / "set" / "private" / "key.csv") if row["blank"] == "1a"]
    assert odds == ["7/13", "2/3", "7/3", "1/4"]
    assert json.loads(path.read_text("utf-8"))["set_id"] == record["set_id"]
