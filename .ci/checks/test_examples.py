"""The example quiz runs as it stands, and its three students get the marks that they should."""

from pathlib import Path

import bayesquiz
from support.classes import read_csv

EXAMPLES = Path(__file__).parents[3] / "shared" / "examples"


def test_the_example_class(tmp_path):
    bayesquiz.make(EXAMPLES / "quiz.yaml", roster=EXAMPLES / "roster.csv", out=tmp_path)
    bayesquiz.grade(tmp_path, EXAMPLES / "answers.csv")
    rows = [row for row in read_csv(tmp_path / "results" / "answers.csv") if row["blank"].startswith("1")]
    assert [(row["student"], row["verdict"], row["mistake"], row["points"]) for row in rows] == [
        ("0042", "right", "", "1"),
        ("0042", "right", "", "1"),
        ("0042", "right", "", "2"),
        ("0042", "right", "", "2"),
        ("0057", "right", "", "1"),
        ("0057", "mistake", "tosses_for_tails", "0"),
        ("0057", "carried", "", "2"),
        ("0057", "carried", "", "2"),
        ("0113", "right", "", "1"),
        ("0113", "right", "", "1"),
        ("0113", "mistake", "map_for_mean", "0"),
        ("0113", "coarse", "", "1"),
    ]
