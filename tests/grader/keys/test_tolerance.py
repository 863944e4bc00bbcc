import pytest

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.keys.tolerance import around
from bayesquiz.grader.kinds import KINDS


@pytest.mark.parametrize(
    ("value", "spread", "low", "high"),
    [
        ("0.643", "0", "0.642", "0.644"),
        # The three-figure number below 0.100 is 0.0999, not 0.099.
        ("0.1003", "0", "0.0999", "0.1013"),
        ("0.1003", "0.001", "0.0992", "0.1023"),
        ("0.09995", "0", "0.09985", "0.10005"),
        # Past 0.1 the last figure is a thousandth, and rounding moves half of one.
        ("0.0998", "0.0004", "0.0993", "0.1007"),
    ],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_a_band_follows_the_figures_across_a_power_of_ten(value, spread, low, high, sign):
    span = around(sign * Q(value), KINDS["number"], 3, Q(spread))
    assert [span.low, span.high] == sorted([sign * Q(low), sign * Q(high)])
