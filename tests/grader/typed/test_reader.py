import re
from fractions import Fraction
from pathlib import Path

import pytest

from bayesquiz.grader.typed import Unreadable, is_blank, read_number, readings
from bayesquiz.grader.typed.refusals import CAUSES, LIMITS
from support.typed_inputs import READ, READ_AS_ODDS, REFUSED

MANUAL = (Path(__file__).parents[3] / "docs" / "typed-numbers.md").read_text(encoding="utf-8")


def values(entry, odds=False):
    return [reading.value for reading in readings(entry, odds=odds)]


def each(table):
    return [pytest.param(entry, key, id=ascii(entry[:40])) for key, entries in table.items() for entry in entries]


def message(entry, odds=False):
    with pytest.raises(Unreadable) as refusal:
        readings(entry, odds=odds)
    return str(refusal.value)


@pytest.mark.parametrize(("entry", "meanings"), each(READ))
def test_an_entry_is_read(entry, meanings):
    assert values(entry) == [Fraction(meaning) for meaning in meanings.split()]


@pytest.mark.parametrize(("entry", "cause"), each(REFUSED))
def test_an_entry_is_refused_with_its_cause(entry, cause):
    assert message(entry).endswith(CAUSES[cause])


@pytest.mark.parametrize("entry", [*READ_AS_ODDS, "3/8", "0.375"])
def test_odds_are_the_chances_for_over_the_chances_against(entry):
    assert values(entry, odds=True) == [Fraction(3, 8)]


@pytest.mark.parametrize(
    "entry",
    ["3 in 8", "3 out of 8", "3-1", "3:8:2", "8:3 against", "odds against: 8:3", "3:8 = 3/11", "odds 3:8:1", "3:0"],
)
def test_what_may_not_be_odds_in_favour_is_refused(entry):
    assert entry in message(entry, odds=True)


@pytest.mark.parametrize(
    ("figures", "entries"),
    [
        (1, ["0.6", "9", "0", "0.00", "6e-1", "0.06 %"]),
        (2, ["0.64", "0.60", "-0.064", "64%", "10", "6.4×10⁻¹", "p = 0,64", "np.float64(0.64)", "$\\boxed{0.64}$"]),
        (3, ["0.640", "100", "0.64 = 64.3%", "0.642...", "6.40e-1", "0.643 (3 s.f.)"]),
        (4, ["1,234", "1 000"]),
        (None, ["9/14", "0.8*0.8", "1 1/2", "0.(3)", "0.64 = 9/14", "½", "1/2%", "10^3"]),
    ],
)
def test_significant_figures_are_counted_as_written(figures, entries):
    assert {entry: {reading.digits for reading in readings(entry)} for entry in entries} == {
        entry: {figures} for entry in entries
    }


def test_entries_at_the_limits_are_read():
    assert values("(" * LIMITS["nesting"] + "7" + ")" * LIMITS["nesting"]) == [7]
    assert values("9" * LIMITS["length"]) == [10 ** LIMITS["length"] - 1]
    assert values("0.6^1000") == [Fraction(3, 5) ** 1000]


def test_a_message_quotes_a_short_printable_start_of_the_entry():
    assert message("9/").startswith('I could not read "9/": ')
    assert message(" a\x00\ud83d\n\n" + "b" * 500).startswith(f'I could not read "a\ufffd\ufffd {"b" * 36}…": ')


def test_only_white_space_and_invisible_characters_are_blank():
    assert is_blank("")
    assert is_blank("".join(filter(str.isspace, map(chr, range(0x3001)))) + "\u200b\ufeff\u2060")
    assert not any(map(is_blank, ["0", "-", " ? "]))


def test_read_number_gives_a_standard_fraction_or_says_why_not():
    number = read_number("64,3 %")
    assert (type(number), number) == (Fraction, Fraction(643, 1000))
    with pytest.raises(ValueError, match="could mean 1234 or 617/500"):
        read_number("1,234")
    with pytest.raises(ValueError, match="divides by zero"):
        read_number("1/0")


def manual_rows(heading):
    section = MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [re.split(r"(?<!\\)\|", line)[1:-1] for line in section.splitlines() if line.startswith("|")][2:]
    assert rows
    return [[re.findall(r"`([^`]+)`", cell.replace("\\|", "|")) or cell.strip() for cell in row] for row in rows]


def test_the_manual_shows_what_is_read():
    for form, entries, meanings in manual_rows("Read"):
        for entry in entries:
            assert values(entry, odds="Odds" in form) == [Fraction(value) for value in meanings.split(" or ")], entry


def test_the_manual_shows_what_is_refused():
    for cause, entries in manual_rows("Refused"):
        for entry in entries:
            assert entry in message(entry, odds="in an odds blank" in cause)


def test_the_manual_states_the_limits():
    stated = [int(limit.replace(",", "")) for _, limit in manual_rows("Limits")]
    assert stated == [LIMITS[name] for name in ("length", "nesting", "exponent", "bits")]
