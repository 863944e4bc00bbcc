"""Follow-through from formulas is tied to the sheet, as it is from numbers."""

import pytest

from support.marking import deal, exercise_from, verdicts

TEMPLATE = """
    title: Two factors
    draw:
      first_power: integer(2, 30)
      second_power: integer(2, 30)
    text: The powers are << first_power >> and << second_power >>.
    parts:
      first: {ask: Write the first factor., kind: expression, variables: {x: [0, 1]}, answer: x ** first_power}
      second: {ask: Write the second., kind: expression, variables: {x: [0, 1]}, answer: (1 - x) ** second_power}
      both: {ask: Multiply them., kind: expression, variables: {x: [0, 1]}, answer: first * second}
"""


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("x^7", "(1-x)^5", ["right", "wrong", "carried"]),
        ("x^19", "(1-x)^12", ["wrong", "wrong", "review"]),
    ],
    ids=["one slip", "another sheet's numbers"],
)
def test_a_product_is_carried_only_if_a_factor_is_from_this_sheet(tmp_path, first, second, expected):
    [variant] = deal(exercise_from(tmp_path, TEMPLATE, pinned={"first_power": "7", "second_power": "4"}))
    assert verdicts(variant, first=first, second=second, both=f"{first} * {second}") == expected
