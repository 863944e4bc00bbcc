title: A prior on a grid
topic: Discrete

draw:
  story: shared(proportion)
  grid: >-
    pick([0.2, 0.4, 0.6, 0.8], [0.1, 0.3, 0.5, 0.7], [0.3, 0.5, 0.7, 0.9], [0.2, 0.3, 0.4, 0.5], [0.3, 0.4, 0.5, 0.6],
    [0.4, 0.5, 0.6, 0.7], [0.5, 0.6, 0.7, 0.8], [0.1, 0.2, 0.3, 0.4], [0.2, 0.35, 0.5, 0.65], [0.25, 0.4, 0.55, 0.7])
  tosses: integer(3, 8)
  heads: min(tosses - 1, max(1, round(tosses * pick(grid[0] + 0.05, grid[3] - 0.05))))
  # The prior, in proportion. Sorting by `lean` makes it slope away from the data, so that no product is tiny.
  weights: >-
    abs(sorted(lean * pick([1, 2, 3, 4], [1, 1, 3, 5], [1, 2, 2, 5], [1, 1, 2, 6], [1, 1, 4, 4], [1, 1, 1, 7], [2, 3, 5, 10],
    [2, 3, 6, 9], [2, 3, 7, 8], [2, 4, 5, 9], [2, 4, 7, 7], [2, 5, 6, 7], [2, 2, 5, 11], [2, 3, 4, 11], [2, 3, 3, 12],
    [3, 4, 5, 8], [3, 4, 6, 7], [3, 3, 5, 9], [3, 3, 4, 10], [3, 4, 4, 9])))

require:
  - len(grid) == 4 and all(0 <= grid <= 1) and distinct(grid)
  - len(weights) == 4 and all(weights > 0)
  - 0 <= heads <= tosses and tosses > 0 and heads == floor(heads) and tosses == floor(tosses)

prefer:
  - min(unnormalised) >= 0.01

let:
  tails: tosses - heads
  lean: 1 if 4 * heads < tosses * sum(grid) else -1
  shares: normalise(weights)
  orders: choose(tosses, heads)
  evidence: sum(unnormalised)
  prior_mean: sum(grid * shares)
  heads_power: grid ** heads
  tails_power: (1 - grid) ** tails
  terms: grid * posterior

figures:
  bars:
    description: The prior and posterior probabilities of the four values of θ.
    x_label: θ
    y_label: Probability
    categories: grid
    bars:
      Prior: prior
      Posterior: posterior

text: |
  Let $\theta$ be << story.quantity >>. To keep things simple, you allow $\theta$ only the four values in the table, with the
  prior probabilities shown.

  Given $\theta$, the outcomes are independent.
  << story.sample >> << tosses | count(story.unit[0], story.unit[1]) >><< story.finding >>
  << heads | count(story.yes[0], story.yes[1]) >>. The data $D$ are this count, **in any order**, so the likelihood is binomial.

parts:
  table:
    ask: Fill in the table to find the posterior.
    kind: table
    heading: $\theta$
    rows:
      first: << grid[0] >>
      second: << grid[1] >>
      third: << grid[2] >>
      fourth: << grid[3] >>
    columns:
      prior:
        title: Prior $P(\theta)$
        answer: shares
        given: true
      likelihood:
        title: Likelihood $P(D \mid \theta)$
        answer: orders * heads_power * tails_power
        points: 1/2
        hint: The chance of $k$ << story.successes >> in $n$ << story.trials >> is $\binom{n}{k} \theta^k (1 - \theta)^{n - k}$.
        mistakes:
          orders_left_out: grid ** heads * (1 - grid) ** tails
          counts_swapped:
            answer: orders * grid ** tails * (1 - grid) ** heads
            feedback: It looks as if the two powers are swapped. The power of $\theta$ is the number of << story.successes >>.
          tosses_for_tails:
            answer: orders * grid ** heads * (1 - grid) ** tosses
            feedback: It looks as if you raised $1 - \theta$ to the number of << story.trials >>. Its power is the number of << story.failures >>.
      unnormalised:
        title: Unnormalised $P(D \mid \theta)\,P(\theta)$
        answer: prior * likelihood
        points: 1/2
        mistakes: [added]
      posterior:
        title: Posterior $P(\theta \mid D)$
        answer: unnormalised / evidence
        points: 1/2
        hint: For the posterior, divide each unnormalised value by the total of that column.
        mistakes: [not_normalised, prior_unchanged]
  mean:
    ask: What is the posterior mean of $\theta$?
    kind: probability
    answer: sum(terms)
    hint: Multiply each value of $\theta$ by its posterior probability, and add.
    mistakes:
      divided_again:
        answer: sum(grid * posterior) / 4
        feedback: It looks as if you divided by the number of values. The posteriors already add up to 1, so the sum is the mean.
      weights_not_normalised:
        answer: sum(grid * unnormalised)
        feedback: It looks as if you weighted by the unnormalised column. The weights of a mean must add up to 1.

solution: |
  The number of ways to order << heads | count(story.success, story.successes) >> and
  << tails | count(story.failure, story.failures) >> is $\binom{<< tosses >>}{<< heads >>} = << orders >>$, so each likelihood is

  $$P(D \mid \theta) = << orders >> \, \theta^<< heads >> (1 - \theta)^<< tails >>.$$

  Multiply each by its prior. Each value in the table is worked out in full, and then rounded.

  | $\theta$ | Prior × likelihood | Product | Posterior |
  |---|---|---|---|
  <% for row in [0, 1, 2, 3] -%>
  | << grid[row] >> | $<< prior[row] >> \times << likelihood[row] | decimal >>$ | << unnormalised[row] | decimal >> | << posterior[row] | decimal >> |
  <% endfor -%>
  | Total | | << evidence | decimal >> | 1 |

  Each posterior is its product divided by the total. The factor << orders >> is in every row and in the total, so it cancels: the order
  of the data tells you nothing about $\theta$.

  The posterior mean weights each value of $\theta$ by its posterior. Adding
  <% for row in [0, 1, 2, 3] %>$<< grid[row] >> \times << posterior[row] | decimal >>$<% if loop.index == 3 %> and <% elif not loop.last %>, <% endif %><% endfor %>,
  with no rounding on the way, gives $\mathbb{E}[\theta \mid D] << mean | equals >>$.
  The prior mean was << prior_mean >>. The same steps work for a grid of any size and a prior of any shape, conjugate or not.

  << bars >>
