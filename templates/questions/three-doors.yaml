title: Three doors
topic: Discrete

draw:
  story:
    car: {prize: car, booby: goat}
    holiday: {prize: holiday, booby: cabbage}
    piano: {prize: piano, booby: rubber duck}
  # How often the prize is behind doors 1, 2 and 3, in proportion.
  weights: shuffle(pick([1, 1, 1], [2, 1, 1], [2, 2, 1], [3, 1, 1], [5, 3, 2], [4, 3, 3], [6, 3, 1], [5, 4, 1]))
  picked: [1, 2, 3]
  opened: (picked + pick(0, 1)) % 3 + 1
  bias: [1/2, 1/3, 2/3, 1/4, 3/4, 0.2, 0.4, 0.6, 0.8]     # the chance that a host with a choice opens the lower-numbered door

require:
  - len(weights) == 3 and all(weights > 0) and 0 <= bias <= 1
  - picked in [1, 2, 3] and opened in [1, 2, 3] and picked != opened

prefer:
  - abs(stick - switch) >= 0.1     # rounding cannot tip the last part

let:
  doors: [1, 2, 3]
  shares: normalise(weights)
  is_even: max(weights) == min(weights)
  other: 6 - picked - opened
  lower: min(opened, other)
  higher: max(opened, other)
  if_free: bias if opened == lower else 1 - bias
  closed: sorted([picked, other])
  stick: posterior[picked - 1]
  switch: posterior[other - 1]

figures:
  bars:
    description: The prior and posterior probabilities of the three doors.
    x_label: Door
    y_label: Probability
    categories: doors
    bars:
      Prior: prior
      Posterior: posterior

text: |
  In a game show, one of three doors hides a << story.prize >> and each of the others hides a << story.booby >>.
  <% if is_even -%>
  The << story.prize >> is equally likely to be behind each door.
  <%- else -%>
  You know from past shows that the << story.prize >> is behind door 1 with probability << shares[0] >>, door 2 with probability << shares[1] >>
  and door 3 with probability << shares[2] >>.
  <%- endif %>

  You pick **door << picked >>**. The host knows where the << story.prize >> is. She always opens one of the other two doors, and never
  the one with the << story.prize >>. When she could open either, she opens door << lower >> with probability << bias >>, and otherwise
  door << higher >>.

  She opens **door << opened >>**. Call this $D$.

parts:
  table:
    ask: Each hypothesis $H$ says which door hides the << story.prize >>. Fill in the table.
    kind: table
    heading: Door
    rows: ["1", "2", "3"]
    columns:
      prior:
        title: Prior $P(H)$
        answer: shares
        given: true
      likelihood:
        title: Likelihood $P(D \mid H)$
        answer: if_free if doors == picked else 1 if doors == other else 0
        points: 2
        hint: Suppose that the << story.prize >> is behind that row's door. Which doors may the host open, and how likely is door << opened >>?
        mistakes:
          host_ignored:
            answer: 0 if doors == opened else 1
            feedback: >-
              This looks like the chance that door << opened >> hides a << story.booby >>. You need the chance that the host opens it,
              and here she has a choice.
          host_at_random:
            answer: 0 if doors == opened else 1/2
            feedback: >-
              It looks as if you let the host toss a coin. She never opens your door or the one with the << story.prize >>, and when
              she has a choice she follows the rule above.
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
        points: 1/2
        mistakes: [not_normalised, prior_unchanged]
  best:
    ask: You may keep your door or switch. Which door gives you the better chance of the << story.prize >>?
    kind: choice
    points: 1/2
    shuffle: false
    options:
      lower_door: Door << closed[0] >>
      higher_door: Door << closed[1] >>
      either:
        text: Both give the same chance
        feedback: Two closed doors may look like an even chance, but compare their posteriors.
    answer: >-
      either if stick == switch else lower_door if (stick > switch) == (picked < other) else higher_door
    hint: Compare the posteriors of the two closed doors.

solution: |
  The data are not just that door << opened >> hides a << story.booby >>, but that the host *chose* to open it. Ask how probable that
  is under each hypothesis.

  - If the << story.prize >> is behind your door, << picked >>, she has a choice, and opens door << opened >> with probability << if_free >>.
  - If it is behind door << other >>, she has no choice, so the likelihood is 1.
  - If it is behind door << opened >>, she would never open that door, so the likelihood is 0.

  | Door | Prior × likelihood | Posterior |
  |---|---|---|
  <% for row in [0, 1, 2] -%>
  | << doors[row] >> | $<< prior[row] | fraction >> \times << likelihood[row] | fraction >> = << unnormalised[row] | fraction >>$ | $<< posterior[row] | fraction >>$ |
  <% endfor -%>
  | Total | $<< evidence | fraction >>$ | 1 |

  Each posterior is its product divided by the total. Keeping door << picked >> wins with probability << stick | fraction >>, and
  switching to door << other >> with probability << switch | fraction >>.
  <% if switch > stick -%>
  So you should switch.<% if if_free < 1 %> That the host left door << other >> shut is a sign that she had to.<% endif %>
  <%- elif switch < stick -%>
  So you should keep your door. It started too far ahead for the host's move to overturn its lead.
  <%- else -%>
  So this time it makes no difference.
  <%- endif %>

  << bars >>
