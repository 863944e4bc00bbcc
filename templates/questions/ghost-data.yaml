title: The prior as ghost data
topic: Beta

draw:
  story: shared(proportion)
  alpha: integer(1, 6)     # the weaker prior
  beta: integer(1, 6)
  factor: [4, 5, 6, 8, 10, 15, 20, 25]     # the stronger prior's parameters are so many times as large
  stronger: [Ana, Ben]
  # The data lean the other way from the priors, so that there is something to move them.
  heads: integer(6, 16) if alpha <= beta else integer(0, 4)
  tails: integer(0, 4) if heads > 5 else integer(6, 16)

require:
  - alpha > 0 and beta > 0 and heads >= 0 and tails >= 0 and factor > 1
  - heads == floor(heads) and tails == floor(tails)
  - stronger in ["Ana", "Ben"]
  - heads * beta != tails * alpha

prefer:
  - abs(heads / tosses - prior_mean) >= 0.2

let:
  tosses: heads + tails
  prior_mean: alpha / (alpha + beta)
  scales: ([factor, 1] if stronger == "Ana" else [1, factor])
  alphas: alpha * scales
  betas: beta * scales
  weaker: ("Ben" if stronger == "Ana" else "Ana")

figures:
  posteriors:
    description: The two posterior densities. The stronger prior's stays near the prior mean.
    x_label: θ
    curves:
      Ana's posterior: Beta(alphas[0] + heads, betas[0] + tails)
      Ben's posterior: Beta(alphas[1] + heads, betas[1] + tails)
    marks:
      prior mean: prior_mean
      data: heads / tosses

text: |
  Let $\theta$ be << story.quantity >>. Ana's prior for $\theta$ is $\text{Beta}(<< alphas[0] >>, << betas[0] >>)$ and Ben's is
  $\text{Beta}(<< alphas[1] >>, << betas[1] >>)$.
  << story.tally >> << heads | count(story.yes[0], story.yes[1]) >> and
  << tails | count(story.no[0], story.no[1]) >>. Ana and Ben both update on these data.

  A $\text{Beta}(\alpha, \beta)$ prior acts like *ghost data*: an imagined earlier record of $\alpha$ << story.successes >> and
  $\beta$ << story.failures >>.

parts:
  ghosts_ana:
    ask: How many << story.trials >> are there in the imagined record behind Ana's prior?
    kind: exact
    answer: alphas[0] + betas[0]
    hint: Count the imaginary << story.successes >> and << story.failures >> together.
    mistakes:
      two_fewer: alphas[0] + betas[0] - 2
      real_data_counted: alphas[0] + betas[0] + tosses
  ghosts_ben:
    ask: How many << story.trials >> are there in the imagined record behind Ben's prior?
    kind: exact
    answer: alphas[1] + betas[1]
    hint: Count as you did for Ana, with Ben's parameters.
    mistakes:
      two_fewer: alphas[1] + betas[1] - 2
      real_data_counted: alphas[1] + betas[1] + tosses
  mean_ana:
    ask: What is Ana's posterior mean for $\theta$?
    kind: probability
    answer: (alphas[0] + heads) / (ghosts_ana + tosses)
    hint: Pool the ghost data with the real data, and find the proportion of << story.successes >>.
    mistakes: [prior_ignored, data_ignored, plain_average]
  mean_ben:
    ask: What is Ben's posterior mean?
    kind: probability
    answer: (alphas[1] + heads) / (ghosts_ben + tosses)
    hint: Pool Ben's ghost data with the same real data.
    mistakes: [prior_ignored, data_ignored, plain_average]
  moves:
    ask: Whose mean moves further, from prior to posterior?
    kind: choice
    shuffle: false
    hint: Both priors have the same mean. Compare each posterior mean with it.
    options:
      ana: Ana's
      ben: Ben's
      same:
        text: They move equally far
        feedback: It may seem that the same data should move both alike, but the data count for less beside more ghost data.
    answer: ana if abs(mean_ana - prior_mean) > abs(mean_ben - prior_mean) else ben
    mistakes:
      stronger_moves:
        answer: ana if stronger == "Ana" else ben
        feedback: It looks as if you chose the stronger prior. More ghost data make a belief harder to move.

solution: |
  A prior counts for as much as $\alpha + \beta$ << story.trials >>: $<< alphas[0] >> + << betas[0] >> = << ghosts_ana >>$ for Ana and
  $<< alphas[1] >> + << betas[1] >> = << ghosts_ben >>$ for Ben. Both priors have the same mean,
  $\frac{<< alpha >>}{<< alpha >> + << beta >>} << prior_mean | equals >>$. A posterior mean is the proportion of
  << story.successes >> when the ghost data and the real data are pooled.

  $$\text{Ana: } \frac{<< alphas[0] >> + << heads >>}{<< ghosts_ana >> + << tosses >>} << mean_ana | equals >>$$

  $$\text{Ben: } \frac{<< alphas[1] >> + << heads >>}{<< ghosts_ben >> + << tosses >>} << mean_ben | equals >>$$

  << weaker >>'s mean moves further. The same << tosses | count("real observation") >> <% if tosses == 1 %>is<% else %>are<% endif %>
  a larger share of << weaker >>'s pool than of << stronger >>'s.

  << posteriors >>
