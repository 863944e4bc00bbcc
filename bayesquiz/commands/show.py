"""One worked variant of a template."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bayesquiz.commands.arguments import names_in, pins_in
from bayesquiz.exercises.audit.worked import Worked
from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import find_template, load_template
from bayesquiz.exercises.loading.fields import ExerciseSpec
from bayesquiz.exercises.loading.located_yaml import Source
from bayesquiz.exercises.loading.validation import validate
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import make_folder, read_bytes, write_whole
from bayesquiz.grader.notices import Notice


@dataclass(frozen=True)
class Showing:
    """One worked variant of a template. Printing it gives its `text`."""

    text: str
    """The question, its keys and named mistakes, and the solution."""
    values: str
    """The `with` that gives this variant, as YAML."""
    keys: dict[str, str]
    """By label."""
    page: Path | None
    copy: Path | None
    notices: list[Notice]

    def __str__(self) -> str:
        return self.text


def show(
    template: str | Path,
    *,
    seed: str | int = "",
    pins: Mapping[str, Any] | str | Iterable[str] = (),
    parts: Iterable[str] = (),
    choices: Iterable[str] = (),
    digits: int | None = None,
    page: str | Path | None = None,
    copy: str | Path | None = None,
) -> Showing:
    """Work one variant, and perhaps write it as a `page` or `copy` the template to a new file.

    `pins` is a mapping, or text such as `heads=6` or `{heads: 6, tails: 2}`. It, `parts`, `choices` and `digits` mean
    what they do in a quiz.
    """
    path = find_template(str(template), Path())
    given = {"template": path.stem, "with": pins_in(pins), "parts": names_in(parts), "choices": names_in(choices)}
    options = Source("")
    use = validate({**given, "digits": "" if digits is None else str(digits)}, ExerciseSpec, options)
    exercise = Exercise(load_template(path), use, options)
    dealer = Dealer(exercise, "show", str(seed))
    worked = Worked(exercise, dealer.deal(""))
    page_path = None if page is None else _target(Path(page), path.stem, ".html", ".htm")
    copy_path = None if copy is None else _target(Path(copy), path.stem, ".yaml", ".yml")
    if copy_path:
        if copy_path.exists() or copy_path.is_symlink():
            raise InputError("already exists, and is left as it is; choose another name", copy_path)
        _write(copy_path, read_bytes(path))
    if page_path:
        _write(page_path, worked.page())
    keys = {key.label: key.answer for key in worked.keys if key.answer}
    return Showing(worked.text(), worked.values, keys, page_path, copy_path, dealer.notices)


def _target(path: Path, name: str, *endings: str) -> Path:
    if path.is_dir():
        return path / f"{name}{endings[0]}"
    if path.suffix.lower() not in endings:
        raise InputError(f"give an existing folder, or a file name that ends in {endings[0]}", path)
    return path


def _write(path: Path, content: str | bytes) -> None:
    make_folder(path.parent)
    write_whole(path, content)
