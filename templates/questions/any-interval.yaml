title: Credible intervals with software
topic: Intervals

draw:
  story:
    desk:
      share: the probability that a help desk solves a problem at the first call
      trials: problems
      succeeded: are solved at once
      rate: the mean number of complaints that it gets in a week
      periods: weeks
      events: complaints
    railway:
      share: the probability that a train on a certain line is on time
      trials: trains
      succeeded: are on time
      rate: the mean number of signal faults on the line in a month
      periods: months
      events: faults
    birds:
      share: the probability that a nest box in a wood is used this spring
      trials: boxes
      succeeded: are used
      rate: the mean number of owls that are heard there in a night
      periods: nights
      events: owls
  alpha: integer(1, 8)
  beta: integer(1, 8)
  heads: integer(4, 44)
  tails: integer(4, 44)
  shape: integer(2, 9)
  rate: integer(2, 5)
  periods: integer(3, 14)
  total: integer(ceil(periods * shape / rate / 2) + 1, ceil(1.5 * periods * shape / rate) + 1)

require:
  - alpha > 0 and beta > 0 and heads >= 0 and tails >= 0 and tosses > 0
  - shape > 0 and rate > 0 and periods > 0 and total >= 0 and shape + total > 1

prefer:
  - shape + total <= 45     # beyond this, the two kinds of interval hardly differ

let:
  # Not a draw: pinned to one value for a class, it would make a neighbour's intervals look like work on this sheet.
  level: 0.95
  tosses: heads + tails
  each_tail: (1 - level) / 2
  up_to: 1 - each_tail

figures:
  shaded:
    description: The posterior density of λ, which has a longer tail on the right, with its highest-density interval shaded.
    x_label: λ
    curves:
      Posterior: rate_posterior
    shade: narrowest

text: |
  You will need software that has the quantiles of Beta and Gamma distributions, such as R, Python or a spreadsheet.

  - Let $\theta$ be << story.share >>. Your prior is $\text{Beta}(<< alpha >>, << beta >>)$. Of the << story.trials >> that you check, << heads >> << story.succeeded >>
    and << tails >> are not.
  - Let $\lambda$ be << story.rate >>. The counts are Poisson, and your prior is Gamma with **shape** << shape >> and **rate** << rate >>. In
    << periods >> << story.periods >> you count << total >> << story.events >>.

parts:
  ml:
    ask: What is the maximum likelihood estimate of $\theta$?
    kind: probability
    answer: heads / tosses
    hint: Maximum likelihood uses the data and nothing else.
    mistakes:
      ratio_for_proportion:
        answer: heads / tails
        feedback: It looks as if you divided one count by the other. Divide by their total.
  share_posterior:
    ask: What is the posterior distribution of $\theta$?
    kind: distribution
    answer: Beta(alpha + heads, beta + tails)
    hint: The prior is conjugate, so only its parameters change.
    mistakes:
      tosses_for_tails: Beta(alpha + heads, beta + tosses)
  share_interval:
    ask: Give its equal-tailed << level | percent >> credible interval.
    kind: interval
    answer: share_posterior.interval(level)
    hint: What the interval leaves out is split equally between the two sides. Which two quantiles does that call for?
    mistakes:
      one_tail:
        answer: share_posterior.interval(2 * level - 1)
        feedback: It looks as if each side leaves out all that the two should share. Split it equally between them.
  rate_ml:
    ask: What is the maximum likelihood estimate of $\lambda$?
    kind: number
    answer: total / periods
    hint: The mean of a Poisson count is $\lambda$.
  rate_posterior:
    ask: What is the posterior distribution of $\lambda$?
    kind: distribution
    answer: Gamma(shape + total, rate + periods)
    hint: One parameter counts << story.events >>, and the other counts << story.periods >>.
    mistakes:
      periods_for_events:
        answer: Gamma(shape + periods, rate + total)
        feedback: It looks as if the two counts are swapped. The shape takes the << story.events >>, and the rate takes the << story.periods >>.
  rate_interval:
    ask: Give its equal-tailed << level | percent >> credible interval.
    kind: interval
    answer: rate_posterior.interval(level)
    hint: Check whether your software wants a rate or a scale, which is 1 divided by the rate.
    mistakes:
      one_tail:
        answer: rate_posterior.interval(2 * level - 1)
        feedback: It looks as if each side leaves out all that the two should share. Split it equally between them.
      rate_as_scale:
        answer: Gamma(rate_posterior.shape, 1 / rate_posterior.rate).interval(level)
        feedback: It looks as if your software took the rate for a scale. Give it 1 divided by the rate.
  narrowest:
    ask: Give the narrowest interval that holds << level | percent >> of the posterior of $\lambda$, its *highest-density* interval.
    kind: interval
    answer: rate_posterior.hdi(level)
    hint: For any $p$ that is small enough, the quantiles at $p$ and $p + << level >>$ hold the right amount. Search for the $p$ that brings them closest.
    mistakes:
      equal_tails_for_narrowest:
        answer: rate_posterior.interval(level)
        feedback: This looks like the equal-tailed interval. The density is lopsided, so moving both ends to the left makes it narrower.
      rate_as_scale:
        answer: rate_posterior.hdi(level) * rate_posterior.rate ** 2
        feedback: It looks as if your software took the rate for a scale. Give it 1 divided by the rate.

solution: |
  Maximum likelihood gives $<< heads >> \div << tosses >> << ml | equals >>$, with no sign of how far off that may be.
  Adding the counts gives $\text{Beta}(<< alpha >> + << heads >>, << beta >> + << tails >>) = << share_posterior >>$ for $\theta$. An equal-tailed
  << level | percent >> interval leaves out $(1 - << level >>) / 2 = << each_tail >>$ on each side, so its ends are the quantiles at << each_tail >> and
  << up_to >>. They are about << share_interval[0] | decimal >> and << share_interval[1] | decimal >>.

  For $\lambda$, maximum likelihood gives $<< total >> \div << periods >> << rate_ml | equals >>$. The posterior is Gamma, with shape $<< shape >> + << total >> = << rate_posterior.shape >>$ and rate
  $<< rate >> + << periods >> = << rate_posterior.rate >>$. The same two quantiles are about << rate_interval[0] | decimal >> and << rate_interval[1] | decimal >>.

  | Software | Quantile at $p$ |
  |---|---|
  | R | `qbeta(p, a, b)`, `qgamma(p, shape, rate)` |
  | Python, scipy.stats | `beta.ppf(p, a, b)`, `gamma.ppf(p, shape, scale=1/rate)` |
  | A spreadsheet | `BETA.INV(p, a, b)`, `GAMMA.INV(p, shape, 1/rate)` |

  A Gamma density is higher at the lower end of that interval than at the upper end. So if you slide the interval to the left, it gains its
  probability back in less width than it gives up. It is narrowest when the density is the same at both ends: from about
  << narrowest[0] | decimal >> to << narrowest[1] | decimal >>.

  << shaded >>
