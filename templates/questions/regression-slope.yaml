title: A regression slope
topic: Models

draw:
  story:
    spring: {setting: You hang weights from a spring, x: Load (kg), y: Stretch (cm), slope: the stretch for each kilogram, at: a load of, unit: kg}
    van: {setting: You log a van's trips, x: Time (hours), y: Fuel (litres), slope: the fuel used in an hour, at: a trip of, unit: hours}
    oven: {setting: You meter a bakery's oven, x: Time (hours), y: Energy (kWh), slope: the energy used in an hour, at: a run of, unit: hours}
  xs: sorted(sample(steps(1, 7), 4))
  prior_mean: integer(4, 8)
  ys: (prior_mean + pick(-2, -1.5, 1.5, 2)) * xs // 1 + sequence(steps(-4, 5), len(xs))
  prior_variance: [0.5, 0.8, 1, 1.25, 2]
  noise_variance: [10, 16, 20, 25, 40]
  new_x: integer(8, 12)

require:
  - len(xs) == len(ys) and sum(xs ** 2) > 0 and prior_variance > 0 and noise_variance > 0

prefer:
  - all(ys > 0)

let:
  prior_precision: 1 / prior_variance
  data_precision: squares / noise_variance
  precision: prior_precision + data_precision
  weighted_sum: prior_precision * prior_mean + data_precision * fitted
  from_slope: new_x ** 2 * variance
  ends: [0, max(xs)]
  x_squared: xs ** 2
  x_times_y: xs * ys

figures:
  scatter:
    description: The data rise along a line through the origin. The posterior mean's line lies between the prior mean's and the least-squares line.
    x_label: << story.x >>
    y_label: << story.y >>
    points:
      Data: [xs, ys]
    lines:
      Prior mean: [ends, prior_mean * ends]
      Least squares: [ends, fitted * ends]
      Posterior mean: [ends, mean * ends]
  update:
    description: The prior and posterior densities of the slope, with the least-squares slope marked.
    x_label: β
    curves:
      Prior: Normal(prior_mean, prior_variance)
      Posterior: Normal(mean, variance)
    marks:
      least squares: fitted

text: |
  << story.setting >>.

  <% for x in xs %><% if loop.first %>| $x$: << story.x >> | $y$: << story.y >> |
  |--:|--:|
  <% endif %>| << x >> | << ys[loop.index0] >> |
  <% endfor %>
  Your model is a line through the origin, $y = \beta x + \text{noise}$, where $\beta$ is << story.slope >>. The noise is independent and
  Normal, with mean 0 and known **variance** $\sigma^2 = << noise_variance >>$. Your prior for $\beta$ is Normal with mean << prior_mean >> and
  **variance** << prior_variance >>.

  As a function of $\beta$, the likelihood has a Normal shape. It peaks at the least-squares slope, and has variance $\sigma^2 / \sum x^2$.

parts:
  squares:
    ask: What is $\sum x^2$?
    kind: exact
    answer: sum(xs ** 2)
    hint: Square each $x$, and then add.
    mistakes:
      added_first:
        answer: sum(xs) ** 2
        feedback: It looks as if you added first and squared afterwards. Square each value, and then add.
  products:
    ask: What is $\sum xy$?
    kind: exact
    answer: sum(xs * ys)
    hint: Multiply along each row, and then add.
    mistakes:
      added_first:
        answer: sum(xs) * sum(ys)
        feedback: It looks as if you multiplied the two totals. Multiply along each row, and then add.
  fitted:
    ask: What is the least-squares slope?
    kind: number
    answer: products / squares
    hint: Find where the slope of $\sum (y - \beta x)^2$, as a function of $\beta$, is zero.
    mistakes:
      slope_inverted:
        answer: squares / products
        feedback: This seems to be upside down. A slope is in units of $y$ for each unit of $x$.
  variance:
    ask: What is the posterior variance of $\beta$?
    kind: number
    answer: 1 / precision
    hint: A precision is 1 divided by a variance. Those of the prior and the likelihood add.
    mistakes:
      precision_for_variance:
        answer: precision
        feedback: This looks like the posterior's precision. The variance is 1 divided by it.
      prior_ignored: noise_variance / squares
  mean:
    ask: What is the posterior mean of $\beta$?
    kind: number
    answer: variance * weighted_sum
    hint: Average the prior mean and the least-squares slope, weighting each by its precision.
    mistakes:
      prior_ignored: fitted
      data_ignored: prior_mean
  next_variance:
    ask: What is the variance of your prediction of $y$ for << story.at >> << new_x >> << story.unit >>?
    kind: number
    answer: from_slope + noise_variance
    hint: The new $y$ is $<< new_x >> \beta$ plus fresh noise. What does multiplying by << new_x >> do to a variance?
    mistakes:
      noise_left_out:
        answer: from_slope
        feedback: This looks like your uncertainty about the line alone. A new value has its own noise as well.
      factor_not_squared:
        answer: new_x * variance + noise_variance
        feedback: It looks as if you multiplied the slope's variance by << new_x >>. A variance is multiplied by the square.

solution: |
  The two sums are $\sum x^2 = << x_squared | join(" + ") >> = << squares >>$ and
  $\sum xy = << x_times_y | join(" + ") >> = << products >>$.
  The least-squares slope is $<< products >> \div << squares >> << fitted | equals >>$.

  From here it is a Normal prior meeting a Normal likelihood. Their precisions add:
  $\frac{1}{<< prior_variance >>} + \frac{<< squares >>}{<< noise_variance >>} = << precision | fraction >>$. The posterior variance is 1 divided
  by that, so $\text{Var}(\beta \mid \text{data}) << variance | equals >>$. Points far from $x = 0$ say the most about the slope.

  The posterior mean weights each source by its precision:

  $$\frac{<< prior_precision >> \times << prior_mean >> + << data_precision >> \times << fitted >>}{<< precision | fraction >>} << mean | equals >>.$$

  << update >>

  << scatter >>

  A new $y$ is $<< new_x >> \beta$ plus independent noise, so its variance is
  $<< new_x >>^2 \times << variance >> + << noise_variance >> << next_variance | equals >>$. The further out you predict, the more your doubt about
  the slope matters.
