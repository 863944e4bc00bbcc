"""Submissions and rosters that once gave a wrong result, and a real Moodle's exports."""

import csv
import shutil
from pathlib import Path

import pytest

import bayesquiz
from bayesquiz.grader.roster.reading import read_roster

SHARED = Path(__file__).parents[3] / "shared"
FAULTS, MOODLE = SHARED / "cases" / "faults", SHARED / "lms" / "moodle-4.4"
NOBODY = (None, "missing", False)
FULL, HELD, LATE = (3, "graded", False), (3, "review", False), (3, "graded", True)
# The results of 7001 and 7002, and a part of the name of each file that goes to review.
CASES = {
    "draft-then-late": ((3, "review", True), NOBODY, ["(1).json"]),
    "full-then-fragment": (HELD, NOBODY, ["(1).json"]),
    "overwritten-by-a-table": (HELD, NOBODY, ["mine.csv"]),
    "points-from-a-student": (HELD, (None, "review", False), ["7002.json row 2", "7002.json row 3"]),
    "other-account-blackboard": (FULL, (None, "review", False), ["obrandt"]),
    "other-account-brightspace": (FULL, (None, "review", False), ["Omar Brandt"]),
    "other-account-sakai": (FULL, (None, "review", False), ["obrandt"]),
    "late-blackboard": (LATE, NOBODY, []),
    "late-brightspace": (LATE, NOBODY, []),
    "late-form-japanese.csv": (LATE, NOBODY, []),
    "late-moodle-german": (LATE, NOBODY, []),
    "form-with-scores.csv": ((1, "graded", False), NOBODY, []),
    "side-files-blackboard": (FULL, FULL, []),
    "side-files-sakai": (FULL, FULL, []),
}


def rows(graded, name):
    with (graded.folder / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade(tmp_path, stored, *given):
    return bayesquiz.grade(shutil.copytree(stored, tmp_path / "set"), *given)


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("case", sorted(path.name for path in (FAULTS / "submissions").iterdir()))
def test_submissions(tmp_path, case, zipped):
    given = FAULTS / "submissions" / case
    if zipped:
        given = shutil.make_archive(tmp_path / "download", "zip", given.parent, case)
    graded = grade(tmp_path, FAULTS / "set", given)
    *results, waiting = CASES[case]
    assert [each[2:] for each in graded.grades[:2]] == results
    assert all(part in row["source"] for part, row in zip(waiting, rows(graded, "review.csv"), strict=True))


def test_a_forms_own_score_is_no_answer(tmp_path):
    graded = grade(tmp_path, FAULTS / "set", FAULTS / "submissions" / "form-with-scores.csv")
    assert [row["verdict"] for row in rows(graded, "answers.csv")] == ["right", "blank", "blank"]


@pytest.mark.parametrize(
    ("name", "students"),
    [
        ("brightspace.csv", [("7001", "Tess Vale", "tvale"), ("7002", "Omar Brandt", "obrandt")]),
        ("classroom.csv", [("tvale@example.edu", "Tess Vale", ""), ("obrandt@example.edu", "Omar Brandt", "")]),
        ("webwork.lst", [("7001", "Tess Vale", "tvale")]),
        ("moodle-spanish.csv", [("mm@example.edu", "Martina Martin", "")]),
        ("moodle-italian.csv", [("tvale@example.edu", "Tess Vale", ""), ("obrandt@example.edu", "Omar Brandt", "")]),
    ],
)
def test_rosters(name, students):
    assert [(each.id, each.name, each.login) for each in read_roster(FAULTS / "rosters" / name).students] == students


@pytest.mark.parametrize("name", ["windows-1250.csv", "shift-jis.csv"])
def test_a_roster_that_is_not_unicode_shows_a_name(name):
    roster = read_roster(FAULTS / "rosters" / name)
    [notice] = roster.notices
    assert repr(roster.students[0].name) in notice and "UTF-8" in notice


def test_moodles_drafts_are_noted(tmp_path):
    given = MOODLE / "submissions-text-drafts.zip", MOODLE / "grading-worksheet-text-drafts.csv"
    [notice] = [each for each in grade(tmp_path, MOODLE / "sets" / "oddc", *given).notices if "draft" in each]
    assert "apena@example.edu, bito@example.edu, cobrien@example.edu" in notice


def test_an_unsubmitted_attempt_has_a_name(tmp_path):
    graded = grade(tmp_path, MOODLE / "sets" / "all", MOODLE / "responses.csv")
    [attempt] = [row for row in rows(graded, "review.csv") if "never submitted" in row["cause"]]
    assert (attempt["student"], "大明 李" in attempt["cause"]) == ("dli@example.edu", True)


@pytest.mark.parametrize("download", ["submissions-folders.zip", "submissions-flat.zip"])
def test_moodles_assignment(tmp_path, download):
    graded = grade(tmp_path, MOODLE / "sets" / "week1", MOODLE / download, MOODLE / "grading-worksheet.csv")
    assert sum(each.score is not None for each in graded.grades) == 5
