"""A small run of benchmarks/marking.py, whose students have their own formulas."""

from statistics import mean

import pytest
from marking import class_review_rows, measure


@pytest.fixture(scope="module")
def shares():
    return measure(15, seed="tests")


@pytest.mark.parametrize(
    ("student", "most"),
    [
        ("rounds every blank", 0),
        ("rounds unasked steps", 0.005),
        ("rounds some steps", 0.005),
        ("three decimal places", 0.005),
        ("2% off", 0.001),
        ("misreads: review", 0.03),
        ("misreads: loses more than one blank", 0.03),
        ("two slips: review", 0.04),
        ("neighbour", 0.03),
        ("invented", 0.03),
    ],
)
def test_how_each_kind_of_student_fares(shares, student, most):
    assert len(shares[student]) >= 15
    assert mean(shares[student].values()) <= most


def test_a_class_of_200_leaves_little_to_review():
    assert class_review_rows(["beta-posterior", "mean-and-map", "three-coins", "update-again", "ghost-data"]) < 60
