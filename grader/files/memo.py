"""What was worked out last time, so that doing a job again costs only the steps whose inputs have changed."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """For each step of a job, its latest inputs and what they gave. With a new one, every step is worked out."""

    def __init__(self) -> None:
        self._latest: dict[Hashable, tuple[object, Any]] = {}

    def recall(
        self, step: Hashable, inputs: object, work: Callable[[], T], *, holds: Callable[[T], bool] | None = None
    ) -> T:
        """What `work` gives. It is not called if the step last had equal inputs, and that outcome still `holds`.

        The inputs must be everything that `work` reads and that can change in this memo's life. Neither they nor the
        outcome may be altered afterwards.
        """
        if latest := self._latest.get(step):
            outcome: T = latest[1]
            if (latest[0] is inputs or latest[0] == inputs) and (holds is None or holds(outcome)):
                return outcome
        outcome = work()
        self._latest[step] = inputs, outcome
        return outcome
