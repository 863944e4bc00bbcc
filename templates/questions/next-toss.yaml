title: Predicting the next toss
topic: Discrete

draw:
  # Drawers of 4, 5, 8 or 10 coins, so that the priors are short decimals.
  counts: >-
    shuffle(pick([2, 1, 1], [3, 1, 1], [2, 2, 1], [5, 2, 1], [4, 3, 1], [4, 2, 2],
    [6, 3, 1], [6, 2, 2], [5, 4, 1], [5, 3, 2], [4, 4, 2]))
  # Of heads. They are well spread, so that one toss tells you something.
  chances: shuffle([pick(0.1, 0.2, 0.25, 0.3), pick(0.4, 0.5, 0.6), pick(0.7, 0.75, 0.8, 0.9)])
  result: [heads, tails]     # of the first toss

require:
  - len(counts) == 3 and len(chances) == 3
  - all(0 <= chances <= 1) and all(counts > 0) and result in ["heads", "tails"]

let:
  coins: sum(counts)
  types: ["A", "B", "C"]
  prior: counts / coins
  likelihood: chances if result == "heads" else 1 - chances
  unnormalised: prior * likelihood
  evidence: before if result == "heads" else 1 - before
  terms_before: prior * chances
  terms_after: posterior * chances

figures:
  bars:
    description: The prior and posterior probabilities of the three types, which are the weights in the two predictions.
    x_label: Type of coin
    y_label: Probability
    categories: types
    bars:
      Prior: prior
      Posterior: posterior

text: |
  A drawer holds << coins >> coins that look alike: << counts[0] >> of type A, << counts[1] >> of type B and
  << counts[2] >> of type C. The probability of **heads** is << chances[0] >> for type A, << chances[1] >> for type B
  and << chances[2] >> for type C. You take one coin at random, and toss that same coin twice.

parts:
  before:
    ask: Before any toss, what is the probability that the first will land heads?
    kind: probability
    answer: sum(terms_before)
    hint: Average the three chances of heads, weighting each by the probability that you hold that type.
    mistakes:
      unweighted:
        answer: sum(chances) / 3
        feedback: This looks like the plain average of the three chances. Weight each by its type's share of the drawer.
      chances_added:
        answer: sum(chances)
        feedback: It looks as if you added the three chances. Multiply each by its type's share of the drawer first.
  table:
    ask: The first toss lands **<< result >>**. How probable is each type now?
    kind: table
    heading: Type
    rows: [A, B, C]
    columns:
      posterior:
        title: Posterior
        answer: unnormalised / evidence
        hint: Multiply each prior by that type's chance of << result >>, and divide by the overall chance of << result >>.
        mistakes: [not_normalised, prior_unchanged, base_rate_ignored]
  after:
    ask: Given that the first toss landed << result >>, what is the probability that the second will land **heads**?
    kind: probability
    answer: sum(terms_after)
    hint: Average the chances of heads as before, with the weights that you now believe.
    mistakes:
      prior_weights:
        answer: sum(prior * chances)
        feedback: It looks as if you weighted by the priors again. The first toss told you something about which coin you hold.
      weights_not_normalised:
        answer: sum(unnormalised * chances)
        feedback: >-
          This looks like the chance of both tosses together. The first has already happened, so weight by the posteriors.

solution: |
  You do not know which type you hold, so average the chances of heads, with each type's probability as its weight. Before
  any toss the weights are the priors, which gives the *prior predictive* probability:

  $$<< prior[0] >> \times << chances[0] >> + << prior[1] >> \times << chances[1] >> + << prior[2] >> \times << chances[2] >>
  << before | equals >>.$$

  The toss lands << result >>, which had probability <% if result == "tails" %>$1 - << before >> = << evidence >>$<% else %><< evidence >><% endif %>.
  That is the evidence. Each posterior is the prior times the chance of << result >>, divided by the evidence.

  <% for row in [0, 1, 2] -%>
  - Type << types[row] >>: $\frac{<< prior[row] >> \times << likelihood[row] >>}{<< evidence >>} << posterior[row] | equals >>$
  <% endfor %>
  For the second toss the weights are the posteriors, which gives the *posterior predictive* probability:

  $$<< posterior[0] | fraction >> \times << chances[0] >> + << posterior[1] | fraction >> \times << chances[1] >>
  + << posterior[2] | fraction >> \times << chances[2] >> << after | equals >>.$$

  The coin has not changed, but your belief about it has: a type gains weight if its chance of << result >> is above
  the evidence, << evidence >>, and loses weight if its chance is below that.

  << bars >>
