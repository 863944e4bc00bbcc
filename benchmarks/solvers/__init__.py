"""Every template of the bank, worked as a student would work it, in formulas that share nothing with the templates.

A solver takes the drawn numbers `d` and a student `s`. `s.blank` writes an answer, `s.count` a whole-number one and
`s.step` a value that nobody asked for; each gives back what the student goes on from.
"""

from solvers import beta, computing, conjugate, discrete, models
from solvers.working import SOLVERS

__all__ = ["SOLVERS", "beta", "computing", "conjugate", "discrete", "models"]
