title: A joint table
topic: Discrete

draw:
  story:
    commute:
      setting: A firm asks its staff how they came to work today, and whether they were late.
      one: member of staff
      rows: [Late, On time]
      columns: [Bus, Bicycle, Car]
      claim: was late
      clues: [came by bus, came by bicycle, came by car]
    seedlings:
      setting: A gardener sows seeds in three kinds of soil, and notes which of them sprout.
      one: seed
      rows: [Sprouted, Did not sprout]
      columns: [Clay, Loam, Sand]
      claim: sprouted
      clues: [was sown in clay, was sown in loam, was sown in sand]
    orders:
      setting: A shop sorts last month's orders by what was bought, and by whether it was sent back.
      one: order
      rows: [Sent back, Kept]
      columns: [Shoes, Coat, Hat]
      claim: was sent back
      clues: [was for shoes, was for a coat, was for a hat]
  top: sample(steps(4, 48), 3)     # the counts in the first row
  bottom: sample(steps(8, 70), 3)
  focus: [1, 2, 3]     # the column that is asked about

require:
  - len(top) == 3 and len(bottom) == 3 and all(top > 0) and all(bottom > 0) and focus in [1, 2, 3]

prefer:
  - abs(posterior - prior) >= 0.04

let:
  at: focus - 1
  both: top[at]
  in_row: sum(top)
  in_column: top[at] + bottom[at]
  everyone: sum(top) + sum(bottom)
  shares: top / (top + bottom)

figures:
  bars:
    description: The probability of H in each column of the table.
    y_label: P(H | column)
    categories: story.columns
    bars:
      "": shares

text: |
  << story.setting >>

  | | << story.columns | join(" | ") >> |
  |---|--:|--:|--:|
  | << story.rows[0] >> | << top | join(" | ") >> |
  | << story.rows[1] >> | << bottom | join(" | ") >> |

  One << story.one >> is picked at random from those in the table. Let $H$ be that this << story.one >> **<< story.claim >>**, and $D$ that
  this << story.one >> **<< story.clues[at] >>**.

parts:
  joint:
    ask: What is the joint probability, $P(H \text{ and } D)$?
    kind: probability
    answer: both / everyone
    hint: Find the one cell in which both are true. What share is it of the whole table?
    mistakes:
      conditional_for_joint:
        answer: both / in_row
        feedback: This looks like a share of one row. For a joint probability, divide by the total of the whole table.
      independence_assumed:
        answer: in_row * in_column / everyone ** 2
        feedback: This looks like $P(H)$ times $P(D)$. That holds only for independent events, so read the cell itself.
  prior:
    ask: What is $P(H)$?
    kind: probability
    answer: in_row / everyone
    hint: Add up all the cells in which $H$ is true.
    mistakes:
      odds_for_probability:
        answer: in_row / sum(bottom)
        feedback: It looks as if you divided one row by the other, which gives odds. Divide by the total of both.
  evidence:
    ask: What is $P(D)$?
    kind: probability
    answer: in_column / everyone
    hint: Add up all the cells in which $D$ is true.
  likelihood:
    ask: What is $P(D \mid H)$?
    kind: probability
    answer: joint / prior
    hint: Keep only the part of the table in which $H$ is true.
    mistakes:
      condition_reversed:
        answer: joint / evidence
        feedback: This looks like $P(H \mid D)$. What comes after the bar is what you know, and its total goes underneath.
      joint_for_conditional:
        answer: joint
        feedback: This looks like the joint probability. Divide it by the probability of what you know.
  posterior:
    ask: What is $P(H \mid D)$?
    kind: probability
    answer: joint / evidence
    hint: Keep only the part of the table in which $D$ is true.
    mistakes:
      likelihood_for_posterior: joint / prior
      not_normalised: joint
  effect:
    ask: What does learning $D$ do to the probability of $H$?
    kind: choice
    shuffle: false
    options:
      raises: It raises it
      lowers: It lowers it
      neither:
        text: Nothing, since the two are independent
        feedback: They may seem unrelated, but independence would need $P(H \mid D)$ to equal $P(H)$.
    answer: raises if posterior > prior else lowers if posterior < prior else neither
    hint: Compare two of your earlier answers.

solution: |
  The whole table holds << everyone >>. The row for $H$ holds << in_row >>, the column for $D$ holds << in_column >>, and the cell where
  they cross holds << both >>. As shares of the whole:

  - $P(H \text{ and } D) = << both >> \div << everyone >> << joint | equals >>$
  - $P(H) = << in_row >> \div << everyone >> << prior | equals >>$
  - $P(D) = << in_column >> \div << everyone >> << evidence | equals >>$

  To condition on something, cross out the cells in which it is false, and take a share of what is left.

  - $P(D \mid H) = << both >> \div << in_row >> << likelihood | equals >>$
  - $P(H \mid D) = << both >> \div << in_column >> << posterior | equals >>$

  These have the same top and different bottoms. Bayes' theorem only swaps one bottom for the other: it multiplies $P(D \mid H)$ by
  $P(H)$, and divides by $P(D)$.

  <% if effect == "neither" -%>
  Here $P(H \mid D)$ equals $P(H)$, so the two events are independent.
  <%- else -%>
  Learning $D$ << effect >> the probability of $H$ from << prior | decimal >> to << posterior | decimal >>, so the two are not independent.
  <%- endif %>

  << bars >>
