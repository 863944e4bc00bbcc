"""Algebra as students type it, compared by its values and never rearranged.

An entry is respelled and rewritten (`spellings`), parsed into a tree of `terms` (`parser`), worked out at points of
its `scope` (`evaluation`), and compared there with a key (`comparison`). The pages' scripts share the tables.
"""

from bayesquiz.grader.algebra.comparison import Likeness, Target
from bayesquiz.grader.algebra.printing import readable_text, typed_text
from bayesquiz.grader.algebra.reader import read_algebra, script_tables
from bayesquiz.grader.algebra.scope import Scope, Variable
from bayesquiz.grader.algebra.terms import Term

__all__ = ["Likeness", "Scope", "Target", "Term", "Variable"]
__all__ += ["read_algebra", "readable_text", "script_tables", "typed_text"]
