title: Credible intervals and a tail probability
topic: Intervals

draw:
  story: shared(proportion)
  # The prior is Beta(alpha, 1) and every trial is a success, so that the posterior's quantiles are roots.
  alpha: [1, 1, 2, 3]
  heads: integer(2, 7)
  threshold: pick(0.7, 0.75, 0.8, 0.85, 0.9) if alpha + heads > 5 else pick(0.4, 0.5, 0.6, 0.7, 0.75)
  side: [above, below]
  level: [0.6, 0.7, 0.8, 0.9, 0.95]
  # The posterior after many more trials.
  later_a: integer(20, 45)
  later_b: integer(15, 40)

require:
  - alpha > 0 and heads > 0 and heads == floor(heads) and side in ["above", "below"]
  - 0 < threshold < 1 and 0 < level < 1
  # With less than 10 on either side, a Normal curve is a poor fit.
  - later_a >= max(10, alpha + heads) and later_b >= 10

let:
  below: threshold ** a
  up_to: 1 - each_tail
  later_total: later_a + later_b
  later_mean: later_a / later_total
  later_variance: later_a * later_b / (later_total ** 2 * (later_total + 1))
  root: 1 / a
  margin: 1.96 * later_sd

figures:
  interval:
    description: The first posterior density, which rises towards 1, with its credible interval shaded.
    x_label: θ
    curves:
      Posterior: Beta(a, 1)
    shade: [lower, upper]
  later:
    description: The later posterior density and the Normal curve that nearly matches it, with the approximate interval shaded.
    x_label: θ
    curves:
      Normal curve: Normal(later_mean, later_variance)
      Later posterior: Beta(later_a, later_b)
    shade: [later_lower, later_upper]

text: |
  Let $\theta$ be << story.quantity >>. Your prior for $\theta$ is $\text{Beta}(<< alpha >>, 1)$.
  << story.sample >> << heads | count(story.unit[0], story.unit[1]) >>, and <% if heads == 1 %>that<% else %>every<% endif %> << story.trial >>
  << story.succeeds >>, so your posterior is $\text{Beta}(a, 1)$.
  For a Beta distribution of this form,

  $$P(\theta \le x) = x^a.$$

  An *equal-tailed* credible interval leaves out the same posterior probability on each side.

parts:
  a:
    ask: What is $a$?
    kind: exact
    answer: alpha + heads
    hint: Add the << story.successes >> to the prior's first parameter.
    mistakes:
      prior_ignored: heads
      exponent_for_a:
  tail:
    ask: What is the posterior probability that $\theta$ is **<< side >>** << threshold >>?
    kind: probability
    answer: below if side == "below" else 1 - below
    hint: The formula gives the probability below $x$. The rest is above it.
    mistakes:
      other_side:
        answer: 1 - below if side == "below" else below
        feedback: This looks like the probability on the other side of << threshold >>. The formula gives the probability below $x$.
      prior_tail:
        answer: threshold ** alpha if side == "below" else 1 - threshold ** alpha
        feedback: This looks like the probability under the prior. Use the posterior's parameter.
  each_tail:
    ask: How much posterior probability lies below the lower end of the equal-tailed << level | percent >> credible interval?
    kind: probability
    answer: (1 - level) / 2
    hint: How much does the interval leave out in all?
    mistakes:
      one_tail:
        answer: 1 - level
        feedback: This looks like all that the interval leaves out. Split it equally between the two sides.
  lower:
    ask: What is the lower end of the << level | percent >> interval, as a decimal?
    kind: probability
    answer: each_tail ** root
    hint: Set $x^a$ equal to the probability below that end, and solve for $x$.
    mistakes:
      probability_for_end:
        answer: each_tail
        feedback: This looks like the probability below the lower end. You need the value of $\theta$ that has so much below it.
      power_for_root:
        answer: each_tail ** a
        feedback: It looks as if you raised the probability to the power $a$. To undo that power, raise it to the power $1 / a$.
  upper:
    ask: What is the upper end of the << level | percent >> interval, as a decimal?
    kind: probability
    answer: up_to ** root
    hint: How much probability lies below the upper end?
    mistakes:
      mirrored:
        answer: 1 - lower
        feedback: This looks like 1 minus the lower end. The two pieces left out hold equal probability, but they are not equally wide.
      power_for_root:
        answer: up_to ** a
        feedback: It looks as if you raised the probability to the power $a$. To undo that power, raise it to the power $1 / a$.
  later_sd:
    ask: >-
      After many more << story.trials >>, your posterior is $\text{Beta}(<< later_a >>, << later_b >>)$. What is its standard
      deviation, as a decimal?
    kind: number
    answer: sqrt(later_variance)
    hint: The variance of $\text{Beta}(a, b)$ is $\frac{ab}{(a + b)^2 (a + b + 1)}$.
    mistakes:
      variance_for_sd: later_variance
  later_lower:
    ask: >-
      $\text{Beta}(<< later_a >>, << later_b >>)$ is close to Normal, so about 95% of it lies within 1.96 standard deviations of its
      mean. What is the lower end of this approximate interval?
    kind: probability
    answer: later_mean - margin
    hint: Find the mean, and go down from it.
    mistakes:
      one_sd:
        answer: later_mean - later_sd
        feedback: It looks as if you went one standard deviation from the mean. Go 1.96 times as far.
      variance_in_margin:
        answer: later_mean - 1.96 * later_variance
        feedback: It looks as if you multiplied 1.96 by the variance. Use the standard deviation.
  later_upper:
    ask: What is the upper end of the approximate 95% interval for $\text{Beta}(<< later_a >>, << later_b >>)$?
    kind: probability
    answer: later_mean + margin
    hint: Go the same distance up from the mean.
    mistakes:
      one_sd:
        answer: later_mean + later_sd
        feedback: It looks as if you went one standard deviation from the mean. Go 1.96 times as far.
      margin_for_end:
        answer: 1.96 * later_sd
        feedback: This looks like the distance from the mean to the end. Add it to the mean.

solution: |
  Adding the << story.successes >> gives $a = << alpha >> + << heads >> = << a >>$. The density is then $a \theta^{a - 1}$, and
  the area under it up to $x$ is $x^a$. So the probability that $\theta$ is << side >> << threshold >> is
  $<% if side == "above" %>1 - <% endif %><< threshold >>^<< a >> << tail | equals >>$.

  The << level | percent >> interval leaves out $(1 - << level >>) / 2 = << each_tail >>$ on each side. Its lower end has
  << each_tail >> below it, and its upper end has << up_to >>. Solving $x^<< a >> = p$ gives $x = p^{1/<< a >>}$, so the ends are

  $$<< each_tail >>^{1/<< a >>} << lower | equals >>, \qquad << up_to >>^{1/<< a >>} << upper | equals >>.$$

  Given your prior and the data, $\theta$ lies between them with probability << level >>. The two pieces left out have equal areas, but the
  upper one is much narrower, because the density is highest there.

  << interval >>

  Most Beta distributions have no such short formula, but when both parameters are large a Normal curve fits well. The later
  posterior has mean $\frac{<< later_a >>}{<< later_a >> + << later_b >>} << later_mean | equals >>$ and standard deviation

  $$\sqrt{\frac{<< later_a >> \times << later_b >>}{<< later_total >>^2 \times (<< later_total >> + 1)}} << later_sd | equals >>.$$

  Going 1.96 standard deviations each way from the mean gives an approximate 95% interval,
  $<< later_mean | decimal >> \pm 1.96 \times << later_sd | decimal >>$, which runs from << later_lower | decimal >> to << later_upper | decimal >>.

  << later >>
