title: A rate from counts
topic: Other conjugate priors

draw:
  story:
    calls: {subject: Calls reach a help desk, event: call, events: calls, period: hour, periods: hours, usual: [2, 4]}
    faults: {subject: Faults occur in a network, event: fault, events: faults, period: week, periods: weeks, usual: [0.5, 3]}
    goals: {subject: A team scores goals, event: goal, events: goals, period: match, periods: matches, usual: [0.8, 2.4]}
    typos: {subject: Typos occur in a manuscript, event: typo, events: typos, period: page, periods: pages, usual: [0.5, 3]}
  form: [list, total]
  shape: integer(ceil(rate * story.usual[0]), ceil(rate * story.usual[1]))
  rate: integer(2, 5)
  # One for each period: on the low side or the high side of what the prior expects, but plausible under it.
  counts: sequence(pick(steps(max(0, expected - 2), max(1, expected)), steps(expected, expected + 2)), integer(3, pick(5, 10)))

require:
  - shape > 0 and rate > 0 and len(counts) > 0 and all(counts >= 0) and counts == floor(counts)
  - form in ["list", "total"]

prefer:
  - quiet >= 0.01 and variance >= 0.01

let:
  expected: round(shape / rate)
  periods: len(counts)
  total: sum(counts)
  observed: total / periods
  plugged_in: exp(-a / b)
  ratio: b / (b + 1)

figures:
  update:
    description: The prior and posterior densities of the rate, with the average count in the data marked.
    x_label: λ (<< story.events >> per << story.period >>)
    curves:
      Prior: Gamma(shape, rate)
      Posterior: Gamma(a, b)
    marks:
      data: observed

text: |
  << story.subject >> at an unknown average of $\lambda$ per << story.period >>. Given $\lambda$, the counts in different << story.periods >> are
  independent and Poisson. Your prior for $\lambda$ is a Gamma distribution with **shape** << shape >> and **rate** << rate >>. (A Gamma
  density is proportional to $\lambda^{\text{shape} - 1} e^{-\text{rate} \times \lambda}$.)

  <% if form == "list" and periods > 1 -%>
  In << periods >> << story.periods >> you count << counts | join(", ", " and ") >> << story.events >>.
  <%- else -%>
  In << periods | count(story.period, story.periods) >> you count << total | count(story.event, story.events) >> in all.
  <%- endif %>
  Your posterior is a Gamma distribution with shape $a$ and rate $b$.

parts:
  prior_mean:
    ask: What is the prior mean of $\lambda$?
    kind: number
    answer: shape / rate
    hint: A Gamma distribution's mean is its shape divided by its rate.
    mistakes:
      rate_as_scale: shape * rate
  a:
    ask: What is $a$?
    kind: exact
    answer: shape + total
    hint: The shape counts << story.events >>, imaginary and real.
    mistakes:
      periods_for_events:
        answer: shape + periods
        feedback: It looks as if you added the number of << story.periods >>. The shape takes the number of << story.events >>.
      average_for_total:
        answer: shape + observed
        feedback: It looks as if you added the average count. Add the total.
  b:
    ask: What is $b$?
    kind: exact
    answer: rate + periods
    hint: The rate counts << story.periods >>, imaginary and real.
    mistakes:
      events_for_periods:
        answer: rate + total
        feedback: It looks as if you added the number of << story.events >>. The rate takes the number of << story.periods >>.
      one_period:
        answer: rate + 1
        feedback: It looks as if you added only one << story.period >>. Add 1 for each that you observed.
  mean:
    ask: What is the posterior mean of $\lambda$?
    kind: number
    answer: a / b
    hint: Use the same rule as for the prior mean, with the new parameters.
    mistakes:
      rate_as_scale: a * b
      prior_ignored: observed
      data_ignored: shape / rate
  variance:
    ask: What is the posterior variance of $\lambda$?
    kind: number
    answer: mean / b
    hint: A Gamma distribution's variance is its shape divided by the square of its rate.
    mistakes:
      rate_as_scale: a * b ** 2
      poisson_variance:
        answer: a / b
        feedback: This looks like the mean. A Poisson count's variance equals its mean, but this question is about $\lambda$.
  quiet:
    ask: >-
      What is the probability of no << story.events >> in the next << story.period >>? (Over any Gamma distribution,
      the mean of $e^{-\lambda}$ is $\left(\frac{\text{rate}}{\text{rate} + 1}\right)^{\text{shape}}$.) Round only at the end.
    kind: probability
    answer: ratio ** a
    hint: Given $\lambda$, the chance of a count of 0 is $e^{-\lambda}$. Average that over what you now believe.
    mistakes:
      mean_plugged_in:
        answer: plugged_in
        feedback: It looks as if you put the posterior mean into $e^{-\lambda}$. That treats $\lambda$ as known. Average over the posterior.
      prior_prediction:
        answer: (rate / (rate + 1)) ** shape
        feedback: It looks as if you used the prior's parameters. After the data, predict from the posterior.

solution: |
  The prior mean is shape over rate, $<< shape >> \div << rate >> << prior_mean | equals >>$. Think of the prior as << shape >> imaginary
  << shape | plural(story.event, story.events) >> in << rate >> imaginary << rate | plural(story.period, story.periods) >>.

  A count of $x$ has a likelihood proportional to $\lambda^x e^{-\lambda}$. With << total | count(story.event, story.events) >> in
  << periods | count(story.period, story.periods) >>, the posterior is proportional to

  $$\underbrace{\lambda^{<< shape >> - 1} e^{-<< rate >> \lambda}}_{\text{prior}} \times
  \underbrace{\lambda^<< total >> e^{-<< periods >> \lambda}}_{\text{likelihood}}.$$

  The powers add, so the << story.events >> go to the shape and the << story.periods >> to the rate:
  $a = << shape >> + << total >> = << a >>$ and $b = << rate >> + << periods >> = << b >>$.

  - The posterior mean is $a / b = << a >> \div << b >> << mean | equals >>$.
  - The posterior variance is $a / b^2 = << a >> \div << b >>^2 << variance | equals >>$.

  << update >>

  Given $\lambda$, the chance of no << story.events >> is $e^{-\lambda}$. Averaged over the posterior, it is

  $$\left(\frac{<< b >>}{<< b >> + 1}\right)^<< a >> << quiet | equals >>.$$

  Putting in the posterior mean for $\lambda$ would give only about << plugged_in | decimal >>. That ignores your uncertainty:
  a $\lambda$ below the mean raises $e^{-\lambda}$ by more than one equally far above it lowers it.
