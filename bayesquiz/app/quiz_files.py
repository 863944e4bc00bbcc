"""The course folder's quizzes and templates, and which quiz a set was made from."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from bayesquiz.app.safety import is_within
from bayesquiz.app.watching import Stamp, stamp_of
from bayesquiz.exercises.loading.bank import is_formula
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import read_yaml
from bayesquiz.exercises.model.course import COURSE_FILE
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.record import Record

Fields = dict[str, Any]


def yaml_files(folder: Path) -> dict[Path, Fields | None]:
    """Each with its fields, which must not be changed; or with None, if it cannot be read."""
    paths = (path for path in sorted(folder.glob("[!.]*.y*ml")) if path.is_file() and is_within(folder, path))
    return {path: _fields(path, stamp_of(path)) for path in paths}


@lru_cache(maxsize=1000)
def _fields(path: Path, _: Stamp) -> Fields | None:
    with suppress(InputError):
        data = read_yaml(path, is_formula, LoadErrors())[0]
        return data if isinstance(data, dict) else {}
    return None


def quizzes_in(folder: Path) -> dict[Path, Fields]:
    return {path: fields for path, fields in yaml_files(folder).items() if fields and "exercises" in fields}


def templates_in(folder: Path) -> dict[Path, Fields]:
    return {path: fields for path, fields in yaml_files(folder).items() if fields and "parts" in fields}


def unreadable_in(folder: Path) -> list[Path]:
    return [path for path, fields in yaml_files(folder).items() if fields is None and path.name != COURSE_FILE]


def quiz_of(folder: Path, set_name: str, record: Record) -> Path | None:
    """The quiz that has the set's name, or else its title. A record does not say which file it came from."""
    if record.follows_up:
        return None
    quizzes = quizzes_in(folder)
    named = (path for path in quizzes if path.stem == set_name)
    titled = (path for path, fields in quizzes.items() if str(fields.get("title")).strip() == record.quiz.title)
    return next(named, None) or next(titled, None)
