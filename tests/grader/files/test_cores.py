import pytest

from bayesquiz.grader.files.cores import on_every_core


def test_results_come_in_order_and_an_error_reaches_the_caller():
    assert on_every_core(str, range(50), "Counting") == [f"{number}" for number in range(50)]
    with pytest.raises(ZeroDivisionError):
        on_every_core(lambda number: 1 / number, [2, 1, 0, 3], "Dividing")
