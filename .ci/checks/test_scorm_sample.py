"""A real Interactions report, of a trial package that wrote probes and one whole line of answers."""

import csv
import shutil
from pathlib import Path

import pytest

import bayesquiz

SAMPLES = Path(__file__).parents[3] / "shared" / "lms" / "moodle-4.4"


@pytest.mark.parametrize("ending", ["txt", "xlsx"])
def test_each_attempt_is_traced_to_its_student_and_none_is_marked_unseen(tmp_path, ending):
    folder = shutil.copytree(SAMPLES / "sets" / "week1", tmp_path / "week1")
    bayesquiz.grade(folder, SAMPLES / f"scorm12-interactions-with-ids.{ending}")
    with (folder / "results" / "submissions.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["outcome"] for row in rows] == ["ignored", *["review"] * 6, "ignored"]
    assert rows[6]["student"] == "enoid@example.edu" and "never handed in" in rows[6]["note"]
