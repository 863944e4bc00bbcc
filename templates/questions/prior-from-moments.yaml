title: A prior from a mean and a spread
topic: Priors

draw:
  story:
    clinic:
      expert: A clinic's manager
      share: the share of patients who arrive late
      count: the mean number of urgent cases in a day
    shop:
      expert: A shop's owner
      share: the share of customers who pay by phone
      count: the mean number of items returned in a week
    orchard:
      expert: An apple grower
      share: the share of her apples that will be top grade
      count: the mean number of trees lost in a winter
  mean: integer(15, 85) / 100
  sd: integer(6, 19) / 100
  count_mean: integer(5, 30)
  count_sd: integer(3, max(3, min(16, floor(count_mean)))) / 2

require:
  - 0 < mean < 1 and sd > 0 and sd ** 2 < mean * (1 - mean)
  - count_mean > 0 and count_sd > 0

prefer:
  - alpha > 1 and beta > 1 and strength < 60

let:
  ratio: mean * (1 - mean) / sd ** 2

figures:
  share_prior:
    description: The Beta prior's density, with its mean marked.
    x_label: θ
    curves:
      Prior: Beta(alpha, beta)
    marks:
      mean: mean

text: |
  << story.expert >> tells you what to expect, and you turn that into priors.

  - Let $\theta$ be << story.share >>. Its prior is to be $\text{Beta}(\alpha, \beta)$, with mean << mean >> and standard deviation << sd >>.
  - Let $\lambda$ be << story.count >>. Its prior is to be a Gamma distribution, with mean << count_mean >> and standard deviation << count_sd >>.

  A Beta distribution with mean $m$ has variance $\frac{m (1 - m)}{\alpha + \beta + 1}$. A Gamma distribution has mean
  $\text{shape} / \text{rate}$ and variance $\text{shape} / \text{rate}^2$.

parts:
  strength:
    ask: What is $\alpha + \beta$?
    kind: number
    answer: ratio - 1
    hint: Set the Beta's variance equal to the square of the standard deviation, and solve for the total.
    mistakes:
      no_plus_one:
        answer: ratio
        feedback: This looks like $\alpha + \beta + 1$. Take the 1 away.
      sd_for_variance:
        answer: mean * (1 - mean) / sd - 1
        feedback: It looks as if you used the standard deviation as the variance. Square it first.
  alpha:
    ask: What is $\alpha$?
    kind: number
    answer: mean * strength
    hint: The mean is the first parameter's share of the total.
    mistakes:
      parameters_swapped:
        answer: (1 - mean) * strength
        feedback: This looks like $\beta$. The mean is the first parameter's share of the total.
  beta:
    ask: What is $\beta$?
    kind: number
    answer: (1 - mean) * strength
    hint: The second parameter takes the rest of the total.
    mistakes:
      parameters_swapped:
        answer: mean * strength
        feedback: This looks like $\alpha$. The second parameter's share of the total is 1 minus the mean.
  rate:
    ask: What is the rate of the Gamma prior?
    kind: number
    answer: count_mean / count_sd ** 2
    hint: Divide the formula for the mean by the formula for the variance. What is left?
    mistakes:
      scale_for_rate:
        answer: count_sd ** 2 / count_mean
        feedback: This looks like the scale, which is 1 divided by the rate.
      sd_for_variance:
        answer: count_mean / count_sd
        feedback: It looks as if you used the standard deviation as the variance. Square it first.
  shape:
    ask: What is its shape?
    kind: number
    answer: count_mean * rate
    hint: You know the mean and the rate.
    mistakes:
      rate_as_scale:
        answer: count_mean / rate
        feedback: It looks as if you used the rate as a scale. The mean is the shape divided by the rate.

solution: |
  Each family has two parameters, so a mean and a spread fix both. For the Beta, the variance is $<< sd >>^2$, so

  $$\alpha + \beta = \frac{<< mean >> \times (1 - << mean >>)}{<< sd >>^2} - 1 << strength | equals >>.$$

  That total is the number of observations that the prior is worth. The mean says how to share it out:
  $\alpha = << mean >> \times << strength >> << alpha | equals >>$ and $\beta = (1 - << mean >>) \times << strength >> << beta | equals >>$.

  << share_prior >>

  For the Gamma, dividing the mean by the variance leaves the rate, $<< count_mean >> \div << count_sd >>^2 << rate | equals >>$. The shape
  is the mean times the rate, $<< count_mean >> \times << rate >> << shape | equals >>$.

  In both families, a smaller spread means larger parameters, and so a prior that takes more data to move.
