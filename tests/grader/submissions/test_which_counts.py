from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from bayesquiz.grader.submissions.model import Assignment
from support.inbox import ANA, expect, held, outcomes, receive, saved, typed

DUE = datetime(2027, 1, 8, 17, tzinfo=UTC)
THREE = {f"{hour}.json": saved("0042", str(hour), at=f"2027-01-08T{hour}:00:00Z") for hour in (16, 17, 18)}
RIVALS = {"a.csv": "id,1a,1b,2a\n42,1,1,1\n", "b.csv": "id,1a,1b,2a\n42,2,2,2\n"}


@pytest.mark.parametrize(
    ("expected", "answer", "late"),
    [
        (expect(), "18", False),
        (expect(due=DUE.replace(hour=18)), "18", False),
        (expect([replace(ANA, due=DUE.replace(day=1))], DUE.replace(day=9)), "18", False),
        (expect([replace(ANA, due=DUE.replace(day=9))], DUE), "18", False),
    ],
)
def test_the_latest_counts(tmp_path, expected, answer, late):
    inbox = receive(tmp_path, THREE, expected)
    assert (typed(inbox)["0042"][0], inbox.counted["0042"].late, inbox.problems) == (answer, late, [])
    assert sorted(outcomes(inbox).values()) == ["counted", "superseded", "superseded"]


def test_canvas_outranks_the_students_clock(tmp_path):
    line = THREE["16.json"]
    inbox = receive(tmp_path, {"nunezpenaana_LATE_9_7001_a.json": line, "a.json": line}, expect(due=DUE))
    assert inbox.counted["0042"].late


@pytest.mark.parametrize(("own_due", "late"), [(None, True), (DUE.replace(day=10), False), (DUE.replace(day=9), True)])
def test_an_extension_overrides_the_late_flag_of_canvas(tmp_path, own_due, late):
    files = {"nunezpenaana_LATE_9_7001_a.json": saved("0042", "1", at="2027-01-10T09:00:00Z")}
    inbox = receive(tmp_path, files, expect([replace(ANA, due=own_due)], DUE))
    assert inbox.counted["0042"].late == late
    assert [receipt.note for receipt in inbox.receipts] == ["late" if late else ""]


def test_copies_that_differ_with_no_times_wait_for_a_decision(tmp_path):
    inbox = receive(tmp_path, RIVALS)
    assert held(inbox) == [("b.csv row 2", "0042")]
    first = inbox.problems[0]
    for who, answer in (("anunez", "2"), ("", "1")):
        decided = receive(tmp_path, RIVALS, assigned={first.source: Assignment(who, first.content)})
        assert (typed(decided)["0042"][0], decided.problems) == (answer, [])


def test_an_untimed_table_does_not_lose_to_a_timed_file_or_beat_it(tmp_path):
    assert held(receive(tmp_path, {"a.csv": RIVALS["a.csv"], "b.json": saved("0042", "2", "2", "2")})) == [
        ("b.json", "0042")
    ]


def test_equal_times_settle_nothing(tmp_path):
    inbox = receive(tmp_path, {"f.csv": "Timestamp,id,1a\n2027-01-08 9:00,42,1\n2027-01-08 9:00,42,2\n"})
    assert held(inbox) == [("f.csv row 3", "0042")]


def test_a_decision_lapses_when_the_row_changes(tmp_path):
    [problem] = receive(tmp_path, {"a.csv": "id,1a,1b,2a\n9999,1,1,1\n"}).problems
    assigned = {problem.source: Assignment("0057", problem.content)}
    assert typed(receive(tmp_path, {"a.csv": "id,1a,1b,2a\n9999,1,1,1\n"}, assigned=assigned)) == {"0057": ["1"] * 3}
    inbox = receive(tmp_path, {"a.csv": "id,1a,1b,2a\n8888,2,2,2\n"}, assigned=assigned)
    assert (inbox.counted, len(inbox.problems)) == ({}, 1)
    assert "lapsed" in inbox.notices[0]


def test_a_decision_outlasts_the_arrival_of_a_file_of_the_same_name(tmp_path):
    files = {"x/a.json": saved("0042", "1", set="old")}
    [problem] = receive(tmp_path, files).problems
    files["y/a.json"] = saved("0057", "2")
    inbox = receive(tmp_path, files, assigned={problem.source: Assignment("0042", problem.content)})
    assert (list(inbox.counted), inbox.problems, inbox.notices) == (["0042", "0057"], [], [])


def test_a_decision_for_nobody_changes_nothing(tmp_path):
    inbox = receive(tmp_path, RIVALS, assigned={"a.csv row 2": Assignment("9999"), "gone.csv": Assignment("")})
    assert (len(inbox.problems), len(inbox.notices)) == (1, 2)


def test_a_notice_of_a_lapsed_decision_names_its_student(tmp_path):
    [notice] = receive(tmp_path, RIVALS, assigned={"a.csv row 2": Assignment("anunez", "other")}).notices
    assert (notice.kind, notice.student) == ("decision", "0042")


def test_a_form_for_each_exercise_adds_up(tmp_path):
    files = {
        "one.csv": "Timestamp,id,1a,1b\n2027-01-08 10:00Z,42,old,old\n2027-01-08 11:00Z,42,1,2\n",
        "two.csv": "Timestamp,id,2a\n2027-01-08 09:00Z,42,3\n",
    }
    inbox = receive(tmp_path, files)
    assert (typed(inbox), inbox.problems) == ({"0042": ["1", "2", "3"]}, [])
    assert list(outcomes(inbox).values()) == ["superseded", "counted", "counted"]


def test_a_corrupt_later_file_leaves_the_earlier_marked_and_held(tmp_path):
    inbox = receive(tmp_path, {"a.json": THREE["16.json"], "b.json": THREE["18.json"][:-4]})
    assert (typed(inbox)["0042"][0], held(inbox)) == ("16", [("b.json", "0042")])


def test_a_wrong_file_that_was_put_right_is_listed_but_holds_nobody(tmp_path):
    inbox = receive(tmp_path, {"a.json": THREE["16.json"], "b.json": saved("0042", set="old", at="2027-01-01T00:00Z")})
    assert held(inbox) == [("b.json", "")]


@pytest.mark.parametrize(
    ("times", "due", "counts", "problems"),
    [
        (["1/7/2027 9:00", "1/8/2027 9:00"], None, "1", 0),
        (["1/2/2027 9:00", "2/1/2027 9:00"], None, "1", 1),
        (["1/2/2027 9:00", "2/1/2027 9:00", "1/13/2027 9:00"], None, "1", 0),
        (["1/7/2027 9:00"], DUE, "0", 1),
        (["2027-01-08"], DUE, "0", 1),
        (["2027-01-05"], DUE, "0", 0),
        (["teatime"], DUE, "0", 1),
        (["teatime"], None, "0", 0),
    ],
)
def test_an_unclear_time_matters_only_if_it_changes_something(tmp_path, times, due, counts, problems):
    table = "Timestamp,id,1a\n" + "".join(f"{time},42,{at}\n" for at, time in enumerate(times))
    inbox = receive(tmp_path, {"f.csv": table}, expect(due=due))
    assert (typed(inbox).get("0042", [None])[0], len(inbox.problems)) == (counts, problems)
