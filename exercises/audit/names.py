"""What the formulas and prose use, and what they leave out."""

from collections.abc import Iterable, Iterator

from bayesquiz.exercises.audit.findings import Finding, finding
from bayesquiz.exercises.audit.prose import texts
from bayesquiz.exercises.audit.survey import Survey, unpinned
from bayesquiz.exercises.draws.dealer import Drawer
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.spec_contents import figure_steps
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.keys.variant import Variant

_SWAPS = 20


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
    roots = {name for name, where in exercise.builder.places.items() if where[0] in ("parts", "require", "prefer")}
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


def hidden(survey: Survey) -> Iterator[Finding]:
    """Draws that change a key, though the sheet shows nothing that comes from them."""
    exercise, graph = survey.exercise, survey.exercise.graph
    shown = graph.upstream(_on_sheet(exercise))
    unshown = [name for name in graph.draws if name not in shown]
    if not unshown:
        return
    # Other values come from the template, since a pinned one needs showing too.
    try:
        drawer = Drawer(unpinned(exercise))
    except InputError:
        return
    chance, example = Chance("check"), survey.kept[0].variant
    draws = (drawer.draw(chance) for _ in range(_SWAPS))
    others = [variant for variant, drawn in draws if isinstance(drawn, bytes)]
    for name in unshown:
        if any(_changes_a_key(example, name, other) for other in others):
            cause = f"a key depends on {name!r}, but the question never shows it; put << {name} >> in `text`"
            yield finding("hidden", exercise, name, cause, example)


def _on_sheet(exercise: Exercise) -> set[str]:
    """The steps that students see. Hints do not count, since a quiz can leave them out."""
    spec = exercise.template.spec
    prose_names = {prose.source: prose.names for prose, _ in exercise.wording.pieces}
    named: set[str] = set()
    for where, text in texts(exercise):
        match where:
            case ("parts", _, "options", _, "feedback"):
                pass
            case ("text",) | ("parts", _, "ask" | "heading" | "rows" | "options", *_) | ("parts", *_, "title"):
                named |= prose_names.get(text, set())
    for figure in [spec.figures[name] for name in named & spec.figures.keys()]:
        for label in figure.labels():
            named |= prose_names[label]
    return _steps(exercise, named) | {step.name for step in exercise.scheme.steps if step.given}


def _changes_a_key(variant: Variant, name: str, other: Variant) -> bool:
    graph = variant.graph
    swapped = graph.values({draw: (other if draw == name else variant).values[draw] for draw in graph.draws})
    try:
        return any(swapped[blank] != variant.values[blank] for blank in graph.nodes)
    except UNDEFINED:
        return False


def _steps(exercise: Exercise, names: Iterable[str]) -> set[str]:
    """The steps that prose shows by these names."""
    figures = exercise.template.spec.figures
    return {step for name in names for step in (figure_steps(name, figures[name]) if name in figures else [name])}
