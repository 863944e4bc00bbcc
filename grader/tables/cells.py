"""A spreadsheet's values as the text that stands for them."""

import re
from datetime import datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction

from bayesquiz.grader.tables.model import Converted

_LITERALS = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')
_ARITHMETIC = re.compile(r"=[0-9.+\-*/() ]+")
_FIRST_REAL_YEAR = 1905


def cell_text(value: object, number_format: str = "") -> str:
    """A value as it was typed, as far as its format tells: 42 under `0000` is 0042. Dates are `Converted`."""
    if isinstance(value, str):
        return value.strip()
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    codes = _LITERALS.sub("", number_format).lower()
    if isinstance(value, int | float):
        return _number(value, codes)
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    parts = "".join(part for part in "dmy" if part in codes)
    if isinstance(value, timedelta) and parts in ("", "m"):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return Converted(f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}", value)
    if isinstance(value, datetime) and value.year >= _FIRST_REAL_YEAR:
        return Converted(value.isoformat(" ", "seconds").removesuffix(" 00:00:00"), value, parts)
    return Converted(str(value), problem="the spreadsheet shows a number as a date; format the cell as General")


def error_cell(shown: str) -> Converted:
    return Converted(shown, problem=f"the spreadsheet shows the error {shown}")


def formula_cell(formula: str, result: str) -> str:
    """Plain arithmetic such as `=9/14` is its own exact value; any other formula is its saved result."""
    # A spreadsheet's -2^2 is 4, so powers are left to it.
    if _ARITHMETIC.fullmatch(formula) and not getattr(result, "problem", ""):
        return formula[1:].strip()
    return result


def unsaved_formula(formula: str) -> Converted | str:
    if _ARITHMETIC.fullmatch(formula):
        return formula_cell(formula, "")
    return Converted(formula, problem="the formula has no saved result; open the file in a spreadsheet and save it")


def _number(value: float, codes: str) -> str:
    # Spreadsheets keep 15 figures; any more are the noise of binary arithmetic.
    text = f"{value:.15g}"
    if "%" in codes:
        return f"{Decimal(text).scaleb(2):f}%"
    if "?/" in codes and f"{float(near := Fraction(value).limit_denominator(100_000)):.15g}" == text:
        return str(near)
    if text.isdigit() and not codes.strip("0"):
        return text.zfill(len(codes))
    return text
