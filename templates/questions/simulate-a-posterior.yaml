title: A posterior by simulation
topic: Simulation

draw:
  story:
    calls: {setting: A help desk logs its calls, events: calls, period: hour, periods: hours}
    births: {setting: A hospital logs its births, events: births, period: day, periods: days}
    faults: {setting: A network logs its faults, events: faults, period: week, periods: weeks}
  shape: integer(2 * rate, 6 * rate)
  rate: integer(2, 5)
  counts: draw(Poisson(shape / rate * pick(0.7, 1, 1.3)), integer(14, 44))     # one for each period
  cut: round(sum(counts) / len(counts) + integer(-4, 4) / 10, 1)
  many: ceil(cut) + integer(0, 3)

require:
  - shape > 0 and rate > 0 and all(counts >= 0) and counts == floor(counts) and shape + sum(counts) > 2
  - cut > 0 and many >= 1 and many == floor(many)

prefer:
  - 0.05 < above < 0.95 and 0.05 < busy and cut >= 1

let:
  periods: len(counts)
  total: sum(counts)

figures:
  observations:
    description: The number of << story.events >> in each << story.period >>.
    data: {count: counts}
  shaded:
    description: The posterior density of λ, shaded above << cut >>.
    x_label: λ (<< story.events >> per << story.period >>)
    curves:
      Posterior: posterior
    shade: [cut, max(cut + 1, posterior.quantile(0.9999))]

text: |
  << story.setting >> for << periods >> << story.periods >>.

  << observations >>

  The counts are independent and Poisson, with an unknown mean $\lambda$. Your prior for $\lambda$ is Gamma with **shape** << shape >> and
  **rate** << rate >>. After the first two parts, use a computer to draw **100,000** values of $\lambda$ from the posterior, and answer from those.

parts:
  prior_mean:
    ask: What is the prior mean of $\lambda$?
    kind: number
    answer: shape / rate
    hint: A Gamma distribution's mean is its shape divided by its rate.
  posterior:
    ask: What is the posterior distribution of $\lambda$?
    kind: distribution
    answer: Gamma(shape + total, rate + periods)
    hint: One parameter counts << story.events >>, and the other counts << story.periods >>.
    mistakes:
      prior_ignored: Gamma(total, periods)
      one_period:
        answer: Gamma(shape + total, rate + 1)
        feedback: It looks as if you added only one << story.period >> to the rate. Add 1 for each that you observed.
  above:
    ask: Estimate the posterior probability that $\lambda > << cut >>$.
    kind: estimate
    answer: posterior.sf(cut)
    standard_error: sqrt(above * (1 - above) / 100000)
    hint: A probability is estimated by the share of the draws in which the event happens. Does your software want a rate or a scale?
    mistakes:
      other_side:
        answer: posterior.cdf(cut)
        feedback: This looks like the share of the draws that are below << cut >>.
  gap:
    ask: The average gap between << story.events >> is $1 / \lambda$ << story.periods >>. Estimate its posterior mean.
    kind: estimate
    answer: posterior.rate / (posterior.shape - 1)
    standard_error: gap / sqrt((posterior.shape - 2) * 100000)
    hint: Work out the gap for each draw, and only then average.
  busy:
    ask: Estimate the probability of << many >> or more << story.events >> in the next << story.period >>.
    kind: estimate
    answer: round(1 - sum(posterior.predict(count=steps(0, many - 1), exposure=1)), 9)
    standard_error: sqrt(busy * (1 - busy) / 100000)
    hint: For each value of $\lambda$, draw one Poisson count.
    mistakes:
      end_left_out:
        answer: round(1 - sum(posterior.predict(count=steps(0, many), exposure=1)), 9)
        feedback: This looks like the chance of more than << many >>. Count the draws that equal << many >> too.

solution: |
  The prior mean is $<< shape >> \div << rate >> << prior_mean | equals >>$.
  There are << total >> << story.events >> in << periods >> << story.periods >>, so the posterior is Gamma with shape
  $<< shape >> + << total >> = << posterior.shape >>$ and rate $<< rate >> + << periods >> = << posterior.rate >>$. Draw 100,000 values from it. In R that is
  `rgamma(100000, shape, rate)`, and in numpy it is `rng.gamma(shape, 1 / rate, 100000)`. Every question is then an average over the draws.

  - The share of them above << cut >> should be near << above | decimal >>.
  - The average of $1 / \lambda$ should be near << gap | decimal >>. This is a little more than 1 divided by the average of
    $\lambda$, because the small values of $\lambda$ give very long gaps.
  - To predict, draw one Poisson count for each value of $\lambda$. That allows both for your doubt about $\lambda$ and for chance in the
    count. The share of those counts that are << many >> or more should be near << busy | decimal >>.

  << shaded >>

  Your figures will differ a little from these, and from run to run. A share of 100,000 draws has a standard error of at most 0.0016, and it
  takes four times the draws to halve that.
