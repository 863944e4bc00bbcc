"""What the formulas and prose use, and what they leave out."""

from collections.abc import Iterable, Iterator

from bayesquiz.exercises.audit.findings import Finding
from bayesquiz.exercises.exercise import Exercise
from bayesquiz.exercises.outline import figure_steps
from bayesquiz.grader.errors import InputError


def carries(exercise: Exercise) -> dict[str, list[str]]:
    blanks = exercise.scheme.blanks
    used: dict[str, set[str]] = {}
    for blank in blanks:
        used.setdefault(blank.part, set()).update(exercise.graph.nodes[blank.name].key.inputs)
    return {
        part: list(dict.fromkeys(blank.part for blank in blanks if blank.name in inputs))
        for part, inputs in used.items()
        if inputs
    }


def unused(exercise: Exercise, values: str) -> Iterator[Finding]:
    template = exercise.template
    if exercise.use.parts:
        # What only the parts that were left out use is not unused.
        try:
            exercise = Exercise.alone(template)
        except InputError:
            return
    graph, spec = exercise.graph, template.spec
    named = {name for prose, _ in exercise.wording.pieces for name in prose.names}
    roots = {name for name, where in exercise.outline.places.items() if where[0] in ("parts", "require", "prefer")}
    for blank in graph.scheme.blanks:
        for mistake in blank.mistakes:
            roots |= graph.compile(mistake.formula, graph.steps[blank.name]).names
    used = named | graph.upstream(roots | _steps(exercise, named))
    for field in ("draw", "let", "figures"):
        remedy = "show it with << {} >>, or remove it" if field == "figures" else "use it or remove it"
        for name in getattr(spec, field):
            if name not in used:
                error = template.source.error((field, name), f"nothing uses {name!r}; {remedy.format(name)}")
                yield Finding.of("unused", error, values)


def _steps(exercise: Exercise, names: Iterable[str]) -> set[str]:
    """The steps that prose shows by these names."""
    figures = exercise.template.spec.figures
    return {step for name in names for step in (figure_steps(name, figures[name]) if name in figures else [name])}
