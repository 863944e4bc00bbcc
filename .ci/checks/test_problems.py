"""Problems from published courses can be set as templates, and their printed figures are marked right."""

import json
import re
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

import bayesquiz
from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.marking.one_exercise import mark_exercise
from bayesquiz.grader.submissions.model import Entry

SOURCE = Path(__file__).parents[3] / "shared" / "cases" / "problems.jsonl"
TEMPLATES = Path(__file__).parent / "problems"
# Figures stay as they were printed: 0.60 has a figure that 0.6 does not.
ROWS = [json.loads(line, parse_float=str, parse_int=str) for line in SOURCE.read_text(encoding="utf-8").splitlines()]
PROBLEMS = [row for row in ROWS if row["needs"] != ["proof_or_prose"]]


def name_of(problem):
    return "-".join(re.findall(r"[a-z\d]+", problem["source"].partition("(")[0].lower()))


def variant_of(problem):
    return Dealer(Exercise.alone(load_template(TEMPLATES / f"{name_of(problem)}.yaml"))).deal("")


def verdicts(variant, typed):
    """Of these entries, by blank's name. Nothing else is filled in, so nothing can be carried."""
    labels = {blank.name: blank.label for blank in variant.graph.scheme.blanks}
    marks = mark_exercise(variant, {labels[name]: Entry(text) for name, text in typed.items()}, Credits())
    return {mark.blank.name: mark.verdict for mark in marks if mark.blank.name in typed}


def printed_entries(answer, variant):
    """A printed list fills a table's column, or is typed whole. A Normal is printed as its mean and variance."""
    blanks = {blank.name: blank for blank in variant.graph.scheme.blanks}
    for name, figure in answer.items():
        if isinstance(figure, str):
            yield name, figure
        elif name not in blanks:
            yield from ((f"{name}[{row}]", cell) for row, cell in enumerate(figure))
        else:
            family = "N" if blanks[name].kind.name == "distribution" else ""
            yield name, f"{family}({', '.join(figure)})"


def test_every_problem_that_is_not_pure_proof_or_prose_has_a_template():
    assert sorted(path.stem for path in TEMPLATES.iterdir()) == sorted(map(name_of, PROBLEMS))


@pytest.mark.parametrize("problem", [each for each in PROBLEMS if each["answer"]], ids=name_of)
def test_each_printed_figure_is_marked_right(problem):
    variant = variant_of(problem)
    for name, text in printed_entries(problem["answer"], variant):
        assert verdicts(variant, {name: text}) == {name: "right"}, text


@pytest.mark.parametrize("problem", PROBLEMS, ids=name_of)
def test_it_can_be_shown_and_its_keys_earn_full_marks(problem):
    assert bayesquiz.show(TEMPLATES / f"{name_of(problem)}.yaml").keys
    variant = variant_of(problem)
    keys = {
        blank.name: blank.kind.key(variant.values[blank.name], 3, variant.options.get(blank.name, ()))
        for blank in variant.graph.scheme.blanks
        if blank.kind.box is not Box.WRITING
    }
    typed = {name: key.decimal or key.exact for name, key in keys.items()}
    assert verdicts(variant, typed) == dict.fromkeys(typed, "right")


def test_a_general_answer_can_be_typed_as_the_course_prints_it():
    variant = variant_of({"source": "MIT 18.05 PS5 #2"})
    typed = {"general_a": "min(x_1, ..., x_n)", "general_b": r"\max(x_1, \ldots, x_n)"}
    assert verdicts(variant, typed) == dict.fromkeys(typed, "right")


def test_a_simulation_of_the_three_schools_is_marked_right():
    variant, generator = variant_of({"source": "Hoff 5.1"}), np.random.default_rng(1)
    means, sds = [], []
    for school in ("first", "second", "third"):
        hours = np.array(variant.values[school], dtype=float)
        squares = 2 * 4 + 24 * hours.var(ddof=1) + 25 / 26 * (hours.mean() - 5) ** 2
        sds.append(generator.gamma(27 / 2, 2 / squares, 10_000) ** -0.5)
        means.append(generator.normal((5 + hours.sum()) / 26, sds[-1] / 26**0.5))

    def orders(draws):
        return [np.mean((draws[i] < draws[j]) & (draws[j] < draws[k])) for i, j, k in permutations(range(3))]

    found = {
        "means": np.mean(means, axis=1),
        "mean_sds": np.mean(sds, axis=1),
        "second_interval": np.quantile(means[1], [0.025, 0.975]),
        "third_sd_interval": np.quantile(sds[2], [0.025, 0.975]),
        "orders": orders(means),
        "pupil_orders": orders(generator.normal(means, sds)),
    }
    typed = {name: ", ".join(f"{number:.4f}" for number in numbers) for name, numbers in found.items()}
    assert verdicts(variant, typed) == dict.fromkeys(typed, "right")
