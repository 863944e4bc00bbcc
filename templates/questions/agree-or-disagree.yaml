title: A confident prior meets data
topic: Beta

draw:
  story: shared(proportion)
  alpha: pick(integer(9, 20), integer(2, 4))
  beta: integer(2, 4) if alpha > 4 else integer(9, 20)
  heads: integer(2, 16) if alpha >= beta else pick(integer(1, 3), integer(4, 18), integer(8, 18))
  tails: pick(integer(1, 3), integer(4, 18), integer(8, 18)) if alpha >= beta else integer(2, 16)
  # The last part asks when the posterior mean passes this, on its way up or down.
  target: >-
    (pick(0.25, 0.4, 0.5) if pooled >= 0.5 else 0.25 if pooled >= 0.25 else 0.02) if alpha >= beta
    else (pick(0.5, 0.6, 0.75) if pooled < 0.5 else 0.75 if pooled < 0.75 else 0.98)

require:
  - alpha > 0 and beta > 0 and heads >= 0 and tails >= 0 and tosses > 0
  - heads == floor(heads) and tails == floor(tails)
  - 0 < target < 1

prefer:
  - tosses >= 5 and abs(tosses - strength) >= 2
  - strength >= 10

let:
  tosses: heads + tails
  strength: alpha + beta
  proportion: heads / tosses
  pooled: (alpha + heads) / (strength + tosses)
  agrees: abs(proportion - alpha / strength) <= 0.15
  falls: target <= pooled
  side: ("below" if falls else "above")
  further: story.failures if falls else story.successes
  seen: tails if falls else heads
  unchanged: a if falls else b
  last_share: target if falls else 1 - target
  enough: unchanged / last_share     # the total of the parameters at which the mean equals the target
  level_after: enough - a - b

figures:
  update:
    description: The prior and posterior densities, with the proportion in the data marked.
    x_label: θ
    curves:
      Prior: Beta(alpha, beta)
      Posterior: Beta(a, b)
    marks:
      data: proportion

text: |
  Let $\theta$ be << story.quantity >>. You have a firm hunch about it: your prior is
  $\text{Beta}(<< alpha >>, << beta >>)$.
  << story.tally >> << heads | count(story.yes[0], story.yes[1]) >> and
  << tails | count(story.no[0], story.no[1]) >>. Your posterior is $\text{Beta}(a, b)$.

parts:
  prior_mean:
    ask: What is the prior mean of $\theta$?
    kind: probability
    answer: alpha / strength
    hint: A Beta distribution's mean is the first parameter's share of the total.
    mistakes:
      other_share:
        answer: beta / strength
        feedback: This looks like the mean of $1 - \theta$. The first parameter goes on top.
      ratio_for_share: alpha / beta
  a:
    ask: What is $a$?
    kind: exact
    answer: alpha + heads
    hint: Add the << story.successes >> to the prior's first parameter.
    mistakes: [alpha_swapped, exponent_for_a]
  b:
    ask: What is $b$?
    kind: exact
    answer: beta + tails
    hint: Add the << story.failures >> to the prior's second parameter.
    mistakes: [tosses_for_tails, beta_swapped, exponent_for_b]
  mean:
    ask: What is the posterior mean?
    kind: probability
    answer: a / (a + b)
    hint: Use the same rule as for the prior mean, with the new parameters.
    mistakes: [prior_ignored, data_ignored]
  heavier:
    ask: The posterior mean is a compromise between the prior mean and the proportion in the data. Which of them has more weight?
    kind: choice
    shuffle: false
    options:
      prior:
        text: The prior mean
        feedback: The prior may seem firm, but it is worth only << strength >> << story.trials >>. Compare that with the data.
      data:
        text: The proportion in the data
        feedback: Real data may seem to count for more, but the prior is worth << strength >> << story.trials >>. Compare that with the data.
      neither:
        text: They have equal weight
        feedback: It may seem that prior and data count equally, but each counts by the number of observations behind it.
    answer: prior if strength > tosses else data if strength < tosses else neither
    hint: The prior is worth as many observations as its two parameters add up to. Are there more real ones than that?
  more:
    ask: >-
      Suppose that from now on every << story.trial >> <% if falls %><< story.fails >><% else %><< story.succeeds >><% endif %>.
      What is the smallest number of further << story.trials >> that takes the posterior mean strictly << side >> << target >>?
    kind: exact
    answer: floor(level_after) + 1
    hint: Which parameter do $k$ more << further >> change? Write the mean in terms of $k$, and compare it with << target >>.
    mistakes:
      one_short:
        answer: floor(level_after)
        feedback: This seems to be one too few. With that many, the mean is not yet << side >> << target >>.
      earlier_counted:
        answer: floor(level_after) + 1 + seen
        feedback: It looks as if you counted the << further >> that you have already seen. Count only the further ones.

solution: |
  The prior mean is $\frac{<< alpha >>}{<< alpha >> + << beta >>} << prior_mean | equals >>$. The proportion of
  << story.successes >> in the data is $<< heads >> \div << tosses >> << proportion | equals >>$, so the data
  <% if agrees %>roughly agree<% else %>disagree<% endif %> with the hunch. Updating adds the counts to the prior's parameters:
  $a = << alpha >> + << heads >> = << a >>$ and $b = << beta >> + << tails >> = << b >>$. The posterior mean is
  $\frac{a}{a + b} = \frac{<< a >>}{<< a >> + << b >>} << mean | equals >>$.

  The prior is worth $<< alpha >> + << beta >> = << strength >>$ imaginary << story.trials >>, against
  << tosses | count("real one") >>.
  <% if heavier == "prior" -%>
  So the prior still outweighs the data.
  <%- elif heavier == "data" -%>
  So the data already outweigh the prior.
  <%- else -%>
  So the two have equal weight.
  <%- endif %>
  <% if agrees -%>
  Data that agree with a hunch leave the mean near where it was. Their main effect is to add to your confidence.
  <%- else -%>
  Data that disagree pull the posterior away from the hunch, and it lands between the two.
  <%- endif %>

  << update >>

  <% if falls -%>
  Further << further >> add to $b$ alone. After $k$ of them, the mean is below << target >> when
  <%- else -%>
  Further << further >> add to $a$ alone. After $k$ of them, the mean is above << target >> when $b$'s share of the total is below
  $1 - << target >> = << last_share >>$, so when
  <%- endif %>

  $$\frac{<< unchanged >>}{<< a >> + << b >> + k} < << last_share >>.$$

  For that, the bottom must exceed $\frac{<< unchanged >>}{<< last_share >>} = << enough >>$. So $k > << level_after >>$, and the smallest such whole
  number is << more >>.
  However firm a Beta prior is, enough data overrule it.
