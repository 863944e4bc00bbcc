"""Problem sets on Bayesian updating: made for each student, and marked in exact fractions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bayesquiz.app.server import start_app as start_app
    from bayesquiz.commands.add_formats import add_formats as add_formats
    from bayesquiz.commands.check import check as check
    from bayesquiz.commands.demo import demo as demo
    from bayesquiz.commands.embed import (
        exercise as exercise,
        figure as figure,
        install_quarto_filter as install_quarto_filter,
        progress as progress,
    )
    from bayesquiz.commands.followup import followup as followup
    from bayesquiz.commands.grade import grade as grade
    from bayesquiz.commands.init import init as init
    from bayesquiz.commands.list import list_templates as list_templates
    from bayesquiz.commands.make import make as make
    from bayesquiz.commands.open_set import open_set as open_set
    from bayesquiz.commands.schema import schema as schema
    from bayesquiz.commands.selfcheck import selfcheck as selfcheck
    from bayesquiz.commands.show import show as show
    from bayesquiz.commands.term import term as term
    from bayesquiz.grader.core import (
        Beta as Beta,
        BetaBinomial as BetaBinomial,
        Binomial as Binomial,
        Density as Density,
        Dirichlet as Dirichlet,
        Discrete as Discrete,
        Exponential as Exponential,
        Gamma as Gamma,
        Geometric as Geometric,
        Hypergeometric as Hypergeometric,
        InverseGamma as InverseGamma,
        Mixture as Mixture,
        NegativeBinomial as NegativeBinomial,
        Normal as Normal,
        Pareto as Pareto,
        Poisson as Poisson,
        StudentT as StudentT,
        Uniform as Uniform,
    )
    from bayesquiz.grader.errors import InputError as InputError
    from bayesquiz.grader.notices import Notice as Notice
    from bayesquiz.grader.typed import read_number as read_number

# Imported on first use, so that `bayesquiz --help` and `from bayesquiz import Beta` start at once.
_HOMES = {
    "Beta": "grader.core",
    "BetaBinomial": "grader.core",
    "Binomial": "grader.core",
    "Density": "grader.core",
    "Dirichlet": "grader.core",
    "Discrete": "grader.core",
    "Exponential": "grader.core",
    "Gamma": "grader.core",
    "Geometric": "grader.core",
    "Hypergeometric": "grader.core",
    "InputError": "grader.errors",
    "InverseGamma": "grader.core",
    "Mixture": "grader.core",
    "NegativeBinomial": "grader.core",
    "Normal": "grader.core",
    "Notice": "grader.notices",
    "Pareto": "grader.core",
    "Poisson": "grader.core",
    "StudentT": "grader.core",
    "Uniform": "grader.core",
    "add_formats": "commands.add_formats",
    "check": "commands.check",
    "demo": "commands.demo",
    "exercise": "commands.embed",
    "figure": "commands.embed",
    "followup": "commands.followup",
    "grade": "commands.grade",
    "init": "commands.init",
    "install_quarto_filter": "commands.embed",
    "list_templates": "commands.list",
    "make": "commands.make",
    "open_set": "commands.open_set",
    "progress": "commands.embed",
    "read_number": "grader.typed",
    "schema": "commands.schema",
    "selfcheck": "commands.selfcheck",
    "show": "commands.show",
    "start_app": "app.server",
    "term": "commands.term",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'bayesquiz' has no attribute {name!r}")
    return getattr(import_module(f"bayesquiz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
