"""Belief about a proportion, such as a coin's chance of heads."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bayesquiz.grader.core.arithmetic import log, log_gamma, power_fits, rational_power, rising
from bayesquiz.grader.core.continuous import SUMMARIES, Continuous, Hump, special
from bayesquiz.grader.core.values import Number, amount, exact, positive, proportion, whole


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Beta(Continuous):
    """The density proportional to θ^(α - 1) (1 - θ)^(β - 1) between 0 and 1."""

    alpha: Fraction
    beta: Fraction

    parameters = ("alpha", "beta")
    support = (0.0, 1.0)
    template_members = (*SUMMARIES, *parameters, "update", "predict", "evidence")
    charged_by_count = ("predict", "evidence")
    repr_has_keywords = False

    def __init__(self, alpha: Number, beta: Number) -> None:
        object.__setattr__(self, "alpha", positive(alpha, "alpha"))
        object.__setattr__(self, "beta", positive(beta, "beta"))

    def update(self, *, heads: Number = 0, tails: Number = 0) -> "Beta":
        """The posterior after seeing these tosses."""
        return Beta(self.alpha + amount(heads, "heads"), self.beta + amount(tails, "tails"))

    @property
    def mean(self) -> Fraction:
        return self.alpha / (self.alpha + self.beta)

    @property
    def mode(self) -> Fraction:
        """Where the density peaks: the MAP estimate."""
        a, b = self.alpha, self.beta
        if a > 1 and b > 1:
            return (a - 1) / (a + b - 2)
        if a == b == 1:
            raise ValueError(f"{self} is flat, so it has no mode")
        if a < 1 and b < 1:
            raise ValueError(f"{self} is U-shaped, so it has no single mode")
        return type(a)(int(a > b))

    @property
    def variance(self) -> Fraction:
        total = self.alpha + self.beta
        return self.alpha * self.beta / (total * total * (total + 1))

    def evidence(self, *, heads: Number = 0, tails: Number = 0) -> Fraction:
        """The probability of one particular sequence with these counts: B(α + heads, β + tails) / B(α, β)."""
        h, t = whole(heads, "heads"), whole(tails, "tails")
        all_sequences = rising(self.alpha + self.beta, h + t)
        return rising(self.alpha, h) * rising(self.beta, t) / all_sequences

    def weigh(self, *, heads: Number = 0, tails: Number = 0) -> tuple["Beta", Fraction]:
        """For a mixture: the posterior, and how well this prior predicted the data."""
        return self.update(heads=heads, tails=tails), self.evidence(heads=heads, tails=tails)

    def predict(self, *, heads: Number = 0, tails: Number = 0) -> Fraction:
        """The probability that the next tosses give these counts, in any order."""
        h, t = whole(heads, "heads"), whole(tails, "tails")
        return self.evidence(heads=h, tails=t) * math.comb(h + t, h)

    def pdf(self, x: Number) -> Fraction | float:
        x, a, b = exact(x), self.alpha, self.beta
        if not 0 <= x <= 1:
            return type(a)(0)
        if x in (0, 1):
            near, far = (b, a) if x else (a, b)
            return math.inf if near < 1 else far if near == 1 else type(a)(0)
        for y, near, far in (x, a, b), (1 - x, b, a):
            if (power := _exact_power(y, near, far)) is not None:
                steps = far.numerator - 1
                return power / y * (1 - y) ** steps * rising(near, steps + 1) / math.factorial(steps)
        return math.exp(self._log_scale() + float(a - 1) * log(x) + float(b - 1) * log(1 - x))

    def float_pdf(self) -> Callable[[float], float]:
        a, b, scale = float(self.alpha) - 1, float(self.beta) - 1, self._log_scale()
        return lambda x: math.exp(scale + a * math.log(x) + b * math.log1p(-x)) if 0 < x < 1 else float(self.pdf(x))

    def hump(self) -> Hump:
        a, b = float(self.alpha), float(self.beta)
        mean, sd = a / (a + b), math.sqrt(a * b / (a + b + 1)) / (a + b)
        top = (a - 1) / ((a - 1) + (b - 1)) if min(a, b) >= 1 and a + b > 2 else mean
        return Hump(mean, sd, top, poles=(0.0,) * (a < 1) + (1.0,) * (b < 1))

    def _log_scale(self) -> float:
        a, b = float(self.alpha), float(self.beta)
        return log_gamma(a + b) - log_gamma(a) - log_gamma(b)

    def cdf(self, x: Number) -> Fraction | float:
        """P(θ ≤ x). Exact for whole α and β, until the fraction would pass 4,000 digits."""
        return _below(exact(x), self.alpha, self.beta)

    def sf(self, x: Number) -> Fraction | float:
        """P(θ > x)."""
        return _below(1 - exact(x), self.beta, self.alpha)

    def float_cdf(self, x: float) -> float:
        return special("betainc", self.alpha, self.beta, min(max(x, 0), 1))

    def quantile(self, q: Number) -> Fraction | float:
        q, a, b = proportion(q, "q"), self.alpha, self.beta
        if q in (0, 1) or (a == b and 2 * q == 1):
            return q
        if b == 1 and power_fits(q, 1 / a) and (root := rational_power(q, 1 / a)) is not None:
            return root
        if a == 1 and power_fits(q, 1 / b) and (root := rational_power(1 - q, 1 / b)) is not None:
            return 1 - root
        return special("betaincinv", a, b, q)


def _below(x: Fraction, a: Fraction, b: Fraction) -> Fraction | float:
    if not 0 < x < 1:
        return type(a)(int(x >= 1))
    if a == b and 2 * x == 1:
        return x
    if (power := _exact_power(x, a, b)) is not None:
        return power * _series(1 - x, a, b.numerator)
    if (power := _exact_power(1 - x, b, a)) is not None:
        return 1 - power * _series(x, b, a.numerator)
    # A float keeps more of a small number than of its distance from 1.
    return special("betainc", a, b, x) if 2 * x < 1 else special("betaincc", b, a, 1 - x)


def _exact_power(x: Fraction, a: Fraction, b: Fraction) -> Fraction | None:
    """x^a, if it leads to a rational density and tail of a workable length."""
    # The sums have b terms. When a is whole and smaller, the caller's mirrored attempt is the cheaper one.
    if b.denominator != 1 or (a.denominator == 1 and a < b) or not power_fits(x / a.denominator**2, a + b):
        return None
    return rational_power(x, a)


def _series(y: Fraction, a: Fraction, terms: int) -> Fraction:
    """The sum of a (a + 1) ... (a + j - 1) y^j / j! for j below `terms`, by Horner's rule in integers."""
    top = bottom = 1
    for j in range(terms - 1, 0, -1):
        bottom *= j * a.denominator * y.denominator
        top = bottom + top * ((a.numerator + (j - 1) * a.denominator) * y.numerator)
    return type(a)(top, bottom)
