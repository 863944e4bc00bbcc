"""Figure blocks. A live figure is its settings, which the page's script draws, and a still for when it cannot run."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.figures import Plot, svg
from bayesquiz.exercises.loading.fields import SINGLE_FORMULAS, FigureSpec, Spec
from bayesquiz.exercises.loading.located_yaml import Source, Where
from bayesquiz.exercises.loading.validation import number, validate
from bayesquiz.exercises.model.plots import plot
from bayesquiz.exercises.model.spec_contents import figure_steps
from bayesquiz.grader.core import Beta
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import UNDEFINED, compile_formula, why_undefined

LEAST_SHAPE, MOST_SHAPE = Q(1, 10), 1000
MAX_TOSSES = 100_000
MAX_HYPOTHESES = 8


class Figure(NamedTuple):
    plot: Plot
    still: str
    settings: dict[str, Any] | None = None
    given: t.Nodes = ()
    """What the live figure tells its reader and the still does not, for print."""


class State(Spec, frozen=True):
    """What a scenario sets. The rest stays as the reader has it."""

    alpha: str = ""
    beta: str = ""


class UpdateState(State, frozen=True):
    heads: str = ""
    tails: str = ""


class BetaSpec(State, frozen=True):
    scenarios: dict[str, State] = msgspec.field(default_factory=dict)


class UpdateSpec(UpdateState, frozen=True):
    chance: str = ""
    scenarios: dict[str, UpdateState] = msgspec.field(default_factory=dict)


class ConvergenceSpec(State, frozen=True):
    chance: str = ""


class TableSpec(Spec, frozen=True):
    prior: dict[str, str]
    likelihoods: dict[str, list[str]]


def _state(spec: Spec, source: Source, *where: str) -> dict[str, float]:
    found = {}
    for name, text in msgspec.structs.asdict(spec).items():
        if text and isinstance(text, str):
            place = (*where, name)
            most = {"chance": 1, "alpha": MOST_SHAPE, "beta": MOST_SHAPE}.get(name, MAX_TOSSES)
            value = number(text, source, place, most=most)
            if name in State.__struct_fields__ and value < LEAST_SHAPE:
                raise source.error(place, f"{text} is too small; it must be at least {float(LEAST_SHAPE)}")
            if name in ("heads", "tails") and value.denominator != 1:
                raise source.error(place, f"{text} is not a whole number")
            found[name] = float(value)
    return found


def _settings(spec: BetaSpec | UpdateSpec | ConvergenceSpec, source: Source, **start: float) -> dict[str, Any]:
    scenarios = getattr(spec, "scenarios", {})
    return {
        "start": start | _state(spec, source),
        "scenarios": [[name, _state(state, source, "scenarios", name)] for name, state in scenarios.items()],
        "limits": {"leastShape": float(LEAST_SHAPE), "mostShape": MOST_SHAPE, "tosses": MAX_TOSSES},
    }


def _still(description: str, *curves: tuple[str, Beta]) -> tuple[Plot, str]:
    labelled = tuple((f"{name} {curve}".strip(), curve) for name, curve in curves)
    still = Plot(description, "θ", labelled)
    return still, svg(still)


def _beta(data: Any, source: Source) -> Figure:
    settings = _settings(validate(data, BetaSpec, source), source, alpha=2, beta=2)
    prior = Beta(**settings["start"])
    return Figure(*_still(f"The density of {prior}.", ("", prior)), settings)


def _update(data: Any, source: Source) -> Figure:
    settings = _settings(validate(data, UpdateSpec, source), source, alpha=2, beta=2, heads=0, tails=0, chance=0.5)
    start = settings["start"]
    prior = Beta(start["alpha"], start["beta"])
    posterior = prior.update(heads=start["heads"], tails=start["tails"])
    return Figure(*_still("The prior and the posterior.", ("Prior", prior), ("Posterior", posterior)), settings)


def _convergence(data: Any, source: Source) -> Figure:
    settings = _settings(validate(data, ConvergenceSpec, source), source, alpha=10, beta=2, chance=0.3, tosses=10)
    start = settings["start"]
    prior = Beta(start["alpha"], start["beta"])
    heads = {tosses: round(tosses * start["chance"]) for tosses in (10, 100)}
    later = [(f"{n} tosses:", prior.update(heads=count, tails=n - count)) for n, count in heads.items()]
    return Figure(*_still("The posterior narrows and leaves the prior behind.", ("Prior", prior), *later), settings)


def _table(data: Any, source: Source) -> Figure:
    spec = validate(data, TableSpec, source)
    weights = [number(text, source, ("prior", name)) for name, text in spec.prior.items()]
    if not 2 <= len(weights) <= MAX_HYPOTHESES or not any(weights):
        raise source.error(("prior",), f"give 2 to {MAX_HYPOTHESES} hypotheses, and some weight to at least one")
    columns = {}
    for outcome, texts in spec.likelihoods.items():
        where: Where = ("likelihoods", outcome)
        if len(texts) != len(weights):
            raise source.error(where, f"give {len(weights)} probabilities, one for each hypothesis")
        columns[outcome] = [number(text, source, (*where, at), most=1) for at, text in enumerate(texts)]
    for name, *row in zip(spec.prior, *columns.values(), strict=True):
        if sum(row) != 1:
            cause = f"under {name!r} the outcomes' probabilities add up to {sum(row)}, not 1; list every outcome"
            raise source.error(("likelihoods",), cause)
    prior = tuple(float(weight / sum(weights)) for weight in weights)
    still = Plot("The prior probabilities.", bars=(("Prior", prior),), categories=tuple(spec.prior))
    outcomes = [[outcome, list(map(float, column))] for outcome, column in columns.items()]
    settings = {"names": list(spec.prior), "prior": prior, "outcomes": outcomes}
    return Figure(still, svg(still), settings, (_given_table(spec, weights),))


def _given_table(spec: TableSpec, weights: list[Q]) -> t.Table:
    priors = [str(weight / sum(weights)) for weight in weights]
    header = ("Hypothesis", "Prior", *(f"Likelihood of {outcome}" for outcome in spec.likelihoods))
    rows = (header, *zip(spec.prior, priors, *spec.likelihoods.values(), strict=True))
    cells = [tuple((t.Text(words),) for words in row) for row in rows]
    return t.Table(cells[0], tuple(cells[1:]))


def _plot(data: Any, source: Source) -> Figure:
    spec = validate(data, FigureSpec, source)
    values = {}
    for step, (formula, (_, _, *where)) in figure_steps("", spec).items():
        try:
            values[step] = compile_formula(formula).run({})
        except UNDEFINED as error:
            raise source.error(tuple(where), why_undefined(error)) from None
    try:
        still = plot("", spec, values, str)
        return Figure(still, svg(still))
    except UNDEFINED as error:
        raise source.error((), f"this figure cannot be drawn: {why_undefined(error)}") from None


_OF_LISTS = ("bars", "lines", "points", "histogram")


def is_formula(where: Where) -> bool:
    return bool(where) and (where[0] in SINGLE_FORMULAS or (where[0] in _OF_LISTS and len(where) > 1))


FIGURES: dict[str, Callable[[Any, Source], Figure]] = {
    "beta": _beta,
    "update": _update,
    "convergence": _convergence,
    "table": _table,
    "plot": _plot,
}
