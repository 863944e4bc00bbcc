"""Templates about the other conjugate priors."""

from solvers.working import solver


@solver
def dirichlet(d, s):
    after = [s.count(f"parameter[{at}]", d.alphas[at] + d.counts[at]) for at in range(3)]
    total = s.count("total", sum(after))
    s.column("mean", [each / total for each in after])
    s.count("rest", total - after[int(d.focus) - 1])


@solver
def gamma_poisson(d, s):
    s.blank("prior_mean", d.shape / d.rate)
    a, b = s.count("a", d.shape + sum(d.counts)), s.count("b", d.rate + len(d.counts))
    s.blank("variance", s.blank("mean", a / b) / b)
    s.blank("quiet", s.step(b / (b + 1)) ** a)


@solver
def normal_normal(d, s):
    prior, data = s.blank("prior_precision", 1 / d.prior_variance), s.blank("data_precision", d.n / d.noise_variance)
    variance = s.blank("variance", 1 / s.step(prior + data))
    s.blank("mean", variance * s.step(prior * d.prior_mean + data * d.sample_mean))
    s.blank("next_variance", variance + d.noise_variance)
