"""Finding and reading templates. Bundled ones and teachers' own are the same thing."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from bayesquiz import templates
from bayesquiz.exercises.loading.fields import (
    ColumnSpec,
    FigureSpec,
    MistakeSpec,
    PartSpec,
    Scored,
    TemplateSpec,
    TotalSpec,
)
from bayesquiz.exercises.loading.images import embedded
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import Source, Where, read_yaml
from bayesquiz.exercises.loading.validation import validate
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.formulas.chance import DRAWS

DATA = Path(templates.__file__).parent
BANK = DATA / "questions"

S = TypeVar("S", bound=Scored)


class Template(NamedTuple):
    """A template's checked fields, and where in its file each is written."""

    name: str
    spec: TemplateSpec
    source: Source
    errors: LoadErrors | None = None
    """What is wrong with its fields. Making an `Exercise` of it raises these, with those of its formulas and prose."""
    as_written: TemplateSpec | None = None
    """Its fields before a table's rows were written out for one quiz's pinned values."""

    @property
    def is_bundled(self) -> bool:
        return self.source.file == BANK / f"{self.name}.yaml"


def bundled() -> list[str]:
    return sorted(path.stem for path in BANK.glob("*.yaml"))


def find_template(reference: str, folder: Path) -> Path:
    """A name with a .yaml ending is a file in `folder`; any other is from the bank."""
    if reference.lower().endswith((".yaml", ".yml")):
        if (path := folder / reference.replace("\\", "/")).is_file():
            return path
    elif reference in bundled():
        return BANK / f"{reference}.yaml"
    beside = [path.name for path in folder.glob("*.y*ml")]
    raise InputError(f"there is no template {reference!r}{did_you_mean(reference, [*bundled(), *beside])}")


def load_template(path: Path) -> Template:
    errors = LoadErrors()
    data, source = read_yaml(path, is_formula, errors)
    if isinstance(data, dict) and "exercises" in data:
        raise InputError("is a quiz, where a template is needed", path)
    spec = validate(data, TemplateSpec, source, errors)
    parts = {name: _written_out(part, source, ("parts", name), errors) for name, part in spec.parts.items()}
    draw = {name: _drawn(written, source, ("draw", name), errors) for name, written in spec.draw.items()}
    figures = dict(_with_images(spec, path, source, errors))
    return Template(path.stem, replace(spec, draw=draw, parts=parts, figures=figures), source, errors)


def is_formula(where: Where) -> bool:
    match where:
        case (
            ("let", _)
            | ("figures", _, *_)
            | ("parts", _, "columns", _)
            | ("parts", _, "axis")
            | ("parts", _, *_, "answer")
            | ("parts", _, *_, "mistakes", _)
        ):
            return True
    return False


@cache
def shared_mistakes() -> dict[str, MistakeSpec]:
    data, source = read_yaml(DATA / "mistakes.yaml")
    return validate(data, dict[str, MistakeSpec], source)


@cache
def shared_stories() -> dict[str, Any]:
    return dict(read_yaml(DATA / "stories.yaml")[0])


def _drawn(written: Any, source: Source, where: Where, errors: LoadErrors) -> Any:
    if isinstance(written, list) and any(re.match(rf"({'|'.join(DRAWS)})\(", str(item)) for item in written):
        cause = "a list here is picked from as it stands; to draw each item, put ( ) around the list"
        errors.refuse(where, source.error(where, cause))
        return ""
    if not isinstance(written, str) or not (shared := re.fullmatch(r"shared\((.*)\)", written)):
        return written
    if shared[1] not in shared_stories():
        cause = f"there are no shared stories {shared[1]!r}{did_you_mean(shared[1], shared_stories())}"
        errors.refuse(where, source.error(where, cause))
        return ""
    return shared_stories()[shared[1]]


def _with_images(
    spec: TemplateSpec, path: Path, source: Source, errors: LoadErrors
) -> Iterator[tuple[str, FigureSpec]]:
    """The figures, with each image itself in place of its path, so that the record holds it."""
    for name, figure in spec.figures.items():
        try:
            yield name, replace(figure, image=embedded(figure.image, path)) if figure.image else figure
        except InputError as error:
            where = ("figures", name, "image")
            errors.refuse(where, source.error(where, error.cause))
            errors.lost_names.add(name)


def _written_out(part: PartSpec, source: Source, where: Where, errors: LoadErrors) -> PartSpec:
    """The part with its short forms expanded, so that the record holds everything that it depends on."""
    columns: dict[str, str | ColumnSpec] = {}
    for name, written in part.columns.items():
        column = ColumnSpec(answer=written) if isinstance(written, str) else written
        total = TotalSpec(name=column.total) if isinstance(column.total, str) else column.total
        if total:
            column = replace(column, total=_with_mistakes(total, source, (*where, "columns", name, "total"), errors))
        columns[name] = _with_mistakes(column, source, (*where, "columns", name), errors)
    return _with_mistakes(replace(part, columns=columns), source, where, errors)


def _with_mistakes(scored: S, source: Source, where: Where, errors: LoadErrors) -> S:
    listed = dict.fromkeys(scored.mistakes, "") if isinstance(scored.mistakes, list) else scored.mistakes
    mistakes = {}
    for name, written in listed.items():
        own = MistakeSpec(answer=written) if isinstance(written, str) else written
        if not (own.answer and own.feedback):
            shared = shared_mistakes().get(name, MistakeSpec())
            own = replace(own, answer=own.answer or shared.answer, feedback=own.feedback or shared.feedback)
        if not (own.answer and own.feedback):
            lacking = "feedback" if own.answer else "an answer"
            hint = (
                ""
                if name in shared_mistakes()
                else f", or the name of a shared mistake{did_you_mean(name, shared_mistakes())}"
            )
            place = (*where, "mistakes", name)
            with errors.at(place):
                raise source.error(place, f"this mistake needs {lacking}{hint}")
            errors.unread.add((*place, "feedback" if own.answer else "answer"))
        mistakes[name] = own
    return replace(scored, mistakes=mistakes)
