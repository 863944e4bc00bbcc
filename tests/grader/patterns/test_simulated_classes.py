"""A small, seeded run of benchmarks/patterns.py."""

import random

import pytest
from patterns import CLASS, MISTAKES, SLIP_RATE, SLIPS, is_found, simulated_class

from bayesquiz.grader.patterns import search

FEW = ("mean-and-map", "three-coins", "posterior-spread")


def simulate(chance, templates, **how):
    return simulated_class(chance, templates, named=False, pool=CLASS, **how)


def test_a_formula_that_six_students_share_is_found_among_slips():
    chance, found = random.Random(1), []
    for mistake in (each for each in MISTAKES if each[0] in FEW):
        class_work, holders = simulate(chance, FEW, ways=SLIPS["mixed"], rate=SLIP_RATE, mistake=mistake)
        assert len(holders) == 6
        found.append(is_found(search.find_patterns(class_work), mistake, holders))
    assert len(found) == 10
    assert sum(found) >= 9


@pytest.mark.parametrize("ways", SLIPS)
def test_slips_alone_make_no_pattern(ways):
    chance = random.Random(ways)
    for rate in (0.04, 0.1):
        class_work, _ = simulate(chance, FEW, ways=SLIPS[ways], rate=rate)
        assert search.find_patterns(class_work) == []


def test_no_formula_is_tried_where_few_answers_are_unexplained(monkeypatch):
    class_work, _ = simulate(random.Random(2), FEW[:1], ways=SLIPS["mixed"], rate=0.002)
    assert any(mark.verdict == "wrong" for _, work in class_work for mark in work.marks)
    monkeypatch.delattr(search, "families")
    assert search.find_patterns(class_work) == []
