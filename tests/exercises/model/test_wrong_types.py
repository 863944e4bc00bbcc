"""Values of the wrong sort, fed to everything that takes one. No message may be in Python's words."""

import copy
import dis
import inspect
import itertools
import random
import re

import yaml

from bayesquiz import InputError
from bayesquiz.exercises.document.filters import FILTERS
from bayesquiz.exercises.document.prose import Prose
from bayesquiz.exercises.document.tree import ProseError
from bayesquiz.exercises.loading.bank import BANK
from bayesquiz.grader.core import DISTRIBUTIONS
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import UNDEFINED, FormulaError, Story, compile_formula, why_undefined
from bayesquiz.grader.formulas.chance import DRAWS, Chance
from bayesquiz.grader.formulas.compiler import CHANCE
from bayesquiz.grader.formulas.cost import Metered
from bayesquiz.grader.formulas.functions import FUNCTIONS
from bayesquiz.grader.formulas.values import within_limits
from support.marking import deal, exercise_from

PYTHONS = re.compile(
    r"\b(Vector|Story|Shown|Fraction|NoneType|tuple|dict|str|int|float|object|operand|iterable|hashable|positional"
    r"|keyword|callable|lambda>|token|syntax|Undefined|sequence item|unpack|literal|math \w+ error)\b|0x[0-9a-f]{6}|__"
)
FAMILIES = ["Beta(2, 3)", "Gamma(2, 3)", "Normal(0, 1)", "Dirichlet([1, 2])", 'Discrete({"A": 1, "B": 2})']
SORTS = {
    "zero": "0",
    "two": "2",
    "below": "-1/2",
    "vast": "10^400",
    "root": "sqrt(2)",
    "word": '"A"',
    "empty": "[]",
    "pair": "[1, 2]",
    "words": '["A", "B"]',
    "mixed": '[1, "A"]',
    "nested": "[[1], [2, 3]]",
    "named": '{"A": 1}',
    **{f"family{at}": formula for at, formula in enumerate(FAMILIES)},
    "families": "[Beta(1, 1), Beta(1, 2)]",
    "mappings": '[{"A": 1}]',
}
VALUES = {name: compile_formula(formula).run({}) for name, formula in SORTS.items()}
VALUES["story"] = Story("bus", {"rate": Q(2)})
OPERATORS = ["+", "-", "*", "/", "//", "%", "^", "==", "!=", "<", "<=", ">", ">=", "in", "not in", "and", "or"]
PAIRS = list(itertools.product(VALUES, repeat=2))


def arguments(chance, names=("figures",)):
    yield from ("", *VALUES)
    for count in [2] * 80 + [3] * 20:
        yield ", ".join(chance.choices(list(VALUES), k=count))
    for _ in range(30):
        yield ", ".join(f"{name}={chance.choice([*VALUES, *['two'] * 20])}" for name in names)


def formulas(chance):
    for name in [*FUNCTIONS, *DRAWS]:
        yield from (f"{name}({each})" for each in arguments(chance))
    for at, family in enumerate(FAMILIES):
        for name in type(VALUES[f"family{at}"]).template_members:
            method = getattr(type(VALUES[f"family{at}"]), name)
            names = list(inspect.signature(method).parameters)[1:] if callable(method) else ["x"]
            yield from (f"{family}.{name}({each})" for each in arguments(chance, names))
    for name in {name for family in DISTRIBUTIONS for name in family.template_members}:
        yield from (f"{value}.{name}" for value in VALUES)
    for form in [*(f"{{}} {sign} {{}}" for sign in OPERATORS), "{}[{}]", "-{} if {} else 1", "{{{}: not {}}}"]:
        yield from (form.format(*pair) for pair in PAIRS)


def was_worded_here(error):
    """By a `raise` in this package, or else put in other words."""
    last = error.__traceback__
    while last.tb_next:
        last = last.tb_next
    is_raise = dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    return (is_raise and last.tb_frame.f_globals["__name__"].startswith("bayesquiz")) or (
        str(error) not in why_undefined(error) or not str(error)
    )


def test_formulas():
    in_python, failures = {}, 0
    for source in formulas(random.Random(1)):
        try:
            with Metered():
                formula = compile_formula(source, VALUES, random=True)
                within_limits(formula.run({**VALUES, CHANCE: Chance("test")}))
        except (FormulaError, *UNDEFINED) as error:
            failures += 1
            if PYTHONS.search(why_undefined(error)) or not was_worded_here(error):
                in_python[why_undefined(error)] = source
    assert failures > 10_000
    assert in_python == {}


def test_filters_conditions_and_loops():
    chance, in_python, failures = random.Random(2), {}, 0
    forms = [f"<< a | {name}{each} >>" for name in FILTERS for each in ("", "(b)", "(b, b)", "(b, b, b)", "(x=b)")]
    forms += [f"<% if a {sign} b %>x<% endif %>" for sign in OPERATORS[7:]]
    forms += ["<% for x in a %><< x >><< loop.b >><% endfor %>", "<% for x in a %><< loop >><% endfor %>"]
    forms += ["<< a[b] >>", "<< a.cdf >>", "<< a.mean >>", "<< (a if b) | percent >>", "<< [a, b] | join >>"]
    forms += [
        "<< a | percent | decimal >>",
        "<< none >>",
        "<< (a if b).x >>",
        "<< (a if b) == 1 >>",
        "<< (a if b) or 1 >>",
    ]
    for form in forms:
        prose = Prose(form)
        for a, b in chance.sample(PAIRS, 120):
            try:
                with Metered():
                    prose.passage({"a": VALUES[a], "b": VALUES[b]})
            except ProseError as error:
                failures += 1
                if PYTHONS.search(str(error)) or "inline if" in str(error):
                    in_python[str(error)] = form, a, b
    assert failures > 3_000
    assert in_python == {}


def places(data, where=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*where, key)
            yield from places(data[key], (*where, key))


def test_fields(tmp_path):
    chance, in_python, failures = random.Random(3), {}, 0
    wrong = [
        "",
        "x y",
        "<< 1 + >>",
        "<% if %>",
        '"A"',
        "([1])",
        "Beta(1, 2)",
        ["a", "a"],
        [["1"]],
        {"a": {"b": "c"}},
        [],
    ]
    for path in sorted(BANK.glob("*.yaml")):
        sound = yaml.load(path.read_text("utf-8"), yaml.BaseLoader)
        for _ in range(4):
            data = copy.deepcopy(sound)
            # The deepest first, so that each place is still there.
            for *way, last in sorted(chance.sample(list(places(sound)), 3), key=len, reverse=True):
                holder = data
                for key in way:
                    holder = holder[key]
                holder[last] = chance.choice(wrong)
            try:
                deal(exercise_from(tmp_path, yaml.safe_dump(data, sort_keys=False)))
            except InputError as error:
                failures += 1
                in_python |= {each.cause: path for each in error.errors if PYTHONS.search(each.cause) or not each.line}
    assert failures > 40
    assert in_python == {}
