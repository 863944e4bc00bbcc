title: Odds and Bayes factors
topic: Odds

draw:
  story:
    spam:
      setting: An email arrives.
      claim: it is spam
      first: It has a link
      contrary: It greets you by name
      second: It has an attachment
      not_second: It has no attachment
    disease:
      setting: A patient comes to a clinic.
      claim: the patient has flu
      first: The patient has a fever
      contrary: The patient has had this year's vaccine
      second: The patient has a cough
      not_second: The patient has no cough
    machine:
      setting: An engineer inspects a pump.
      claim: its bearing is worn
      first: It rattles
      contrary: Its oil is clean
      second: It runs hot
      not_second: It does not run hot
    weather:
      setting: You check the weather one morning.
      claim: it will rain today
      first: The sky is grey
      contrary: There is dew on the grass
      second: The air pressure is falling
      not_second: The air pressure is not falling
  prior: [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.6, 0.7, 0.75]
  # Each clue's probability if the hypothesis is true, and if it is false.
  first_chances: shuffle([pick(0.6, 0.7, 0.75, 0.8, 0.9), pick(0.15, 0.2, 0.25, 0.3, 0.4)])
  second_chances: ([pick(0.6, 0.7, 0.75, 0.8, 0.9), pick(0.2, 0.25, 0.3, 0.4, 0.5)])
  second_clue: [present, absent]

require:
  - len(first_chances) == 2 and len(second_chances) == 2 and second_clue in ["present", "absent"]
  - 0 < prior < 1 and all(0 < first_chances <= 1) and all(0 < second_chances < 1)

prefer:
  - min(posterior, final) >= 0.01

let:
  against: 1 - prior
  first_clue: story.first if first_chances[0] >= first_chances[1] else story.contrary
  seen: second_chances if second_clue == "present" else 1 - second_chances
  final_odds: posterior_odds * second_factor

figures:
  path:
    description: The probability of H before any clue, after the first and after both.
    y_label: P(H)
    categories: ["Before", "First clue", "Both clues"]
    bars:
      "": [prior, posterior, final]

text: |
  << story.setting >> Let $H$ be the hypothesis that << story.claim >>. At first, $P(H) = << prior >>$. The table gives the
  probability of finding each of two clues. The clues are independent of each other when $H$ is true, and also when it is false.

  | Clue | If $H$ is true | If $H$ is false |
  |---|---|---|
  | << first_clue >> | << first_chances[0] >> | << first_chances[1] >> |
  | << story.second >> | << second_chances[0] >> | << second_chances[1] >> |

  You make two observations, one after the other.

  1. **<< first_clue >>.**
  2. **<% if second_clue == "present" %><< story.second >><% else %><< story.not_second >><% endif %>.**

  Give odds and Bayes factors *in favour of* $H$.

parts:
  prior_odds:
    ask: What are the prior odds of $H$?
    kind: odds
    answer: prior / against
    hint: Odds are the probability that $H$ is true, divided by the probability that it is false.
    mistakes:
      odds_against: against / prior
      probability_for_odds: prior
  factor:
    ask: What is the Bayes factor of the first observation?
    kind: odds
    answer: first_chances[0] / first_chances[1]
    hint: A Bayes factor says how many times as probable the observation is if $H$ is true as if it is false.
    mistakes:
      factor_inverted: first_chances[1] / first_chances[0]
      likelihood_for_factor: first_chances[0]
  posterior_odds:
    ask: What are the odds of $H$ after the first observation?
    kind: odds
    answer: prior_odds * factor
    hint: The Bayes factor says how many times larger the odds become.
    mistakes:
      factor_for_odds:
        answer: factor
        feedback: This looks like the Bayes factor alone. Multiply it by the prior odds.
      odds_against: 1 / (prior_odds * factor)
  posterior:
    ask: What is the probability of $H$ after the first observation?
    kind: probability
    answer: posterior_odds / (1 + posterior_odds)
    hint: Odds of $x$ to $y$ mean a probability of $x / (x + y)$.
    mistakes:
      odds_for_probability: posterior_odds
      likelihood_for_posterior: first_chances[0]
  second_factor:
    ask: What is the Bayes factor of the second observation alone?
    kind: odds
    answer: seen[0] / seen[1]
    hint: Use the probabilities of what was observed. For a clue that is absent, they are 1 minus those in the table.
    mistakes:
      factor_inverted: seen[1] / seen[0]
      other_outcome:
        answer: (1 - seen[0]) / (1 - seen[1])
        feedback: This looks like the Bayes factor of the opposite observation. The clue is << second_clue >>.
  final:
    ask: What is the probability of $H$ after both observations?
    kind: probability
    answer: final_odds / (1 + final_odds)
    hint: Multiply your latest odds by the new Bayes factor, and turn the result into a probability.
    mistakes:
      first_prior_again: prior_odds * second_factor / (1 + prior_odds * second_factor)

solution: |
  Write Bayes' theorem for $H$ and for its opposite, and divide one by the other. The evidence cancels, which leaves a simple rule:
  the posterior odds are the prior odds times the Bayes factor.

  - The prior odds are $\frac{<< prior >>}{<< against >>} << prior_odds | equals >>$.
  - The first Bayes factor is $\frac{<< first_chances[0] >>}{<< first_chances[1] >>} << factor | equals >>$.
  - The odds become $<< prior_odds >> \times << factor >> << posterior_odds | equals >>$.
  - As a probability, that is $\frac{<< posterior_odds >>}{1 + << posterior_odds >>} << posterior | equals >>$.

  The second clue is << second_clue >><% if second_clue == "absent" %>, so its likelihoods are 1 minus those in the table<% endif %>.
  Because the clues are independent under each hypothesis, its Bayes factor multiplies the odds in the same way.

  - The second Bayes factor is $\frac{<< seen[0] >>}{<< seen[1] >>} << second_factor | equals >>$.
  - The odds become $<< posterior_odds >> \times << second_factor >> << final_odds | equals >>$.
  - As a probability, that is $\frac{<< final_odds >>}{1 + << final_odds >>} << final | equals >>$.

  A Bayes factor above 1 supports $H$, and one below 1 counts against it. It measures the strength of the observation, whatever
  you believed before.

  << path >>
