title: Metropolis steps and a trace
topic: Simulation

draw:
  story: shared(proportion)
  a: integer(4, 14)
  b: integer(4, 14)
  start: round(Beta(a, b).mode, 2) + integer(-12, 12) / 100
  # The first move is away from the peak, so that it may be refused.
  moves: ([(1 if start > Beta(a, b).mode else -1) * integer(5, 15) / 100, pick(-1, 1) * integer(4, 15) / 100])
  uniforms: ([integer(5, 95) / 100, integer(30, 95) / 100])
  # A long run: its length, the steps that are dropped, and how many of the rest are above `cut`.
  length: integer(20, 60) * 100
  burn_in: integer(3, 10) * 100
  cut: round(a / (a + b), 1)
  over: round((length - burn_in) * Beta(a, b).sf(cut)) + integer(-20, 20)
  trace:
    small: {looks: creeps up and down by tiny amounts within a narrow band}
    large: {looks: stays level for long stretches between a few jumps}
    early: {looks: starts far from the rest and drifts towards a band that it then fills}
    sound: {looks: darts up and down across the same wide band from start to finish}
  pattern: integer(2, 99)     # picks the ups and downs of the plotted trace

require:
  - a > 0 and b > 0 and len(moves) == 2 and len(uniforms) == 2 and all(0 < uniforms < 1)
  - 0 <= burn_in < length and 0 <= over <= length - burn_in
  - 0 < start < 1 and 0 < start + moves[0] < 1 and 0 < start + moves[1] < 1 and 0 < start + sum(moves) < 1

prefer:
  - min(ratio, second_ratio) >= 0.05 and abs(ratio - uniforms[0]) >= 0.04 and abs(second_ratio - uniforms[1]) >= 0.04

let:
  first_power: a - 1
  second_power: b - 1
  proposal: start + moves[0]
  at_start: start ** first_power * (1 - start) ** second_power
  at_proposal: proposal ** first_power * (1 - proposal) ** second_power
  second_proposal: first + moves[1]
  at_first: first ** first_power * (1 - first) ** second_power
  at_second_proposal: second_proposal ** first_power * (1 - second_proposal) ** second_power
  # The trace is made to show its trait plainly. `ups` are as good as random, between -1 and 1.
  time: steps(1, 100)
  ticks: floor(time / 22 + time ** 2 / 3000) + 1 if trace.name == "large" else time
  ups: ((ticks ** 3 * pattern + ticks ** 2 * 37) % 101 + (ticks ** 2 * pattern + ticks ** 3 * 53) % 103) / 101 - 1
  centre: a / (a + b)
  reach: min(centre, 1 - centre, round(3 * Beta(a, b).sd, 2)) * 0.95
  fading: ((40 - time + abs(40 - time)) / 80) ** 2
  far: 0.02 if centre > 0.5 else 0.98
  path: >-
    centre + reach * running_sum(ups - mean(ups)) / 25 if trace.name == "small"
    else fading * far + (1 - fading) * (centre + reach * ups) if trace.name == "early" else centre + reach * ups

figures:
  run:
    description: A trace of 100 steps, which << trace.looks >>. Two level lines mark the middle 95% of the posterior.
    x_label: Step
    y_label: θ
    lines:
      97.5% point: repeat(Beta(a, b).quantile(0.975), 100)
      2.5% point: repeat(Beta(a, b).quantile(0.025), 100)
      Chain: path
  target:
    description: The posterior density, with the chain's start and its first proposal marked.
    x_label: θ
    curves:
      Posterior: Beta(a, b)
    marks:
      start: start
      proposal: proposal

text: |
  Let $\theta$ be << story.quantity >>. Its posterior density is proportional to
  $f(\theta) = \theta^<< first_power >> (1 - \theta)^<< second_power >>$, and you sample from it by the Metropolis algorithm.

  At each step, the chain proposes to add a random amount to its value, drawn symmetrically about 0. It draws $u$ uniformly between 0 and 1,
  and accepts the proposal if $u$ is below the *acceptance ratio*. The chain starts at $\theta = << start >>$.

  | Step | Amount to add | $u$ |
  |---|--:|--:|
  | 1 | << moves[0] >> | << uniforms[0] >> |
  | 2 | << moves[1] >> | << uniforms[1] >> |

parts:
  ratio:
    ask: What is the acceptance ratio at step 1? Round only at the end.
    kind: number
    answer: at_proposal / at_start
    hint: Compare the height of $f$ at the proposal with its height where the chain is. A move uphill should always be accepted.
    mistakes:
      ratio_inverted:
        answer: at_start / at_proposal
        feedback: This seems to be upside down. The proposal goes on top.
  first:
    ask: What is the chain's value after step 1?
    kind: exact
    answer: proposal if uniforms[0] < ratio else start
    hint: Compare the ratio with $u$. A step gives a value even when its proposal is refused.
    mistakes:
      rule_reversed:
        answer: start if uniforms[0] < ratio else proposal
        feedback: This seems to be the wrong way round. The chain moves if $u$ is below the ratio, and otherwise repeats its value.
  second_ratio:
    ask: What is the acceptance ratio at step 2? It may be above 1.
    kind: number
    answer: at_second_proposal / at_first
    hint: The second proposal starts from wherever the chain now is.
    mistakes:
      ratio_inverted:
        answer: at_first / at_second_proposal
        feedback: This seems to be upside down. The proposal goes on top.
  second:
    ask: What is the chain's value after step 2?
    kind: exact
    answer: second_proposal if uniforms[1] < second_ratio else first
    hint: Use the same rule, with the second $u$.
    mistakes:
      rule_reversed:
        answer: first if uniforms[1] < second_ratio else second_proposal
        feedback: This seems to be the wrong way round. The chain moves if $u$ is below the ratio, and otherwise repeats its value.
  share:
    ask: >-
      The chain runs for << length >> steps, and you drop the first << burn_in >> values. Of the rest, << over >> are above << cut >>. What is its
      estimate of $P(\theta > << cut >>)$?
    kind: probability
    answer: over / (length - burn_in)
    hint: The values that you keep stand for the posterior, repeats and all.
    mistakes:
      burn_in_counted:
        answer: over / length
        feedback: It looks as if you divided by all the steps. The values that you dropped do not count.
  diagnosis:
    ask: |
      Another chain on the same posterior has this trace. What should you do?

      << run >>
    kind: choice
    options:
      small: Propose larger moves
      large: Propose smaller moves
      early: Drop the first part of the run, and keep the proposals as they are
      sound: Change nothing, and run it for longer
    answer: trace.name
    hint: A good trace soon forgets its start, and crosses the whole posterior often. What does a level stretch mean?
    mistakes:
      trace_misread:
        answer: ("large" if trace.name == "small" else "small")
        feedback: That does not seem to fit. Tiny moves make a trace creep, and moves that are too large are refused, which leaves it level.

solution: |
  The ratio is $f(\text{proposal}) / f(\text{current value})$. The constant in the density cancels, which is why the algorithm never needs the evidence.

  Step 1 proposes << proposal >>, and its ratio is

  $$\left(\frac{<< proposal >>}{<< start >>}\right)^<< first_power >> \left(\frac{1 - << proposal >>}{1 - << start >>}\right)^<< second_power >> << ratio | equals >>.$$

  Since $u = << uniforms[0] >>$ is <% if uniforms[0] < ratio %>below that, the chain moves to<% else %>not below that, the chain repeats the value<% endif %> << first >>.

  << target >>

  Step 2 proposes << second_proposal >>, and its ratio is

  $$\left(\frac{<< second_proposal >>}{<< first >>}\right)^<< first_power >> \left(\frac{1 - << second_proposal >>}{1 - << first >>}\right)^<< second_power >> << second_ratio | equals >>.$$

  Since $u = << uniforms[1] >>$ is <% if uniforms[1] < second_ratio %>below that, the chain moves to<% else %>not below that, the chain repeats the value<% endif %> << second >>.

  In the long run, the chain spends time in each region in proportion to its posterior probability. So the estimate is the share of the
  kept values that are above << cut >>, $\frac{<< over >>}{<< length >> - << burn_in >>} << share | equals >>$.

  The trace << trace.looks >>.
  <% if diagnosis == "small" -%>
  Nearly every proposal is accepted, but each goes so short a way that most of the posterior is never visited. Propose larger moves.
  <%- elif diagnosis == "large" -%>
  Each level stretch is a run of refused proposals, which landed where the density is low. Propose smaller moves.
  <%- elif diagnosis == "early" -%>
  The first values say more about the start than about the posterior. Drop them as *burn-in*; after that, the chain moves well.
  <%- else -%>
  That is how a trace should look. It needs only more steps.
  <%- endif %>
