"""A new family needs its own class and an entry in DISTRIBUTIONS, and nothing else."""

import subprocess
import sys

# In a process of its own, because formulas read the list when they are first imported.
SCRIPT = """
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core import DISTRIBUTIONS, Continuous
from bayesquiz.grader.core.continuous import Hump


@dataclass(frozen=True, repr=False)
class Flat(Continuous):
    low: Fraction
    high: Fraction

    parameters = ("low", "high")
    template_members = ("low", "high", "median")

    @property
    def support(self):
        return float(self.low), float(self.high)

    @property
    def variance(self):
        return (self.high - self.low) ** 2 / 12

    @property
    def mean(self):
        return self.median

    def pdf(self, x):
        return (self.low <= x <= self.high) / (self.high - self.low)

    def cdf(self, x):
        return min(max((x - self.low) / (self.high - self.low), 0), 1)

    def sf(self, x):
        return 1 - self.cdf(x)

    def quantile(self, q):
        return self.low + q * (self.high - self.low)

    def float_pdf(self):
        return lambda x: float(self.low <= x <= self.high) / float(self.high - self.low)

    def hump(self):
        return Hump(float(self.median), float(self.sd), float(self.median))


DISTRIBUTIONS.append(Flat)

import bayesquiz

print(repr(Flat(Fraction(2), Fraction(9, 2))))
print(bayesquiz.show("wait.yaml", page="wait.html").text)
"""

TEMPLATE = """
title: Waiting
draw:
  longest: [9]
let:
  wait: Flat(2, longest)
figures:
  density:
    description: A flat density.
    curves: {Wait: wait}
text: |
  The wait is << wait >>.

  << density >>
parts:
  middle:
    ask: What is its median?
    kind: number
    answer: wait.median
solution: It is << middle >>.
"""


def test_a_new_family_can_be_called_shown_and_plotted(tmp_path):
    (tmp_path / "wait.yaml").write_text(TEMPLATE)
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", SCRIPT], cwd=tmp_path, encoding="utf-8")
    assert "Flat(low=2, high='9/2')" in printed
    assert "The wait is Flat(2, 9)." in printed
    assert "It is 5.5." in printed
    page = (tmp_path / "wait.html").read_text("utf-8")
    assert 'aria-label="A flat density."' in page
    assert 'fill="none" stroke-width="2.2"' in page
