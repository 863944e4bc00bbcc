import pytest

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.keys.tolerance import around
from bayesquiz.grader.kinds import KINDS


@pytest.mark.parametrize(
    ("value", "low", "high"),
    [
        ("0.643", "0.642", "0.644"),
        # The three-figure number below 0.100 is 0.0999, not 0.099.
        ("0.1003", "0.0999", "0.1013"),
        ("0.09995", "0.09985", "0.10005"),
    ],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_a_band_follows_the_figures_across_a_power_of_ten(value, low, high, sign):
    span = around(sign * Q(value), KINDS["number"], 3)
    assert [span.low, span.high] == sorted([sign * Q(low), sign * Q(high)])
