"""Dates and times as teachers type them and as forms export them. Every result has a zone, so all compare."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from typing import Literal

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.tables.foreign_times import in_plain_figures
from bayesquiz.grader.tables.headers import bare_words

Order = Literal["month first", "day first"]
ORDERS: tuple[Order, Order] = ("month first", "day first")

_MONTH_NAMES = (
    "january januar janvier enero",
    "february februar fevrier febrero",
    "march marz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august aout agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember decembre diciembre",
)
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}
_OFFSETS = {
    -10: "HST",
    -8: "PST",
    -7: "MST PDT",
    -6: "CST MDT",
    -5: "EST CDT",
    -4: "AST EDT",
    -3: "ADT",
    0: "Z UTC GMT WET",
    1: "BST CET MEZ WEST",
    2: "CEST MESZ EET",
    3: "EEST",
    9: "JST",
    10: "AEST",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
_ZONES = {name: hours for hours, names in _OFFSETS.items() for name in names.split()}
_CLOCK = re.compile(
    r"(?:(?<=\d)T|\b)(?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?P<part>[.,]\d+)?)?|(?= ?[ap]\.?m))"
    r" ?(?:(?P<half>[ap])\.? ?m\b\.?)? ?(?P<zone>[a-z]{1,5})? ?"
    r"(?:(?P<sign>[-+])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?)?$",
    re.IGNORECASE,
)
_NUMERIC = re.compile(r"(?:[^\W\d]+\.?,? )?(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{1,4})(?:,| at)?")
_DOTTED_CLOCK = re.compile(r"(\d{4}\b.*? \d\d?)\.(\d\d)(?:\.(\d\d))?(?![.\d])")
_YEAR_AND_CLOCK = re.compile(r"^(?=.*(?:(?<!\d)20\d\d(?!\d)|\d/\d\d?/\d\d))(?=.*(?:\d[:h時时시] ?\d| \d\d?\.\d\d\b))")
_JOINING_WORDS = {"st", "nd", "rd", "th", "er", "of", "de", "del"}
_LONGEST = 80


def read_time(text: str, order: Order | None = None, zone: tzinfo | None = None) -> datetime:
    """A bare date is the end of that day, and a time with no zone is in `zone`, or else this computer's."""
    found = {moment for each in ([order] if order else ORDERS) if (moment := _reading(text, each, zone))}
    if not found:
        raise InputError(f"cannot read {text[:_LONGEST]!r} as a time; write it like 2027-01-08 17:00")
    if len(found) > 1:
        either = " or ".join(f"{moment.day} {moment:%B}" for moment in sorted(found))
        raise InputError(f"{text!r} could be {either}; write it year first, like {min(found):%Y-%m-%d %H:%M}")
    return found.pop()


def read_times(column: Sequence[str], zone: tzinfo | None = None) -> list[tuple[datetime, ...]]:
    """Each cell's readings: none if it is no time, and two, in `ORDERS`, if no cell settles which comes first."""
    readings = {text: [_reading(text, order, zone) for order in ORDERS] for text in set(column)}
    dated = [pair for pair in readings.values() if any(pair)]
    fitting = [at for at in (0, 1) if all(pair[at] for pair in dated)] or [0, 1]
    return [tuple(dict.fromkeys(moment for at in fitting if (moment := readings[text][at]))) for text in column]


def looks_like_time(text: str) -> bool:
    """Whether text has a year and a time of day, even if it cannot be read."""
    return len(text) <= _LONGEST and bool(_YEAR_AND_CLOCK.search(text))


def _reading(text: str, order: Order, zone: tzinfo | None) -> datetime | None:
    if len(text) > _LONGEST:
        return None
    text = " ".join(text.replace("−", "-").split())
    text = _DOTTED_CLOCK.sub(lambda match: ":".join(filter(None, match.groups())), text)
    with suppress(ValueError, KeyError):
        return _moment(text, order, zone)
    with suppress(ValueError, KeyError):
        return _moment(in_plain_figures(text, day_first=order == "day first"), order, zone)
    return None


def _moment(text: str, order: Order, zone: tzinfo | None) -> datetime:
    clock = _CLOCK.search(text)
    day = _day(text[: clock.start()].strip() if clock else text, order)
    if not 1970 < day.year < 3000:
        raise ValueError
    if clock:
        return _in_named_zone(_at(day, clock), clock, zone)
    return in_zone(day.replace(hour=23, minute=59, second=59, microsecond=999999), zone)


def in_zone(moment: datetime, zone: tzinfo | None) -> datetime:
    """A time with no zone gets the offset that `zone` had then. Fixed offsets subtract truly across a clock change."""
    if moment.tzinfo:
        return moment
    local = moment.replace(tzinfo=zone) if zone else moment.astimezone()
    return local.replace(tzinfo=timezone(local.utcoffset() or timedelta(), local.tzname() or ""))


def _day(text: str, order: Order) -> datetime:
    if match := _NUMERIC.fullmatch(text):
        first, second, third = int(match[1]), int(match[3]), int(match[4])
        if len(match[1]) == 4:
            return datetime(first, second, third)
        year = third + 2000 if len(match[4]) == 2 else third
        # Nobody who writes dates with dots puts the month first.
        day_first = order == "day first" or match[2] == "."
        return datetime(year, second, first) if day_first else datetime(year, first, second)
    words = bare_words(text).split()
    # The last, since a weekday comes first and the French and Spanish Tuesday is `mar`.
    *_, month = (MONTHS[word] for word in words if word in MONTHS)
    day, year_text = re.findall(r"\d+", text)
    between = bare_words(re.split(r"\d+", text)[1]).split()
    if any(word not in MONTHS and word not in _JOINING_WORDS for word in between):
        raise ValueError  # The month is in another language, and what looked like one is a weekday.
    if len(day) == 4:
        day, year_text = year_text, day
    return datetime(int(year_text) + (2000 if len(year_text) == 2 else 0), month, int(day))


def _at(day: datetime, clock: re.Match[str]) -> datetime:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if hour > (12 if clock["half"] else 24) or minute > 59 or second > 59:
        raise ValueError
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"].lower() == "p" else 0)
    part = float((clock["part"] or "0").replace(",", "."))
    return day + timedelta(hours=hour, minutes=minute, seconds=second + part)


def _in_named_zone(moment: datetime, clock: re.Match[str], zone: tzinfo | None) -> datetime:
    name = (clock["zone"] or "").upper()
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return moment.replace(tzinfo=timezone(-offset if clock["sign"] == "-" else offset))
    # Abbreviations are shared (CST is Chicago and Shanghai), so the meaning in the given zone comes first.
    local = in_zone(moment, zone)
    if name in ("", local.tzname()):
        return local
    return moment.replace(tzinfo=timezone(timedelta(hours=_ZONES[name])))
