title: Posterior mean, MAP and maximum likelihood
topic: Beta

draw:
  story: shared(proportion)
  form: [counts, k of n]
  # Lopsided data and a light prior keep the three estimates well apart.
  alpha: integer(2, pick(4, 7))
  beta: integer(2, pick(4, 7))
  heads: pick(integer(1, 2), integer(6, 19))
  tails: integer(6, 19) if heads < 5 else integer(1, 2)

require:
  - alpha > 0 and beta > 0 and heads >= 0 and tails >= 0
  - heads == floor(heads) and tails == floor(tails)
  - form in ["counts", "k of n"]

let:
  tosses: heads + tails

figures:
  estimates:
    description: The prior and posterior densities, with the three estimates marked.
    x_label: θ
    curves:
      Prior: Beta(alpha, beta)
      Posterior: Beta(a, b)
    marks:
      mean: mean
      MAP: map
      ML: ml

text: |
  Let $\theta$ be << story.quantity >>. Your prior for $\theta$ is $\text{Beta}(<< alpha >>, << beta >>)$.
  <% if form == "counts" -%>
  << story.tally >> << heads | count(story.yes[0], story.yes[1]) >> and
  << tails | count(story.no[0], story.no[1]) >>.
  <%- else -%>
  << story.sample >> << tosses | count(story.unit[0], story.unit[1]) >><< story.finding >>
  << heads | count(story.yes[0], story.yes[1]) >>.
  <%- endif %>
  Your posterior is $\text{Beta}(a, b)$.

parts:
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
    ask: What is the posterior mean of $\theta$?
    kind: probability
    answer: a / (a + b)
    hint: The mean of $\text{Beta}(a, b)$ is $a / (a + b)$.
    mistakes: [map_for_mean, prior_ignored, data_ignored, plain_average]
  map:
    ask: What is the MAP estimate of $\theta$, where the posterior density peaks?
    kind: probability
    answer: Beta(a, b).mode
    hint: Take 1 from each parameter, and then find the first one's share of the total.
    mistakes: [mean_for_map, half_corrected_map, prior_ignored]
  ml:
    ask: What is the maximum likelihood estimate of $\theta$?
    kind: probability
    answer: heads / tosses
    hint: Maximum likelihood uses the data and nothing else.
    mistakes:
      mean_for_ml:
      map_for_ml:
        answer: Beta(a, b).mode
        feedback: This looks like the peak of the posterior. Maximum likelihood is the peak of the likelihood alone.
      ratio_for_proportion:
        answer: heads / tails
        feedback: It looks as if you divided by the number of << story.failures >>. Divide by the number of << story.trials >>.

solution: |
  The data hold << heads | count(story.success, story.successes) >> and
  << tails | count(story.failure, story.failures) >>. Add them to the prior's parameters:
  $a = << alpha >> + << heads >> = << a >>$ and $b = << beta >> + << tails >> = << b >>$.

  - The mean is where the posterior balances: $\frac{a}{a + b} = \frac{<< a >>}{<< a >> + << b >>} << mean | equals >>$.
  <%- if a > 1 and b > 1 %>
  - The MAP estimate is where it peaks: $\frac{a - 1}{a + b - 2} = \frac{<< a >> - 1}{<< a >> + << b >> - 2} << map | equals >>$.
  <%- else %>
  - The MAP estimate is where it peaks. A parameter is at most 1, so the peak is at the edge, << map >>.
  <%- endif %>
  - Maximum likelihood ignores the prior, and is the proportion of << story.successes >> in << tosses | count(story.trial, story.trials) >>:
    $\hat\theta_\text{ML} = << heads >> \div << tosses >> << ml | equals >>$.

  The first two combine the data with the prior. With more data, all three would draw together.

  << estimates >>
