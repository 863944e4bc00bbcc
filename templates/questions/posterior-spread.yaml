title: How sure is the posterior?
topic: Beta

draw:
  story: shared(proportion)
  # No larger: with more data, dropping the "+ 1" from the variance would hardly show.
  alpha: integer(1, 5)
  beta: integer(1, 5)
  heads: integer(1, 22)
  tails: integer(1, max(3, min(22, 30 - heads)))
  factor: [4, 5, 6, 8, 9, 10, 12, 15, 16, 20, 25]     # the larger study has so many times the data

require:
  - alpha > 0 and beta > 0 and heads >= 0 and tails >= 0 and heads + tails > 0 and factor > 1 and factor == floor(factor)
  - heads == floor(heads) and tails == floor(tails)

let:
  tosses: heads + tails
  total: a + b
  more_tosses: factor * tosses
  more_heads: factor * heads
  more_tails: factor * tails
  bottom: total + 1
  big_a: alpha + more_heads
  big_b: beta + more_tails
  big_total: big_a + big_b
  big_variance: big_a * big_b / (big_total ** 2 * (big_total + 1))
  big_bottom: big_total + 1
  shrinkage: sd / sd_more

figures:
  spreads:
    description: The two posterior densities. The one from more data is much narrower.
    x_label: θ
    curves:
      After << tosses | count(story.trial, story.trials) >>: Beta(a, b)
      After << more_tosses >> << story.trials >>: Beta(big_a, big_b)

text: |
  Let $\theta$ be << story.quantity >>. Your prior for $\theta$ is $\text{Beta}(<< alpha >>, << beta >>)$.
  << story.sample >> << tosses | count(story.unit[0], story.unit[1]) >><< story.finding >>
  << heads | count(story.yes[0], story.yes[1]) >>. Your posterior is $\text{Beta}(a, b)$.

parts:
  a:
    ask: What is $a$?
    kind: exact
    answer: alpha + heads
    hint: Add the << story.successes >> to the prior's first parameter.
    mistakes: [alpha_swapped, exponent_for_a]
  b:
    ask: What is $b$?
    kind: exact
    answer: beta + tails
    hint: Add the << story.failures >> to the prior's second parameter. How many of those were there?
    mistakes: [tosses_for_tails, beta_swapped, exponent_for_b]
  variance:
    ask: What is the posterior variance of $\theta$?
    kind: number
    answer: a * b / ((a + b) ** 2 * (a + b + 1))
    hint: The variance of $\text{Beta}(a, b)$ is $\frac{ab}{(a + b)^2 (a + b + 1)}$.
    mistakes:
      no_plus_one:
        answer: a * b / (a + b) ** 3
        feedback: It looks as if you divided by $(a + b)^3$. The last factor is $a + b + 1$.
      not_squared:
        answer: a * b / ((a + b) * (a + b + 1))
        feedback: It looks as if you did not square $a + b$.
      sd_for_variance: sqrt(a * b / ((a + b) ** 2 * (a + b + 1)))
  sd:
    ask: What is the posterior standard deviation, as a decimal?
    kind: number
    answer: sqrt(variance)
    hint: A standard deviation is the square root of a variance.
    mistakes:
      variance_for_sd: variance
      standard_error:
        answer: sqrt(variance / tosses)
        feedback: It looks as if you divided by the sample size as well. The posterior variance already allows for it.
  sd_more:
    ask: >-
      Suppose instead that, from the same prior, you had observed << factor >> times as many << story.trials >>, with the same
      proportion of << story.successes >>. What would the posterior standard deviation be, as a decimal?
    kind: number
    answer: sqrt(big_variance)
    hint: Multiply both counts by << factor >>, add them to the prior's parameters, and then work as before.
    mistakes:
      same_spread:
        answer: sd
        feedback: This looks like your earlier answer. The proportion is the same, but more data make the posterior narrower.
      shrunk_by_factor:
        answer: sd / factor
        feedback: >-
          It looks as if you divided the standard deviation by << factor >>. It is the variance that shrinks roughly in step
          with the data. Work it out from the new parameters.
      variance_for_sd: big_variance

solution: |
  The data hold << heads | count(story.success, story.successes) >> and << tails | count(story.failure, story.failures) >>, so
  $a = << alpha >> + << heads >> = << a >>$ and $b = << beta >> + << tails >> = << b >>$. The variance is
  $\frac{ab}{(a + b)^2 (a + b + 1)}$, which here is

  $$\frac{<< a >> \times << b >>}{<< total >>^2 \times (<< total >> + 1)} << variance | equals >>.$$

  The standard deviation is its square root, $\sqrt{<< variance | fraction >>} << sd | equals >>$. It is on the same scale as $\theta$: roughly, how far
  $\theta$ is likely to be from the posterior mean.

  With << factor >> times the data the posterior is
  $\text{Beta}(<< alpha >> + << more_heads >>, << beta >> + << more_tails >>) = \text{Beta}(<< big_a >>, << big_b >>)$, and its standard deviation is

  $$\sqrt{\frac{<< big_a >> \times << big_b >>}{<< big_total >>^2 \times (<< big_total >> + 1)}} << sd_more | equals >>.$$

  The proportion of << story.successes >> is the same, but the first posterior is about << shrinkage | decimal(2) >> times as wide as
  the second. With $m$ for the mean, the standard deviation is $\sqrt{m (1 - m) / (a + b + 1)}$. So it goes as 1 over the square
  root of $a + b + 1$, which has grown from << bottom >> to << big_bottom >>. (The prior's part of it has not grown, and $m$ has shifted too
  unless the prior and the data agree.) Once the data far outweigh the prior, it takes four times the data to halve the spread.

  << spreads >>
