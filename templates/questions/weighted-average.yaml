title: The posterior mean as a weighted average
topic: Beta

draw:
  story: shared(proportion)
  alpha: integer(1, 10)
  beta: pick(integer(1, ceil(alpha / 2)), integer(ceil(2 * alpha), 14)) if alpha < 7 else integer(1, 4)
  tosses: pick([20, 25, 30, 40, 50, 60, 75, 80] if alpha + beta > 7 else [16, 20, 24, 25, 30, 40])
  # The data lean the other way from the prior, so that the weights matter.
  heads: integer(1, floor(0.45 * tosses)) if alpha >= beta else integer(ceil(0.55 * tosses), tosses - 1)
  target: [0.02, 0.04, 0.05, 0.1]     # the last part asks when the prior's weight falls to this

require:
  - alpha > 0 and beta > 0 and 0 < target < 1
  - 0 <= heads <= tosses and tosses > 0 and heads == floor(heads) and tosses == floor(tosses)

prefer:
  - target < strength / (strength + tosses)

let:
  strength: alpha + beta
  data_weight: 1 - weight
  solved: strength / target - strength
  from_prior: weight * prior_mean
  from_data: data_weight * ml

figures:
  blend:
    description: The prior and posterior densities. The posterior mean lies between the prior mean and the ML estimate.
    x_label: θ
    curves:
      Prior: Beta(alpha, beta)
      Posterior: Beta(alpha + heads, beta + tosses - heads)
    marks:
      prior mean: prior_mean
      posterior mean: mean
      ML: ml

text: |
  Let $\theta$ be << story.quantity >>. Your prior for $\theta$ is $\text{Beta}(<< alpha >>, << beta >>)$.
  << story.sample >> << tosses | count(story.unit[0], story.unit[1]) >><< story.finding >>
  << heads | count(story.yes[0], story.yes[1]) >>.

  The posterior mean is a blend of the prior mean and the maximum likelihood (ML) estimate, in which the prior has weight $w$:

  $$w \times \text{prior mean} + (1 - w) \times \text{ML}.$$

parts:
  prior_mean:
    ask: What is the prior mean of $\theta$?
    kind: probability
    answer: alpha / strength
    hint: A Beta distribution's mean is the first parameter's share of the total.
    mistakes:
      ratio_for_share: alpha / beta
  ml:
    ask: What is the ML estimate of $\theta$?
    kind: probability
    answer: heads / tosses
    hint: Maximum likelihood uses the data and nothing else.
    mistakes:
      mean_for_ml: (alpha + heads) / (strength + tosses)
  weight:
    ask: What is the prior's weight, $w$?
    kind: probability
    answer: strength / (strength + tosses)
    hint: A $\text{Beta}(\alpha, \beta)$ prior counts as $\alpha + \beta$ observations. What share is that of all of them, real ones included?
    mistakes:
      weight_of_data:
        answer: tosses / (strength + tosses)
        feedback: This looks like the data's weight, $1 - w$. The prior's weight shrinks as the data grow.
      divided_by_data:
        answer: strength / tosses
        feedback: It looks as if you divided by the real observations alone. Divide by the real and imaginary ones together.
      equal_weights:
        answer: 1/2
        feedback: It looks as if you weighted prior and data equally. Each counts by the number of observations behind it.
  mean:
    ask: What is the posterior mean?
    kind: probability
    answer: from_prior + from_data
    hint: Put your three answers into the blend. You can check the result from the posterior's parameters.
    mistakes:
      weights_swapped:
        answer: (1 - weight) * prior_mean + weight * ml
        feedback: It looks as if the weights are swapped. The prior mean takes $w$, and the ML estimate takes $1 - w$.
      plain_average: (prior_mean + ml) / 2
  needed:
    ask: With the same prior, what is the smallest **total** number of << story.trials >> for which $w$ is at most << target >>?
    kind: exact
    answer: ceil(solved)
    hint: Write $w$ for $n$ real << story.trials >>, set it equal to << target >>, and solve for $n$.
    mistakes:
      ghosts_counted:
        answer: ceil(strength / target)
        feedback: It looks as if this includes the prior's imaginary << story.trials >>. Count only the real ones.
      further_only:
        answer: ceil(solved) - tosses
        feedback: This looks like the number of further << story.trials >>. The question asks for the total.

solution: |
  The prior mean is $\frac{<< alpha >>}{<< alpha >> + << beta >>} << prior_mean | equals >>$. The ML estimate is the proportion of
  << story.successes >> in the data, $\hat\theta_\text{ML} = << heads >> \div << tosses >> << ml | equals >>$.

  The prior counts as << strength >> imaginary << story.trials >> beside << tosses | count("real one") >>, and its weight is its share of them all:

  $$w = \frac{<< strength >>}{<< strength >> + << tosses >>} << weight | equals >>.$$

  So the posterior mean is

  $$<< weight | fraction >> \times << prior_mean | fraction >> + << data_weight | fraction >> \times << ml | fraction >> << mean | equals >>.$$

  This is the usual posterior mean, $\frac{<< alpha >> + << heads >>}{<< strength >> + << tosses >>}$, split in two: the first term is the prior's
  part of that fraction, and the second is the data's.

  << blend >>

  With $n$ real << story.trials >> the weight is $\frac{<< strength >>}{<< strength >> + n}$. This is at most << target >> when
  $n \ge \frac{<< strength >>}{<< target >>} - << strength >> = << solved >>$, so it takes << needed | count(story.trial, story.trials) >>.
  As the data grow, the prior fades and the
  posterior mean approaches the ML estimate.
