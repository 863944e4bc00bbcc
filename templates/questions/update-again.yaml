title: Updating again and again
topic: Discrete

draw:
  coins: [4, 5, 8, 10, 20]     # how many there are in all
  of_a: pick(integer(1, max(1, (coins - 1) // 2)), integer(min(coins // 2 + 1, coins - 1), coins - 1))     # how many of the coins are of type A; never half
  chances: sample([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], 2)    # of heads, for types A and B
  tosses: sequence(["heads", "tails"], 3)

require:
  - 0 < of_a < coins and all(0 <= chances <= 1)
  - len(chances) == 2 and len(tosses) == 3
  - count(tosses, "heads") + count(tosses, "tails") == 3

prefer:
  - 0.02 < second < 0.98 and 0.02 < third < 0.98

let:
  of_b: coins - of_a
  type_a: '{"heads": chances[0], "tails": 1 - chances[0]}'
  type_b: '{"heads": chances[1], "tails": 1 - chances[1]}'
  # Each toss's likelihood, for each type.
  if_a: ([type_a[tosses[0]], type_a[tosses[1]], type_a[tosses[2]]])
  if_b: ([type_b[tosses[0]], type_b[tosses[1]], type_b[tosses[2]]])
  belief: [prior, first, second, third]
  against: 1 - belief
  first_a: prior * if_a[0]
  first_b: (1 - prior) * if_b[0]
  first_evidence: first_a + first_b
  second_a: first * if_a[1]
  second_b: (1 - first) * if_b[1]
  second_evidence: second_a + second_b
  third_a: second * if_a[2]
  third_b: (1 - second) * if_b[2]
  third_evidence: third_a + third_b

figures:
  path:
    description: The probability of type A before any toss, and after each of the three.
    y_label: P(type A)
    categories: ["Before", "Toss 1", "Toss 2", "Toss 3"]
    bars:
      "": belief

text: |
  A bag holds << coins >> coins that look alike: << of_a >> of type A and << of_b >> of type B. The probability of **heads**
  is << chances[0] >> for type A and << chances[1] >> for type B.

  You take one coin at random and toss that same coin three times. It lands **<< tosses | join(", then ") >>**.

parts:
  prior:
    ask: Before any toss, what is the probability that your coin is of type A?
    kind: probability
    answer: of_a / coins
    hint: Each coin in the bag is as likely to be picked as any other.
    mistakes:
      equal_priors: 1/2
      odds_for_probability:
        answer: of_a / of_b
        feedback: It looks as if you divided by the number of type B coins. Divide by the number of all the coins.
  first:
    ask: What is the probability of type A after the first toss?
    kind: probability
    answer: first_a / first_evidence
    hint: Multiply each type's prior by its chance of << tosses[0] >>, and find type A's share of the total.
    mistakes:
      not_normalised: prior * if_a[0]
      likelihood_for_posterior: if_a[0]
      base_rate_ignored: if_a[0] / (if_a[0] + if_b[0])
      other_outcome:
        answer: prior * (1 - if_a[0]) / (prior * (1 - if_a[0]) + (1 - prior) * (1 - if_b[0]))
        feedback: It looks as if you used the chances of the wrong side. The first toss was << tosses[0] >>.
  second:
    ask: What is the probability of type A after the first two tosses?
    kind: probability
    answer: second_a / second_evidence
    hint: The posterior after one toss is the prior for the next.
    mistakes:
      first_prior_again: prior * if_a[1] / (prior * if_a[1] + (1 - prior) * if_b[1])
      not_normalised: first * if_a[1]
  third:
    ask: What is the probability of type A after all three tosses?
    kind: probability
    answer: third_a / third_evidence
    hint: Start from your last answer, and update it once more.
    mistakes:
      first_prior_again: prior * if_a[2] / (prior * if_a[2] + (1 - prior) * if_b[2])
      not_normalised: second * if_a[2]

solution: |
  The prior is type A's share of the bag, $P(A) = << of_a >> \div << coins >> << prior | equals >>$. At each toss, multiply each type's probability
  so far by its chance of the side that came up, and divide type A's product by the total. That posterior is the prior
  for the next toss.

  <% for toss in [0, 1, 2] -%>
  After toss << loop.index >> (<< tosses[toss] >>):
  $$\frac{<< belief[toss] >> \times << if_a[toss] >>}{<< belief[toss] >> \times << if_a[toss] >> + << against[toss] >> \times << if_b[toss] >>}
  << belief[loop.index] | equals >>$$

  <% endfor -%>
  Multiplying each prior by all three likelihoods at once gives the same result, so the order of the tosses does not matter.

  << path >>
