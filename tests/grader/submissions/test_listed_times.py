"""Moodle's worksheet has only a student's latest time, and both it and the work may be downloaded again."""

from dataclasses import replace
from datetime import UTC, datetime
from zipfile import ZipInfo

import pytest

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.record import LateRule
from bayesquiz.grader.submissions.model import Assignment
from support.inbox import expect, held, receive, saved, zipped

UNDATED = 1980, 1, 1, 0, 0, 0
FOLDER = "Ben O'Hara_9_assignsubmission_file"
FRIDAY, SATURDAY = "Friday, 8 January 2027, 9:00 AM", "Saturday, 9 January 2027, 9:00 AM"
FIRST = saved("0057", "1", "2", "3", at="2027-01-08T08:55:00Z")
SECOND = saved("0057", "4", "5", "6", at="2027-01-09T08:55:00Z")
BACKDATED = saved("0057", "4", "5", "6", at="2027-01-08T08:00:00Z")


def inbox_of(folder, versions, times, packed_on=(None, None), decided=None):
    heading = "Identifier,Full name,Email address,Status,Grade,Last modified (submission)\n"
    row = 'Participant 9,Ben O\'Hara,bohara@uni.example,Submitted for grading,,"{}"\n'
    members = [ZipInfo(f"{FOLDER}/a.txt", (2027, 1, day, 20, 0, 0) if day else UNDATED) for day in packed_on]
    files = {f"work-{at}.zip": zipped({members[at]: text}) for at, text in enumerate(versions)}
    files |= {f"grades-{at}.csv": heading + row.format(time) for at, time in enumerate(times)}
    expected = replace(expect(due=datetime(2027, 1, 8, 17, tzinfo=UTC)), late=LateRule(Q(1, 5)))
    return receive(folder, files, expected, decided)


def days(inbox):
    return {sent.answers["1a"].typed: sent.time.day for sent in inbox.sent if sent.answers}


def test_each_version_gets_its_own_time(tmp_path):
    inbox = inbox_of(tmp_path, [FIRST, SECOND], [FRIDAY, SATURDAY])
    assert (days(inbox), inbox.problems) == ({"1": 8, "4": 9}, [])


@pytest.mark.parametrize("versions", [["1a: 4", "1a: 1"], [BACKDATED, FIRST]])
def test_zips_and_worksheets_are_paired_in_the_order_that_they_were_made(tmp_path, versions):
    inbox = inbox_of(tmp_path, versions, [FRIDAY, SATURDAY], packed_on=(9, 8))
    assert (days(inbox), inbox.problems) == ({"1": 8, "4": 9}, [])


@pytest.mark.parametrize("times", [[FRIDAY, SATURDAY], [SATURDAY]])
def test_the_latest_version_alone_is_late(tmp_path, times):
    inbox = inbox_of(tmp_path, [SECOND], times)
    assert (inbox.counted["0057"].late, inbox.problems) == (True, [])


@pytest.mark.parametrize("times", [[FRIDAY], ["Thursday, 7 January 2027, 9:00 AM", FRIDAY]])
def test_old_worksheets_do_not_put_new_work_on_time(tmp_path, times):
    assert days(inbox_of(tmp_path, [FIRST, SECOND], times, packed_on=(8, 9))) == {"1": 8, "4": 9}


def test_a_backdated_file_is_late_if_it_is_the_only_one(tmp_path):
    assert inbox_of(tmp_path, [BACKDATED], [SATURDAY]).counted["0057"].late


@pytest.mark.parametrize(
    ("versions", "times"),
    [
        ([FIRST, FIRST], [FRIDAY, SATURDAY]),
        ([FIRST, SECOND], [SATURDAY]),
        ([FIRST, SECOND], [SATURDAY, "Sunday, 10 January 2027, 9:00 AM"]),
        ([FIRST, BACKDATED], [FRIDAY, SATURDAY]),
        (["1a: 1", "1a: 4"], [FRIDAY, SATURDAY]),
        (["1a: 1", "1a: 1\n"], [SATURDAY]),
    ],
)
def test_a_version_whose_time_cannot_be_told_waits(tmp_path, versions, times):
    inbox = inbox_of(tmp_path, versions, times)
    assert {student for _, student in held(inbox)} == {"0057"}
    assert not inbox.counted["0057"].late


def test_versions_that_are_both_on_time_need_nobody(tmp_path):
    later = saved("0057", "4", "5", "6", at="2027-01-08T08:58:00Z")
    inbox = inbox_of(tmp_path, [FIRST, later], [FRIDAY])
    assert (inbox.counted["0057"].answers["1a"].typed, inbox.problems) == ("4", [])


@pytest.mark.parametrize(("is_late", "share"), [(False, None), (True, Q(1, 5))])
def test_a_marker_says_which_time_is_the_true_one(tmp_path, is_late, share):
    decided = {f"work-1.zip/{FOLDER}/a.txt": Assignment("0057", counts=True, is_late=is_late)}
    counted = inbox_of(tmp_path, ["1a: 1", "1a: 4"], [FRIDAY, SATURDAY], decided=decided).counted["0057"]
    lateness = counted.lateness.get("1a")
    assert (counted.answers["1a"].typed, lateness and lateness.share) == ("4", share)


def test_what_was_downloaded_before_the_deadline_is_on_time(tmp_path):
    inbox = inbox_of(tmp_path, ["1a: 1", "1a: 1"], [SATURDAY], packed_on=(5, 10))
    assert (inbox.counted["0057"].late, inbox.problems) == (False, [])


def test_work_that_no_worksheet_lists_is_not_late_by_the_date_of_its_download(tmp_path):
    inbox = inbox_of(tmp_path, ["1a: 1", "1a: 4"], ["Tuesday, 12 January 2027, 9:00 AM"], packed_on=(9, 12))
    assert held(inbox) == [(f"work-0.zip/{FOLDER}/a.txt", "0057")]


def test_a_student_can_go_back_to_their_first_file(tmp_path):
    first, second = (saved("0057", answer, at=f"2027-01-0{answer}T08:55:00Z") for answer in "13")
    times = [f"{day} January 2027, 9:00 AM" for day in ("Friday, 1", "Sunday, 3", "Tuesday, 5")]
    inbox = inbox_of(tmp_path, [first, second, first], times, packed_on=(1, 3, 5))
    assert (inbox.counted["0057"].answers["1a"].typed, inbox.problems) == ("1", [])


def with_online_text(text, time, comment=""):
    cells = "Participant 9", "Ben O'Hara", "bohara@uni.example", "Submitted for grading", "", time, text, comment
    heading = "Identifier,Full name,Email address,Status,Grade,Last modified (submission),Online text,Feedback comments"
    return heading + "\n" + ",".join('"{}"'.format(cell.replace('"', '""')) for cell in cells)


@pytest.mark.parametrize("text", [FIRST, "<p>1a: 1</p>"])
def test_leaving_out_online_text_leaves_out_the_worksheet_s_copy(tmp_path, text):
    page = zipped({"Ben O'Hara_9_assignsubmission_onlinetext/onlinetext.html": text})
    files = {"a.zip": page, "grades.csv": with_online_text(text, FRIDAY)}
    [sent] = [each for each in receive(tmp_path, files).sent if each.answers]
    assert receive(tmp_path, files, assigned={sent.source: Assignment("", sent.content)}).counted == {}


def test_lines_typed_as_online_text_are_read_from_the_worksheet_but_comments_are_not(tmp_path):
    inbox = receive(tmp_path, {"grades.csv": with_online_text("<p>1a: 4</p>", FRIDAY, comment="1b: good")})
    assert [entry.typed for entry in inbox.counted["0057"].answers.values()] == ["4", "", ""]
