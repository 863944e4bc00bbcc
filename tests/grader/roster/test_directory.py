import pytest

from bayesquiz.grader.roster.directory import Directory
from bayesquiz.grader.roster.students import Student
from support.inbox import ANA, BEN, CHO


@pytest.mark.parametrize(
    "text",
    ["0042", "42", " 00 42\u200b", "42.0", "ANunez", "ANUNEZ@uni.example", "anunez@mail.example", "Nunez-Pena, Ana"],
)
def test_any_alias_finds_the_student(text):
    assert Directory([ANA, BEN, CHO]).find(text) == ANA


@pytest.mark.parametrize("text", ["", "420", "4", "Ana", "cho@other.example", "@"])
def test_near_misses_find_nobody(text):
    assert Directory([ANA, BEN, CHO]).find(text) is None


def test_a_login_finds_the_email_that_starts_with_it():
    assert Directory([ANA, CHO]).find("cho") == CHO


def test_a_shared_alias_finds_nobody_but_an_exact_id_wins():
    other = Student("7", ANA.name, aliases=("0042",))
    directory = Directory([other, ANA])
    assert (directory.find("0042"), directory.find("42"), directory.find(ANA.name)) == (ANA, None, None)
