"""`exact`: a count or a parameter, for which only the value itself will do."""

from collections.abc import Sequence

from bayesquiz.grader.kinds.number import Number


class Exact(Number):
    name = "exact"
    form = "exact value"
    is_rounded = False

    def check_key(self, key: object, options: Sequence[str]) -> None:
        if isinstance(key, float):
            raise ValueError("an `exact` key cannot be irrational")
        super().check_key(key, options)
