"""The bank's keys agree with routes that share nothing with its formulas."""

import pytest

from bayesquiz.exercises.loading.bank import bundled
from support.bank import drawn, exercise, keys
from support.key_routes import ROUTES
from support.marking import deal


@pytest.mark.parametrize("name", bundled())
def test_keys_agree_with_an_independent_route(name):
    for variant in deal(exercise(name), 40):
        values = drawn(variant)
        expected = {
            part: pytest.approx(float(key), rel=1e-6, abs=1e-9) if isinstance(key, float) else key
            for part, key in ROUTES[name](values).items()
        }
        assert keys(variant) == expected, values
