title: Sketching the posterior
topic: Beta

draw:
  story: shared(proportion)
  alpha: integer(2, 16)
  beta: integer(2, 16)
  tosses: integer(11, 49)
  # The data lean the other way from the prior, so that the curve has somewhere to go.
  heads: integer(1, floor(0.35 * tosses)) if alpha >= beta else integer(ceil(0.65 * tosses), tosses - 1)

require:
  - alpha >= 1 and beta >= 1 and alpha + beta > 2
  - 0 <= heads <= tosses and tosses > 0 and heads == floor(heads) and tosses == floor(tosses)

prefer:
  - min(abs(after.mode - prior_peak), abs(after.mode - ml)) > 0.6 * after.sd     # a curve left at either peak is wrong
  - after.sd < 0.9 * before.sd

let:
  tails: tosses - heads
  before: Beta(alpha, beta)
  after: Beta(alpha + heads, beta + tails)
  is_narrower: after.sd < before.sd

figures:
  update:
    description: The prior, the likelihood scaled to have area 1, and the posterior, which peaks between them.
    x_label: θ
    curves:
      Prior: before
      Likelihood: Beta(heads + 1, tails + 1)
      Posterior: after

text: |
  Let $\theta$ be << story.quantity >>. Your prior for $\theta$ is $<< before >>$.
  << story.sample >> << tosses | count(story.unit[0], story.unit[1]) >><< story.finding >>
  << heads | count(story.yes[0], story.yes[1]) >>.

parts:
  prior_peak:
    ask: For which $\theta$ does the prior peak?
    kind: probability
    answer: (alpha - 1) / (alpha + beta - 2)
    hint: Take 1 from each parameter, and then find the first one's share of the total.
    mistakes:
      mean_for_map:
        answer: before.mean
        feedback: This looks like the mean, where the prior balances. Its peak is a little further from one half.
  ml:
    ask: For which $\theta$ does the likelihood peak?
    kind: probability
    answer: heads / tosses
    hint: Which $\theta$ would you estimate from the data alone?
    mistakes:
      other_proportion:
        answer: tails / tosses
        feedback: This looks like the proportion of << story.failures >>. $\theta$ is the chance of a << story.success >>.
  shape:
    ask: Sketch the posterior over the prior. Show roughly where it peaks, and how wide it is.
    kind: sketch
    prior: before
    answer: after
    hint: The posterior is a compromise between two peaks. Which has more observations behind it? Do you now know more, or less?
    mistakes:
      prior_unchanged:
        answer: before
        feedback: This looks like the prior. The data should move the peak, and change the width.
      prior_ignored:
        answer: Beta(heads + 1, tails + 1)
        feedback: This looks like the likelihood. The prior pulls the peak back towards its own.
  map:
    ask: Check your sketch. For exactly which $\theta$ does the posterior peak?
    kind: probability
    answer: after.mode
    hint: Update the parameters, and use the same rule as for the prior's peak.
    mistakes:
      prior_ignored: heads / tosses

solution: |
  The prior peaks at $\frac{<< alpha >> - 1}{<< alpha >> + << beta >> - 2} << prior_peak | equals >>$, and the likelihood at the proportion in the data,
  $<< heads >> \div << tosses >> << ml | equals >>$.

  The posterior is their product, so it peaks between the two, and nearer to whichever has more observations behind it. It is $<< after >>$,
  with its peak at

  $$\frac{<< after.alpha >> - 1}{<< after.alpha >> + << after.beta >> - 2} << map | equals >>.$$

  Its standard deviation is about << after.sd | decimal(2) >>, and the prior's is about << before.sd | decimal(2) >>.
  <% if is_narrower -%>
  So draw it narrower than the prior, and taller, since the area under each is 1.
  <%- else -%>
  Data usually narrow a belief, but these have pulled it away from an edge, where it was squeezed.
  <%- endif %>

  << update >>
