"""A table whose rows are the items of a drawn list. Pinning a longer or a shorter list changes the table."""

from contextlib import suppress

from msgspec.structs import replace

from bayesquiz.exercises.loading.bank import Template
from bayesquiz.exercises.loading.fields import ExerciseSpec, TemplateSpec
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import Source
from bayesquiz.exercises.model.compiling import Compilation
from bayesquiz.exercises.model.scheme_builder import MAX_BLANKS, SchemeBuilder
from bayesquiz.exercises.model.written_values import constant
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.formulas import UNDEFINED, Value, Vector
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.compiler import CHANCE
from bayesquiz.grader.formulas.cost import Metered

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_DRAWS = 40


def with_rows_listed(template: Template, use: ExerciseSpec, errors: LoadErrors) -> Template:
    """The template with such rows written out, which is also how the record keeps it."""
    spec = template.as_written or template.spec
    parts = dict(spec.parts)
    for name, part in spec.parts.items():
        if isinstance(part.rows, str):
            where, count = ("parts", name, "rows"), 0
            try:
                count = _length(part.rows, template._replace(spec=spec), use)
            except ValueError as error:
                errors.refuse(where, template.source.error(where, str(error)))
            names = [_ORDINALS[at] if at < len(_ORDINALS) else f"row {at + 1}" for at in range(count)]
            parts[name] = replace(part, rows={row: f"<< {part.rows}[{at}] >>" for at, row in enumerate(names)})
    return template if parts == spec.parts else template._replace(spec=replace(spec, parts=parts), as_written=spec)


def _length(name: str, template: Template, use: ExerciseSpec) -> int:
    if name not in (known := [*template.spec.draw, *template.spec.let]):
        raise ValueError(
            f"{name!r} is not a draw or a `let` value{did_you_mean(name, known)}; name one, or list the rows in [ ]"
        )
    lists = _some_values(name, template, use)
    if not lists or any(type(each) is not Vector for each in lists):
        raise ValueError(f"{name!r} must give a list, from the draws alone")
    first, *others = sorted(set(map(len, lists)))
    if others:
        raise ValueError(
            f"every student needs the same number of rows, but {name!r} can have {first} or {others[-1]} items; "
            "fix its length, or pin it in the quiz"
        )
    if not 0 < first <= MAX_BLANKS:
        raise ValueError(f"a table has from 1 to {MAX_BLANKS} rows, but {name!r} has {first} items")
    return first


def _some_values(name: str, template: Template, use: ExerciseSpec) -> list[Value]:
    """From the draws and `let` values alone. What else is wrong with those is reported when the whole is built."""
    spec, source, unreported = template.spec, template.source, LoadErrors()
    given = template._replace(spec=TemplateSpec(title="", draw=spec.draw, let=spec.let, parts={}))
    builder = SchemeBuilder(given, ExerciseSpec(template=use.template), Source(""), 1, 2, unreported)
    graph, pinned = Compilation(builder, source, unreported).graph, {}
    for draw, written in use.pinned.items():
        with suppress(InputError, KeyError):
            stories = graph.stories.get(draw)
            pinned[draw] = stories[str(written)] if stories else constant(written, source, ())
    found = []
    for attempt in range(_DRAWS):
        with suppress(*UNDEFINED), Metered():
            found.append(graph.values({**pinned, CHANCE: Chance("rows", str(attempt))})[name])
    return found
