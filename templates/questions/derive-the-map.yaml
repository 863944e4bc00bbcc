title: Deriving the MAP estimate
topic: Beta

draw:
  story: shared(proportion)
  alpha: integer(2, 12)
  beta: integer(2, 12)
  # Lopsided data keep the peak apart from the mean.
  heads: pick(integer(1, 8), integer(12, 34))
  tails: integer(12, 34) if heads < 10 else integer(1, 8)

require:
  - alpha > 0 and beta > 0 and heads >= 0 and tails >= 0 and a > 1 and b > 1
  - heads == floor(heads) and tails == floor(tails)

let:
  a: alpha + heads
  b: beta + tails
  first_power: a - 1
  second_power: b - 1
  powers: a + b - 2
  # The slope times θ(1 − θ) is a straight line, which gives the powers back. So later parts follow from a student's own slope.
  powers_in_slope: 2 * (slope.at(1/3) - slope.at(2/3)) / 3
  first_in_slope: 2 * (2 * slope.at(1/3) - slope.at(2/3)) / 9

figures:
  peak:
    description: The posterior density, with its peak marked.
    x_label: θ
    curves:
      Posterior: Beta(a, b)
    marks:
      MAP: map

text: |
  Let $\theta$ be << story.quantity >>. Your prior for $\theta$ is $\text{Beta}(<< alpha >>, << beta >>)$.
  << story.tally >> << heads | count(story.yes[0], story.yes[1]) >> and
  << tails | count(story.no[0], story.no[1]) >>. Given $\theta$, the outcomes are independent.

  The MAP estimate is the value at which the posterior density peaks. Find it by calculus. Logarithms are natural, and you may
  leave out any term that has no $\theta$ in it.

parts:
  # Besides the comparison, this ties the work to the sheet when both logarithms have a slip.
  mean:
    ask: First, for comparison, find the posterior mean by the usual formula.
    kind: probability
    answer: a / (a + b)
    hint: Add each count to its parameter of the prior. The mean is the first total's share of both.
    mistakes: [map_for_mean, prior_ignored]
  log_prior:
    ask: Write the logarithm of the prior density.
    kind: expression
    variables: {theta: [0, 1]}
    plus_constant: yes
    answer: (alpha - 1) * log(theta) + (beta - 1) * log(1 - theta)
    hint: The density is a constant times two powers. A logarithm turns a product into a sum, and brings each power down in front.
    mistakes:
      parameter_for_exponent:
        answer: alpha * log(theta) + beta * log(1 - theta)
        feedback: It looks as if you used the parameters as the powers. Each power is one less than its parameter.
      logarithm_left_out:
        answer: theta ** (alpha - 1) * (1 - theta) ** (beta - 1)
        feedback: This looks like the density itself. Take its logarithm.
  log_likelihood:
    ask: Write the logarithm of the likelihood.
    kind: expression
    variables: {theta: [0, 1]}
    plus_constant: yes
    answer: heads * log(theta) + tails * log(1 - theta)
    hint: Each << story.trial >> adds one term, which is the logarithm of the chance of what happened.
    mistakes:
      counts_swapped:
        answer: tails * log(theta) + heads * log(1 - theta)
        feedback: It looks as if the two counts are swapped. The number of << story.successes >> goes with $\log \theta$.
  slope:
    ask: Write the derivative, with respect to $\theta$, of the logarithm of the **posterior** density.
    kind: expression
    variables: {theta: [0, 1]}
    answer: (log_prior + log_likelihood).derivative()
    hint: The logarithm of a product is a sum. The derivative of $\log x$ is $1 / x$, and $\log(1 - \theta)$ needs the chain rule too.
    mistakes:
      chain_rule_left_out:
        answer: first_power / theta + second_power / (1 - theta)
        feedback: The second term seems to have the wrong sign. The derivative of $1 - \theta$ is $-1$.
  map:
    ask: For which $\theta$ is the derivative zero?
    kind: probability
    answer: first_in_slope / powers_in_slope
    hint: Multiply through by $\theta (1 - \theta)$, and collect the terms in $\theta$.
    mistakes:
      mean_for_map:
      ratio_for_share:
        answer: first_power / second_power
        feedback: This looks like $\theta / (1 - \theta)$. Go on, and solve for $\theta$ itself.
  later:
    ask: Suppose that each of the next $n$ << story.trials >> << story.succeeds >>. Write the new MAP estimate as a formula in $n$.
    kind: expression
    variables: {n: [1, 30, whole]}
    answer: (first_in_slope + n) / (powers_in_slope + n)
    hint: Which of the two powers changes? The rest of the working is the same.
    mistakes:
      mean_for_map: (a + n) / (a + b + n)
      bottom_not_updated:
        answer: (first_power + n) / powers
        feedback: It looks as if you added $n$ to the top only. The bottom is the total of the two powers, so it grows too.

solution: |
  The posterior is $\text{Beta}(<< a >>, << b >>)$, whose mean is $\frac{<< a >>}{<< a >> + << b >>} << mean | equals >>$.

  A logarithm rises whenever its argument does, so it peaks in the same place, and it turns products into sums. Apart from constants,

  - the log-prior is $(<< alpha >> - 1) \log \theta + (<< beta >> - 1) \log(1 - \theta)$, and
  - the log-likelihood is $<< heads >> \log \theta + << tails >> \log(1 - \theta)$.

  The log-posterior is their sum:

  $$<< first_power >> \log \theta + << second_power >> \log(1 - \theta).$$

  Its slope is

  $$\frac{<< first_power >>}{\theta} - \frac{<< second_power >>}{1 - \theta},$$

  where the minus sign comes from the chain rule. This is zero when $<< first_power >> (1 - \theta) = << second_power >> \theta$, so at

  $$\theta = \frac{<< first_power >>}{<< first_power >> + << second_power >>} << map | equals >>.$$

  The slope is positive before this point and negative after it, so it is the peak.

  << peak >>

  Each further << story.success >> adds 1 to the power of $\theta$. After $n$ of them, the same steps give
  $\frac{<< first_power >> + n}{<< powers >> + n}$, which approaches 1.
