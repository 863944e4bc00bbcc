title: Deciding by expected loss
topic: Decisions

draw:
  story:
    frost:
      setting: A grower must decide whether to cover her vines tonight.
      claim: there will be a frost
      sign: The forecast warns of frost
      warning: a warning
      states: [Frost, No frost]
      actions: [Cover the vines, Leave them]
      act: covering the vines
      wait: leaving them
    pump:
      setting: An engineer must decide whether to stop a pump for repair.
      claim: its bearing is worn
      sign: A sensor raises an alarm
      warning: an alarm
      states: [Worn, Sound]
      actions: [Stop the pump, Run on]
      act: stopping the pump
      wait: running on
    batch:
      setting: A dairy must decide whether to hold back a batch of cheese.
      claim: the batch is spoiled
      sign: A quick test comes back positive
      warning: a positive result
      states: [Spoiled, Good]
      actions: [Hold it back, Send it out]
      act: holding the batch back
      wait: sending it out
  prior: integer(3, 24) / 100
  chances: ([integer(12, 19) / 20, integer(2, 8) / 20])     # of the warning, if the hypothesis is true and if it is false
  cost: integer(12, 60)     # the loss from acting when there was no need
  remaining: cost + integer(8, 50)     # the loss from acting when there was
  damage: remaining + integer(ceil(cost / 2), ceil(5 * cost))     # the loss from not acting when there was

require:
  - 0 < prior < 1 and len(chances) == 2 and all(0 < chances <= 1)
  - 0 < cost and 0 <= remaining < damage

prefer:
  - abs(posterior - threshold) >= 0.04

let:
  rightly: prior * chances[0]
  wrongly: (1 - prior) * chances[1]
  evidence: rightly + wrongly
  if_true: posterior * remaining
  if_false: (1 - posterior) * cost
  saving: damage - remaining

figures:
  bars:
    description: The expected losses of the two actions.
    y_label: Expected loss
    categories: story.actions
    bars:
      "": [loss_acting, loss_waiting]

text: |
  << story.setting >> Let $H$ be the hypothesis that << story.claim >>. At first, $P(H) = << prior >>$.

  **<< story.sign >>.** The probability of << story.warning >> is << chances[0] >> if $H$ is true, and << chances[1] >> if it is false.

  The table gives the loss from each action, in hundreds of euros.

  | Action | << story.states | join(" | ") >> |
  |---|--:|--:|
  | << story.actions[0] >> | << remaining >> | << cost >> |
  | << story.actions[1] >> | << damage >> | 0 |

parts:
  posterior:
    ask: What is the posterior probability of $H$?
    kind: probability
    answer: rightly / evidence
    hint: There are two ways to get << story.warning >>. What share of its probability comes from the one in which $H$ is true?
    mistakes:
      likelihood_for_posterior: chances[0]
      not_normalised: rightly
      base_rate_ignored: chances[0] / sum(chances)
  loss_acting:
    ask: What is the posterior expected loss of << story.act >>, in the table's units?
    kind: number
    answer: if_true + if_false
    hint: Weight each loss in that action's row by the probability that you now give to its column.
    mistakes:
      prior_weights:
        answer: prior * remaining + (1 - prior) * cost
        feedback: It looks as if you weighted by the prior. Decide with what you believe after the data.
      one_state_only:
        answer: if_true
        feedback: This seems to count only the loss when $H$ is true. Acting costs something when $H$ is false too.
  loss_waiting:
    ask: What is the posterior expected loss of << story.wait >>?
    kind: number
    answer: posterior * damage
    hint: Do the same with the other row.
    mistakes:
      prior_weights:
        answer: prior * damage
        feedback: It looks as if you weighted by the prior. Decide with what you believe after the data.
  best:
    ask: Which action is better?
    kind: choice
    shuffle: false
    options:
      acting: << story.actions[0] >>
      waiting: << story.actions[1] >>
    answer: acting if loss_acting < loss_waiting else waiting
    hint: The better action need not be the one that suits the more probable state.
  threshold:
    ask: At what probability of $H$ would the two actions have the same expected loss?
    kind: probability
    answer: cost / (cost + saving)
    hint: Write both expected losses with $p$ for the probability of $H$, set them equal, and solve.
    mistakes:
      odds_for_probability: cost / saving
      one_state_only:
        answer: cost / damage
        feedback: This seems to take the loss from acting to be << cost >> in both states. It is << remaining >> when $H$ is true.

solution: |
  First update. The posterior probability of $H$ is

  $$\frac{<< prior >> \times << chances[0] >>}{<< prior >> \times << chances[0] >> + (1 - << prior >>) \times << chances[1] >>} << posterior | equals >>.$$

  Then average each action's losses over that posterior.

  - << story.actions[0] >>: $<< posterior | fraction >> \times << remaining >> + \left(1 - << posterior | fraction >>\right) \times << cost >> << loss_acting | equals >>$
  - << story.actions[1] >>: $<< posterior | fraction >> \times << damage >> << loss_waiting | equals >>$

  <% if loss_acting == loss_waiting -%>
  The two are equally good.
  <%- else -%>
  The better action is the one with the smaller expected loss: <% if best == "acting" %><< story.act >><% else %><< story.wait >><% endif %>.
  <%- endif %>

  << bars >>

  Acting saves $<< damage >> - << remaining >> = << saving >>$ if $H$ is true, and wastes << cost >> if it is false. These balance when
  $<< saving >> p = << cost >> (1 - p)$, that is, at

  $$p = \frac{<< cost >>}{<< cost >> + << saving >>} << threshold | equals >>.$$

  The losses alone set this threshold. The data only say on which side of it you are.
