title: Which die was rolled?
topic: Discrete

draw:
  sides: sample([4, 6, 8, 10, 12, 20], 4)     # a quiz may pin more types, or fewer
  counts: sequence([1, 2, 3], len(sides))     # of each type of die
  roll: integer(min(sides) + 1, sorted(sides)[1])     # too high for one type

require:
  - len(sides) >= 2 and distinct(sides) and all(sides >= 1) and sides == floor(sides)
  - len(counts) == len(sides) and all(counts > 0)
  - 1 <= roll <= max(sides) and roll == floor(roll)

prefer:
  - all(counts * 100 >= sides * dice)     # no product is under 0.01

let:
  dice: sum(counts)
  rows: steps(0, len(sides) - 1)
  some_ruled_out: roll > min(sides)

figures:
  bars:
    description: The prior and posterior probabilities of the types of die.
    x_label: Number of sides
    y_label: Probability
    categories: sides
    bars:
      Prior: prior
      Posterior: posterior

text: |
  A box holds << dice >> fair dice:
  <% for each in sides %><% if loop.last %> and <% elif not loop.first %>, <% endif %><< counts[loop.index0] >> with << each >> sides<% endfor %>.
  The sides of each die
  are numbered from 1 upwards.

  A friend takes one die at random, rolls it out of your sight, and tells you that it shows **<< roll >>**. Call this result $D$.

parts:
  table:
    ask: Each hypothesis $H$ says which type of die was taken. Fill in the table to find how probable each now is.
    kind: table
    heading: Sides
    rows: sides
    columns:
      prior:
        title: Prior $P(H)$
        answer: counts / dice
        given: true
      likelihood:
        title: Likelihood $P(D \mid H)$
        answer: 1 / sides if roll <= sides else 0
        points: 1/2
        hint: A likelihood is the chance that a die of that type shows << roll >>. Can every type show it?
        mistakes:
          impossible_roll:
            answer: 1 / sides
            feedback: It looks as if you used 1 over the number of sides. This die cannot show << roll >>, so its likelihood is 0.
          possible_for_certain:
            answer: 1 if roll <= sides else 0
            feedback: This seems to say only that the die can show << roll >>. The likelihood is how probable that roll is.
          at_most:
            answer: min(1, roll / sides)
            feedback: This looks like the chance of << roll >> or less. You need the chance of exactly << roll >>.
      unnormalised:
        title: Unnormalised $P(D \mid H)\,P(H)$
        answer: prior * likelihood
        points: 1/2
        mistakes: [added]
        total:
          name: evidence
          hint: The total of the unnormalised column is the evidence, $P(D)$. Divide by it to get the posteriors.
          mistakes: [likelihood_total]
      posterior:
        title: Posterior $P(H \mid D)$
        answer: unnormalised / evidence
        mistakes: [not_normalised, prior_unchanged, likelihood_for_posterior]

solution: |
  A fair die with $s$ sides shows each of its numbers with probability $1/s$.
  <%- if some_ruled_out %> But a die with fewer than << roll >> sides cannot show << roll >> at all, so its likelihood is 0.<% endif %>
  Multiply each prior by its likelihood.

  | Sides | Prior × likelihood | Posterior |
  |---|---|---|
  <% for row in rows -%>
  | << sides[row] >> | $<< prior[row] | fraction >> \times << likelihood[row] | fraction >> = << unnormalised[row] | fraction >>$ | $<< posterior[row] | fraction >>$ |
  <% endfor -%>
  | Total | $<< evidence | fraction >>$ | 1 |

  The products add up to the evidence, $P(D) << evidence | equals >>$. Dividing each product by it gives the posteriors.

  <% if some_ruled_out -%>
  A likelihood of 0 rules a type out for good: whatever is rolled later, 0 times anything is 0.
  <% endif -%>
  Among the dice that can show << roll >>, the roll favours those with fewer sides, because they have fewer other numbers to show.

  << bars >>
