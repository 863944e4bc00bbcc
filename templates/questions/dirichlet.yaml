title: Three outcomes and a Dirichlet prior
topic: Other conjugate priors

draw:
  story:
    matches:
      setting: Each of a team's matches ends in a win, a draw or a loss
      trial: match
      trials: matches
      one: [win, draw, loss]
      many: [wins, draws, losses]
    drinks:
      setting: Each order at a café is for a tea, a coffee or a juice
      trial: order
      trials: orders
      one: [tea, coffee, juice]
      many: [teas, coffees, juices]
    flowers:
      setting: Each seed from a packet grows into a red, a pink or a white flower
      trial: seed
      trials: seeds
      one: [red flower, pink flower, white flower]
      many: [red flowers, pink flowers, white flowers]
  alphas: sequence([1, 2, 3, 4, 5], 3)
  counts: sample(steps(0, 14), 3)
  focus: [1, 2, 3]     # the outcome whose marginal distribution is asked for

require:
  - len(alphas) == 3 and len(counts) == 3 and all(alphas > 0) and all(counts >= 0) and focus in [1, 2, 3]

let:
  at: focus - 1
  observed: sum(counts)
  strength: sum(alphas)
  prior_means: alphas / strength
  own: parameter[at]

figures:
  bars:
    description: The prior and posterior means of the three probabilities.
    y_label: Mean probability
    categories: story.one
    bars:
      Prior: prior_means
      Posterior: mean

text: |
  << story.setting >>, with unknown probabilities $\theta_1$, $\theta_2$ and $\theta_3$ respectively. Given these, the
  outcomes are independent. Your prior is
  $\text{Dirichlet}(<< alphas[0] >>, << alphas[1] >>, << alphas[2] >>)$.

  You observe << observed | count(story.trial, story.trials) >>:
  << counts[0] | count(story.one[0], story.many[0]) >>, << counts[1] | count(story.one[1], story.many[1]) >> and
  << counts[2] | count(story.one[2], story.many[2]) >>. Your posterior is $\text{Dirichlet}(a_1, a_2, a_3)$.

parts:
  table:
    ask: Find the posterior's parameters, and the posterior mean of each probability.
    kind: table
    heading: Outcome
    rows:
      first: << story.one[0] | capital >>
      second: << story.one[1] | capital >>
      third: << story.one[2] | capital >>
    columns:
      parameter:
        title: Posterior parameter
        kind: exact
        answer: alphas + counts
        points: 1/2
        hint: As with a Beta prior, each parameter gains the count of its own outcome.
        mistakes:
          prior_ignored: counts
          exponent_for_parameter:
            answer: alphas + counts - 1
            feedback: This looks like the power of $\theta_i$ in the density. The parameter is one more than the power.
        total:
          name: total
          points: 1/2
          mistakes:
            prior_ignored: observed
      mean:
        title: Posterior mean
        answer: parameter / total
        hint: Each mean is that parameter's share of the total.
        mistakes:
          prior_ignored: counts / observed
          data_ignored: prior_means
          divided_by_data:
            answer: parameter / observed
            feedback: It looks as if you divided by the number of << story.trials >>. Divide by the total of the parameters.
  rest:
    ask: >-
      On its own, $\theta_<< focus >>$, the probability of a << story.one[at] >>, has the posterior $\text{Beta}(a_<< focus >>, b)$.
      What is $b$?
    kind: exact
    answer: total - own
    hint: Merge the other two outcomes into one, “anything else”.
    mistakes:
      total_for_rest:
        answer: total
        feedback: This looks like the total of all three parameters. $b$ is for the other two outcomes alone.
      prior_ignored: observed - counts[at]

solution: |
  The Dirichlet extends the Beta to three or more outcomes. The prior and the likelihood are both products of powers of $\theta_1$, $\theta_2$
  and $\theta_3$, and the powers add, so each parameter gains the count of its own outcome.

  | Outcome | Parameter | Mean |
  |---|---|---|
  <% for row in [0, 1, 2] -%>
  | << story.one[row] | capital >> | $<< alphas[row] >> + << counts[row] >> = << parameter[row] >>$ | << parameter[row] >>/<< total >> |
  <% endfor -%>
  | Total | << total >> | 1 |

  Each mean is that outcome's share when the prior's << strength >> imaginary << story.trials >> are pooled with the real ones. It is also
  the probability that the next << story.trial >> has that outcome.

  << bars >>

  To look at $\theta_<< focus >>$ alone, merge the other two outcomes into “anything else”. Their parameters add up to
  $b = << total >> - << own >> = << rest >>$, so its posterior is $\text{Beta}(<< own >>, << rest >>)$.
