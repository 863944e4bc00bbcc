title: Fair or not?
topic: Odds

draw:
  story:
    coin:
      quantity: the probability that a certain coin lands heads
      trials: tosses
      success: head
      successes: heads
    maze:
      quantity: the probability that a rat turns left at a fork in a maze
      trials: runs
      success: left turn
      successes: left turns
    advert:
      quantity: the probability that a reader who is asked to choose between two adverts prefers the first
      trials: choices
      success: vote for the first advert
      successes: votes for the first advert
  prior: [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9]     # of the fair model
  shape: [1, 2, 2, 3, 3, 4, 5]     # the other model's prior is Beta(shape, shape)
  tosses: integer(7, 28)
  # Within about two and a half standard deviations of even, and more often far from it than near.
  heads: >-
    max(1, min(tosses - 1, round(tosses / 2 + pick(-1, 1) * sqrt(tosses) * pick(0.1, 0.3, 0.5, 0.7, 0.9, 1, 1.1, 1.2))))

require:
  - 0 < prior < 1 and shape >= 1 and shape == floor(shape)
  - 0 <= heads <= tosses and tosses > 0 and heads == floor(heads) and tosses == floor(tosses)

prefer:
  - if_fair >= 0.01

let:
  tails: tosses - heads
  against: 1 - prior
  a: shape + heads
  b: shape + tails
  one_order: Beta(shape, shape).evidence(heads=heads, tails=tails)
  posterior_odds: prior_odds * factor

figures:
  bars:
    description: The prior and posterior probabilities of the two models.
    y_label: Probability
    categories: ["Fair", "Unknown bias"]
    bars:
      Prior: [prior, against]
      Posterior: [posterior, 1 - posterior]

text: |
  Let $\theta$ be << story.quantity >>. You compare two models, one of which is true.

  - $M_0$, fair: $\theta$ is exactly $1/2$. Its prior probability is << prior >>.
  - $M_1$, unknown bias: $\theta$ has a <% if shape == 1 %>flat prior, <% endif %>$\text{Beta}(<< shape >>, << shape >>)$<% if shape != 1 %> prior<% endif %>.

  Given $\theta$, the << story.trials >> are independent. In $n = << tosses >>$ of them you observe $k = << heads >>$
  << heads | plural(story.success, story.successes) >>. The data $D$ are this count, **in any order**.

  With a $\text{Beta}(\alpha, \beta)$ prior, any *one* order has probability $B(\alpha + k, \beta + n - k) / B(\alpha, \beta)$, where

  $$B(x, y) = \frac{(x - 1)!\,(y - 1)!}{(x + y - 1)!}.$$

parts:
  orders:
    ask: How many different orders of the << tosses >> results give this count?
    kind: exact
    answer: choose(tosses, heads)
    hint: Choose which $k$ of the $n$ places hold the << story.successes >>.
    mistakes:
      all_sequences:
        answer: 2 ** tosses
        feedback: This looks like the number of all sequences of << tosses >> results. Count only those with $k = << heads >>$.
  if_fair:
    ask: What is $P(D \mid M_0)$?
    kind: probability
    answer: orders / 2 ** tosses
    hint: When $\theta = 1/2$, every sequence of << tosses >> results is equally probable.
    mistakes:
      orders_left_out: 1 / 2 ** tosses
  if_biased:
    ask: What is $P(D \mid M_1)$, the marginal likelihood of $M_1$? Round only at the end.
    kind: probability
    answer: orders * one_order
    hint: Find the probability of one order from the formula, and multiply by the number of orders.
    mistakes:
      orders_left_out: one_order
      best_fit:
        answer: orders * (heads / tosses) ** heads * (tails / tosses) ** tails
        feedback: >-
          This looks like the likelihood at the best-fitting $\theta$. A marginal likelihood averages over every $\theta$ in the prior.
  factor:
    ask: What is the Bayes factor in favour of the **fair** model, $M_0$?
    kind: odds
    answer: if_fair / if_biased
    hint: Divide one model's probability of the data by the other's. For a factor in favour of $M_0$, that model's goes on top.
    mistakes:
      factor_inverted: if_biased / if_fair
  prior_odds:
    ask: What are the prior odds in favour of $M_0$?
    kind: odds
    answer: prior / against
    hint: Divide the prior probability of $M_0$ by that of $M_1$.
    mistakes:
      odds_against: against / prior
      probability_for_odds: prior
  posterior:
    ask: What is the posterior probability of $M_0$?
    kind: probability
    answer: posterior_odds / (1 + posterior_odds)
    hint: Multiply the prior odds by the Bayes factor, and turn the result into a probability.
    mistakes:
      odds_for_probability: posterior_odds
      base_rate_ignored: factor / (1 + factor)

solution: |
  The number of orders is $\binom{<< tosses >>}{<< heads >>} = << orders >>$.
  Under the fair model each has probability $1 / 2^<< tosses >>$, so

  $$P(D \mid M_0) = \frac{<< orders >>}{2^<< tosses >>} << if_fair | equals >>.$$

  $M_1$ does not say what $\theta$ is, so its likelihood is averaged over its prior. The formula does that averaging:

  $$P(D \mid M_1) = << orders >> \times \frac{B(<< a >>, << b >>)}{B(<< shape >>, << shape >>)}
  = << orders >> \times << one_order | fraction >> << if_biased | equals >>.$$

  <% if shape == 1 -%>
  With a flat prior this is always $1 / (n + 1)$: every count from 0 to $n$ is equally probable.

  <% endif -%>
  The Bayes factor is the first of these divided by the second. With the working shown rounded from here on, it is
  $\frac{<< if_fair | decimal(4) >>}{<< if_biased | decimal(4) >>} \approx << factor | decimal >>$.
  <% if factor > 1 -%>
  It is above 1, so the data favour the fair model. $M_1$ can fit any count, but pays for that by spreading its probability over them all.
  <%- elif factor < 1 -%>
  It is below 1, so the data favour a bias. The fair model stakes most of its probability on counts near $n / 2$, and has less left for this one.
  <%- else -%>
  The data favour neither model.
  <%- endif %>

  The prior odds are $\frac{<< prior >>}{<< against >>} << prior_odds | equals >>$. Multiplying by the Bayes factor gives the posterior
  odds, $<< prior_odds >> \times << factor | decimal(4) >> \approx << posterior_odds | decimal >>$, so

  $$P(M_0 \mid D) \approx \frac{<< posterior_odds | decimal(4) >>}{1 + << posterior_odds | decimal(4) >>} \approx << posterior | decimal >>.$$

  << bars >>
