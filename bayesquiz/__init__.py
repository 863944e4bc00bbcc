"""Problem sets on Bayesian updating: made for each student, and marked in exact fractions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bayesquiz.commands.check import check
    from bayesquiz.commands.demo import demo
    from bayesquiz.commands.grade import grade
    from bayesquiz.commands.init import init
    from bayesquiz.commands.list import list_templates
    from bayesquiz.commands.make import make
    from bayesquiz.commands.open_set import open_set
    from bayesquiz.commands.schema import schema
    from bayesquiz.commands.selfcheck import selfcheck
    from bayesquiz.commands.show import show
    from bayesquiz.grader.core import Beta, Dirichlet, Discrete, Gamma, Normal
    from bayesquiz.grader.errors import InputError
    from bayesquiz.grader.notices import Notice
    from bayesquiz.grader.typed import read_number

# Imported on first use, so that `bayesquiz --help` and `from bayesquiz import Beta` start at once.
_HOMES = {
    "Beta": "grader.core",
    "Dirichlet": "grader.core",
    "Discrete": "grader.core",
    "Gamma": "grader.core",
    "InputError": "grader.errors",
    "Normal": "grader.core",
    "Notice": "grader.notices",
    "check": "commands.check",
    "demo": "commands.demo",
    "grade": "commands.grade",
    "init": "commands.init",
    "list_templates": "commands.list",
    "make": "commands.make",
    "open_set": "commands.open_set",
    "read_number": "grader.typed",
    "schema": "commands.schema",
    "selfcheck": "commands.selfcheck",
    "show": "commands.show",
}

__all__ = [
    "Beta",
    "Dirichlet",
    "Discrete",
    "Gamma",
    "InputError",
    "Normal",
    "Notice",
    "check",
    "demo",
    "grade",
    "init",
    "list_templates",
    "make",
    "open_set",
    "read_number",
    "schema",
    "selfcheck",
    "show",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'bayesquiz' has no attribute {name!r}")
    return getattr(import_module(f"bayesquiz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
