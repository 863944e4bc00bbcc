"""Templates whose answers are formulas, distributions, sketches, intervals or the results of a simulation."""

from fractions import Fraction as F
from math import sqrt

from scipy import optimize, stats

from solvers.working import solver

KERNEL = "θ^({})(1-θ)^({})"
BETA, GAMMA, INTERVAL = "Beta({}, {})", "Gamma({}, {})", "({}, {})"


def gamma(shape, rate):
    return stats.gamma(float(shape), scale=float(1 / rate))


@solver
def kernel_and_posterior(d, s):
    prior = s.counts_in("prior_kernel", KERNEL, d.alpha - 1, d.beta - 1)
    data = s.counts_in("likelihood", KERNEL, d.heads, d.tails)
    s.blank("ml", d.heads / (d.heads + d.tails))
    p, q = s.counts_in("kernel", KERNEL, prior[0] + data[0], prior[1] + data[1])
    s.counts_in("posterior", BETA, p + 1, q + 1)


@solver
def sketch_the_posterior(d, s):
    s.blank("prior_peak", (d.alpha - 1) / (d.alpha + d.beta - 2))
    s.blank("ml", d.heads / d.tosses)
    a, b = d.alpha + d.heads, d.beta + d.tosses - d.heads
    ratio = stats.beta.std(float(a), float(b)) / stats.beta.std(float(d.alpha), float(d.beta))
    s.sketch("shape", (a - 1) / (a + b - 2), is_narrower=ratio < 1)
    s.blank("map", (a - 1) / (a + b - 2))


@solver
def derive_the_map(d, s):
    s.blank("mean", (d.alpha + d.heads) / (d.alpha + d.beta + d.heads + d.tails))
    form = "({}) log θ + ({}) log(1-θ)"
    prior = s.counts_in("log_prior", form, d.alpha - 1, d.beta - 1)
    data = s.counts_in("log_likelihood", form, d.heads, d.tails)
    p, q = s.counts_in("slope", "({})/θ - ({})/(1-θ)", prior[0] + data[0], prior[1] + data[1])
    s.blank("map", p / (p + q))
    s.counts_in("later", "({} + n)/({} + n)", p, p + q)


@solver
def two_rates(d, s):
    means, variances = [], []
    rows = list(zip(d.successes, d.failures, strict=True))
    first, second = (s.step(yes / (yes + no)) for yes, no in rows)
    s.blank("observed", first - second)
    for name, (yes, no) in zip(("first", "second"), rows, strict=True):
        a, b = s.counts_in(name, BETA, d.alpha + yes, d.beta + no)
        means.append(s.step(a / (a + b)))
        variances.append(s.step(a * b / ((a + b) ** 2 * (a + b + 1))))
    difference = s.blank("difference", means[0] - means[1])
    sd = s.blank("sd", sqrt(s.step(sum(variances))))
    s.estimate("higher", stats.norm.cdf(float(s.step(difference / sd))))


@solver
def any_interval(d, s):
    level = 0.95
    s.blank("ml", d.heads / (d.heads + d.tails))
    a, b = s.counts_in("share_posterior", BETA, d.alpha + d.heads, d.beta + d.tails)
    s.numbers_in("share_interval", INTERVAL, *stats.beta.interval(level, float(a), float(b)))
    s.blank("rate_ml", d.total / d.periods)
    posterior = gamma(*s.counts_in("rate_posterior", GAMMA, d.shape + d.total, d.rate + d.periods))
    s.numbers_in("rate_interval", INTERVAL, *posterior.interval(level))

    def ends(below):
        return posterior.ppf([below, below + level])

    below = optimize.fminbound(lambda below: ends(below) @ [-1, 1], 0, 1 - level, xtol=1e-9)
    s.numbers_in("narrowest", INTERVAL, *ends(below))


@solver
def simulate_a_posterior(d, s):
    s.blank("prior_mean", d.shape / d.rate)
    shape, rate = s.counts_in("posterior", GAMMA, d.shape + sum(d.counts), d.rate + len(d.counts))
    chance = s.generator()
    rates = chance.gamma(float(shape), float(1 / rate), 100_000)
    s.estimate("above", (rates > float(d.cut)).mean())
    s.estimate("gap", (1 / rates).mean())
    s.estimate("busy", (chance.poisson(rates) >= int(d.many)).mean())


@solver
def metropolis_step(d, s):
    def height(theta):
        return s.step(theta ** (d.a - 1) * (1 - theta) ** (d.b - 1))

    value = d.start
    for (ratio, name), move, u in zip(
        (("ratio", "first"), ("second_ratio", "second")), d.moves, d.uniforms, strict=True
    ):
        is_accepted = u < s.blank(ratio, height(value + move) / height(value))
        value = s.count(name, F(value + move if is_accepted else value))
    s.blank("share", d.over / (d.length - d.burn_in))
    s.choice("diagnosis", d.trace.name)
