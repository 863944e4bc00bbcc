title: Three types of coin
topic: Discrete

draw:
  # Drawers of 4, 5, 8 or 10 coins, so that the priors are short decimals.
  counts: >-
    shuffle(pick([2, 1, 1], [3, 1, 1], [2, 2, 1], [5, 2, 1], [4, 3, 1], [4, 2, 2], [3, 3, 2],
    [7, 2, 1], [6, 3, 1], [6, 2, 2], [5, 4, 1], [5, 3, 2], [4, 4, 2], [4, 3, 3]))
  chances: sample([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], 3)
  side: [tails, heads]      # the side that `chances` are for
  result: [tails, heads]    # the side that the toss shows

require:
  - len(counts) == 3 and len(chances) == 3
  - all(0 <= chances <= 1) and all(counts > 0)
  - side in ["heads", "tails"] and result in ["heads", "tails"]

let:
  coins: sum(counts)
  types: ["A", "B", "C"]

figures:
  bars:
    description: The prior and posterior probabilities of the three types.
    x_label: Type of coin
    y_label: Probability
    categories: types
    bars:
      Prior: prior
      Posterior: posterior

text: |
  A drawer holds << coins >> coins that look alike: << counts[0] >> of type A, << counts[1] >> of type B and
  << counts[2] >> of type C. The probability of **<< side >>** is << chances[0] >> for type A, << chances[1] >> for type B
  and << chances[2] >> for type C.

  You take one coin at random and toss it once. It lands **<< result >>**. Call this result $D$.

parts:
  table:
    ask: Each hypothesis $H$ says which type of coin you took. Fill in the table, one column at a time.
    kind: table
    heading: Type
    rows: [A, B, C]
    columns:
      prior:
        title: Prior $P(H)$
        answer: counts / coins
        points: 1/2
        hint: A prior is the chance of picking that type from the drawer.
        mistakes:
          equal_priors: 1/3
          counts_for_prior:
            answer: counts
            feedback: This looks like the number of coins of the type. Divide it by the number in the drawer.
      likelihood:
        title: Likelihood $P(D \mid H)$
        answer: chances if result == side else 1 - chances
        points: 1/2
        hint: A likelihood is the chance that a coin of that type lands << result >>.
        mistakes: [other_outcome]
      unnormalised:
        title: Unnormalised $P(D \mid H)\,P(H)$
        answer: prior * likelihood
        points: 1/2
        mistakes: [added]
        total:
          name: evidence
          points: 1/2
          hint: The total of the unnormalised column is the evidence, $P(D)$. Divide by it to get the posteriors.
          mistakes: [likelihood_total]
      posterior:
        title: Posterior $P(H \mid D)$
        answer: unnormalised / evidence
        mistakes: [not_normalised, prior_unchanged, likelihood_for_posterior, base_rate_ignored, divided_by_likelihoods]

solution: |
  Each prior is that type's share of the << coins >> coins. Each likelihood is the probability of << result >>
  <%- if result != side %>, which is 1 minus the probability of << side >><% endif %>. Multiply the two along each row.

  | Type | Prior × likelihood | Posterior |
  |---|---|---|
  <% for row in [0, 1, 2] -%>
  | << types[row] >> | $<< prior[row] >> \times << likelihood[row] >> = << unnormalised[row] >>$ | $<< posterior[row] | fraction >>$ |
  <% endfor -%>
  | Total | << evidence >> | 1 |

  The products add up to the evidence,
  $P(D) = << unnormalised[0] >> + << unnormalised[1] >> + << unnormalised[2] >> << evidence | equals >>$: the overall chance of << result >>. Dividing each
  product by it gives posteriors that add up to 1. As decimals they are
  << posterior[0] | decimal >>, << posterior[1] | decimal >> and << posterior[2] | decimal >>. A type gains probability when its likelihood is above the
  evidence, and loses when it is below.

  << bars >>
