"""Templates' formulas: Python's syntax for expressions, exact numbers, and nothing that can reach outside."""

from bayesquiz.grader.formulas.compiler import Formula, FormulaError, compile_formula
from bayesquiz.grader.formulas.cost import TooCostly
from bayesquiz.grader.formulas.failures import why_undefined
from bayesquiz.grader.formulas.runs import Run
from bayesquiz.grader.formulas.values import UNDEFINED, Story, Value, Vector

__all__ = ["UNDEFINED", "Formula", "FormulaError", "TooCostly", "compile_formula", "why_undefined"]
__all__ += ["Run", "Story", "Value", "Vector"]
