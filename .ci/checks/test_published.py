"""Worked problems from textbooks and courses agree with the core, as printed and as exact fractions."""

import json
import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from bayesquiz.grader.core import Beta, Dirichlet, Discrete, Gamma, Normal

SOURCE = Path(__file__).parents[3] / "shared" / "cases" / "published.jsonl"
CASES = [json.loads(line) for line in SOURCE.read_text(encoding="utf-8").splitlines()]


def posterior(model, given):
    match model:
        case "discrete":
            return Discrete(given["prior"]).update(*given["likelihoods"])
        case "beta":
            return Beta(given["alpha"], given["beta"]).update(heads=given["heads"], tails=given["tails"])
        case "gamma_poisson":
            return Gamma(given["shape"], given["rate"]).update(total=given["total"], exposure=given["n"])
        case "normal":
            data = {name: given[name] for name in ("sample_mean", "n", "noise_variance")}
            return Normal(given["mean"], given["variance"]).update(**data)
        case "dirichlet":
            return Dirichlet(given["alphas"]).update(given["counts"])


def figure(case, name):
    belief = posterior(case["model"], case["given"])
    if name == "evidence":
        return Discrete(case["given"]["prior"]).evidence(*case["given"]["likelihoods"])
    if found := re.fullmatch(r"posterior\.(.+)", name):
        return belief[found[1]]
    if found := re.fullmatch(r"mean\.(\d+)", name):
        return belief.mean[int(found[1])]
    if found := re.fullmatch(r"interval(\d+)\.(low|high)", name):
        return belief.interval(Fraction(int(found[1]), 100))[found[2] == "high"]
    if found := re.fullmatch(r"(cdf|sf)\((.+)\)", name):
        return getattr(belief, found[1])(found[2])
    return getattr(belief, {"a": "alpha", "b": "beta"}.get(name, name))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["source"][:50])
def test_published_figures(case):
    for name, value in case["exact"].items():
        assert type(figure(case, name)) is Fraction, name
        assert figure(case, name) == Fraction(value), name
    for name, printed in case["published"].items():
        allowed = 0 if "/" in printed else Fraction(10) ** Decimal(printed).as_tuple().exponent / 2
        if "float" in case.get("note", ""):
            allowed = max(allowed, Fraction("1e-15"))
        assert abs(Fraction(figure(case, name)) - Fraction(printed)) <= allowed, name
