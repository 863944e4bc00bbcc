title: A credible interval and a tail probability
topic: Intervals

draw:
  story:
    commute: {quantity: the mean time of a bus journey, unit: minutes}
    battery: {quantity: the mean life of a type of battery, unit: hours}
    seedlings: {quantity: the mean height of a variety of seedling, unit: centimetres}
    drug: {quantity: the mean fall in blood pressure that a drug gives, unit: mmHg}
  spread: [1.5, 2, 2.5, 3, 4, 5, 6]     # the posterior's standard deviation; the question gives its variance
  mean: integer(ceil(4 * spread), ceil(4 * spread) + 24)
  level: [0.8, 0.9, 0.95, 0.98, 0.99]
  threshold: mean + spread * pick(-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2)
  side: [above, below]

require:
  - spread > 0 and side in ["above", "below"]
  # The question's table covers only these.
  - level in [0.8, 0.9, 0.95, 0.98, 0.99]
  - abs(threshold - mean) / spread in [0.5, 1, 1.5, 2]

let:
  variance: spread ** 2
  each_tail: (1 - level) / 2
  up_to: 1 - each_tail
  quantiles: >-
    {0.8: 0.842, 0.9: 1.282, 0.95: 1.645, 0.975: 1.96, 0.98: 2.054, 0.99: 2.326, 0.995: 2.576}
  score: (threshold - mean) / sd
  distance: abs(score)
  towards: score if side == "below" else -score
  standard: Normal(0, 1)
  tabled: round(standard.cdf(distance), 5)

figures:
  interval:
    description: The posterior density, with the credible interval shaded and the threshold marked.
    x_label: μ (<< story.unit >>)
    curves:
      Posterior: Normal(mean, variance)
    shade: [lower, upper]
    marks:
      threshold: threshold

text: |
  Let $\mu$ be << story.quantity >>, in << story.unit >>. After a study, your posterior for $\mu$ is Normal with mean << mean >> and
  **variance** << variance >>.

  You will find the *equal-tailed* << level | percent >> credible interval, which leaves out the same probability on each side.
  In this table, $\Phi(z)$ is the probability that a standard Normal variable is below $z$.

  | $z$ | $\Phi(z)$ |
  |---|---|
  | 0.5 | 0.69146 |
  | 1 | 0.84134 |
  | 1.282 | 0.9 |
  | 1.5 | 0.93319 |
  | 1.645 | 0.95 |
  | 1.960 | 0.975 |
  | 2 | 0.97725 |
  | 2.326 | 0.99 |
  | 2.576 | 0.995 |

parts:
  sd:
    ask: What is the posterior standard deviation?
    kind: exact
    answer: spread
    hint: A standard deviation is the square root of a variance.
    mistakes:
      variance_for_sd: variance
  z:
    ask: How many standard deviations does the interval reach on each side of the mean?
    kind: number
    answer: quantiles[up_to]
    hint: How much probability is left in each tail? So how much lies below the upper end?
    mistakes:
      one_tail:
        answer: quantiles[level]
        feedback: It looks as if you left all of the remaining probability in one tail. Split it equally between the two.
  lower:
    ask: What is the lower end of the interval?
    kind: number
    answer: mean - z * sd
    hint: Go that many standard deviations down from the mean.
    mistakes:
      variance_for_sd:
        answer: mean - z * variance
        feedback: It looks as if you multiplied by the variance. An interval is measured in standard deviations.
      sd_left_out:
        answer: mean - z
        feedback: It looks as if you subtracted $z$ itself. Multiply it by the standard deviation first.
  upper:
    ask: What is its upper end?
    kind: number
    answer: mean + z * sd
    hint: Go the same distance up from the mean.
    mistakes:
      variance_for_sd:
        answer: mean + z * variance
        feedback: It looks as if you multiplied by the variance. An interval is measured in standard deviations.
      margin_for_end:
        answer: z * sd
        feedback: This looks like the distance from the mean to the end. Add it to the mean.
  tail:
    ask: What is the posterior probability that $\mu$ is << side >> << threshold >>?
    kind: probability
    answer: standard.cdf(towards)
    hint: Find how many standard deviations << threshold >> is from the mean. Sketch the curve, and use its symmetry.
    mistakes:
      other_side:
        answer: standard.cdf(-towards)
        feedback: This looks like the probability on the other side of << threshold >>. A sketch shows whether to expect more than a half.
      both_tails:
        answer: 2 * standard.cdf(-distance)
        feedback: This looks like two tails together. The question asks about one side of << threshold >>.

solution: |
  The standard deviation is $\sqrt{<< variance >>} = << sd >>$. An equal-tailed << level | percent >> interval leaves out
  << each_tail | percent >> on each side, so its upper end is where $\Phi(z) = << up_to >>$. The table gives $z = << z >>$, and the ends are

  $$<< mean >> - << z >> \times << sd >> << lower | equals >>,$$

  $$<< mean >> + << z >> \times << sd >> << upper | equals >>.$$

  Given your prior and the data, $\mu$ lies between them with probability << level >>. This is a statement about $\mu$ itself: single
  measurements vary more widely.

  << interval >>

  The value << threshold >> is << distance | count("standard deviation") >> <% if score > 0 %>above<% else %>below<% endif %> the mean.
  <% if towards > 0 -%>
  The region << side >> it includes the mean, so it holds more than half of the probability:
  $\Phi(<< distance >>) << tail | equals >>$.
  <%- else -%>
  The region << side >> it is a tail. The curve is symmetric, so either tail beyond that distance has probability
  $1 - \Phi(<< distance >>) = 1 - << tabled >> << tail | equals >>$.
  <%- endif %>
