"""A kind that is no number at all needs only to read, compare and print its values."""

import pytest

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Vector
from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import Blank, Credits, Mistake, Scheme, Step
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import KINDS, Key, Structured
from bayesquiz.grader.marking.one_exercise import mark_exercise
from bayesquiz.grader.submissions.model import Entry


class Digits(Structured):
    name = "digits"

    def read(self, text, options=()):
        return [(Vector(Q(int(digit)) for digit in text), None)]

    def share(self, answer, target):
        return Q(sum(one == other for one, other in zip(answer, target, strict=True)), len(target))

    def takes(self, value):
        return type(value) is Vector

    def check_key(self, key, options):
        assert self.takes(key)

    def key(self, value, digits, options=()):
        return Key(*["".join(map(str, value))] * 4)

    def simulate(self, value, habit, digits, options, chance):
        return self.key(value, digits).exact


@pytest.mark.parametrize(
    ("typed", "marks"),
    [
        ("4 45 9", [("right", 1), ("right", 1), ("right", 1)]),
        ("5 56 11", [("wrong", 0), ("carried", 1), ("carried", 1)]),
        ("4 47 11", [("right", 1), ("wrong", Q(1, 2)), ("carried", 1)]),
        ("4 43 7", [("right", 1), ("mistake", Q(1, 2)), ("carried", 1)]),
        ("5 54 8", [("wrong", 0), ("mistake", Q(1, 2)), ("wrong", 0)]),
    ],
)
def test_it_takes_part_in_follow_through_both_ways(typed, marks):
    steps = (
        Step("n", "2", drawn=True),
        Step("a", "2 * n"),
        Step("pair", "[a, a + 1]", kind=Digits()),
        Step("total", "sum(pair)"),
    )
    blanks = (
        Blank("1a", "a", KINDS["exact"], Q(1)),
        Blank("1b", "pair", Digits(), Q(1), (Mistake("down", "[a, a - 1]", Q(0)),)),
        Blank("1c", "total", KINDS["exact"], Q(1)),
    )
    graph = Graph(Scheme(steps, blanks, 3))
    entries = dict(zip(("1a", "1b", "1c"), map(Entry, typed.split()), strict=True))
    given = mark_exercise(Variant(graph, graph.values({})), entries, Credits())
    assert [(mark.verdict, mark.points) for mark in given] == marks
