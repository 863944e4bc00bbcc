"""Generated entries, checked against Python's own arithmetic, `decimal` and number formatting."""

import re
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import assume, given, strategies as st

from bayesquiz.grader.typed import Unreadable, read_number, readings
from bayesquiz.grader.typed.refusals import LIMITS
from support.typed_inputs import typed_inputs

DECIMALS = st.decimals(-(10**9), 10**9, places=4).map(Decimal.normalize)
PROPER = st.fractions(Fraction(1, 99), Fraction(98, 99), max_denominator=99)
EXPRESSIONS = st.recursive(
    st.from_regex(r"[1-9][0-9]?(\.[0-9]{1,2})?|0\.[0-9]{1,4}", fullmatch=True),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(["+", " + ", "-", " - ", "*", " * ", "/"]), inner).map("".join),
        st.builds("({})".format, inner),
        st.builds("(-{})".format, inner),
        st.builds("({})**{}".format, inner, st.integers(-2, 3)),
    ),
    max_leaves=8,
)


def read_or_none(entry, odds=False):
    try:
        return readings(entry, odds=odds)
    except Unreadable:
        return None


def check_any_entry(entry, odds):
    """Only `Unreadable` is raised, values stay small, and padding (which skips the fast path) changes nothing."""
    found = read_or_none(entry, odds)
    assert found is None or len(found) in (1, 2)
    for value, _ in found or ():
        assert max(abs(value.numerator), value.denominator).bit_length() <= LIMITS["bits"]
    if len(entry) < LIMITS["length"] - 2:
        assert read_or_none(f" {entry} ", odds) == found, entry


@given(st.text() | st.text("0123456789.,/ %-+*^()e=:"), st.booleans())
def test_any_text_is_read_or_refused(entry, odds):
    check_any_entry(entry, odds)


def test_damaged_entries_are_read_or_refused():
    for index, entry in enumerate(typed_inputs(3000, seed=1)):
        check_any_entry(entry, odds=index % 2 == 0)


@given(EXPRESSIONS, st.sampled_from([{}, {"**": "^"}, {".": ","}, {"**": "^", "*": "×", "-": "−"}]))
def test_arithmetic_is_pythons_or_is_refused_as_unclear(expression, style):
    entry = expression
    for plain, styled in style.items():
        entry = entry.replace(plain, styled)
    try:
        expected = eval(re.sub(r"[\d.]+", r"F('\g<0>')", expression), {"F": Fraction})
    except ZeroDivisionError:
        expected = None
    try:
        assert read_number(entry) == expected
    except Unreadable as refusal:
        assert expected is None or re.search("order of its|a date|more than one|0\\^0", str(refusal))


@given(DECIMALS, st.sampled_from([",.", ".,", " ,", "\u202f.", "'."]))
def test_grouped_numbers_are_read_in_each_convention(number, marks):
    entry = f"{number:,.4f}".translate(str.maketrans(",.", marks))
    assert read_number(entry) == Fraction(number)


@given(DECIMALS, st.sampled_from(["{:f}", "{:e}", "{:E}", "{:%}", "p = {:f}.", "np.float64({:f})"]))
def test_printed_decimals_come_back(number, form):
    assert read_number(form.format(number)) == Fraction(number)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_float_is_read_by_its_spelling(number):
    (reading,) = readings(repr(number))
    assert reading == (Fraction(repr(number)), len(Decimal(repr(number)).as_tuple().digits))


@given(st.integers(1, 9999), PROPER)
def test_a_mixed_number_is_a_sum(whole, part):
    assert read_number(f"{whole} {part}") == whole + part
    assert read_number(f"-{whole} {part}") == -whole - part


@given(PROPER, st.integers(2, 12), st.sampled_from([ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_DOWN]))
def test_a_chain_is_its_fraction_only_if_the_decimal_is_a_rounding_of_it(fraction, figures, rounding):
    context = Context(prec=figures, rounding=rounding)
    rounded = context.divide(fraction.numerator, fraction.denominator)
    assume(rounded < 1)
    assert read_number(f"{fraction} = {rounded:f}") == read_number(f"{rounded:%} ({fraction})") == fraction
    with pytest.raises(Unreadable, match="not equal"):
        readings(f"{fraction} = {rounded + 2 * Decimal(10) ** rounded.as_tuple().exponent:f}")


@given(
    PROPER, PROPER, st.sampled_from([" ", ",", ", ", ";", " or ", "\n", "\t", " & ", ""]), st.sampled_from(["", "p = "])
)
def test_two_answers_are_never_read_as_one(first, second, gap, label):
    assume(first != second and gap + label)
    assert read_or_none(f"{label}{first}{gap}{label}{second}") is None
    assert read_or_none(f"{label}{float(first):.3f}{gap}{label}{float(second):.2f}") is None
