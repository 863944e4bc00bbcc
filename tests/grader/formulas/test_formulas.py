import contextlib
from fractions import Fraction as F

import pytest
from hypothesis import given, strategies as st

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import UNDEFINED, FormulaError, TooCostly, Vector, compile_formula
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.compiler import CHANCE
from bayesquiz.grader.formulas.functions import FUNCTIONS
from bayesquiz.grader.formulas.values import restore, store, within_limits

NAMES = {"a": Q(9), "b": Q(5), "word": "heads", "row": Vector((Q(2), Q(1), Q(1)))}


def value(source):
    return within_limits(compile_formula(source, NAMES).run(NAMES))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("0.6", F(3, 5)),
        ("0.1 + 0.2", F(3, 10)),
        ("0.12345678901234567890123", F("0.12345678901234567890123")),
        ("a / (a + b)", F(9, 14)),
        ("-2**2", -4),
        ("1 + 2^3", 9),
        ("2 ** -2", F(1, 4)),
        ("a // 2 + a % 2", 5),
        ("(a > b) / (1 + (b > 0))", F(1, 2)),
        ("1 < b < a", 1),
        ("1 < a < b", 0),
        ("a > 1 and not b > 5 or 0", 1),
        ("a if word == 'heads' else b", 9),
        ("word in ['tails']", 0),
        ("row / sum(row)", (F(1, 2), F(1, 4), F(1, 4))),
        ("1 - row * [1, 2, 3]", (-1, -1, -2)),
        ("0.5 ** row", (F(1, 4), F(1, 2), F(1, 2))),
        ("(row > 1) * 3", (3, 0, 0)),
        ("row[0] + row[-1]", 3),
        ("max(row) + min(a, b) + argmax(row)", 7),
        ("choose(10, 3) + factorial(4)", 144),
        ("sqrt(9/16) + 0.25 ** 0.5", F(5, 4)),
        ("round(0.125, 2) + round(-2.5)", F(13, 100) - 3),
        ("steps(0.1, 0.3, 0.1)", (F(1, 10), F(1, 5), F(3, 10))),
        ("Beta(3, 3).update(heads=6, tails=2).mode", F(2, 3)),
        ("Discrete({'A': 2, 'B': 2}).update({'A': 0.5, 'B': 0.75})['B']", F(3, 5)),
        ("Dirichlet(row).update([0, 1, 3]).mean[2]", F(1, 2)),
    ],
)
def test_values_are_exact(source, expected):
    result = value(source)
    assert result == expected
    assert not isinstance(result, float)


@pytest.mark.parametrize(
    "source",
    [
        "__import__('os')",
        "open('x')",
        "a.__class__",
        "word.upper()",
        "word.format(a)",
        "Beta(1, 1).__init__(2, 2)",
        "Beta(1, 1).cdf.__globals__",
        "Beta(1, 1).cdf",
        "(lambda: 1)()",
        "[x for x in row]",
        "f'{a}'",
        "(c := 1)",
        "max(*row)",
        "Beta(**{'alpha': 1})",
        "word[0:1]",
        "word * 5",
        "'%9d' % a",
        "1j",
        "None",
        "b'x'",
        "integer(1, 2)",
    ],
)
def test_nothing_else_is_in_reach(source):
    with pytest.raises((FormulaError, TypeError)):
        value(source)


@pytest.mark.parametrize(
    "source", ["9^9^9", "(10**999)**999", "factorial(10**6)", "steps(1, 10**9)", "repeat(repeat(1, 999), 999)"]
)
def test_costly_values_are_refused(source):
    with pytest.raises(TooCostly):
        value(source)


@pytest.mark.parametrize(
    "source", ["1e999999999", "1e-999999999", "(" * 100_000, "(" * 400 + "1" + ")" * 400, "-" * 900 + "1"]
)
def test_oversized_formulas_are_refused(source):
    with pytest.raises(FormulaError):
        value(source)


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(FormulaError, match="unknown name 'wrod'; did you mean 'word'"):
        value("wrod")


def test_a_cell_takes_its_own_row_and_a_sum_takes_the_column():
    formula = compile_formula("prior * row / sum(prior) + prior['A']", NAMES, columns={"prior": "ABC"}, row=(1, 3))
    cells = {"prior[0]": Q(5), "prior[1]": Q(3), "prior[2]": Q(2)}
    assert formula.run(NAMES | cells) == F(3, 10) + 5
    assert compile_formula("2 * prior", columns={"prior": "ABC"}, row=(1, 3)).names == {"prior[1]"}


def test_draws_cover_their_range_evenly():
    draw = compile_formula("integer(10, 30, 5)", random=True).run
    drawn = [draw({CHANCE: Chance(str(student))}) for student in range(2000)]
    assert all(340 < drawn.count(each) < 460 for each in (10, 15, 20, 25, 30))
    assert len(set(drawn)) == 5


@pytest.mark.parametrize("original", [Q(9), Q(-9, 14), Q(10**30), 0.125, "9/14", "", Vector((Q(1), "'H"))])
def test_stored_values_come_back_as_they_were(original):
    assert (restore(store(original)), type(restore(store(original)))) == (original, type(original))


def _combine(parts):
    (left, x), op, (right, y) = parts
    if op == "/" and not y:
        op = "+"
    return f"({left} {op} {right})", x + y if op == "+" else x - y if op == "-" else x * y if op == "*" else x / y


_numbers = st.decimals(0, 1000, places=3).map(lambda number: (format(number, "f"), F(number)))
_sums = st.recursive(
    _numbers, lambda inner: st.tuples(inner, st.sampled_from("+-*/"), inner).map(_combine), max_leaves=12
)


@given(_sums)
def test_arithmetic_agrees_with_fractions(case):
    assert value(case[0]) == case[1]


_TOKENS = [
    *NAMES,
    *(f"{name}(" for name in FUNCTIONS),
    *"()[]{},:.+-*/%<=",
    " if ",
    " else ",
    "**",
    "0",
    "999",
    "0.5",
    ".mean",
]


@given(
    st.lists(st.sampled_from(_TOKENS), max_size=10).map("".join)
    | st.text(st.characters(exclude_categories=["Cs"]), max_size=20)
)
def test_any_text_has_a_storable_value_or_a_known_error(source):
    with contextlib.suppress(*UNDEFINED):
        result = value(source)
        assert restore(store(result)) == result


@pytest.mark.parametrize(
    ("source", "calls", "outermost"),
    [
        (" integer (1, 2^3)", {"integer", "**"}, "integer"),
        ("integer(1, 5) / sqrt(4)", {"integer", "sqrt"}, ""),
        ("Beta(1, 2).cdf(0.5)", {"Beta", "cdf"}, ""),
        ("'sqrt(2) ** 2'", set(), ""),
    ],
)
def test_a_formula_says_what_it_calls(source, calls, outermost):
    formula = compile_formula(source, random=True)
    assert (formula.calls, formula.outermost_call) == (calls, outermost)
