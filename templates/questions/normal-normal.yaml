title: A Normal prior meets Normal data
topic: Other conjugate priors

draw:
  story:
    scale: {quantity: the mean amount by which a scale reads too high, unit: grams, one: weighing error, many: weighing errors}
    drug: {quantity: the mean fall in blood pressure that a drug gives, unit: mmHg, one: patient's result, many: patients' results}
    train: {quantity: the mean delay of a morning train, unit: minutes, one: recorded delay, many: recorded delays}
    tutoring: {quantity: the mean gain in a test score after tutoring, unit: points, one: student's gain, many: students' gains}
  form: [variance, sd]     # how the two spreads are given
  prior_mean: integer(3, 16)
  prior_variance: pick(4, 9, 16, 25, 36) if form == "sd" else pick(4, 5, 8, 9, 10, 12, 16, 20, 25)
  noise_variance: prior_variance * (pick(1, 4, 4) if form == "sd" else integer(2, 4))
  # The data get from a half to four fifths of the weight, so that the prior still matters.
  n: integer(floor(noise_variance / prior_variance) + 1, ceil(3 * noise_variance / prior_variance) + 1)
  sample_mean: >-
    prior_mean + integer(4, 4 + ceil(2 * sqrt(prior_variance))) if prior_mean < pick(7, 10, 13)
    else prior_mean - integer(4, min(prior_mean - 1, 4 + ceil(2 * sqrt(prior_variance))))

require:
  - prior_variance > 0 and noise_variance > 0 and n >= 1 and n == floor(n)
  - form == "variance" or (form == "sd" and round(prior_sd, 3) ** 2 == prior_variance and round(noise_sd, 3) ** 2 == noise_variance)

let:
  prior_sd: sqrt(prior_variance)
  noise_sd: sqrt(noise_variance)
  precision: prior_precision + data_precision
  error_variance: noise_variance / n
  data_share: data_precision / precision
  weighted_sum: prior_precision * prior_mean + data_precision * sample_mean

figures:
  update:
    description: The prior, the likelihood scaled to have area 1, and the posterior, which lies between them and is narrower than both.
    x_label: μ (<< story.unit >>)
    curves:
      Prior: Normal(prior_mean, prior_variance)
      Likelihood: Normal(sample_mean, error_variance)
      Posterior: Normal(mean, variance)

text: |
  Let $\mu$ be << story.quantity >>, in << story.unit >>. Your prior for $\mu$ is Normal with mean << prior_mean >> and
  <% if form == "sd" %>**standard deviation** << prior_sd >><% else %>**variance** << prior_variance >><% endif %>.

  Given $\mu$, the << story.many >> are independent and Normal, each with mean $\mu$ and a known
  <% if form == "sd" %>**standard deviation** of << noise_sd >><% else %>**variance** of << noise_variance >><% endif %>.
  <% if n == 1 %>You have one << story.one >>, which is<% else %>You have << n >> of them, and their average is<% endif %> << sample_mean >>.

  A *precision* is 1 divided by a variance.

parts:
  prior_precision:
    ask: What is the precision of the prior?
    kind: number
    answer: 1 / prior_variance
    hint: >-
      <% if form == "sd" %>Square the standard deviation to get the variance first.<% else %>You are given the variance, so there is
      nothing to square.<% endif %>
    mistakes:
      sd_in_precision: 1 / prior_sd
      variance_for_precision: prior_variance
      variance_squared: 1 / prior_variance ** 2
  data_precision:
    ask: What is the precision of the data, that is, of the average of << n | count(story.one, story.many) >> given $\mu$?
    kind: number
    answer: n / noise_variance
    hint: An average of $n$ independent values has the variance of one of them, divided by $n$.
    mistakes:
      sd_in_precision: n / noise_sd
      variance_for_precision: error_variance
      variance_squared: n / noise_variance ** 2
      n_left_out:
        answer: 1 / noise_variance
        feedback: This looks like the precision of one value. An average of << n >> is << n >> times as precise.
  variance:
    ask: What is the posterior variance of $\mu$?
    kind: number
    answer: 1 / precision
    hint: The posterior's precision is the sum of the other two.
    mistakes:
      precision_for_variance:
        answer: precision
        feedback: This looks like the posterior's precision. The variance is 1 divided by it.
      variances_added:
        answer: prior_variance + error_variance
        feedback: It looks as if you added the variances. Data make you surer, so it is the precisions that add.
  mean:
    ask: What is the posterior mean of $\mu$?
    kind: number
    answer: variance * weighted_sum
    hint: Average the prior mean and the data's average, weighting each by its precision.
    mistakes:
      prior_ignored: sample_mean
      weighted_by_variances:
        answer: (prior_variance * prior_mean + error_variance * sample_mean) / (prior_variance + error_variance)
        feedback: It looks as if you weighted by the variances. The more precise source should count for more, so weight by the precisions.
  next_variance:
    ask: Given the data, what is the variance of one more << story.one >> (the *posterior predictive* variance)?
    kind: number
    answer: variance + noise_variance
    hint: A new value is $\mu$ plus fresh noise, and you are unsure of both.
    mistakes:
      noise_left_out:
        answer: variance
        feedback: This looks like your uncertainty about $\mu$ alone. A new value has its own noise as well.
      noise_only:
        answer: noise_variance
        feedback: This looks like the noise alone, which treats $\mu$ as known. Add your uncertainty about $\mu$.

solution: |
  <% if form == "sd" -%>
  Square the standard deviations to get variances: << prior_variance >> for the prior and << noise_variance >> for one << story.one >>.
  <% endif -%>
  The prior's precision is 1 divided by its variance, so << prior_precision | fraction >>. The average has variance $\frac{<< noise_variance >>}{<< n >>}$, so the
  data's precision is << data_precision | fraction >>.

  Precision measures information, and information adds up. The posterior's precision is
  $<< prior_precision | fraction >> + << data_precision | fraction >> = << precision | fraction >>$, and its variance is 1 divided by that:
  $\text{Var}(\mu \mid \text{data}) = \frac{1}{<< precision | fraction >>} << variance | equals >>$.

  The posterior mean weights each source by its precision:

  $$\frac{<< prior_precision | fraction >> \times << prior_mean >> + << data_precision | fraction >> \times << sample_mean >>}{<< precision | fraction >>}
  << mean | equals >>.$$

  The data supply << data_share | fraction >> of the precision, so the mean moves that share of the way from << prior_mean >> to << sample_mean >>.

  << update >>

  One more << story.one >> is $\mu$ plus independent noise, so those two variances add:
  $<< variance >> + << noise_variance >> << next_variance | equals >>$. More data would shrink the first term, but never the second.
