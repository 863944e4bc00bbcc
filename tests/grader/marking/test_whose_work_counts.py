"""Which submission counts, from files to scores. The coin's keys are 9, 5 and 9/14, worth 1, 1 and 2."""

import json
import random
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

import bayesquiz
from bayesquiz.cli import main
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from support.classes import keys, make_set, read_csv, write_rows
from support.inbox import put
from support.marked import COIN, PINNED, RIGHT, Course

ROSTER = "id,login,name,email\n0042,ana,Ana Peña,ana@uni.example\n0057,ben,Ben Ito,ben@uni.example\n"
DUE = datetime(2021, 1, 8, 17, tzinfo=UTC)
SETTINGS = "due: 2021-01-08 17:00\ntimezone: Europe/London\n"
RULE = "late: {penalty: 10%, per: day, grace: 10 minutes, closes: 2021-01-15}"
WORSE, FRAGMENT = ("9", "5", "0.1"), ("9", "", "")


class Week(Course):
    def __init__(self, folder, late="", settings=SETTINGS, **options):
        super().__init__(folder, ROSTER, settings=settings + late, **options)
        self.record = load_record(SetFolder(self.set))

    def line(self, typed, hours=-24, owner="0042", **changes):
        """What a sheet saves, so many hours after the deadline."""
        sheet = next(each for each in self.record.sheets if each.owner == owner)
        fields = {"bayesquiz": 1, "set": self.record.set_id, "student": owner, "sheet": sheet.fingerprint}
        answers = dict(zip(("1a", "1b", "1c", "1d"), typed, strict=False))
        return json.dumps(fields | {"saved": (DUE + timedelta(hours=hours)).isoformat(), "answers": answers} | changes)

    def loose(self, name, typed, hours, **changes):
        return {name: self.line(typed, hours, **changes)}

    def uploaded(self, typed, hours, login="ana"):
        return {f"Week_{login}_attempt_{DUE + timedelta(hours=hours):%Y-%m-%d-%H-%M-%S}_a.json": self.line(typed)}

    def receive(self, files):
        """Ana's score and status, once these too are in the set's own folder."""
        put(self.set / "submissions", files)
        self.graded = bayesquiz.grade(self.set)
        return self.standing()["0042"]

    def settle(self, word, row=-1):
        item = self.rows("review.csv")[row]
        self.decide((item["student"], item["blank"], item["typed"], word), name=f"{word}.csv")
        return self.receive({})


@pytest.fixture
def week(tmp_path):
    return Week(tmp_path)


@pytest.mark.parametrize(
    ("typed", "hours", "is_vouched", "cause", "if_counted"),
    [
        (FRAGMENT, -1, True, "leaves 1b, 1c empty", "1"),
        (WORSE, -1, False, "scores less", "2"),
        (WORSE, 1, True, "no late rule", "2"),
    ],
)
@pytest.mark.parametrize("word", ["count", "ignore"])
def test_a_doubtful_resubmission_waits_and_the_better_stands(week, typed, hours, is_vouched, cause, if_counted, word):
    later = week.uploaded(typed, hours) if is_vouched else week.loose("b.json", typed, hours)
    assert week.receive(week.uploaded(RIGHT, -24) | later | week.loose("ben.json", RIGHT, -5, owner="0057")) == (
        "4",
        "review",
    )
    [item] = week.rows("review.csv")
    assert (item["source"], cause in item["cause"]) == (*later, True)
    assert [row["id"] for row in week.rows("gradebook-moodle.csv")] == ["0057"]
    assert [row["student"] for row in week.rows("mail-merge.csv")] == ["0057"]
    assert week.settle(word) == (if_counted if word == "count" else "4", "graded")


def test_a_students_own_resubmission_counts_and_feedback_names_both(week):
    first, second = week.uploaded(RIGHT, -24), week.uploaded(WORSE, -1)
    assert week.receive(first | second) == ("2", "graded")
    assert f"Marked: {next(iter(second))} (Friday 8 January 2021, 16:00 GMT)" in week.page("0042")
    assert f"not counted: {next(iter(first))}" in week.page("0042")


def test_a_better_loose_file_counts(week):
    assert week.receive(week.loose("a.json", WORSE, -9) | week.loose("b.json", RIGHT, -1)) == ("4", "graded")


@pytest.mark.parametrize(("word", "score"), [("count", "2"), ("ignore", "4")])
def test_an_assigned_file_meets_the_same_rules(week, word, score):
    week.receive(week.uploaded(RIGHT, -24) | {"f.csv": "time,id,1a,1b,1c\n2021-01-08 12:00,9999,9,5,0.1\n"})
    assert week.settle("0042") == ("4", "review")
    assert week.settle(word) == (score, "graded")


def test_a_time_inside_an_upload_is_not_believed(week):
    week.receive({"Week_ana_attempt_2021-01-20-09-00-00_a.csv": "Timestamp,1a\n2021-01-07 09:00,9\n"})
    assert week.graded.grades[0].late


@pytest.mark.parametrize("late", ["", RULE])
@pytest.mark.parametrize("seed", range(20))
def test_no_further_file_lowers_a_graded_score(tmp_path_factory, weeks, late, seed):
    """Unless it is the student's own vouched-for, complete resubmission, on time."""
    week, chance, folder = weeks[late], random.Random(seed), tmp_path_factory.mktemp("sent")
    before = None
    for number, hours in enumerate(chance.sample([-40, -30, -20, -10, -2, 1, 30, 60, 400], 6)):
        typed = [chance.choice([key, key, "7", ""]) for key in RIGHT]
        time = f"{DUE + timedelta(hours=hours):%Y-%m-%d %H:%M}"
        own = week.uploaded(typed, hours)
        file = chance.choice(
            [
                own,
                own,
                week.uploaded(typed, hours, "ben"),
                week.loose(f"{number}.json", typed, hours),
                {f"{number}.csv": f"id,1a,1b,1c\n0042,{','.join(typed)}\n"},
                {f"{number}.csv": f"Timestamp,Email,1a,1b,1c\n{time},ana@uni.example,{','.join(typed)}\n"},
                {f"{number}.csv": f"time,id,1b\n{time},0042,{typed[1]}\n"},
                {f"{number}.csv": f"time,id,1a,1c\n{time},0042,{typed[0]},{typed[2]}\n"},
                {f"{number}.csv": "id,points 1\n0042,0\n0057,6\n"},
            ]
        )
        put(folder, file)
        now = bayesquiz.open_set(week.set, folder).grades[0]
        if before and before.status == now.status == "graded" and not (file is own and hours < 0):
            assert now.score >= before.score, (sorted(folder.iterdir()), file)
        before = now


@pytest.fixture(scope="module")
def weeks(tmp_path_factory):
    return {late: Week(tmp_path_factory.mktemp("week"), late) for late in ("", RULE)}


@pytest.mark.parametrize(
    ("late", "hours", "score"),
    [
        (RULE, 0.1, "4"),
        (RULE, 0.2, "3.6"),
        (RULE, 24, "3.6"),
        (RULE, 24.1, "3.2"),
        (RULE, 174, "0.8"),
        (RULE, 176, "0"),
        ("late: {penalty: 25%}", 500, "3"),
        ("late: {penalty: 5%, per: hour}", 2.5, "3.4"),
        ("late: {penalty: 5%, per: hour}", 30, "0"),
    ],
)
def test_late_work_loses_a_share_for_each_period_begun(tmp_path, late, hours, score):
    week = Week(tmp_path, late)
    assert week.receive(week.uploaded(RIGHT, hours)) == (score, "graded")


@pytest.mark.parametrize(("hours", "score"), [(30, "3.2"), (140, "2")])
def test_the_better_of_late_and_punctual_work_counts(tmp_path, hours, score):
    week = Week(tmp_path, RULE)
    assert week.receive(week.uploaded(WORSE, -1) | week.uploaded(RIGHT, hours)) == (score, "graded")
    assert ("4 earned − 0.8 (20% of 4, 2 days late) = 3.2." in week.page("0042")) == (hours == 30)
    assert (": −0.8" in (week.results / "report.html").read_text("utf-8")) == (hours == 30)


def test_a_late_written_answer_that_could_win_is_shown_to_a_marker(tmp_path):
    week = Week(tmp_path, RULE)
    assert week.receive(week.uploaded(RIGHT, -1) | week.uploaded((*RIGHT, "Heads"), 5))[1] == "review"
    week.decide(("0042", "1d", "Heads", "", "2"))
    assert week.receive({}) == ("5.4", "graded")


def test_only_the_late_table_of_two_loses_anything(tmp_path):
    week = Week(tmp_path, RULE, exercises=[PINNED, PINNED])
    tables = {f"{n}.csv": f"time,id,{n}a\n2021-01-0{7 + n} 09:00,0042,9\n" for n in (1, 2)}
    assert week.receive(tables) == ("1.9", "graded")
    (week.set / "submissions" / "2.csv").unlink()
    with pytest.raises(bayesquiz.InputError, match="0042, whose work this run lacks"):
        week.receive({})


def test_canvas_does_not_say_how_late(tmp_path):
    week = Week(tmp_path, RULE)
    assert week.receive({"penaana_LATE_5_7001_a.json": week.line(RIGHT)}) == ("3.6", "review")
    assert week.settle("count") == ("3.6", "graded")


@pytest.mark.parametrize("heading", ["Timestamp", "Carimbo de data/hora"])
def test_a_time_that_cannot_be_read_is_not_on_time(week, heading):
    assert week.receive({"f.csv": f"{heading},id,1a\n2021/01/13 7:41:40 da tarde,0042,9\n"}) == ("1", "review")


def test_times_are_read_in_the_sets_zone(tmp_path):
    for zone, late in (("Asia/Tokyo", False), ("America/Chicago", True)):
        week = Week(tmp_path / zone[:4], settings=f"due: 2021-01-08 17:00 +00:00\ntimezone: {zone}\n")
        week.receive({"f.csv": "time,id,1a\n2021-01-08 16:00,0042,9\n"})
        assert week.graded.grades[0].late == late


def test_an_extension_and_an_excuse(tmp_path):
    week = Week(tmp_path, RULE)
    week.receive(week.uploaded(RIGHT, 200) | week.loose("ben.json", RIGHT, -1, owner="0057"))
    week.decide(("ana", "due", "", "2021-01-17 17:00"), ("57", "excused", "", "yes"), ("9", "excused", "", "yes"))
    assert week.receive({}) == ("4", "graded")
    assert week.standing()["0057"] == ("", "excused")
    assert [row["id"] for row in week.rows("gradebook-moodle.csv")] == ["0042"]
    assert any("'9' is not one student" in notice for notice in week.graded.notices)


@pytest.mark.parametrize("by_extension", [False, True])
def test_feedback_has_no_keys_while_a_student_may_hand_in(tmp_path, by_extension):
    week = Week(tmp_path, RULE if by_extension else RULE.replace("2021", "2999"))
    week.decide(*[("0042", "due", "", "2999-01-15")] * by_extension or [("0042", "1a")])
    week.receive(week.loose("a.json", ("9", "5", "2/3"), -1) | week.loose("b.json", WORSE, -1, owner="0057"))
    for text in (week.page("0042"), week.rows("mail-merge.csv")[0]["feedback"]):
        assert "Not right" in text
        assert not any(key in text for key in ("9/14", "0.643", "The posterior is", "Because of the"))
    assert ("9/14" in week.page("0057")) == by_extension
    assert "no keys or solutions" in CliRunner().invoke(main, ["grade", str(week.set)]).output


def test_every_canvas_student_has_feedback_that_opens(week):
    week.receive({"penaana_5_text.html": week.line(RIGHT), "itoben_6_7001_mine.txt": "1a: 9"})
    with ZipFile(week.results / "feedback-canvas.zip") as archive:
        assert archive.namelist() == ["itoben_6_7001_mine.txt"]
        assert archive.read("itoben_6_7001_mine.txt").decode().startswith("Feedback on Test for Ben Ito")
    assert [row["student"] for row in week.rows("mail-merge.csv")] == ["0042"]


def test_a_stamped_copy_gives_points_and_an_empty_cell_waits(tmp_path):
    week = Week(tmp_path, exercises=[PINNED, PINNED])
    table = f"student,points 1,points 2,Keep from students: {week.record.stamp}\n0042,3,,\n0057,3,0,\n"
    assert week.receive({"copy.csv": table}) == ("3", "review")
    assert week.standing()["0057"] == ("3", "graded")
    [item] = week.rows("review.csv")
    week.decide((item["student"], item["blank"], item["typed"], "", "1.5"))
    assert week.receive({}) == ("4.5", "graded")


def test_a_file_from_a_sheet_that_was_reissued_says_so(tmp_path):
    week = Week(tmp_path, exercises=["coin.yaml"])
    old = week.loose("a.json", RIGHT, -1)
    week.make(COIN, reissue="0042")
    assert week.receive(old) == ("", "review")
    assert "reissued" in week.rows("review.csv")[0]["cause"]


def test_grade_alone_needs_the_sets_submissions_folder(week):
    with pytest.raises(bayesquiz.InputError, match="submissions: does not exist"):
        bayesquiz.grade(week.set)


QUIZ = ["beta-posterior", "mean-and-map"]


@pytest.mark.parametrize("is_beside", [True, False])
def test_last_weeks_table_is_one_item(tmp_path, is_beside):
    last = make_set(tmp_path, QUIZ, 8, "seed: one").rename(tmp_path / "week1")
    table = write_rows(tmp_path / "t.csv", [{"student": who, **row} for who, row in keys(last).items()])
    (folder := tmp_path if is_beside else tmp_path / "elsewhere").mkdir(exist_ok=True)
    this = make_set(folder, QUIZ, 8, "seed: two")
    graded = bayesquiz.grade(this, table)
    [item] = read_csv(this / "results" / "review.csv")
    assert ("fits the set week1" if is_beside else "may be another set's") in item["cause"]
    assert {each[2:4] for each in graded.grades} == {(None, "review")}
    for word, is_scored in (("ignore", False), ("count", True)):
        write_rows(this / "decisions" / "d.csv", [item | {"read_as": word}])
        assert {each.score is not None for each in bayesquiz.grade(this, table).grades} == {is_scored}


def test_a_paper_under_the_wrong_code(tmp_path):
    folder = make_set(tmp_path, QUIZ, ["0042"], copies=4)
    (given, _), (true, right), *_ = keys(folder).items()
    table = write_rows(tmp_path / "t.csv", [{"student": "0042", "sheet": given, **right}])
    opened = bayesquiz.open_set(folder, table)
    [item] = opened.waiting
    assert f"its answers fit copy {true}" in item.cause
    opened.decide(item.student, item.blank, read_as=true)
    assert opened.grades[0][2:4] == (Fraction(opened.out_of), "graded")


def test_two_coded_sheets_under_one_id(tmp_path):
    folder = make_set(tmp_path, QUIZ, ["0042", "0043"], copies=4)
    papers = zip(("09:00", "10:00"), keys(folder).items(), strict=False)
    rows = [{"time": f"2021-01-08 {time}", "id": "0042", "sheet": code, **right} for time, (code, right) in papers]
    opened = bayesquiz.open_set(folder, write_rows(tmp_path / "t.csv", rows))
    first, _ = opened.waiting
    opened.decide(first.student, first.blank, read_as="0043")
    assert [each[2:4] for each in opened.grades] == [(opened.out_of, "graded")] * 2


def test_a_copy_with_no_time_does_not_undo_a_penalty_unseen(tmp_path):
    week = Week(tmp_path, RULE)
    assert week.receive(week.loose("a.json", RIGHT, 30)) == ("3.2", "graded")
    assert week.receive({"0042.txt": "1a: 9\n1b: 5\n1c: 9/14\n"})[1] == "review"
    assert week.settle("count") == ("3.2", "graded")


def test_a_file_named_for_one_student_with_anothers_id_counts_for_neither(week):
    week.receive({"0042.csv": "student,1a,1b,1c\n0057,9,5,9/14\n"})
    assert week.standing() == {"0042": ("", "missing"), "0057": ("", "review")}
    assert "also names 0042" in week.rows("review.csv")[0]["cause"]
    assert week.settle("0042") == ("4", "graded")


def test_an_exercise_that_is_repeated_unchanged_in_late_work_is_not_late(tmp_path):
    week = Week(tmp_path, RULE, exercises=[PINNED, PINNED])
    on_time = week.line((), answers={"1a": "9", "1b": "5", "2a": ""})
    late = week.line((), answers={"1a": "9", "1b": "5", "2a": "9"})
    files = {
        "Week_ana_attempt_2021-01-08-09-00-00_a.json": on_time,
        "Week_ana_attempt_2021-01-09-09-00-00_a.json": late,
    }
    assert week.receive(files) == ("2.9", "graded")


def test_a_correction_of_one_blank_can_be_combined_with_the_earlier_work(week):
    assert week.receive(week.uploaded(WORSE, -9) | week.uploaded(("", "", "9/14"), -1)) == ("2", "review")
    assert week.settle("combine") == ("4", "graded")
