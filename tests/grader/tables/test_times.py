import time
from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, strategies as st

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.tables.times import read_time, read_times


@pytest.fixture(autouse=True, scope="module")
def in_new_york():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-18 17:00",
        "2027-01-18T22:00:00.000Z",
        "2027-01-18T23:00:00+01:00",
        "2027-01-18 17:00:00 -0500",
        "2027/01/19 12:00:00 AM GMT+2",
        "2027/01/19 3:30:00 am GMT+5:30",
        "2027/01/18 2:00:00 PM PST",
        "1/18/2027 17:00:00",
        "18/01/27 5pm",
        "18.01.2027, 17:00",
        "Monday, 18 January 2027, 5:00 PM",
        "18 January 2027  5:00\u202fPM",
        "Jan 18th, 2027 at 5 p.m.",
        "Montag, 18. Januar 2027, 17:00",
        "18 janvier 2027 17h00",
        "18.1.2027 17.00.00",
        "2027/01/19 7:00:00 午前 GMT+9",
        "2027年1月18日 17:00",
        "2027. 1. 18. 오후 5:00:00",
        "lunedì, 18 gennaio 2027, 17:00",
        "poniedziałek, 18 stycznia 2027, 17:00",
    ],
)
def test_one_moment_in_many_spellings(text):
    assert read_time(text) == datetime(2027, 1, 18, 22, tzinfo=UTC)


def test_a_bare_date_ends_at_local_midnight_in_summer_too():
    assert read_time("2027-07-08") == datetime(2027, 7, 9, 3, 59, 59, 999999, tzinfo=UTC)


def test_day_and_month_are_never_guessed():
    with pytest.raises(InputError, match="8 January or 1 August"):
        read_time("1/8/2027")
    assert read_time("1/8/2027", "day first").month == 8


def test_a_date_with_dots_is_day_first():
    eighth_of_january = datetime(2027, 1, 8, 22, tzinfo=UTC)
    assert read_time("8.1.2027 17:00") == eighth_of_january
    assert read_times(["8.1.2027 17:00", "1/13/2027 9:00"])[0] == (eighth_of_january,)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Friday",
        "8 January",
        "2027-02-30",
        "2027-01-08 25:00",
        "2027-01-08 9:00 XYZ",
        "46395",
        "2027/01/13 7:41:40 em",
    ],
)
def test_what_is_not_a_time_is_refused(text):
    with pytest.raises(InputError, match="write it like"):
        read_time(text)


def test_one_cell_settles_the_order_for_its_column():
    def months(column):
        return [[moment.month for moment in readings] for readings in read_times(column)]

    assert months(["1/8/2027 9:00", "", "13/8/2027 9:00"]) == [[8], [], [8]]
    assert months(["1/8/2027 9:00", "1/13/2027 9:00"]) == [[1], [1]]
    assert months(["1/8/2027 9:00", "1/1/2027 9:00"]) == [[1, 8], [1]]


@given(st.lists(st.sampled_from([*"0129:/-+., TZ", "2027", "99", "pm", "May", "GMT", "٣", "²"]), max_size=14))
def test_any_text_is_a_comparable_time_or_refused(pieces):
    with suppress(InputError):
        assert read_time("".join(pieces)).tzinfo


@pytest.mark.parametrize(
    ("text", "zone", "hour"),
    [
        ("2027-07-08 17:00", "Europe/London", 16),
        ("2027-07-08 17:00 CST", "Asia/Shanghai", 9),
        ("2027-07-08 17:00 CST", "Europe/London", 23),
        ("2027/07/08 7:00:00 午後", "Asia/Tokyo", 10),
    ],
)
def test_the_given_zone_outranks_the_computers(text, zone, hour):
    assert read_times([text], ZoneInfo(zone)) == [(datetime(2027, 7, 8, hour, tzinfo=UTC),)]


def test_an_italian_tuesday_is_not_march():
    assert [moment.month for moment in read_times(["mar 12 gen 2027, 17:00"])[0]] in ([], [1])
