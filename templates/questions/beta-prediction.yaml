title: Predicting from a Beta posterior
topic: Beta

draw:
  story: shared(proportion)
  alpha: integer(1, 9)
  beta: integer(1, 9)
  heads: integer(2, 26)
  tails: integer(1, max(4, min(20, 32 - heads)))
  run: [2, 3, 4]     # the length of the run of successes that is asked about

require:
  - alpha > 0 and beta > 0 and heads >= 0 and tails >= 0 and run in [2, 3, 4, 5, 6]
  - heads == floor(heads) and tails == floor(tails)

prefer:
  - streak >= 0.01

let:
  total: a + b
  later: steps(1, run - 1)
  tops: a + later
  bottoms: total + later
  plugged_in: (a / total) ** run
  later_chances: tops / bottoms
  then_failure: b / (total + 1)

figures:
  update:
    description: The prior and posterior densities. The posterior mean is the chance that the next << story.trial >> << story.succeeds >>.
    x_label: θ
    curves:
      Prior: Beta(alpha, beta)
      Posterior: Beta(a, b)
    marks:
      posterior mean: next

text: |
  Let $\theta$ be << story.quantity >>. Given $\theta$, the outcomes are independent. Your prior for $\theta$ is
  $\text{Beta}(<< alpha >>, << beta >>)$.
  << story.tally >> << heads | count(story.yes[0], story.yes[1]) >> and
  << tails | count(story.no[0], story.no[1]) >>. Your posterior is $\text{Beta}(a, b)$.

parts:
  before:
    ask: What is the probability, **before** any data, that the first << story.trial >> << story.succeeds >>?
    kind: probability
    answer: alpha / (alpha + beta)
    hint: If you knew $\theta$, the answer would be $\theta$. You do not, so average it over the prior.
    mistakes:
      ratio_for_share: alpha / beta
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
    hint: Add the << story.failures >> to the prior's second parameter.
    mistakes: [beta_swapped, exponent_for_b]
  next:
    ask: Given the data, what is the probability that the next << story.trial >> << story.succeeds >>?
    kind: probability
    answer: a / (a + b)
    hint: Average $\theta$ over the posterior.
    mistakes: [prior_ignored, data_ignored]
  streak:
    ask: Given the data, what is the probability that <% if run == 2 %>both<% else %>all<% endif %> of the next << run >> << story.trials >> << story.succeed >>?
    kind: probability
    answer: next * product(later_chances)
    hint: Take them one at a time, and update the posterior after each << story.success >>.
    mistakes:
      mean_plugged_in: plugged_in
      top_not_updated:
        answer: a / total * product(a / bottoms)
        feedback: It looks as if you updated only the bottom of each fraction. Each << story.success >> adds 1 to $a$ too.
  mixed:
    ask: Given the data, what is the probability that exactly one of the next 2 << story.trials >> << story.succeeds >>?
    kind: probability
    answer: 2 * next * then_failure
    hint: Find the probability of each order, updating after the first observation, and add the two.
    mistakes:
      mean_plugged_in: 2 * a * b / total ** 2
      one_order:
        answer: a * b / (total * (total + 1))
        feedback: This looks like the chance of one order. The other order is just as probable, and counts too.

solution: |
  If you knew $\theta$, the chance of a << story.success >> would be $\theta$. You do not, so you average over what you believe: the
  prediction is the mean of your distribution. Before the data it is
  $\frac{<< alpha >>}{<< alpha >> + << beta >>} << before | equals >>$.

  The data give $a = << alpha >> + << heads >> = << a >>$ and $b = << beta >> + << tails >> = << b >>$, so the chance of
  a << story.success >> next is $\frac{a}{a + b} = \frac{<< a >>}{<< a >> + << b >>} << next | equals >>$.

  << update >>

  For several observations, update after each one. Every << story.success >> adds 1 to $a$, and so to $a + b$. The chance of
  << run >> in a row is

  $$\frac{<< a >>}{<< total >>} <% for top in tops %> \times \frac{<< top >>}{<< bottoms[loop.index0] >>} <% endfor %> << streak | equals >>.$$

  That is more than the mean to the power << run >>, $<< next | fraction >>^<< run >> << plugged_in | equals >>$, because each << story.success >>
  is evidence that $\theta$ is large, and so makes the next more probable.

  A << story.success >> and then a << story.failure >> has probability $\frac{a}{a + b} \times \frac{b}{a + b + 1}$. The other order
  has the same, so the chance of one of each is

  $$2 \times \frac{<< a >>}{<< total >>} \times \frac{<< b >>}{<< bottoms[0] >>} << mixed | equals >>.$$
