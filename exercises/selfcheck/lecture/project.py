"""The settings of the book that a file of notes belongs to."""

from collections.abc import Iterator
from pathlib import Path

from bayesquiz.exercises.loading.located_yaml import read_yaml
from bayesquiz.exercises.selfcheck.lecture.hidden import withholding_field
from bayesquiz.exercises.selfcheck.lecture.macros import Macros

_MACROS: dict[str, list[tuple[str, ...]]] = {
    "myst.yml": [("project", "math")],
    "_config.yml": [
        ("sphinx", "config", "mathjax3_config", "tex", "macros"),
        ("sphinx", "config", "mathjax_config", "tex", "macros"),
        ("sphinx", "config", "mathjax_config", "TeX", "Macros"),
    ],
}


def files_above(path: Path, *names: str) -> Iterator[Path]:
    """Those of these names in the file's folder and the folders around it, outermost first."""
    return (file for folder in reversed(path.resolve().parents) for name in names if (file := folder / name).is_file())


def setting(settings: object, where: tuple[str, ...]) -> object:
    for name in where:
        settings = settings.get(name) if isinstance(settings, dict) else None
    return settings


def read_book_macros(path: Path, macros: Macros) -> None:
    """MyST and Jupyter Book keep a whole book's macros in its settings."""
    for file in files_above(path, *_MACROS):
        if b"math" in file.read_bytes():
            settings = read_yaml(file)[0]
            for where in _MACROS[file.name]:
                define_listed(setting(settings, where), macros)


def withholding_setting(path: Path) -> str:
    """Quarto can make a whole folder a draft. This is how to quote that, or nothing."""
    for file in files_above(path, "_metadata.yml"):
        settings = read_yaml(file)[0]
        if isinstance(settings, dict) and (name := withholding_field(settings)):
            return f"{name}: {settings[name]} in {file.name}"
    return ""


def define_listed(listed: object, macros: Macros) -> None:
    """From a mapping of their names, as settings have them."""
    for name, given in listed.items() if isinstance(listed, dict) else ():
        macros.define("\\" + name.removeprefix("\\"), str(_body_of(given)))


def _body_of(macro: object) -> object:
    """Its TeX stands alone, first in a list, or in a field."""
    if isinstance(macro, dict):
        return macro.get("macro", "")
    return macro[0] if macro and isinstance(macro, list) else macro
