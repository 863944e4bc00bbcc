title: Comparing two rates
topic: Intervals

draw:
  story:
    pages: {setting: A shop tries two designs for a web page, group: Design, successes: Bought, failures: Did not buy, chance: a visitor buys something}
    creams: {setting: A trial compares two creams for a rash, group: Cream, successes: Cured, failures: Not cured, chance: a patient is cured}
    seeds: {setting: A nursery tests two composts, group: Compost, successes: Sprouted, failures: Did not sprout, chance: a seed sprouts}
  alpha: integer(1, 5)
  beta: integer(1, 5)
  successes: sample(steps(6, 30), 2)
  # A has odds of success from 1.6 to 2.2 times B's, or the other way round.
  failures: round(successes * integer(6, 12) / 10 * shuffle([1, integer(16, 22) / 10]))

require:
  - alpha > 0 and beta > 0 and len(successes) == 2 and len(failures) == 2 and all(successes >= 0) and all(failures >= 0)

prefer:
  # A smaller difference would lose a figure in the subtraction.
  - min(abs(difference), abs(observed)) >= 0.1 and 0.03 < higher < 0.97

let:
  trials: successes + failures
  proportions: successes / trials
  first_mean: first.mean
  second_mean: second.mean
  first_variance: first.variance
  second_variance: second.variance
  variance: first_variance + second_variance
  score: difference / sd
  normal_chance: Normal(0, 1).cdf(score)
  # Zero, unless the student's mean or sd is off. Then it lets their Normal approximation follow through.
  own_shift: normal_chance - Normal(0, 1).cdf((first_mean - second_mean) / sqrt(variance))

figures:
  posteriors:
    description: The two posterior densities, which overlap.
    x_label: θ
    curves:
      A: first
      B: second

text: |
  << story.setting >>. Let $\theta_A$ and $\theta_B$ be the probabilities that << story.chance >> with A and with B. Your priors for them are
  independent, and each is $\text{Beta}(<< alpha >>, << beta >>)$.

  | << story.group >> | << story.successes >> | << story.failures >> |
  |---|--:|--:|
  | A | << successes[0] >> | << failures[0] >> |
  | B | << successes[1] >> | << failures[1] >> |

parts:
  observed:
    ask: What is the maximum likelihood estimate of $\theta_A - \theta_B$?
    kind: number
    answer: proportions[0] - proportions[1]
    hint: Maximum likelihood uses each row's proportion, and no prior.
    mistakes:
      order_reversed:
        answer: proportions[1] - proportions[0]
        feedback: This looks like the estimate of $\theta_B - \theta_A$. Check the sign.
  first:
    ask: What is the posterior distribution of $\theta_A$?
    kind: distribution
    answer: Beta(alpha + successes[0], beta + failures[0])
    hint: The prior is conjugate, so only its parameters change.
    mistakes:
      prior_ignored: Beta(successes[0], failures[0])
  second:
    ask: What is the posterior distribution of $\theta_B$?
    kind: distribution
    answer: Beta(alpha + successes[1], beta + failures[1])
    hint: Start from the same prior, and use only B's row.
    mistakes:
      prior_ignored: Beta(successes[1], failures[1])
  difference:
    ask: What is the posterior mean of $\theta_A - \theta_B$?
    kind: number
    answer: first_mean - second_mean
    hint: The mean of a difference is the difference of the means.
    mistakes:
      order_reversed:
        answer: second_mean - first_mean
        feedback: This looks like the mean of $\theta_B - \theta_A$. Check the sign.
  sd:
    ask: What is the posterior standard deviation of $\theta_A - \theta_B$, as a decimal?
    kind: number
    answer: sqrt(variance)
    hint: The variance of $\text{Beta}(a, b)$ is $\frac{ab}{(a + b)^2 (a + b + 1)}$. Does subtracting an uncertain quantity make you more sure, or less?
    mistakes:
      variance_for_sd: variance
      sds_added:
        answer: first.sd + second.sd
        feedback: It looks as if you added the standard deviations. Add the variances, and then take the root.
  higher:
    ask: >-
      What is the posterior probability that $\theta_A > \theta_B$? Treat the difference as Normal, or simulate 10,000 pairs of values.
    kind: estimate
    tolerance: 0.02
    answer: chance_above(first, second) + own_shift
    hint: How many standard deviations is the mean of the difference from 0?
    mistakes:
      other_side:
        answer: chance_above(second, first)
        feedback: This looks like the probability that $\theta_B$ is the higher.

solution: |
  Maximum likelihood gives the difference of the two proportions,
  $\frac{<< successes[0] >>}{<< trials[0] >>} - \frac{<< successes[1] >>}{<< trials[1] >>} << observed | equals >>$, and no sign of how far to trust it.

  The groups share no data, so each prior is updated on its own row.

  - A: $\text{Beta}(<< alpha >> + << successes[0] >>, << beta >> + << failures[0] >>) = << first >>$, with mean << first_mean | decimal(4) >> and variance << first_variance | decimal(4) >>
  - B: $\text{Beta}(<< alpha >> + << successes[1] >>, << beta >> + << failures[1] >>) = << second >>$, with mean << second_mean | decimal(4) >> and variance << second_variance | decimal(4) >>

  << posteriors >>

  The mean of the difference is $<< first_mean | fraction >> - << second_mean | fraction >> << difference | equals >>$. The two are independent, so their
  variances add, even though one is subtracted from the other. The standard deviation is
  $\sqrt{<< first_variance | decimal(4) >> + << second_variance | decimal(4) >>} \approx << sd | decimal >>$.

  The mean divided by the standard deviation is about << score | decimal >>, and the standard Normal distribution has
  << normal_chance | decimal >> of its probability below that. Worked without the approximation, $P(\theta_A > \theta_B)$ is
  << higher | decimal >> to three figures. This says how sure you are of the direction, and nothing about whether the difference is large enough to matter.
