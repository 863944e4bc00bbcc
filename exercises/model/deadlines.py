"""A quiz's time zone, deadline and rule for late work."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from msgspec.structs import replace

from bayesquiz.exercises.loading.fields import LateSpec, QuizSpec
from bayesquiz.exercises.loading.located_yaml import Source, Where
from bayesquiz.exercises.loading.validation import number
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.record import LateRule, Settings
from bayesquiz.grader.tables.times import read_time

_SECONDS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3_600),
    **dict.fromkeys(("d", "day", "days"), 86_400),
}
_AMOUNT = re.compile(rf"(\d{{1,4}}(?:\.\d+)?) *({'|'.join(_SECONDS)})(?![a-z]) *")


def with_deadlines(settings: Settings, spec: QuizSpec, source: Source, earlier: Settings | None = None) -> Settings:
    """The settings with the quiz's times. `earlier` are those of a set that is being made again."""
    name = _named_zone(spec.timezone, source) if spec.timezone else _default_zone(earlier)
    zone = ZoneInfo(name) if name else earlier.zone if earlier and earlier.due else None
    due = _time(spec.due, zone, source, ("due",))
    late = _late_rule(spec.late, due, zone, source) if spec.late else None
    return replace(settings, timezone=name, due=due, late=late)


def read_shared_times(timezone: str, late: LateSpec | None, source: Source) -> tzinfo | None:
    """The zone of a course, once its rule for late work is known to suit a quiz that has a deadline."""
    zone = ZoneInfo(_named_zone(timezone, source)) if timezone else None
    if late:
        _late_rule(late, datetime.fromtimestamp(0, UTC), zone, source)
    return zone


def _named_zone(written: str, source: Source) -> str:
    """The name as the database spells it, which every system can then find."""
    names = {name.lower(): name for name in available_timezones() - {"localtime"}}
    wanted = "_".join(written.lower().split())
    if wanted in names:
        return names[wanted]
    cities = [name for lower, name in sorted(names.items()) if lower.endswith(f"/{wanted}")]
    remedy = "; give a region and a city, like Europe/London or America/New_York"
    if cities:
        remedy = f"; did you mean {cities[0]!r}?"
    elif "/" in written:
        remedy = did_you_mean(written, names.values())
    raise source.error(("timezone",), f"{written[:40]!r} is not a time zone{remedy}")


def _default_zone(earlier: Settings | None) -> str:
    """The set's own, or else this computer's. Empty if only an offset from UTC is known."""
    if earlier and earlier.timezone:
        return earlier.timezone
    from tzlocal import get_localzone_name

    try:
        name = get_localzone_name() or ""
    except ZoneInfoNotFoundError:
        return ""
    # A set that kept only an offset must not have its deadline moved by a computer somewhere else.
    if (
        name
        and earlier
        and earlier.due
        and earlier.due.astimezone(ZoneInfo(name)).utcoffset() != earlier.due.utcoffset()
    ):
        return ""
    return name


def _time(text: str, zone: tzinfo | None, source: Source, where: Where) -> datetime | None:
    try:
        return read_time(text, zone=zone) if text else None
    except InputError as error:
        raise source.error(where, error.cause) from None


def _late_rule(spec: LateSpec, due: datetime | None, zone: tzinfo | None, source: Source) -> LateRule:
    if not due:
        raise source.error(("late",), "nothing is late without a deadline; add `due`")
    if not spec.penalty and (spec.per or not (spec.grace or spec.closes)):
        raise source.error(("late",), "`penalty` is missing; add it, like penalty: 10%")
    closes = _time(spec.closes, zone, source, ("late", "closes"))
    if closes and closes < due:
        raise source.error(("late", "closes"), f"{spec.closes} is before the deadline; move it or `due`")
    return LateRule(_penalty(spec.penalty or "0", source), spec.per, _grace(spec.grace or "0", source), closes)


def _penalty(text: str, source: Source) -> Q:
    where = ("late", "penalty")
    # A bare 1 could be a point, 1% or everything.
    if not re.fullmatch(r"[\d.]+ *%|0|0?\.\d+|\d+/\d+", text) or (share := number(text, source, where)) > 1:
        raise source.error(where, f"{text[:40]!r} is not a share of the score; write it like 10%, from 0% to 100%")
    return share


def _grace(text: str, source: Source) -> timedelta:
    if text != "0" and _AMOUNT.sub("", text.lower()):
        cause = f"{text[:40]!r} is not a length of time; write it like 10 minutes, 2 hours or 1 day"
        raise source.error(("late", "grace"), cause)
    return timedelta(seconds=sum(float(count) * _SECONDS[unit] for count, unit in _AMOUNT.findall(text.lower())))
