title: Very little data
topic: Beta

draw:
  story: shared(proportion)
  side: [successes, failures]     # every observation is of this kind
  alpha: integer(2, 16 if side == "successes" else 10)
  beta: integer(2, 10 if side == "successes" else 16)
  tosses: integer(2, 9)
  gap: [0.01, 0.02, 0.025, 0.04, 0.05, 0.08, 0.1, 0.125]     # the last part asks when the posterior mean comes this near to ML

require:
  - alpha > 0 and beta > 0 and tosses > 0 and tosses == floor(tosses) and side in ["successes", "failures"]
  - 0 < gap < unseen / (alpha + beta)

prefer:
  - tosses < run

let:
  heads: tosses if side == "successes" else 0
  tails: tosses - heads
  seen: story.successes if side == "successes" else story.failures
  absent: story.failures if side == "successes" else story.successes
  unseen: beta if side == "successes" else alpha     # the parameter that the data leave alone
  strength: alpha + beta

figures:
  estimates:
    description: The prior and posterior densities. The ML estimate is at the very edge, and the mean and MAP are inside.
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
  << story.sample >> just << tosses | count(story.unit[0], story.unit[1]) >>, and <% if tosses == 1 %>that<% else %>every<% endif %> << story.trial >>
  <% if heads %><< story.succeeds >><% else %><< story.fails >><% endif %>. Your posterior is $\text{Beta}(a, b)$.

parts:
  ml:
    ask: What is the maximum likelihood (ML) estimate of $\theta$?
    kind: probability
    answer: heads / tosses
    hint: Maximum likelihood uses the data and nothing else, however few they are.
    mistakes:
      mean_for_ml: (alpha + heads) / (strength + tosses)
      other_proportion:
        answer: tails / tosses
        feedback: This looks like the proportion of << story.failures >>. $\theta$ is the chance of a << story.success >>.
  a:
    ask: What is $a$?
    kind: exact
    answer: alpha + heads
    hint: Add the << story.successes >>, if there are any, to the prior's first parameter.
    mistakes: [alpha_swapped, exponent_for_a]
  b:
    ask: What is $b$?
    kind: exact
    answer: beta + tails
    hint: Add the << story.failures >>, if there are any, to the prior's second parameter.
    mistakes: [beta_swapped, exponent_for_b]
  mean:
    ask: What is the posterior mean of $\theta$?
    kind: probability
    answer: a / (a + b)
    hint: The mean of $\text{Beta}(a, b)$ is $a / (a + b)$.
    mistakes: [map_for_mean, prior_ignored, data_ignored]
  map:
    ask: What is the MAP estimate of $\theta$, where the posterior density peaks?
    kind: probability
    answer: Beta(a, b).mode
    hint: Take 1 from each parameter, and then find the first one's share of the total.
    mistakes:
      mean_for_map:
      half_corrected_map:
      prior_ignored:
      one_off_the_total:
        answer: (a - 1) / (a + b - 1)
        feedback: It looks as if you took 1 from the first parameter only. Each parameter loses 1, so the bottom loses 2.
  run:
    ask: >-
      Suppose that the run of << seen >> goes on. What is the smallest **total** number of << seen >> for which the posterior
      mean differs from the ML estimate by << gap >> or less?
    kind: exact
    answer: ceil(unseen / gap - strength)
    hint: Write the posterior mean after a run of $n$, and then its distance from the ML estimate.
    mistakes:
      ghosts_counted:
        answer: ceil(unseen / gap)
        feedback: This looks like $a + b$, which includes the prior's parameters. Count only the real << story.trials >>.
      further_only:
        answer: ceil(unseen / gap - strength) - tosses
        feedback: This looks like the number of further << story.trials >>. The question asks for the whole run.

solution: |
  The ML estimate is the proportion of << story.successes >>, $\frac{<< heads >>}{<< tosses >>} = << ml >>$. Taken at its word, it says
  that << absent >> are impossible, which is a lot to conclude from << tosses | count(story.trial, story.trials) >>.

  The posterior has $a = << alpha >> + << heads >> = << a >>$ and $b = << beta >> + << tails >> = << b >>$.

  - Its mean is $\frac{a}{a + b} = \frac{<< a >>}{<< a >> + << b >>} << mean | equals >>$.
  <%- if a > 1 and b > 1 %>
  - Its peak, the MAP estimate, is $\frac{a - 1}{a + b - 2} = \frac{<< a >> - 1}{<< a >> + << b >> - 2} << map | equals >>$.

  The prior supplies imaginary << absent >>, which keep both estimates away from << ml >>.
  <%- else %>
  - A parameter is at most 1, so its peak, the MAP estimate, is at the edge, << map >>.

  The prior keeps the mean away from << ml >>, but is too weak to move the peak off the edge.
  <%- endif %>

  << estimates >>

  After a run of $n$ << seen >>, the ML estimate is still << ml >>. The posterior mean differs from it by the share of imaginary
  << absent >> in the total, $\frac{<< unseen >>}{<< strength >> + n}$. This is at most
  << gap >> when $n \ge \frac{<< unseen >>}{<< gap >>} - << strength >>$, so the shortest such run has $n = << run >>$.
