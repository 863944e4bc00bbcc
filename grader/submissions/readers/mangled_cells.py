"""A cell as an answer, with what a student could have typed before a spreadsheet made a date or time of it."""

import re
from datetime import datetime, timedelta

from bayesquiz.grader.submissions.model import Entry
from bayesquiz.grader.tables import Converted
from bayesquiz.grader.tables.cells import error_cell
from bayesquiz.grader.tables.headers import bare_words
from bayesquiz.grader.tables.times import MONTHS

_MIDNIGHT = r"(?:[ T]0?0:00(?::00)?| 12:00:00 AM)?"
_DAY_MONTH = re.compile(r"(\d\d?)(-|/|\. ?| )([^\W\d]{3,9})\.?(?:[-/ ](\d\d|\d{4}))?")
_MONTH_YEAR = re.compile(r"([^\W\d]{3,9})\.?[-/ ](\d\d?|\d{4})")
_YEAR_FIRST = re.compile(rf"((?:19|20)\d\d)([-/])(\d\d?)\2(\d\d?){_MIDNIGHT}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2((?:19|20)?\d\d){_MIDNIGHT}")
_CLOCK = re.compile(r"(\d{1,4}):(\d\d):00(?: ([AP])M)?|(0\d):(\d\d)|(\d\d?):(0\d)")
_ERROR = re.compile(r"#(?:[A-ZÄÖÜ¡¿/0]{3,12}[!?]?|#{2,}|NV)|Err:\d{3}")
# A date whose format was removed shows its count of days: these are 2020 to 2039.
_RECENT_SERIALS = range(43_831, 51_136)
_SERIAL_ZERO = datetime(1899, 12, 30)


def entry_of(cell: str) -> Entry:
    """A table's cell as an answer: `2027-09-14` comes with the candidates 9/14 and 14/9."""
    if not isinstance(cell, Converted):
        return _from_text(cell)
    moment = cell.moment
    if isinstance(moment, timedelta):
        minutes, seconds = divmod(round(moment.total_seconds()), 60)
        if not seconds:
            return Entry(str(cell), (f"{minutes // 60}:{minutes % 60}",))
    elif isinstance(moment, datetime) and " " not in cell:
        return Entry(str(cell), _fractions(moment.year, moment.month, moment.day, cell.parts or "dmy"))
    return Entry(str(cell), problem=cell.problem or "the spreadsheet holds a date or time here")


def _fractions(year: int, month: int, day: int, shown: str = "dmy") -> tuple[str, ...]:
    """Day and month swap with the locale, and `9/14` can also be September 2014, stored as its first day."""
    by_year = day == 1 and "y" in shown
    # A day and month get the year in which they were typed, so never one long past.
    typed = [f"{month}/{day}", f"{day}/{month}"] if not by_year or ("d" in shown and year >= 2020) else []
    if by_year:
        # Two figures mean 1930 to 2029, or to 2049 in newer spreadsheets; other years were typed in full.
        typed.append(f"{month}/{year % 100 if 1930 <= year < 2050 and year != 2000 else year}")
    return tuple(dict.fromkeys(typed))


def _from_text(text: str) -> Entry:
    """A CSV holds only what the spreadsheet displayed."""
    if _ERROR.fullmatch(text):
        return Entry(text, problem=error_cell(text).problem)
    if len(text) == 5 and text.isdecimal() and int(text) in _RECENT_SERIALS and int(text) % 1000:
        date = _SERIAL_ZERO + timedelta(days=int(text))
        typed = " or ".join(_fractions(date.year, date.month, date.day, "dm"))
        return Entry(text, doubt=f"this may be a spreadsheet's number for the date that it made of {typed}")
    if match := _CLOCK.fullmatch(text):
        hours, minutes = (int(part) for part in match.groups() if part and part.isdigit())
        hours = hours % 12 + (12 if match[3] == "P" else 0) if match[3] else hours
        return Entry(text, (f"{hours}:{minutes}",))
    return _from_date_text(text)


def _from_date_text(text: str) -> Entry:
    if (match := _DAY_MONTH.fullmatch(text)) and (month := MONTHS.get(bare_words(match[3]))):
        day = int(match[1])
        fractions = _fractions(_year(match[4] or "0"), month, day, "dmy" if match[4] else "dm")
        # Where dates are written with dots, the decimal 1.5 becomes one too.
        return Entry(text, (*fractions, f"{day}.{month}") if "." in match[2] else fractions)
    if (match := _MONTH_YEAR.fullmatch(text)) and (month := MONTHS.get(bare_words(match[1]))):
        number = int(match[2]) or 2000
        return Entry(text, _fractions(0, month, number, "dm") if number <= 12 else (f"{month}/{number}",))
    if (match := _YEAR_FIRST.fullmatch(text)) and int(match[3]) <= 12 and int(match[4]) <= 31:
        return Entry(text, _fractions(int(match[1]), int(match[3]), int(match[4])))
    if match := _YEAR_LAST.fullmatch(text):
        return _numeric_date(text, int(match[1]), int(match[3]), match[4], padded=len(match[1] + match[3]) == 4)
    return Entry(text)


def _year(text: str) -> int:
    year = int(text)
    return year if len(text) > 2 else year + (2000 if year < 50 else 1900)


def _numeric_date(text: str, first: int, second: int, year: str, *, padded: bool) -> Entry:
    readings = [(month, day) for month, day in ((first, second), (second, first)) if 0 < month <= 12 and 0 < day <= 31]
    if not readings:
        return Entry(text)
    if len(year) == 2 and not padded:
        return Entry(text, problem="this could be arithmetic, or a date that a spreadsheet made of a fraction")
    typed = (fraction for month, day in readings for fraction in _fractions(_year(year), month, day))
    return Entry(text, tuple(dict.fromkeys(typed)))
