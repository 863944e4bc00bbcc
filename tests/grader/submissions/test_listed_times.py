"""Moodle's worksheet has only a student's latest time, and both it and the work may be downloaded again."""

from dataclasses import replace
from datetime import UTC, datetime
from zipfile import ZipInfo

import pytest

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.record import LateRule
from support.inbox import expect, held, receive, saved, zipped

FOLDER = "Ben O'Hara_9_assignsubmission_file"
FRIDAY, SATURDAY = "Friday, 8 January 2027, 9:00 AM", "Saturday, 9 January 2027, 9:00 AM"
FIRST = saved("0057", "1", "2", "3", at="2027-01-08T08:55:00Z")
SECOND = saved("0057", "4", "5", "6", at="2027-01-09T08:55:00Z")
BACKDATED = saved("0057", "4", "5", "6", at="2027-01-08T08:00:00Z")


def inbox_of(folder, versions, times, packed_on=(10, 10)):
    heading = "Identifier,Full name,Email address,Status,Grade,Last modified (submission)\n"
    row = 'Participant 9,Ben O\'Hara,bohara@uni.example,Submitted for grading,,"{}"\n'
    members = [ZipInfo(f"{FOLDER}/a.txt", (2027, 1, day, 20, 0, 0)) for day in packed_on]
    files = {f"work-{at}.zip": zipped({members[at]: text}) for at, text in enumerate(versions)}
    files |= {f"grades-{at}.csv": heading + row.format(time) for at, time in enumerate(times)}
    expected = replace(expect(due=datetime(2027, 1, 8, 17, tzinfo=UTC)), late=LateRule(Q(1, 5)))
    return receive(folder, files, expected)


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
        ([FIRST, BACKDATED], [FRIDAY, SATURDAY]),
        (["1a: 1", "1a: 4"], [FRIDAY, SATURDAY]),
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
