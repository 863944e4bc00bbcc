"""The zone, deadline and late rule that `make` fixes in a set and prints on its sheets."""

import json
import re
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest

import bayesquiz
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from support.classes import make_set, write_quiz

DUE = "due: 2027-07-09 17:00\n"
LONDON = DUE + "timezone: Europe/London\n"


@pytest.fixture
def computer_in(monkeypatch):
    return lambda name: monkeypatch.setattr("tzlocal.get_localzone_name", lambda: name)


def made(folder, settings, **options):
    return load_record(SetFolder(make_set(folder, ["beta-posterior"], ["a"], settings, **options)))


def sheet(folder, name="a.html"):
    return (folder / "set" / "handout" / name).read_text("utf-8")


def test_times_are_read_and_shown_in_the_quizs_zone(tmp_path, computer_in):
    computer_in("Asia/Tokyo")
    late = "late: {penalty: 10%, per: day, grace: 10 minutes, closes: 2027-07-15}"
    quiz = made(tmp_path, DUE + "timezone: europe/london\n" + late, formats="html,ipynb").quiz
    assert (quiz.timezone, quiz.due) == ("Europe/London", datetime(2027, 7, 9, 16, tzinfo=UTC))
    assert (quiz.late.penalty, quiz.late.per, quiz.late.grace) == (Fraction(1, 10), "day", timedelta(minutes=10))
    assert quiz.late.closes == datetime(2027, 7, 15, 22, 59, 59, 999999, tzinfo=UTC)
    assert "Due Friday 9 July 2027, 17:00 BST" in sheet(tmp_path)
    assert (
        "Work that is more than 10 minutes late loses 10% of its score for each day or part of one, "
        "and earns nothing after Thursday 15 July 2027, 23:59 BST."
    ) in sheet(tmp_path)
    assert "more than 10 minutes late" in sheet(tmp_path, "a.ipynb")


def test_a_set_keeps_its_zone_and_stamp_on_another_computer_until_the_quiz_names_one(tmp_path, computer_in):
    computer_in("Asia/Tokyo")
    first = made(tmp_path, DUE)
    computer_in("America/Chicago")
    assert made(tmp_path, DUE) == first
    assert first.quiz.due == datetime(2027, 7, 9, 8, tzinfo=UTC)
    moved = made(tmp_path, DUE + "timezone: America/Sao Paulo")
    assert (moved.quiz.due, moved.stamp) == (datetime(2027, 7, 9, 20, tzinfo=UTC), first.stamp)
    assert "17:00 UTC-03" in sheet(tmp_path)
    assert len(first.stamp) == 32 and first.stamp not in sheet(tmp_path)


@pytest.mark.parametrize(("computer", "kept"), [("Europe/London", "Europe/London"), ("Asia/Tokyo", "")])
def test_a_set_from_before_zones_keeps_its_deadline_and_gains_a_stamp(tmp_path, computer_in, computer, kept):
    made(tmp_path, LONDON)
    path = tmp_path / "set" / "private" / "record.json"
    old = json.loads(path.read_text("utf-8"))
    del old["stamp"], old["quiz"]["timezone"]
    path.write_text(json.dumps(old))
    computer_in(computer)
    record = made(tmp_path, DUE)
    assert (record.quiz.timezone, record.quiz.due) == (kept, datetime(2027, 7, 9, 16, tzinfo=UTC))
    assert record.stamp


def test_a_rosters_due_only_ever_extends_the_deadline(tmp_path):
    (tmp_path / "roster.csv").write_text("id,due\nold,2027-07-02 17:00\nnew,2027-07-20 10:00\n")
    quiz = write_quiz(tmp_path, ["beta-posterior"], LONDON + "late: {penalty: 1/4, closes: 2027-07-15}")
    bayesquiz.make(quiz, roster=tmp_path / "roster.csv", out=tmp_path / "set")
    assert "Due Friday 9 July 2027, 17:00 BST" in sheet(tmp_path, "old.html")
    assert "Late work loses 25% of its score, and earns nothing after Thursday 15" in sheet(tmp_path, "old.html")
    assert "Due Tuesday 20 July 2027, 10:00 BST" in sheet(tmp_path, "new.html")
    assert "Late work earns nothing." in sheet(tmp_path, "new.html")


@pytest.mark.parametrize(("text", "minutes"), [("1h30m", 90), ("1.5 Hours", 90), ("2 days", 2880), ("0", 0)])
def test_grace_is_read_as_people_write_it(tmp_path, text, minutes):
    assert made(tmp_path, f"{DUE}late: {{penalty: 5 %, grace: {text}}}").quiz.late.grace == timedelta(minutes=minutes)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("timezone: London", "did you mean 'Europe/London'?"),
        ("timezone: Europe/Lodnon", "did you mean 'Europe/London'?"),
        ("timezone: +01:00", "give a region and a city"),
        ("late: {penalty: 10%}", "add `due`"),
        (DUE + "late: {per: day}", "`penalty` is missing"),
        (DUE + "late: {penalty: 1}", "write it like 10%"),
        (DUE + "late: {penalty: 110%}", "from 0% to 100%"),
        (DUE + "late: {penalty: 10%, per: week}", "choose from day, hour"),
        (DUE + "late: {penalty: 10%, grace: 10}", "late.grace: '10' is not a length of time"),
        (DUE + "late: {closes: 2027-07-08}", "is before the deadline"),
        (DUE + "late: {closes: soon}", "late.closes: cannot read 'soon'"),
    ],
)
def test_faulty_times_are_explained(tmp_path, settings, message):
    with pytest.raises(bayesquiz.InputError, match=re.escape(message)):
        made(tmp_path, settings)
