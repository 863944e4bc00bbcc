"""Times with words in any language, rewritten in figures for `times` to read."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

_Order = Literal["YMD", "DMY", "MDY"]

_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")
_CLOCK = re.compile(r"(\d\d?) ?[:時时시] ?(\d\d?)(?: ?[:分분] ?(\d\d?))?(?:[分秒분초]| (?:Uhr|uur|h)\b)?")
_WORD = re.compile(r"[^\W\d_]")
_ZONE = re.compile(r" (?:(?:GMT|UTC)?[-+]\d[\d:]{0,4}|(?![AP]M)[A-Z]{3,5})$")


def in_plain_figures(text: str, *, day_first: bool) -> str:
    """Such as `2027-01-13 7:41:40 PM GMT+9`, for a date with a time of day. Empty if it is not certainly one."""
    zone = match[0] if (match := _ZONE.search(text)) else ""
    text = text.removesuffix(zone)
    # The library takes a second to try every language, so it sees only what could be a time.
    if not ((year := _YEAR.search(text)) and (clock := _CLOCK.search(text)) and _WORD.search(text)):
        return ""
    is_year_first = not any(map(str.isdigit, text[: year.start()]))
    order: _Order = "YMD" if is_year_first else "DMY" if day_first else "MDY"
    day, half = _day_and_half(text[: clock.start()], text[clock.end() :], order)
    hour, minute, second = map(int, clock.groups("0"))
    return f"{day} {hour}:{minute:02}:{second:02}{half}{zone}" if day else ""


@lru_cache(maxsize=1024)
def _day_and_half(before: str, after: str, order: _Order) -> tuple[str, str]:
    """The date, and AM or PM, in the words around a clock. What they make of one and twelve o'clock tells which."""
    one, twelve = (_parser(order).get_date_data(f"{before}{hour}:00:00{after}").date_obj for hour in (1, 12))
    if not (one and twelve) or one.tzinfo:
        return "", ""
    half = {(1, 0): " AM", (13, 12): " PM", (1, 12): ""}.get((one.hour, twelve.hour))
    # The library skips words: Swedish `em` is PM, which it takes for the Portuguese for `in`.
    if half is None or (not half and _WORD.search(after) and _YEAR.search(before)):
        return "", ""
    return f"{one:%Y-%m-%d}", half


@cache
def _parser(order: _Order) -> "DateDataParser":
    from dateparser.date import DateDataParser

    return DateDataParser(
        settings={"DATE_ORDER": order, "STRICT_PARSING": True, "PARSERS": ["absolute-time"], "TIMEZONE": "UTC"}
    )
