"""Reading the numbers that students type. A wrong reading is far worse than a refusal.

An entry's characters and words are respelled (`spellings`), rewritten into bare arithmetic (`rules`), and worked out
(`arithmetic`). The first two steps are tables, which the pages' script shares.
"""

from bayesquiz.grader.typed.arithmetic import Reading
from bayesquiz.grader.typed.reader import is_blank, read_number, readings, script_tables
from bayesquiz.grader.typed.refusals import Unreadable

__all__ = ["Reading", "Unreadable", "is_blank", "read_number", "readings", "script_tables"]
